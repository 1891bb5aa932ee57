"""Proposes the lemmas behind a spelling, by running the conjugation rules backwards."""

from collections.abc import Iterable

import pynini
from pynini import Fst

from clausefst.compiler.compiled import Reversal
from clausefst.machines import fst
from clausefst.machines.machine import NO_STATE
from clausefst.memo import Memo
from clausefst.words.rules import LEMMA

_MOST_LEMMAS = 300  # from one cell


class Unconjugator:
    def __init__(self, reversal: Reversal) -> None:
        self._reversal = reversal
        self._machines: Memo[int, Fst] = Memo(
            lambda at: Fst.read_from_string(reversal.machines[at])
        )

    def lemmas(self, spelling: str, cells: Iterable[int]) -> dict[str, list[int]]:
        """Candidates, shortest first, each with the cells that it may have this spelling in."""
        reversal = self._reversal
        forms = self._back(fst.literal(spelling), reversal.sounds)
        steps: dict[tuple[int, ...], Fst | None] = {(): forms}
        found: dict[str, list[int]] = {}
        for cell in cells:
            sources = list(self._sources(reversal.cell_plans[cell], (), steps))
            lemmas = self._back(fst.union(sources), reversal.shapes) if sources else None
            for lemma in _shortest(lemmas) if lemmas is not None else ():
                found.setdefault(lemma, []).append(cell)
        return dict(sorted(found.items(), key=lambda item: (len(item[0]), item[0])))

    def _sources(
        self, plan: int, route: tuple[int, ...], steps: dict[tuple[int, ...], Fst | None]
    ) -> Iterable[Fst]:
        """`steps` holds what is left after each route through the machines, for cells to share."""
        if plan == LEMMA:
            if (lemmas := steps[route]) is not None:
                yield lemmas
            return
        for source, stages in self._reversal.derivations[plan]:
            longer = route
            for stage in stages:
                texts, longer = steps[longer], (*longer, stage)
                if longer not in steps:
                    steps[longer] = self._back(texts, stage)
            if steps[longer] is not None:
                yield from self._sources(source, longer, steps)

    def _back(self, texts: Fst | None, machine: int) -> Fst | None:
        if texts is None:
            return None
        result = pynini.compose(texts, self._machines[machine])
        return None if result.start() == NO_STATE else result.project("output").optimize()


def _shortest(lemmas: Fst) -> list[str]:
    if not fst.is_finite(lemmas):
        letters = pynini.arcmap(lemmas, map_type="times", weight=1)
        lemmas = pynini.shortestpath(letters, nshortest=_MOST_LEMMAS // 10)
    return fst.strings(lemmas, _MOST_LEMMAS)
