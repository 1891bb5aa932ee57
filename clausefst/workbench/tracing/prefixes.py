"""Tells whether a wording, as far as it has come, can begin a given sentence.

Only letters count, so that capitals, accents, spaces and punctuation may be typed in any way.
"""

from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.rewriter import Rewriter
from clausefst.text import folded, without_accents

Places = frozenset[tuple[int, int]]  # a count of the sentence's letters, and a state of the sounds


class Prefixes:
    def __init__(self, compiled: Compiled) -> None:
        self._ranking = compiled.ranking
        self._sounds = sounds = Rewriter(compiled.analysis_sounds.machine, compiled.alphabet)
        self.letters = Memo[str, str](self._letters).__getitem__
        opening = sounds.closures[sounds.machine.start]
        self.start = frozenset((len(self.letters(text)), state) for text, state in opening)

    def after(self, places: Places, text: str, sentence: str) -> Places:
        """With or without a space before the text."""
        places |= self._step(places, " ", sentence)
        for character in text:
            places = self._step(places, character, sentence)
        return places

    def ends(self, places: Places, sentence: str) -> bool:
        return any(count == len(sentence) for count, _ in places)

    def _step(self, places: Places, character: str, sentence: str) -> Places:
        return frozenset(
            (count + len(self.letters(written)), target)
            for count, state in places
            for written, target in self._sounds.moves[state, character]
            if sentence.startswith(self.letters(written), count)
        )

    def _letters(self, text: str) -> str:
        text = folded(text, self._ranking.read_as).lower()
        for proper, plain in self._ranking.typed.items():
            text = text.replace(proper, plain)
        return "".join(filter(str.isalnum, without_accents(text)))
