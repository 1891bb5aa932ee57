"""What the compiler hands to the runtime. Nothing here needs Pynini or Lark."""

from typing import NamedTuple

from clausefst.errors import Location
from clausefst.model.entries import Entry, Forms
from clausefst.model.formula import Formula
from clausefst.model.inventory import Inventory
from clausefst.model.machine import Machine
from clausefst.model.network import Network
from clausefst.model.omissions import Omissions
from clausefst.model.slots import VERB, Slot
from clausefst.model.tokens import Act as Act
from clausefst.model.tokens import Token as Token
from clausefst.model.usage import Usage
from clausefst.model.word_rules import WordRules
from clausefst.text import TAIL

FixedForms = dict[str, dict[int, Forms]]  # of the verbs that the clause names, by lemma and cell


class Sounds(NamedTuple):
    machine: Machine
    entries: tuple[int, ...]  # the states that it can be in where a slot begins


class Requirement(NamedTuple):
    formula: Formula
    message: str
    where: Location


class Ranking(NamedTuple):
    weights: tuple[tuple[Formula, float], ...]
    frame_weight: float
    punctuation: tuple[tuple[str, str], ...]
    typed: dict[str, str]  # a character, and the one that may be typed for it
    optional_marks: str  # those that may be left out when typing
    read_as: dict[int, str]  # characters of decomposed input, and what is read in their place
    adjuncts: frozenset[str]  # the cases that any verb may add to a frame
    omissible: frozenset[str]  # and those that it may leave out
    open_frames: bool  # a verb takes any frame, and those that it lists only rank
    open_lemmas: bool  # an unlisted lemma may look like a listed verb, or like one of its forms

    def omissions(self) -> Omissions | None:
        return Omissions(self.optional_marks) if self.optional_marks else None


class Example(NamedTuple):
    """One row of `tests`."""

    kind: str  # "clause", "form", "rewrite" or "non_clause"
    subject: str  # the lemma, or the text
    detail: str  # the bundle, the cell or the rewrite's name
    expected: tuple[str, ...]
    forwards: bool
    backwards: bool
    where: Location
    word_class: str = VERB  # of a test of a form


class GrammarFiles(NamedTuple):
    """All that a grammar's definitions are read from."""

    path: str
    variants: tuple[str, ...]  # those in force
    texts: dict[str, str]  # by path
    imports: dict[str, str]  # each path as it was named, and where it led


class WordClass(NamedTuple):
    inventory: Inventory  # for its facts
    rules: WordRules
    open: bool  # an unlisted word that fits its `lemmas` is no guess, as with names
    respellings: dict[str, tuple[str, ...]]  # as those of the verbs


class Compiled(NamedTuple):
    language: str
    sources: dict[str, str]
    files: GrammarFiles  # for parts that are compiled on demand
    variants: dict[str, str]
    tables: tuple[str, ...]
    alphabet: str
    named: str  # that without the letters which only NFC at a join needs
    marks: dict[str, str]
    inventory: Inventory
    requirements: tuple[Requirement, ...]
    words: WordRules
    fixed: FixedForms
    respellings: dict[str, tuple[str, ...]]  # "tables" or "lemmas", and the key of a cascade
    clause: Machine  # an acceptor over `tokens`
    analysis_clause: (
        Machine  # the same for analysis, which checks some requirements on the readings
    )
    wording: Machine  # that with only the tokens that write, which is far smaller
    tokens: tuple[Token, ...]
    slots: tuple[Slot, ...]
    written: Sounds  # for generation
    analysis_sounds: Sounds  # for analysis: without `respell output`
    ranking: Ranking
    examples: tuple[Example, ...]
    classes: dict[str, WordClass]  # all but the verbs
    network: Network | None
    sentence_facts: frozenset[int]  # those of the verb that the network tests
    usage: Usage

    @property
    def unspaced(self) -> bool:
        """Whether the clause's rewrites delete every space. A `tail` would bring its own."""
        sounds, space = self.analysis_sounds.machine, ord(" ")
        if space in sounds.outputs or space not in sounds.inputs:
            return False
        return not any(TAIL in token.text for token in self.tokens)

    def word_class(self, name: str) -> WordClass:
        if name == VERB:
            return WordClass(self.inventory, self.words, False, self.respellings)
        return self.classes[name]

    def guessed_cells(self) -> dict[str, list[int]]:
        """The cells that sentences with phrases use, of each class whose words can be guessed."""
        found: dict[str, list[int]] = {}
        for slot in self.network.terminals if self.network else ():
            if slot.word_class == VERB or slot.word_class in self.classes:
                own = self.word_class(slot.word_class)
                if own.rules.shape_plan is not None and not own.open:
                    found.setdefault(slot.word_class, []).append(slot.cell)
        return found


class Branch(NamedTuple):
    """One row of a rule."""

    where: Location
    kind: str  # the statement's keyword
    name: str

    @property
    def title(self) -> str:
        return f"{self.kind} {self.name}".strip()


class RuleIndex(NamedTuple):
    """A grammar compiled row by row, so that a result can be traced to its rules."""

    branches: tuple[Branch, ...]
    rewrites: dict[str, tuple[tuple[Branch, Machine], ...]]
    sound_rules: tuple[str, ...]
    output_rules: tuple[str, ...]
    # By word class:
    lexicon: dict[str, dict[str, list[Location]]]  # the rows that state more than frames
    stated: dict[str, dict[Location, Entry]]  # by each of those


class NotedNetwork(NamedTuple):
    """The sentence network with its rows marked."""

    network: Network
    marks: tuple[Token, ...]
    required: dict[str, list[Branch | None]]  # for each phrase, the row of each requirement
