"""Composes the steps from a lemma to its spellings into as few machines as stay small.

Most grammars come to one machine for all cells. A large step, such as one that moves any of a list
of particles across the word, would multiply whatever it is composed with, so it stays apart.

The machines read from right to left. A word's ending then rules out most paths at once, where its
beginning would leave them all open.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import pynini
from pynini import Fst

from clausefst.compiler.compiled import FIRST_CELL, Reversal, Route
from clausefst.machines import fst
from clausefst.words.rules import LEMMA

_LARGE_START, _LARGE_STEP, _LARGEST_MACHINE = 500, 1500, 50_000  # in states

Chain = tuple[int, ...]  # the numbers of machines to run in turn, from the lemma on


class Derivation(NamedTuple):
    """One way in which a form comes from its source."""

    source: int
    steps: tuple[Fst, ...]


def is_large(step: Fst) -> bool:
    return bool(step.num_states() > _LARGE_STEP)


class Fuser:
    def __init__(self, derivations: Mapping[int, Sequence[Derivation]], shapes: Fst) -> None:
        self._derivations = derivations
        self._shapes = _mirrored(shapes)
        self._machines: list[Fst] = []
        self._numbers: dict[bytes, int] = {}
        self._chains = cache(self._find_chains)
        self._steps = cache(lambda step: self._number(_mirrored(Fst.read_from_string(step))))
        self._joined = cache(self._join)

    def reversal(self, cell_plans: Mapping[int, int], sounds: Fst) -> Reversal:
        """Each lemma comes out after the symbol of its cell."""
        starts: dict[Chain, dict[int, Fst]] = {}
        for cell, plan in cell_plans.items():
            for first, *rest in self._chains(plan):
                marked = pynini.concat(fst.chain([FIRST_CELL + cell], []), self._machines[first])
                starts.setdefault(tuple(rest), {})[cell] = marked
        lemmas = pynini.concat(fst.one_of(chr(FIRST_CELL + at) for at in cell_plans), self._shapes)
        backwards = cache(lambda at: _backwards(self._machines[at]))
        routes = []
        for later, marked_by_cell in starts.items():
            start = pynini.compose(lemmas, _minimal(fst.union(marked_by_cell.values())))
            chain = self._extended((self._number(start), *later), [sounds])
            routes.append(Route(frozenset(marked_by_cell), tuple(map(backwards, chain[::-1]))))
        return tuple(routes)

    def _find_chains(self, plan: int) -> list[Chain]:
        if plan == LEMMA:  # the narrower the start, the fewer paths that no lemma takes
            letters = set(map(chr, fst.flatten(self._shapes).inputs))
            loose = pynini.closure(fst.one_of(letters)).optimize()
            return [
                (self._number(loose if self._shapes.num_states() > _LARGE_START else self._shapes),)
            ]
        return self._merged(
            self._extended(chain, steps)
            for source, steps in self._derivations[plan]
            for chain in self._chains(source)
        )

    def _merged(self, chains: Iterable[Chain]) -> list[Chain]:
        """Those that differ only in their first machine become one."""
        firsts: dict[Chain, list[Fst]] = {}
        for chain in chains:
            if not fst.is_empty(self._machines[chain[0]]):
                firsts.setdefault(chain[1:], []).append(self._machines[chain[0]])
        return [
            (self._number(_minimal(fst.union(each)) if len(each) > 1 else each[0]), *later)
            for later, each in firsts.items()
        ]

    def _extended(self, chain: Chain, steps: Iterable[Fst]) -> Chain:
        for step in steps:
            chain = chain[:-1] + self._joined(chain[-1], step.write_to_string())
        return chain

    def _join(self, last: int, written: bytes) -> Chain:
        forwards, number = Fst.read_from_string(written), self._steps(written)
        step = self._machines[number]
        if is_large(forwards):  # with a quick test of what it can write, which spares most texts
            return last, number, self._number(pynini.project(step, "output").optimize())
        both = pynini.compose(self._machines[last], step)
        if both.num_states() > _LARGEST_MACHINE:
            return last, number
        return (self._number(_minimal(both)),)

    def _number(self, machine: Fst) -> int:
        number = self._numbers.setdefault(machine.write_to_string(), len(self._machines))
        if number == len(self._machines):
            self._machines.append(pynini.arcsort(machine, "ilabel"))
        return number


def _minimal(machine: Fst) -> Fst:
    """As an acceptor of pairs. Twice as quick as `optimize`."""
    pairs = pynini.EncodeMapper(machine.arc_type(), encode_labels=True)
    return pynini.determinize(machine.rmepsilon().encode(pairs)).minimize().decode(pairs)


def _mirrored(machine: Fst) -> Fst:
    return _minimal(pynini.reverse(machine))


def _backwards(machine: Fst) -> bytes:
    return bytes(pynini.invert(machine).arcsort("ilabel").write_to_string())
