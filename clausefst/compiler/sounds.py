"""The clause's rewrites as one machine, and the states in which it can meet a slot."""

from collections.abc import Sequence

import pynini
from pynini import Fst

from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.compiled import Act, Sounds, Token
from clausefst.machines import fst
from clausefst.machines.machine import EPSILON, NO_STATE, Machine
from clausefst.machines.rewriter import Rewriter


def erasing_marks(machine: Fst, alphabet: Alphabet) -> Fst:
    marks = set(alphabet.marks.values())
    eraser = fst.substituting(
        ([ord(symbol)], [] if symbol in marks else [ord(symbol)]) for symbol in alphabet.symbols
    )
    return pynini.compose(machine, eraser).optimize()


def wording(clause: Fst, tokens: Sequence[Token]) -> Machine:
    silent = {at: EPSILON for at, token in enumerate(tokens) if not token.writes}
    return fst.flatten(fst.relabelled(clause, silent, silent).optimize())


def with_entries(
    sounds: Fst, words: Machine, tokens: Sequence[Token], alphabet: Alphabet
) -> Sounds:
    machine = fst.flatten(sounds)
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
            reached = {state}
            for character in tokens[label].text if tokens[label].act is Act.TEXT else ():
                reached = {end for at in reached for _, end in rewriter.moves[at, character]}
            new = {(target, end) for end in reached} - seen
            seen |= new
            pending += new
    return Sounds(machine, tuple(sorted(entries)))
