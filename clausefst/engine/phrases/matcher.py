# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""Tells whether a wording, as far as it has come, can begin a given sentence.

Capitals, accents and the marks around the sentence do not count. What a wording has reached is a
range of pairs, each a state of the sound rules and a place in the sentence. Longer wordings add
their ranges after it, so a search can go back to any earlier one.
"""

import unicodedata
from array import array

from clausefst.engine.phrases.conditions import TOO_HARD
from clausefst.errors import NoAnswer
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled, Sounds
from clausefst.model.rewriter import Rewriter
from clausefst.text import OTHER, TAIL, folded, straighten, without_accents

_OTHER, _TAIL, _SPACE = ord(OTHER), ord(TAIL), ord(" ")
_MOST_PAIRS = 1000


class Letters(Memo[int, str]):
    """A table for `str.translate`: what counts of each character."""

    def __init__(self, compiled: Compiled) -> None:
        super().__init__(self._plain)
        self._alphabet, self._ranking = compiled.alphabet, compiled.ranking
        self._space = "" if compiled.unspaced else " "

    def _plain(self, code: int) -> str:
        if chr(code).isspace():
            return self._space
        text = folded(straighten(chr(code), self._alphabet), self._ranking.read_as)
        plain = without_accents("".join([self._ranking.typed.get(at, at) for at in text]))
        return "".join(filter(_counts, plain))


def _counts(character: str) -> bool:
    """Not a mark, a part of a Hangul syllable after its first, or a character that is not seen."""
    return unicodedata.category(character)[0] not in "MC" and not "\u1160" <= character <= "\u11ff"


class Matcher:
    """It holds one sentence at a time."""

    def __init__(self, compiled: Compiled, sounds: Sounds, letters: Letters) -> None:
        self._sounds = Rewriter(sounds.machine, compiled.alphabet)
        self._arcs, self._letters = self._sounds._arcs, letters
        self._starts = [at for at in {sounds.machine.start, *sounds.machine.tiers} if at >= 0]
        self._pairs = array("i", [0]) * 1024
        self.tail = ""  # of the verb, where the sound rules pass it by

    def begin(self, sentence: str) -> None:
        text = " ".join(sentence.translate(self._letters).split())
        start, end = 0, len(text)
        while start < end and not text[end - 1].isalnum():
            end -= 1
        while start < end and not text[start].isalnum():
            start += 1
        self._text = text[start:end]
        self.low = self.high = 0
        for state in self._starts:
            self._add(state, 0, 0)
        self.opening = self.high

    def extend(self, low: int, high: int, space: bool, text: str) -> bool:
        """Leaves the range after this text in `low` and `high`."""
        self.low, self.high = low, high
        if space and not self._read(_SPACE):
            return False
        for character in text:  # noqa: SIM110 (a generator would not compile)
            if not self._read(ord(character)):
                return False
        return True

    def ends(self, low: int, high: int) -> bool:
        for at in range(low, high, 2):
            if self._pairs[at + 1] == len(self._text) and self._arcs.finals[self._pairs[at]]:
                return True
        return False

    def _read(self, code: int) -> bool:
        low, high, label = self.low, self.high, self._sounds._label(code)
        self.low = high
        for at in range(low, high, 2):
            self._follow(self._pairs[at], self._pairs[at + 1], label, code)
        return self.high > self.low

    def _follow(self, state: int, place: int, label: int, code: int) -> None:
        arc = self._arcs.first(state, label)
        while arc >= 0:
            written = self._arcs.outputs[arc]
            end = self._after(code if written == _OTHER else written, place) if written else place
            if end >= 0:
                self._add(self._arcs.targets[arc], end, code)
            arc = self._arcs.after(arc, label)

    def _add(self, state: int, place: int, code: int) -> None:
        for at in range(self.low, self.high, 2):
            if self._pairs[at] == state and self._pairs[at + 1] == place:
                return
        if self.high - self.low > 2 * _MOST_PAIRS:
            raise NoAnswer(TOO_HARD, "too complex")
        if self.high == len(self._pairs):
            self._pairs = array("i", bytes(self._pairs) * 2)
        self._pairs[self.high], self._pairs[self.high + 1] = state, place
        self.high += 2
        self._follow(state, place, 0, code)

    def _after(self, code: int, place: int) -> int:
        """The place after a written character, or -1."""
        size = len(self._text)
        letters = self.tail.translate(self._letters) if code == _TAIL else self._letters[code]
        for letter in letters:
            if place < size and self._text[place] == letter:
                place += 1
            elif 0 < place < size or letter.isalnum():
                return -1
        return place
