"""The clauses that someone may have meant by what they typed."""

from clausefst.compiler.compiled import Compiled
from clausefst.memo import Memo
from clausefst.text import clean, straighten

UNLIKELIER_PUNCTUATION = 100.0


class TypingAids:
    def __init__(self, compiled: Compiled) -> None:
        self._alphabet = compiled.alphabet
        self.punctuation = compiled.ranking.punctuation
        self._closings = tuple(closing for _, closing in self.punctuation if closing)
        self._openings = "".join(opening for opening, _ in self.punctuation)
        self._small: Memo[str, list[str]] = Memo(self.small_letters)

    def meant(self, typed: str) -> list[tuple[str, float]]:
        """Each text, with a cost for how much was supplied."""
        text = straighten(clean(typed), self._alphabet)
        if self._openings or not text.endswith(self._closings) or text[-2:-1] == " ":
            texts = self._punctuated(text)
        else:
            texts = [(text, 0.0)]
        bare = text.lstrip(self._openings + " ") if self._openings else text
        if smaller := self._small[bare[:1]]:
            if bare.isupper():
                return texts + [
                    (self._lower(each, pick), cost) for pick in (0, -1) for each, cost in texts
                ]
            texts += [
                (each.replace(bare[0], letter, 1), cost)
                for letter in smaller
                for each, cost in texts
            ]
        return texts

    def plainest(self, typed: str) -> str:
        """The text, tidied and with no capitals that may be mere style, but with nothing added."""
        text = straighten(clean(typed), self._alphabet)
        bare = text.lstrip(self._openings + " ")
        if smaller := self._small[bare[:1]]:
            return (
                self._lower(text, -1) if bare.isupper() else text.replace(bare[0], smaller[-1], 1)
            )
        return text

    def _punctuated(self, text: str) -> list[tuple[str, float]]:
        found = {text: 0.0}
        ends = text.endswith(self._closings)
        bare = text.lstrip(self._openings + " ")
        for rank, (opening, closing) in enumerate(self.punctuation):
            if (not ends or text.endswith(closing)) and opening.startswith(
                text[: len(text) - len(bare)].strip()
            ):
                whole = opening + bare.removesuffix(closing).rstrip() + closing
                found.setdefault(whole, 0.0 if ends else rank * UNLIKELIER_PUNCTUATION)
        return list(found.items())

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
