"""The one bridge between our strings and arrays and Pynini's machines.

A label is a code point. No string is ever handed to Pynini, which would read brackets and
backslashes in it as syntax.
"""

from array import array
from collections.abc import Iterable, Sequence
from itertools import zip_longest

import pynini
from pynini import Arc, Fst

from clausefst.machines.machine import EPSILON, NO_STATE, Machine

_ONE = pynini.Weight.one("tropical")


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
        add(state, Arc(read, written, _ONE, target))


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
    return build(arcs, size, [0]).arcsort("ilabel")


def union(parts: Iterable[Fst]) -> Fst:
    return Fst().union(*parts)


def sequence(parts: Iterable[Fst]) -> Fst:
    whole = literal("")
    for part in parts:
        whole.concat(part)
    return whole


def is_empty(fst: Fst) -> bool:
    return bool(pynini.connect(fst).start() == NO_STATE)


def is_finite(fst: Fst) -> bool:
    return fst.properties(pynini.ACYCLIC, True) == pynini.ACYCLIC


def strings(fst: Fst, limit: int) -> list[str]:
    """Up to `limit` of the outputs of an acyclic machine."""
    found: list[str] = []
    paths = fst.paths()
    while not paths.done() and len(found) < limit:
        found.append("".join(chr(label) for label in paths.olabels() if label))
        paths.next()
    return found


def flatten(fst: Fst) -> Machine:
    offsets, inputs, outputs, targets = array("i", [0]), array("i"), array("i"), array("i")
    finals = []
    for state in fst.states():
        for arc in fst.arcs(state):
            inputs.append(arc.ilabel)
            outputs.append(arc.olabel)
            targets.append(arc.nextstate)
        offsets.append(len(inputs))
        if fst.final(state) == _ONE:
            finals.append(state)
    return Machine(fst.start(), frozenset(finals), offsets, inputs, outputs, targets)


def unflatten(machine: Machine) -> Fst:
    if machine.start == NO_STATE:
        return Fst()
    arcs = ((state, *arc) for state in range(machine.size) for arc in machine.arcs(state))
    return build(arcs, machine.size, machine.finals).set_start(machine.start)
