"""The sentence network: a grammar's tables as a recursive transition network with registers.

The clause machine has a state for all that it must remember, which only pronoun clauses can afford.
Here each table stays one node, features are kept in registers, and a phrase is entered from any
place that it can fill. A register holds a *mask*, with a bit for each value that is still possible.
"""

from array import array
from collections.abc import Container, Sequence
from typing import NamedTuple

from clausefst.model.inventory import Inventory, Variable
from clausefst.model.slots import Slot

MOST_VALUES = 62  # of one variable, so that a mask is one machine word
LOW_VALUES = MOST_VALUES - 1  # of a wide variable, besides its first
MOST_PHRASES = 20  # kinds of them, with the clause
MOST_NESTING = 2  # of a phrase in others of its kind
MOST_SCRAMBLED = 30  # parts in any order

# A node is its kind, three operands, and the conditions on which it says nothing: at all, and
# without `accept`. Its parts come before it.
KIND, FIRST, SECOND, THIRD, SILENT, PLAINLY_SILENT, NODE_SIZE = range(7)
EMPTY = 0  # in a network for tracing, one more than the number of a mark
GAP = 1  # a reason, among the texts, and 1 if a row says so
TEXT = 2  # a terminal; and of an auxiliary, one more than its number, and its cell
TAIL = 3  # a terminal
WORD = 4  # a terminal, a place and its filler
PHRASE = 5  # a phrase, a place and its filler
JOINED = 6  # two nodes
SPACED = 7  # two nodes
ROWS = 8  # a range of `rows`
SCRAMBLED = 9  # a range of `rows`, whose nodes may stand in any order
FRONT = 10  # a node, and the variable that says that it has moved
GUARD, BODY, ONLY_ACCEPTED, ROW_SIZE = range(4)

# A condition is its kind and three operands. Its parts come before it.
CONDITION_SIZE = 4
AMONG = 0  # a variable and a mask
RELATED = 1  # two variables, and the place in `parts` of a mask for each value of the first
ALL = 2  # a range of `parts`, and the `signs` of its variables
ANY = 3
ALWAYS, NEVER = 0, 1  # the first two conditions

# The word classes of the terminals that are no words. The first of them is the space.
FIXED, TAILS = "", " "
SPACE = 0


class Filler(NamedTuple):
    """A word class or a phrase, as it fills one place."""

    name: str
    phrase: int  # its number; -1 for a word class
    links: tuple[tuple[int, int], ...]  # a variable here, and the phrase's or the place of a fact
    values: tuple[int, ...]  # the place's mask for each value of the phrase's agreement, or for all


class Place(NamedTuple):
    """An argument of a clause or a phrase, or the clause's verb."""

    name: str  # nothing for a head
    variable: int  # its pronoun, or what it agrees as
    pronouns: int  # the mask of the values that need no filler
    filler: int  # a variable: 0, or one more than the filler's number
    fillers: tuple[Filler, ...]
    lemma: int  # a variable: 0, or one more than the lemma's number
    lemmas: tuple[str, ...]  # those that some rule names
    previous: int  # the variable of the place that is filled before this one, or -1
    on_request: bool  # it is no part of the pronoun clauses


class Phrase(NamedTuple):
    """A kind of phrase. The first is the clause, whose first place is the verb."""

    name: str
    variables: tuple[Variable, ...]
    start: "array[int]"  # each variable's mask
    signs: "array[int]"  # a bit for each variable, which those of one place share
    root: int
    features: tuple[int, ...]  # the variables that a bundle writes, but for the places
    places: tuple[Place, ...]
    agreement: int  # a variable, or -1
    shown: tuple[int, ...]  # the variables that its places elsewhere look at
    requirements: tuple[tuple[int, str], ...]  # each with its message
    weights: tuple[tuple[int, float], ...]
    readable: int  # the condition that no weight is `never`
    orders: tuple[tuple[int, tuple[int | str, ...]], ...]  # as in `Order`


class Network(NamedTuple):
    phrases: tuple[Phrase, ...]
    nodes: "array[int]"
    rows: "array[int]"
    conditions: "array[int]"
    parts: "array[int]"
    beginnings: "array[int]"  # for each node, the terminals that can begin it, as `width` masks
    corners: "array[int]"  # for each node, a bit for each phrase that can begin it, at any depth
    openings: "array[int]"  # for each node, the place whose filler always begins it, or -1
    # For each node, a range of `needed`: sets of terminals, of each of which it says at least one.
    needs: "array[int]"
    needed: "array[int]"
    # For each terminal, those that can come next. Then those that can begin a word, and end one.
    follows: "array[int]"
    terminals: tuple[Slot, ...]  # a fixed text's `cell` is its place in `texts`
    texts: tuple[str, ...]
    has_tail: int  # a variable of the clause
    understood: tuple[tuple[int, str], ...]  # a condition, and a case that the frame then has
    openers: frozenset[int]  # the terminals that a word can follow with no space, and the space
    auxiliaries: tuple[str, ...]  # the verbs that the tables name
    # Only a network of pronoun clauses has variables with too many values for a mask. Each has the
    # low digit of its value, and this gives the variable of the high one.
    wide: dict[int, int]

    def masks(self, values: Sequence[int], but: Container[int] = ()) -> dict[int, int]:
        """Those that a pronoun clause's values give the variables."""
        masks = {at: 1 << value for at, value in enumerate(values) if at not in but}
        for low, high in self.wide.items():
            masks[high], masks[low] = (1 << digit for digit in digits(values[low]))
        return masks

    def on_request(self, inventory: Inventory) -> frozenset[str]:
        """The tags of the clause, and the arguments anywhere, that no pronoun clause has."""
        clause = self.phrases[0]
        features = (clause.variables[at] for at in clause.features if at >= inventory.bundle_size)
        tags = (tag for feature in features for value in feature.values for tag in value)
        names = {place.name for at in self.phrases for place in at.places if place.on_request}
        return frozenset([*tags, *names - {"", *inventory.cases}])

    def record(self, node: int) -> "array[int]":
        """Its kind and three operands."""
        return self.nodes[node * NODE_SIZE : node * NODE_SIZE + SILENT]

    def children(self, node: int) -> list[tuple[int, int]]:
        """Those in the same phrase, each with the condition on which it is entered."""
        kind, first, second, _ = self.record(node)
        if kind in (ROWS, SCRAMBLED):
            rows = range(first * ROW_SIZE, second * ROW_SIZE, ROW_SIZE)
            return [(self.rows[at + BODY], self.rows[at + GUARD]) for at in rows]
        count = {JOINED: 2, SPACED: 2, FRONT: 1}.get(kind, 0)
        return [(child, ALWAYS) for child in (first, second)[:count]]

    def terminals_with(self, characters: str) -> "array[int]":
        """The fixed texts that have any of these, as `width` masks."""
        masks = array("q", [0]) * self.width
        for number, slot in enumerate(self.terminals):
            if slot.word_class == FIXED and set(characters).intersection(self.texts[slot.cell]):
                masks[number // MOST_VALUES] |= 1 << number % MOST_VALUES
        return masks

    @property
    def width(self) -> int:
        return len(self.terminals) // MOST_VALUES + 1


def digits(value: int) -> tuple[int, int]:
    """Of a wide variable. The low one is 0 only for 0, which is an argument's absence."""
    high = max(value - 1, 0) // LOW_VALUES
    return high, value - high * LOW_VALUES
