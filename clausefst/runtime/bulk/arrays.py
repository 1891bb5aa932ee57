"""A grammar's surface machine, spelling index and ranking, laid out as NumPy arrays."""

import marshal
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from clausefst.compiler.compiled import FIRST_ENTRY, FIRST_EXIT, FIRST_SLOT, Act, Compiled, Surface
from clausefst.features.inventory import Frame
from clausefst.machines.machine import Machine
from clausefst.runtime.bulk.costs import Costs, lay_out_costs
from clausefst.runtime.bulk.kernels import Array
from clausefst.runtime.bulk.texts import Texts, offsets_of, text_table, texts
from clausefst.runtime.spellings import Jump, SpellingIndex
from clausefst.runtime.verbs import Profile, Verb
from clausefst.text import TAIL

# Characters are numbered densely, after these. Slots, entries and exits keep their large labels.
EPSILON, UNKNOWN, END, TAIL_SYMBOL = range(4)
# In place of a variable, for labels that settle none.
SILENT, ORDER, ACCEPTED = -1, -2, -3
_MOST_CASES = 62


class Automaton(NamedTuple):
    start: int
    offsets: Array
    arcs: Array  # symbol, label and target; a final state has an END arc
    symbols: Array  # by code point
    before_slot: Array  # by state: a slot can be next
    follows_slot: Array  # by symbol
    jump_offsets: Array
    jumps: Array  # each jump's ways, as `jump_key` numbers them, sorted


class Lexicon(NamedTuple):
    spellings: Array  # a text table
    listing_offsets: Array
    listings: Array  # jump, tail, verb and whether only accepted, sorted within a spelling
    longest: int
    most_spaces: int
    tails: Texts
    lemmas: Texts
    weights: Array
    use_offsets: Array  # a verb's last use is for the frames that it does not list
    use_frames: Array  # a bit for each case
    use_costs: Array
    use_profiles: Array
    profiles: Array


class Bundles(NamedTuple):
    size: int
    labels: Array  # the variable and value of each
    case_bits: Array  # by variable and value
    places: Array  # those of the list, if it must be sorted
    first_text: Array  # by variable; the literals of `order` count as one more variable
    texts: Texts
    orders: Array  # rows of variables; a literal is its negated number; 0 is the first variable
    order_sizes: Array
    costs: Costs


class Arrays(NamedTuple):
    automaton: Automaton
    lexicon: Lexicon
    bundles: Bundles


def jump_key(slot: int, entry: int, end: int) -> int:
    return (slot - FIRST_SLOT) << 32 | (entry - FIRST_ENTRY) << 16 | (end - FIRST_EXIT)


def _table(rows: Sequence[Sequence[int]], width: int) -> Array:
    return np.array(rows, np.int32).reshape(len(rows), width)


def lay_out(
    compiled: Compiled, surface: Surface, index: SpellingIndex, verbs: Sequence[Verb]
) -> Arrays | None:
    """None for a grammar with more cases than a word has bits, or with learned forms to mark."""
    if len(compiled.inventory.cases) > _MOST_CASES or any(verb.guessed for verb in verbs):
        return None
    return Arrays(
        automaton(surface.machine, surface.suffixes, index.jumps),
        _lexicon(compiled, index, verbs),
        _bundles(compiled),
    )


def automaton(
    machine: Machine, suffixes: Iterable[str] = (), ways: Iterable[Jump] = ()
) -> Automaton:
    inputs = np.array(machine.inputs)
    letters = np.setdiff1d(inputs[inputs < FIRST_SLOT], [EPSILON, ord(TAIL)])
    size = int(letters.max(initial=0)) + 2  # the last entry is for all higher code points
    symbols = np.full(size, UNKNOWN, np.int32)
    symbols[letters] = np.arange(len(letters)) + TAIL_SYMBOL + 1
    read = np.select(
        [inputs >= FIRST_SLOT, inputs == EPSILON, inputs == ord(TAIL)],
        [inputs, EPSILON, TAIL_SYMBOL],
        symbols[np.minimum(inputs, len(symbols) - 1)],
    )
    finals = np.array(sorted(machine.finals), np.int64)
    offsets = np.array(machine.offsets, np.int64)
    arcs = np.stack([read, machine.outputs, machine.targets], axis=1)
    arcs = np.insert(arcs, offsets[finals], [END, 0, 0], axis=0).astype(np.int32)
    offsets += np.searchsorted(finals, np.arange(len(offsets)))
    follows = np.zeros(len(letters) + TAIL_SYMBOL + 1, np.bool_)
    for suffix in suffixes:
        follows[symbols[min(ord(suffix[0]), len(symbols) - 1)] if suffix else END] = True
    jumps = [sorted(jump_key(*map(ord, way)) for way in jump) for jump in ways]
    keys = np.array([key for jump in jumps for key in jump], np.int64)
    keys_at = offsets_of(map(len, jumps or [[]]))
    return Automaton(
        machine.start, offsets, arcs, symbols, _before_slot(offsets, arcs), follows, keys_at, keys
    )


