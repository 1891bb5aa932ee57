"""Lets the rules of a `decomposed` grammar apply to a clause, whose letters are whole."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from unicodedata import combining

from pynini import Fst

from clausefst.compiler import fst
from clausefst.memo import Memo
from clausefst.model.machine import EPSILON, NO_STATE
from clausefst.model.rewriter import Rewriter
from clausefst.text import OTHER, nfc, nfd

_LAST_COMPOSITE = 0x1FFFF


@cache
def composites() -> dict[str, str]:
    """Each letter of NFC that has parts, with those."""
    letters = map(chr, range(_LAST_COMPOSITE + 1))
    return {at: parts for at in letters if (parts := nfd(at)) != at and nfc(at) == at}


def decomposer(symbols: str) -> Fst:
    return fst.substituting(([ord(at)], fst.labels(nfd(at))) for at in symbols)


def on_letters(rule: Fst, symbols: str) -> Fst:
    """Reads a letter as the rule reads its parts, and composes what it writes for that letter."""
    machine, named = fst.flatten(rule), set(symbols)
    rewriter, arcs = Rewriter(machine, symbols), []
    if machine.start == NO_STATE:
        return rule
    # Each state is one of the rule's, with what is still to be written on the way to it.
    states: Memo[tuple[str, int], int] = Memo(lambda _: len(states), fst.MAX_ARCS)
    start = states["", NO_STATE]

    def add(source: int, read: int, written: str, end: int) -> None:
        written = nfc(written) if named.issuperset(nfc(written)) else written
        known = (written[1:], end) in states
        arcs.append((source, read, ord(written[:1] or "\0"), states[written[1:], end]))
        if written[1:] and not known:
            add(states[written[1:], end], EPSILON, written[1:], end)

    for written, end in rewriter.closures[machine.start]:
        add(start, EPSILON, written, end)
    for state, letter in product(range(machine.size), symbols):
        for written, end in _runs(rewriter, state, nfd(letter)):
            add(states["", state], ord(letter), written, end)
    finals = [states["", state] for state in machine.finals]
    return fst.sorted_arcs(fst.optimized(fst.build(arcs, len(states), finals).connect()))


def telling_letters(rules: Iterable[Fst], symbols: str) -> set[str]:
    """The unnamed letters whose parts some rule does not treat like any unnamed character."""
    rewriters = [Rewriter(fst.flatten(rule), symbols) for rule in rules]

    def effect(text: str) -> tuple[frozenset[tuple[str, int]], ...]:
        return tuple(
            frozenset((written.replace(text, OTHER), end) for written, end in _runs(rule, at, text))
            for rule in rewriters
            for at in range(rule.machine.size)
        )

    # Parts that act alike make letters that act alike.
    examples: dict[object, str] = {effect(OTHER): OTHER}
    like: Memo[str, str] = Memo(lambda part: examples.setdefault(effect(part), part))
    tells: Memo[str, bool] = Memo(lambda parts: examples.get(effect(parts)) != OTHER)
    named = set(symbols)
    accents = set(filter(combining, symbols))  # few letters have these, and rules may make any
    found = {
        letter
        for letter, parts in composites().items()
        if not accents.isdisjoint(parts)
        or (not named.isdisjoint(parts) and tells["".join(map(like.__getitem__, parts))])
    }
    # A rule may take an accent off a letter that has two.
    stripped = (nfc(nfd(letter).replace(accent, "")) for letter in found for accent in accents)
    return found.union(*(letter for letter in stripped if len(letter) == 1))


def _runs(rule: Rewriter, state: int, text: str) -> set[tuple[str, int]]:
    runs = {("", state)}
    for part in text:
        runs = {(said + more, end) for said, at in runs for more, end in rule.moves[at, part]}
    return runs
