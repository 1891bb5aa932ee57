"""Feeds lines to the kernels of analysis and inflection."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from clausefst.engine.bulk.arrays import Arrays
from clausefst.engine.bulk.automaton import Automaton
from clausefst.engine.bulk.desk import MOST_READINGS, furnish
from clausefst.engine.bulk.drafts import NO_ECHO, Draft
from clausefst.engine.bulk.generation import Generation
from clausefst.engine.bulk.kernels import CHUNK
from clausefst.engine.bulk.native import Argument, Kernel, call
from clausefst.engine.bulk.pages import LEFT, LINE, WRITTEN, Page
from clausefst.engine.bulk.reading import Reader, Request, analyze_lines
from clausefst.engine.bulk.subsets import FULL, Subsets, allocate
from clausefst.engine.bulk.texts import padded, texts
from clausefst.engine.bulk.writing import ROOM, Writer, equip, inflect_lines
from clausefst.engine.typing_aids import TypingAids

_BYTES_IN_AN_ANSWER = 128


class _Feeder:
    def __init__(
        self,
        function: Kernel,
        automaton: Automaton,
        room: int,
        equipped: Callable[[Subsets], object],
    ) -> None:
        self._function = function
        self._room = room + CHUNK
        self._afresh: Callable[[], Argument] = lambda: Argument(equipped(allocate(automaton)))
        self.lasting = self._afresh()

    def feed(
        self, lines: Sequence[str], columns: Sequence[int], echo: int, ask: Callable[[Page], object]
    ) -> Draft:
        """`lines` must hold no line breaks."""
        text = padded("\n".join([*lines, ""]).encode(errors="surrogatepass"))
        out = np.empty(len(text) + self._room + len(lines) * _BYTES_IN_AN_ANSWER, np.uint8)
        spans, left = np.empty((len(columns), 2), np.int64), np.empty((len(lines), 3), np.int64)
        page = Page(text, np.array(columns), echo, spans, out, left, np.zeros(LEFT + 1, np.int64))
        while True:
            call(self._function, self.lasting, Argument(ask(page)))
            if self.lasting.value.subsets.used[FULL]:
                self.lasting = self._afresh()
            elif page.progress[LINE] < len(lines):
                page = page._replace(out=np.tile(page.out, 2))
            else:
                answered = page.out[: page.progress[WRITTEN]].tobytes()
                return Draft(answered, left[: page.progress[LEFT]].tolist())


class BulkAnalyzer:
    def __init__(self, arrays: Arrays, aids: TypingAids) -> None:
        known = range(len(arrays.automaton.symbols) - 1)
        smaller = [aids.small_letters(chr(point)) for point in known]
        small = np.array([*(ord(at[0]) if len(at) == 1 else -bool(at) for at in smaller), -1])
        simple = all(
            len(opening) < 2 and len(closing) == 1 for opening, closing in aids.punctuation
        )
        pairs = [(ord(first or "\0"), ord(last)) for first, last in aids.punctuation if simple]
        punctuation = np.array(pairs, np.int32).reshape(len(pairs), 2)
        bundles = arrays.bundles
        longest_text = int(np.diff(bundles.texts.offsets).max())
        longest_lemma = int(np.diff(arrays.lexicon.lemmas.offsets).max(initial=0))
        room = MOST_READINGS * (longest_lemma + longest_text * bundles.orders.shape[1] + CHUNK)
        self.feeder = _Feeder(
            analyze_lines,
            arrays.automaton,
            room,
            lambda subsets: Reader(arrays, furnish(arrays), small, punctuation, room, subsets),
        )

    def readings(self, lines: Sequence[str], column: int, echo: int) -> Draft:
        """The best reading of each tidy clause, if that has a listed verb and frame."""
        ask = partial(Request, typed=True, every=False, separators=texts([" ", ""]))
        return self.feeder.feed(lines, [column], echo, ask)

    def lemmas(self, lines: Sequence[str], clause: int, bundle: int) -> list[str]:
        """For each line the verb of the best reading that has just this bundle, or nothing."""
        nothing = texts(["", ""])
        ask = partial(Request, typed=True, every=True, separators=nothing)
        return self.feeder.feed(lines, [clause, bundle], NO_ECHO, ask).answers()


class BulkGenerator:
    def __init__(self, arrays: Arrays, generation: Generation) -> None:
        self._feeder = _Feeder(
            inflect_lines,
            generation.sounds,
            ROOM,
            lambda subsets: Writer(arrays, generation, equip(generation), subsets),
        )

    def clauses(self, lines: Sequence[str], lemma: int, bundle: int, echo: int) -> Draft:
        """The preferred clause for the lemma and bundle of each line."""
        return self._feeder.feed(lines, [lemma, bundle], echo, lambda page: page)
