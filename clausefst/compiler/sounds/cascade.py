"""The clause's rewrites as one machine, and the states in which it can meet a slot."""

from collections.abc import Iterable, Sequence

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.alphabet import Alphabet
from clausefst.model.compiled import Act, Compiled, Sounds, Token
from clausefst.model.machine import EPSILON, NO_STATE, Machine
from clausefst.model.rewriter import Rewriter

_MOST_PLACES = fst.MAX_STATES // 3  # in a clause, each with a state of the sound rules


def erasing_marks(machine: Fst, alphabet: Alphabet) -> Fst:
    marks = set(alphabet.marks.values())
    eraser = fst.substituting(
        ([ord(symbol)], [] if symbol in marks else [ord(symbol)]) for symbol in alphabet.symbols
    )
    return fst.optimized(pynini.compose(machine, eraser))


def as_typed(compiled: Compiled, more: Iterable[tuple[list[int], list[int]]] = ()) -> Fst:
    """Copies text, with the changes that `typed` allows, and with `more`."""
    copies = (([label], [label]) for label in fst.labels(compiled.alphabet))
    typed = compiled.ranking.typed.items()
    changes = ((fst.labels(proper), fst.labels(plain)) for proper, plain in typed)
    return fst.substituting([*copies, *more, *changes])


def silencing(tokens: Sequence[Token]) -> dict[int, int]:
    """The relabelling that leaves only the tokens that write."""
    return {at: EPSILON for at, token in enumerate(tokens) if not token.writes}


def wording(clause: Fst, tokens: Sequence[Token]) -> Machine:
    silent = silencing(tokens)
    return fst.flatten(fst.relabelled(clause, silent, silent).optimize())


def states_after(rewriter: Rewriter, state: int, text: str) -> set[int]:
    reached = {state}
    for character in text:
        reached = {end for at in reached for _, end in rewriter.moves[at, character]}
    return reached


def with_entries(
    machine: Machine, words: Machine, tokens: Sequence[Token], alphabet: Alphabet
) -> Sounds:
    if machine.start == NO_STATE:
        return Sounds(machine, ())
    rewriter = Rewriter(machine, alphabet.symbols)
    pending = [(words.start, state) for _, state in rewriter.closures[machine.start]]
    seen, entries = set(pending), set()
    for position, state in pending:
        for label, _, target in words.arcs(position):
            if tokens[label].act is Act.SLOT:
                entries.add(state)
                continue
            text = tokens[label].text if tokens[label].act is Act.TEXT else ""
            new = {(target, end) for end in states_after(rewriter, state, text)} - seen
            seen |= new
            pending += new
        if len(seen) > _MOST_PLACES:
            raise fst.TooLarge(f"{_MOST_PLACES} states")
    return Sounds(machine, tuple(sorted(entries)))
