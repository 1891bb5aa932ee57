"""Feeds text to the kernels."""

from collections.abc import Callable, Sequence

import numpy as np

from clausefst.compiler.compiled import Compiled
from clausefst.runtime.bulk.arrays import Array, Arrays, Automaton, points, texts
from clausefst.runtime.bulk.gate import IN_DOUBT
from clausefst.runtime.bulk.generation import Generation
from clausefst.runtime.bulk.reading import MOST_READINGS, Style, answer_lines, furnish
from clausefst.runtime.bulk.subsets import FULL, Subsets, allocate
from clausefst.runtime.bulk.writing import ROOM, equip, inflect_lines
from clausefst.runtime.typing_aids import TypingAids

_OUTPUT = 1 << 18


class _Feeder:
    def __init__(self, automaton: Automaton, room: int) -> None:
        self._automaton = automaton
        self.subsets = allocate(automaton)
        self._out = np.zeros(room + _OUTPUT, np.int32)

    def feed(
        self, lines: Sequence[str], run: Callable[[Subsets, Array, Array], tuple[int, int]]
    ) -> list[str]:
        joined = "\n".join([*lines, ""])
        if joined.count("\n") != len(lines):
            return [IN_DOUBT] * len(lines)
        text, printed = points(joined), []
        while len(text):
            if self.subsets.used[FULL]:
                self.subsets = allocate(self._automaton)
            read, written = run(self.subsets, text, self._out)
            printed.append(str(self._out[:written].data, "utf-32-le"))
            text = text[read:]
        return "".join(printed).split("\n")[:-1]


class BulkAnalyzer:
    def __init__(self, compiled: Compiled, arrays: Arrays, aids: TypingAids) -> None:
        self._arrays = arrays
        self._desk = furnish(arrays)
        smaller = [
            aids.small_letters(chr(point)) for point in range(len(arrays.automaton.symbols) - 1)
        ]
        small = [ord(each[0]) if len(each) == 1 else -bool(each) for each in smaller]
        self._small = np.array([*small, -1], np.int32)
        pairs = compiled.ranking.punctuation
        simple = all(len(opening) < 2 and len(closing) == 1 for opening, closing in pairs)
        rows = [(ord(opening or "\0"), ord(closing)) for opening, closing in pairs if simple]
        self._punctuation = np.array(rows, np.int32).reshape(len(rows), 2)
        bundles = arrays.bundles
        longest_text = int(np.diff(bundles.texts.offsets).max())
        longest_lemma = int(np.diff(arrays.lexicon.lemmas.offsets).max(initial=0))
        self._room = MOST_READINGS * (longest_lemma + longest_text * bundles.orders.shape[1] + 8)
        self.feeder = _Feeder(arrays.automaton, self._room)

    def answers(
        self, clauses: Sequence[str], every: bool, separators: tuple[str, str]
    ) -> list[str]:
        """For each clause, the readings of just that text, with a listed verb, or IN_DOUBT."""
        style = Style(every, texts(separators), self._small, self._punctuation)
        return self.feeder.feed(
            clauses,
            lambda subsets, text, out: answer_lines(
                self._arrays, subsets, self._desk, style, text, out, self._room
            ),
        )


class BulkGenerator:
    def __init__(self, arrays: Arrays, generation: Generation) -> None:
        self._arrays = arrays
        self._generation = generation
        self._bench = equip(generation)
        self._feeder = _Feeder(generation.sounds, ROOM)

    def clauses(self, lemmas: Sequence[str], bundles: Sequence[str]) -> list[str]:
        """The preferred clause for each lemma and bundle, or IN_DOUBT."""
        return self._feeder.feed(
            list(map("\t".join, zip(lemmas, bundles, strict=True))),
            lambda subsets, text, out: inflect_lines(
                self._arrays, self._generation, subsets, self._bench, text, out
            ),
        )
