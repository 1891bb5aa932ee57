"""The one bridge between our strings and arrays and Pynini's machines.

A label is a code point. No user's string is ever handed to Pynini, which would read brackets and
backslashes in it as syntax.
"""

from array import array
from collections.abc import Iterable, Sequence
from itertools import zip_longest

import pynini
import pywrapfst
from pynini import Fst

from clausefst.memo import Memo
from clausefst.model.machine import EPSILON, NO_STATE, Machine

_ONE = pywrapfst.Weight.one("tropical")
_FIRST_PAIR, _MOST_PAIRS = 0x10000, 1 << 20
_STATE_WORDS, _ARC_WORDS = 5, 4

# Each keeps one call of OpenFst, which nothing can interrupt, to a few seconds.
MAX_STATES, MAX_ARCS = 3_000_000, 10_000_000  # of a composition
MAX_DRAFT_STATES = 100_000  # of a machine that is being minimized


class TooLarge(Exception):
    """A machine would outgrow a limit. The text is that limit, as in "2000 states"."""


def build(arcs: Iterable[tuple[int, int, int, int]], size: int, finals: Iterable[int]) -> Fst:
    """From (state, input, output, target); state 0 is the start."""
    fst = Fst()
    fst.add_states(size)
    fst.set_start(0)
    add_arcs(fst, arcs)
    for state in finals:
        fst.set_final(state)
    return fst


def add_arcs(fst: Fst, arcs: Iterable[tuple[int, int, int, int]]) -> None:
    add = fst.add_arc
    for state, read, written, target in arcs:
        add(state, pywrapfst.Arc(read, written, _ONE, target))


def labels(text: str) -> list[int]:
    return list(map(ord, text))


def chain(read: Sequence[int], written: Sequence[int]) -> Fst:
    pairs = list(zip_longest(read, written, fillvalue=EPSILON))
    arcs = ((at, first, second, at + 1) for at, (first, second) in enumerate(pairs))
    return build(arcs, len(pairs) + 1, [len(pairs)])


def literal(text: str) -> Fst:
    return chain(labels(text), labels(text))


def inserting(text: str) -> Fst:
    return chain((), labels(text))


def one_of(characters: Iterable[str]) -> Fst:
    return build(((0, ord(each), ord(each), 1) for each in set(characters)), 2, [1])


def substituting(rules: Iterable[tuple[Sequence[int], Sequence[int]]]) -> Fst:
    """Any number of these (input, output) pairs in a row."""
    arcs, size = [], 1
    for read, written in rules:
        pairs = list(zip_longest(read, written, fillvalue=EPSILON))
        states = [0, *range(size, size + len(pairs) - 1), 0]
        arcs += [(states[at], *pair, states[at + 1]) for at, pair in enumerate(pairs)]
        size += len(pairs) - 1
    return sorted_arcs(build(arcs, size, [0]))


def of_pairs(rows: Iterable[Iterable[tuple[str, str]]]) -> Fst:
    """The minimal machine of these runs of an input and an output letter; "\\0" is none.

    Each pair is spelt as one harmless character, so that Pynini builds the tree.
    """
    codes: Memo[tuple[str, str], str] = Memo(lambda _: chr(_FIRST_PAIR + len(codes)), _MOST_PAIRS)
    spelt = ["".join(map(codes.__getitem__, row)) for row in rows]
    tree = pynini.string_map(spelt, input_token_type="utf8", output_token_type="utf8")
    inputs, outputs = ({ord(code): ord(at[side]) for at, code in codes.items()} for side in (0, 1))
    return relabelled(pynini.determinize(tree.rmepsilon()).minimize(), inputs, outputs)


def relabelled(fst: Fst, inputs: dict[int, int], outputs: dict[int, int]) -> Fst:
    """A copy with these labels changed."""
    copy = fst.copy()
    copy.relabel_pairs([(0, 0), *inputs.items()], [(0, 0), *outputs.items()])
    return copy


def sorted_arcs(fst: Fst) -> Fst:
    """Sorts in place by input label, as the right side of a composition wants."""
    fst.arcsort("ilabel")
    return fst


def arc_count(fst: Fst) -> int:
    return sum(map(fst.num_arcs, range(fst.num_states())))


def check_product(first: Fst, second: Fst, states: int = MAX_STATES, tight: bool = False) -> None:
    """Raises TooLarge if their composition would be."""
    bound = min(arc_count(first) * second.num_states(), arc_count(second) * first.num_states())
    if bound > MAX_ARCS:
        from clausefst.compiler.composition_size import fits  # brings in NumPy

        if not fits(flatten(first), flatten(second), states, MAX_ARCS, tight):
            raise TooLarge(f"{states} states or {MAX_ARCS} arcs")


