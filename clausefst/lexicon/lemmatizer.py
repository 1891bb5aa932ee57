"""Proposes the lemmas behind a spelling, by running the conjugation rules backwards."""

from collections.abc import Sequence

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.memo import Memo
from clausefst.model.compiled import FIRST_CELL, Reversal
from clausefst.model.machine import NO_STATE
from clausefst.text import OTHER

_MOST_PATHS, _MOST_LEMMAS = 2000, 30  # from one route, if they are finite and if not
_REMEMBERED = 4000

Texts = bytes  # an acceptor, written out so that it can be a key; empty if it has no text


class Unconjugator:
    """Routes soon come to the same texts, so each step is remembered."""

    def __init__(self, reversal: Reversal, alphabet: str) -> None:
        self._alphabet = frozenset(alphabet)
        self._routes = reversal
        self._machines: Memo[bytes, Fst] = Memo(Fst.read_from_string)
        self._steps: Memo[tuple[Texts, bytes], Texts] = Memo(self._step, _REMEMBERED)
        self._lemmas: Memo[tuple[Texts, bytes], set[str]] = Memo(self._last_step, _REMEMBERED)

    def lemmas(self, spelling: str, cells: Sequence[int]) -> dict[str, list[int]]:
        """Candidates, shortest first, each with the cells that it may have this spelling in."""
        unnamed = [letter for letter in spelling if letter not in self._alphabet]
        for letter in unnamed:
            spelling = spelling.replace(letter, OTHER)
        word, marked = fst.literal(spelling[::-1]).write_to_string(), set[str]()
        for route in self._routes:
            texts = b"" if route.cells.isdisjoint(cells) else word
            for machine in route.machines[:-1]:
                texts = texts and self._steps[texts, machine]
            if texts:
                marked |= self._lemmas[texts, route.machines[-1]]
        found: dict[str, list[int]] = {}
        for text in sorted([each[::-1] for each in marked], key=lambda text: (len(text), text)):
            if (cell := ord(text[-1]) - FIRST_CELL) in cells and text.count(OTHER) == len(unnamed):
                for letter in unnamed:
                    text = text.replace(OTHER, letter, 1)
                found.setdefault(text[:-1], []).append(cell)
        return found

    def _step(self, key: tuple[Texts, bytes]) -> Texts:
        result = self._composed(key)
        return b"" if result.start() == NO_STATE else bytes(_outputs(result).write_to_string())

    def _last_step(self, key: tuple[Texts, bytes]) -> set[str]:
        result = self._composed(key)
        if not fst.is_finite(result):
            letters = pynini.arcmap(_outputs(result), map_type="times", weight=1)
            result = pynini.shortestpath(letters, nshortest=_MOST_LEMMAS)
        found = fst.strings(result, _MOST_PATHS)
        if len(found) == _MOST_PATHS:  # many of them may be the same text
            found = fst.strings(_outputs(result), _MOST_PATHS)
        return set(found)

    def _composed(self, key: tuple[Texts, bytes]) -> Fst:
        texts = Fst.read_from_string(key[0])  # with no empty labels, which would need a filter
        return pynini.compose(texts, self._machines[key[1]], compose_filter="trivial")


def _outputs(result: Fst) -> Fst:
    return pynini.minimize(pynini.determinize(result.project("output").rmepsilon()))