def _before_slot(offsets: Array, arcs: Array) -> Array:
    sources = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
    silent = arcs[:, 0] == EPSILON
    found = np.zeros(len(offsets), np.bool_)
    new = sources[(arcs[:, 0] >= FIRST_SLOT) & (arcs[:, 0] < FIRST_ENTRY)]
    while len(new):
        found[new] = True
        new = sources[silent & found[arcs[:, 2]] & ~found[sources]]
    return found


def _lexicon(compiled: Compiled, index: SpellingIndex, verbs: Sequence[Verb]) -> Lexicon:
    found = {
        key: each for shard in index.shards.values() for key, each in marshal.loads(shard).items()
    }
    tails = {"": 0}
    listings = [
        listing
        for each in found.values()
        for listing in sorted(
            (jump, tails.setdefault(tail, len(tails)), verb, only)
            for jump, verb, only, tail in each
        )
    ]
    cases = compiled.inventory.cases
    profiles: dict[Profile, int] = {}

    def use(frame: Frame | None, cost: float, profile: Profile) -> tuple[int, float, int]:
        bits = -1 if frame is None else sum(1 << cases.index(case) for case in frame)
        return bits, cost, profiles.setdefault(profile, len(profiles))

    uses = [
        use(frame, *each)
        for verb in verbs
        for frame, each in [
            *verb.uses.items(),
            (None, (compiled.ranking.frame_weight, verb.profile)),
        ]
    ]
    width = len(compiled.inventory.variables) - compiled.inventory.bundle_size
    return Lexicon(
        text_table(found),
        offsets_of(map(len, found.values())),
        _table(listings, 4),
        max(map(len, found), default=0),
        index.most_spaces,
        texts(tails, wide=True),
        texts(verb.lemma for verb in verbs),
        np.array([verb.weight for verb in verbs], np.float64),
        offsets_of(len(verb.uses) + 1 for verb in verbs),
        np.array([each[0] for each in uses], np.int64),
        np.array([each[1] for each in uses], np.float64),
        np.array([each[2] for each in uses], np.int32),
        _table([list(profile) for profile in profiles], width),
    )


def _bundles(compiled: Compiled) -> Bundles:
    inventory = compiled.inventory
    variables, size = inventory.variables, inventory.bundle_size
    labels = [
        (token.number, token.mask.bit_length() - 1)
        if token.act is Act.VALUE
        else ({Act.ORDER: ORDER, Act.ACCEPT: ACCEPTED}.get(token.act, SILENT), token.number)
        for token in compiled.tokens
    ]
    case_bits = np.zeros((size, max(len(each.values) for each in variables[:size])), np.int64)
    for rank, variable in enumerate(inventory.arguments.values()):
        case_bits[variable, 1:] = 1 << rank
    for place in inventory.places:
        ranks = np.arange(len(inventory.arguments), len(inventory.cases))
        case_bits[place, 1 : len(ranks) + 1] = 1 << ranks

    printed = [[each.printed(at) for at in range(len(each.values))] for each in variables[:size]]
    literals = sorted(
        {at for order in inventory.orders for at in order.items if isinstance(at, str)}
    )
    orders = np.zeros(
        (len(inventory.orders), max(len(at.items) for at in inventory.orders)), np.int32
    )
    for row, order in zip(orders, inventory.orders, strict=True):
        row[: len(order.items)] = [
            ~literals.index(at) if isinstance(at, str) else at for at in order.items
        ]

    return Bundles(
        size,
        _table(labels, 2),
        case_bits,
        np.array(inventory.places if inventory.sorted_list else (), np.int32),
        offsets_of(map(len, printed)),
        texts([*(text for each in printed for text in each), *literals]),
        orders,
        np.array([len(order.items) for order in inventory.orders], np.int32),
        lay_out_costs(inventory, compiled.ranking.weights),
    )