def compose(first: Fst, second: Fst, states: int = MAX_STATES, tight: bool = False) -> Fst:
    """Raises TooLarge rather than run on."""
    check_product(first, second, states, tight)
    return compose_tightly(first, second) if tight else pynini.compose(first, second)


def compose_tightly(first: Fst, second: Fst) -> Fst:
    """Lets `second` finish writing before `first` moves on alone.

    The default does the reverse, which copies every word once for each label that can follow it.
    """
    return pynini.compose(first, second, compose_filter="alt_sequence")


def union(parts: Iterable[Fst]) -> Fst:
    return Fst().union(*parts)


def sequence(parts: Iterable[Fst]) -> Fst:
    whole = literal("")
    for part in parts:
        whole.concat(part)
    return whole


def minimized(machine: Fst, limit: int) -> Fst | None:
    """As an acceptor of pairs of labels. None at the limit, where `optimize` might not stop."""
    pairs = pywrapfst.EncodeMapper(machine.arc_type(), encode_labels=True)
    bounded: Fst = pynini.rmepsilon(machine).encode(pairs)
    if bounded.properties(pywrapfst.I_DETERMINISTIC, True) != pywrapfst.I_DETERMINISTIC:
        bounded = pynini.determinize(bounded, nstate=limit)
    if bounded.num_states() >= limit - 1:
        return None
    bounded.minimize().decode(pairs)
    return bounded


def optimized(machine: Fst, limit: int = MAX_DRAFT_STATES) -> Fst:
    """As `minimized`, but raises TooLarge at the limit."""
    small = machine.num_states() <= max(limit, MAX_DRAFT_STATES)
    found = minimized(machine, limit) if small else None
    if found is None:
        raise TooLarge(f"{limit} states")
    return found


def is_empty(fst: Fst) -> bool:
    return bool(pynini.connect(fst).start() == NO_STATE)


def is_finite(fst: Fst) -> bool:
    return bool(fst.properties(pywrapfst.ACYCLIC, True) == pywrapfst.ACYCLIC)


def strings(fst: Fst, limit: int) -> list[str]:
    """Up to `limit` of the outputs of an acyclic machine."""
    found: list[str] = []
    paths = fst.paths()
    while not paths.done() and len(found) < limit:
        found.append("".join(chr(label) for label in paths.olabels() if label))
        paths.next()
    return found


def flatten(fst: Fst) -> Machine:
    """Sliced from OpenFst's "const" format, which ends in an array of states and one of arcs."""
    size, count = fst.num_states(), arc_count(fst)
    content = pywrapfst.convert(fst, "const").write_to_string()
    words = array("i", content[len(content) - 4 * (_STATE_WORDS * size + _ARC_WORDS * count) :])
    states, arcs = words[: _STATE_WORDS * size], words[_STATE_WORDS * size :]
    finals = frozenset(at for at, weight in enumerate(states[::_STATE_WORDS]) if weight == 0)
    offsets = states[1::_STATE_WORDS] + array("i", [count])
    inputs, outputs, targets = (arcs[at::_ARC_WORDS] for at in (0, 1, 3))
    return Machine(fst.start(), finals, offsets, inputs, outputs, targets)


def tiered(tiers: Sequence[Fst], accepts: bool = False) -> Machine:
    """Their union, flat. With `accepts`, what the last one adds is only understood."""
    if len(tiers) == 1:
        return flatten(tiers[0])
    whole, starts = build((), 1, ()), []
    for tier in map(flatten, tiers):
        start = whole.add_state()
        starts.append(start)
        whole.add_states(tier.size)
        first = start + 1
        if tier.start != NO_STATE:
            add_arcs(whole, [(0, 0, 0, start), (start, 0, 0, first + tier.start)])
        for state in range(tier.size):
            add_arcs(whole, ((first + state, *arc[:2], first + arc[2]) for arc in tier.arcs(state)))
        for state in tier.finals:
            whole.set_final(first + state)
    return flatten(whole)._replace(tiers=tuple(starts), accepted=starts[-1] * accepts)


def unflatten(machine: Machine) -> Fst:
    if machine.start == NO_STATE:
        return Fst()
    arcs = ((state, *arc) for state in range(machine.size) for arc in machine.arcs(state))
    fst = build(arcs, machine.size, machine.finals)
    fst.set_start(machine.start)
    return fst
