"""The clauses that someone may have meant by what they typed."""

from collections.abc import Iterator
from typing import NamedTuple

from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.text import clean, folded, straighten

UNLIKELIER_PUNCTUATION = 100.0

_QUESTION_MARKS = frozenset("?¿？؟‽⁇⁈⁉")
_EXCLAMATION_MARKS = frozenset("!¡！‼")
_FINAL_MARKS = ".!?…"
_AROUND = '-‒–—―"“”„‟«»‹›‚‛「」『』()[]*•'
_BEFORE = f"{_AROUND}¿¡"
_AFTER = f"{_AROUND},;:。।׃؟？！‽‼⁇⁈⁉"


class Attempt(NamedTuple):
    """Texts to read together, each with a cost for what was supplied or changed."""

    texts: list[tuple[str, float]]
    as_question: bool = False  # a question mark was typed, and these texts have none


class TypingAids:
    def __init__(self, compiled: Compiled) -> None:
        self._alphabet = compiled.alphabet
        self._typed = compiled.ranking.typed
        self._read_as = compiled.ranking.read_as
        self.punctuation = compiled.ranking.punctuation
        openings, closings = ("".join(side) for side in zip(*self.punctuation, strict=True))
        # A sign that the grammar writes may be a letter, such as a colon for length.
        foreign = {ord(each): None for each in compiled.alphabet if each != "-"}
        self._before = f" '{_FINAL_MARKS}{openings}{_BEFORE.translate(foreign)}"
        self._after = f" '{_FINAL_MARKS}{closings}{_AFTER.translate(foreign)}"
        self._small: Memo[str, list[str]] = Memo(self.small_letters)

    def attempts(self, typed: str) -> Iterator[Attempt]:
        """The likeliest first. A later one counts only if the earlier ones give no reading."""
        text = self.tidy(typed)
        lead, body, trail = self._parts(text)
        marks = set(lead + trail)
        asks, exclaims = bool(marks & _QUESTION_MARKS), bool(marks & _EXCLAMATION_MARKS)
        stopped = asks or exclaims or bool(trail.strip(f" ',;:{_AROUND}"))
        likely, unlikely = {text: 0.0}, dict[str, float]()
        closings = {closing for _, closing in self.punctuation if closing in trail}
        for rank, (opening, closing) in enumerate(self.punctuation):
            cost = rank * UNLIKELIER_PUNCTUATION
            # Where the grammar writes "?!", its "?" was not typed as a mark of its own.
            is_part = any(closing in other for other in closings - {closing})
            if not is_part and (closing in closings or (exclaims and closing == "!")):
                cost = 0.0
            elif stopped:
                cost += UNLIKELIER_PUNCTUATION
            fits = not stopped or asks != _QUESTION_MARKS.isdisjoint(closing)
            (likely if fits else unlikely).setdefault(opening + body + closing, cost)
        yield Attempt(self._in_small_letters(likely, body))
        unlikely.setdefault(body, UNLIKELIER_PUNCTUATION)  # a grammar may write no marks
        if others := {text: cost for text, cost in unlikely.items() if text not in likely}:
            yield Attempt(self._in_small_letters(others, body), asks)

    def meant(self, typed: str) -> list[tuple[str, float]]:
        """The texts of all attempts."""
        return [each for attempt in self.attempts(typed) for each in attempt.texts]

    def tidy(self, typed: str) -> str:
        return folded(straighten(clean(typed), self._alphabet), self._read_as)

    def body(self, typed: str) -> str:
        """The words, without the marks around them."""
        return self._parts(self.tidy(typed))[1]

    def _parts(self, text: str) -> tuple[str, str, str]:
        end = len(text.rstrip(self._after))
        start = min(len(text) - len(text.lstrip(self._before)), end)
        # An apostrophe with no partner at the other end belongs to its word.
        if text[end : end + 1] == "'" and "'" not in text[:start]:
            end += 1
        elif text[:start].endswith("'") and "'" not in text[end:]:
            start -= 1
        return text[:start], text[start:end], text[end:]

    def _in_small_letters(self, texts: dict[str, float], body: str) -> list[tuple[str, float]]:
        """The texts, and those whose capitals were only style."""
        found = list(texts.items())
        if not (initials := self._small[body[:1]]):
            return found
        rest = body[1:]
        rests = [self._lower(rest, 0), self._lower(rest, -1)] if body.isupper() else [rest]
        initials = initials + [
            proper.lower()
            for proper, plain in self._typed.items()
            if plain == body[0] and proper.isupper()
        ]
        return found + [
            (text.replace(body, initial + each, 1), cost)
            for initial in initials
            for each in dict.fromkeys(rests)
            for text, cost in texts.items()
        ]

    def _lower(self, text: str, pick: int) -> str:
        return "".join((self._small[letter] or [letter])[pick] for letter in text)

    def small_letters(self, letter: str) -> list[str]:
        """More than one where the language has dotted and dotless i."""
        if not letter.isupper():
            return []
        letters = {small for small in self._alphabet if small.upper() == letter} | {
            letter.lower()[0]
        }
        return sorted(letters - {letter})
