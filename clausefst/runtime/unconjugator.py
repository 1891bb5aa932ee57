"""Proposes the lemmas behind a spelling, by running the conjugation rules backwards."""

from collections.abc import Iterable

import pynini
from pynini import Fst

from clausefst.compiler.compiled import Reversal
from clausefst.machines import fst
from clausefst.machines.machine import NO_STATE
from clausefst.memo import Memo
from clausefst.words.rules import LEMMA

_MOST_LEMMAS = 300  # from one derivation
_REMEMBERED = 4000

Texts = bytes  # a minimal acceptor, written out so that it can be a key; empty if it has no text


class Unconjugator:
    """Cells, and forms of one verb, soon come to the same texts, so each step is remembered."""

    def __init__(self, reversal: Reversal) -> None:
        self._reversal = reversal
        self._machines: Memo[bytes, Fst] = Memo(Fst.read_from_string)
        self._steps: Memo[tuple[Texts, bytes], Texts] = Memo(self._step, _REMEMBERED)
        self._lemmas: Memo[tuple[Texts, int], frozenset[str]] = Memo(self._find, _REMEMBERED)

    def lemmas(self, spelling: str, cells: Iterable[int]) -> dict[str, list[int]]:
        """Candidates, shortest first, each with the cells that it may have this spelling in."""
        forms = self._back(fst.literal(spelling).write_to_string(), [self._reversal.sounds])
        found: dict[str, list[int]] = {}
        for cell in cells if forms else ():
            for lemma in self._lemmas[forms, self._reversal.cell_plans[cell]]:
                found.setdefault(lemma, []).append(cell)
        return dict(sorted(found.items(), key=lambda item: (len(item[0]), item[0])))

    def _find(self, key: tuple[Texts, int]) -> frozenset[str]:
        texts, plan = key
        if plan == LEMMA:
            lemmas = self._back(texts, [self._reversal.shapes])
            return frozenset(_shortest(Fst.read_from_string(lemmas)) if lemmas else ())
        found: frozenset[str] = frozenset()
        for source, stages in self._reversal.derivations[plan]:
            if sources := self._back(texts, stages):
                found |= self._lemmas[sources, source]
        return found

    def _back(self, texts: Texts, stages: Iterable[int]) -> Texts:
        for stage in stages:
            texts = texts and self._steps[texts, self._reversal.machines[stage]]
        return texts

    def _step(self, key: tuple[Texts, bytes]) -> Texts:
        result = pynini.compose(Fst.read_from_string(key[0]), self._machines[key[1]])
        if result.start() == NO_STATE:
            return b""
        # Twice as quick as `optimize`.
        minimal = pynini.determinize(result.project("output").rmepsilon()).minimize()
        return bytes(minimal.write_to_string())


def _shortest(lemmas: Fst) -> list[str]:
    if not fst.is_finite(lemmas):
        letters = pynini.arcmap(lemmas, map_type="times", weight=1)
        lemmas = pynini.shortestpath(letters, nshortest=_MOST_LEMMAS // 10)
    return fst.strings(lemmas, _MOST_LEMMAS)
