"""Feeds text to the kernels."""

from collections.abc import Sequence

import numpy as np

from clausefst.compiler.compiled import Compiled
from clausefst.runtime.bulk.arrays import Arrays, points, texts
from clausefst.runtime.bulk.gate import IN_DOUBT
from clausefst.runtime.bulk.reading import MOST_READINGS, Style, answer_lines, furnish
from clausefst.runtime.bulk.subsets import FULL, allocate
from clausefst.runtime.typing_aids import TypingAids

_OUTPUT = 1 << 18


class BulkAnalyzer:
    def __init__(self, compiled: Compiled, arrays: Arrays, aids: TypingAids) -> None:
        self._arrays = arrays
        self._subsets = allocate(arrays.automaton)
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
        self._out = np.zeros(self._room + _OUTPUT, np.int32)
        self.answers([""], False, ("", ""))  # compiles now, before any worker is forked

    def answers(
        self, clauses: Sequence[str], every: bool, separators: tuple[str, str]
    ) -> list[str]:
        """For each clause, the readings of just that text, with a listed verb, or IN_DOUBT."""
        joined = "\n".join([*clauses, ""])
        if joined.count("\n") != len(clauses):
            return [IN_DOUBT] * len(clauses)
        style = Style(every, texts(separators), self._small, self._punctuation)
        text, printed = points(joined), []
        while len(text):
            if self._subsets.used[FULL]:
                self._subsets = allocate(self._arrays.automaton)
            read, written = answer_lines(
                self._arrays, self._subsets, self._desk, style, text, self._out, self._room
            )
            printed.append(str(self._out[:written].data, "utf-32-le"))
            text = text[read:]
        return "".join(printed).split("\n")[:-1]
