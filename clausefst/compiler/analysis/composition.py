"""Composes the steps from a lemma to its spellings into as few machines as stay small.

Most grammars come to one machine for all cells. A large step, such as one that moves any of a list
of particles across the word, would multiply whatever it is composed with, so it stays apart.

The machines read from right to left. A word's ending then rules out most paths at once, where its
beginning would leave them all open.
"""

from array import array
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.model.labels import FIRST_CELL
from clausefst.model.machine import EPSILON, Machine
from clausefst.model.reversal import Reversal, Route
from clausefst.model.word_rules import LEMMA

# In states. A machine is larger while it is being minimized than before or after.
_LARGE_SHAPES, _LARGE_STEP, _LARGEST_MACHINE, _LARGEST_DRAFT = 500, 1500, 50_000, 250_000
_LEEWAY = 5000

Chain = tuple[int, ...]  # the numbers of machines to run in turn, from the lemma on


class Formation(NamedTuple):
    """One way in which a form comes from its source."""

    source: int
    steps: tuple[Fst, ...]


def is_large(step: Fst) -> bool:
    return bool(step.num_states() > _LARGE_STEP)


class Fuser:
    def __init__(self, derivations: Callable[[int], Iterable[Formation]], shapes: Fst) -> None:
        """`shapes` accepts the possible lemmas."""
        self._derivations = derivations
        self._machines: list[Fst] = []
        self._numbers: dict[bytes, int] = {}
        self._chains = cache(self._find_chains)
        self._steps = cache(self._read_step)
        self._joined = cache(self._join)
        self._shapes = _minimal(pynini.reverse(shapes))

    def reversal(self, cell_plans: Mapping[int, int], sounds: Fst) -> Reversal:
        """Each lemma comes out after the symbol of its cell."""
        starts: dict[Chain, dict[int, Fst]] = {}
        for cell, plan in cell_plans.items():
            mark = fst.inserting(chr(FIRST_CELL + cell)).invert()
            for first, *later in self._chains(plan):
                starts.setdefault(tuple(later), {})[cell] = mark + self._machines[first]
        any_cell = fst.one_of(chr(FIRST_CELL + cell) for cell in cell_plans)
        used: dict[int, int] = {}
        routes = []
        for rest, marked in starts.items():
            united = self._machines[self._united(list(marked.values()))]
            start = self._number(fst.compose(any_cell + self._shapes, united))
            if is_large(sounds):  # it starts and ends anywhere, so its subsets would be huge
                chain = (start, *rest, self._number(pynini.reverse(sounds)))
            else:
                chain = self._extended((start, *rest), [sounds])
            numbers = tuple(used.setdefault(at, len(used)) for at in reversed(chain))
            routes.append(Route(frozenset(marked), numbers))
        machines = [fst.flatten(pynini.invert(self._machines[at])) for at in used]
        labels = sorted({EPSILON}.union(*({*at.inputs, *at.outputs} for at in machines)))
        narrowed = tuple(_narrowed(machine, labels) for machine in machines)
        return Reversal("".join(map(chr, labels)), narrowed, tuple(routes))

    def _find_chains(self, plan: int) -> list[Chain]:
        """Those that differ only in their first machine become one."""
        if plan == LEMMA:
            return [(self._number(self._start()),)]
        firsts: dict[Chain, list[Fst]] = {}
        for source, steps in self._derivations(plan):
            for first, *later in (self._extended(at, steps) for at in self._chains(source)):
                if not fst.is_empty(self._machines[first]):
                    firsts.setdefault(tuple(later), []).append(self._machines[first])
        return [(self._united(machines), *rest) for rest, machines in firsts.items()]

    def _start(self) -> Fst:
        """The shapes spare paths that no lemma takes. If they are large, only their letters do."""
        if self._shapes.num_states() <= _LARGE_SHAPES:
            return self._shapes
        return _minimal(fst.one_of(map(chr, fst.flatten(self._shapes).inputs)).closure())

    def _united(self, machines: list[Fst]) -> int:
        return self._number(_minimal(fst.union(machines)) if len(machines) > 1 else machines[0])

    def _extended(self, chain: Chain, steps: Iterable[Fst]) -> Chain:
        for step in steps:
            chain = chain[:-1] + self._joined(chain[-1], self._steps(step.write_to_string()))
        return chain

    def _read_step(self, written: bytes) -> Chain:
        """A large step comes with a quick test of what it can write, which spares it most texts."""
        step = _minimal(pynini.reverse(Fst.read_from_string(written)))
        if is_large(step):
            return self._number(step), self._number(_minimal(pynini.project(step, "output")))
        return (self._number(step),)

    def _join(self, last: int, step: Chain) -> Chain:
        if len(step) == 1:
            with suppress(fst.TooLarge):
                both = fst.compose(self._machines[last], self._machines[step[0]], _LARGEST_DRAFT)
                if both.num_states() <= _LARGEST_MACHINE:
                    return (self._number(_minimal(both)),)
        return last, *step

    def _number(self, machine: Fst) -> int:
        number = self._numbers.setdefault(machine.write_to_string(), len(self._machines))
        if number == len(self._machines):
            self._machines.append(pynini.arcsort(machine, "ilabel"))
        return number


def _minimal(machine: Fst) -> Fst:
    """Or the machine as it is, if determinizing would make it much larger."""
    minimal = fst.minimized(machine, min(2 * machine.num_states() + _LEEWAY, _LARGEST_DRAFT))
    return machine if minimal is None else minimal


def _narrowed(machine: Machine, labels: list[int]) -> Machine:
    place = {label: at for at, label in enumerate(labels)}.__getitem__
    return machine._replace(
        inputs=_numbers(map(place, machine.inputs), len(labels)),
        outputs=_numbers(map(place, machine.outputs), len(labels)),
        targets=_numbers(machine.targets, machine.size),
    )


def _numbers(numbers: Iterable[int], bound: int) -> "array[int]":
    return array("B" if bound <= 1 << 8 else "H" if bound <= 1 << 16 else "i", numbers)
