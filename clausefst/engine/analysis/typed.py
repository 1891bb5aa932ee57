# cython: initializedcheck=False, nonecheck=False
"""A sentence as someone typed it, and the clauses that they may have meant."""

import unicodedata

from clausefst.engine.analysis import punctuation
from clausefst.engine.analysis.punctuation import AFTER, BEFORE, FINAL_MARKS, Attempt
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.text import MAX_TEXT, clean, folded, straighten

# What is known of a character. It is STABLE if no character before it can combine with it.
_SEEN, _TIDY, _STABLE, _LEADS, _TRAILS, _CAPITAL = 1, 2, 4, 8, 16, 32
_CLASSIFIED = 0x10000


class Typed:
    """Its `spellings` are the words as typed, and then without capitals that may be only style."""

    def _fill(self, spellings: list[str], attempts: tuple[Attempt, ...]) -> "Typed":
        """Several times as quick as a constructor."""
        self.spellings, self.attempts = spellings, attempts
        return self

    def texts(self, attempt: Attempt) -> list[tuple[str, float]]:
        """Each with a cost for what was supplied or changed."""
        return [
            (opening + words + added + closing, cost)
            for words in self.spellings
            for opening, added, closings, costs in attempt.enclosures
            for closing, cost in zip(closings, costs, strict=True)
        ]


class Typing:
    def __init__(self, compiled: Compiled) -> None:
        self._alphabet = compiled.alphabet
        self._typed = compiled.ranking.typed
        self._read_as = compiled.ranking.read_as | ({32: ""} if compiled.unspaced else {})
        self._declared = compiled.ranking.punctuation
        openings = "".join([opening for opening, _ in self._declared])
        closings = "".join([closing for _, closing in self._declared])
        # A sign that the grammar writes may be a letter, such as a colon for length.
        # With other word classes it is likelier a sign between them, as in "yes, at 2:30".
        signs = "-,:;–—" if compiled.classes else "-"
        letters = {ord(each): None for each in compiled.alphabet if each not in signs}
        self._leading = f" '{FINAL_MARKS}{openings}{BEFORE.translate(letters)}"
        self._trailing = f" '{FINAL_MARKS}{closings}{AFTER.translate(letters)}"
        self._classes = bytearray(_CLASSIFIED)
        self._small: Memo[str, list[str]] = Memo(self._small_letters)
        self._initials: Memo[str, list[str]] = Memo(self._small_initials)
        self._attempts: Memo[str, tuple[Attempt, ...]] = Memo(self._find_attempts, 1000)

    def read(self, typed: str) -> Typed:
        """Raises NoAnswer for a text that is too long, or has a forbidden character."""
        text = typed if self._is_tidy(typed) else self._tidy(typed)
        start, end = 0, len(text)
        while end and self._class_at(text, end - 1) & _TRAILS:
            end -= 1
        while start < end and self._class_at(text, start) & _LEADS:
            start += 1
        # An apostrophe with no partner at the other end belongs to its word.
        if end < len(text) and text[end] == "'" and "'" not in text[:start]:
            end += 1
        elif start and text[start - 1] == "'" and "'" not in text[end:]:
            start -= 1
        words = text[start:end]
        spellings = [words]
        if words and self._class_at(words, 0) & _CAPITAL:
            rests = [words[1:]]
            if words.isupper():
                rests = list(dict.fromkeys([self._lower(words[1:], pick) for pick in (0, -1)]))
            spellings += [initial + rest for initial in self._initials[words[:1]] for rest in rests]
        marks = f"{text[:start]}\0{text[end:]}" if start else text[end:]
        sentence = Typed.__new__(Typed)
        return sentence._fill(spellings, self._attempts[marks])

    def meant(self, typed: str) -> list[str]:
        sentence = self.read(typed)
        return [text for attempt in sentence.attempts for text, _ in sentence.texts(attempt)]

    def _tidy(self, typed: str) -> str:
        return folded(straighten(clean(typed), self._alphabet), self._read_as)

    def _is_tidy(self, text: str) -> bool:
        """Whether `_tidy` is sure to change nothing."""
        shared, previous = _TIDY | _STABLE, 32
        for character in text:
            code = ord(character)
            if code == previous == 32:
                return False
            shared &= self._class_of(code)
            previous = code
        if not shared & _TIDY or previous == 32 or len(text) > MAX_TEXT:
            return False
        return bool(shared & _STABLE) or unicodedata.is_normalized("NFC", text)

    def _class_at(self, text: str, place: int) -> int:
        character = text[place]
        return self._class_of(ord(character))

    def _class_of(self, code: int) -> int:
        if code >= _CLASSIFIED:
            return self._classify(chr(code))
        if not self._classes[code]:
            self._classes[code] = self._classify(chr(code))
        return self._classes[code]

    def _classify(self, character: str) -> int:
        name = unicodedata.name(character, "")
        combines = unicodedata.category(character).startswith("M") or name.startswith("HANGUL J")
        tidy = character.isprintable() and self._tidy(character) == character
        tidy = 32 not in self._read_as if character == " " else tidy
        return (
            _SEEN
            | _TIDY * tidy
            | _STABLE * (not combines)
            | _LEADS * (character in self._leading)
            | _TRAILS * (character in self._trailing)
            | _CAPITAL * bool(self._small[character])
        )

    def _find_attempts(self, marks: str) -> tuple[Attempt, ...]:
        lead, _, trail = marks.rpartition("\0")
        return punctuation.attempts(self._declared, lead, trail)

    def _lower(self, text: str, pick: int) -> str:
        return "".join([(self._small[letter] or [letter])[pick] for letter in text])

    def _small_initials(self, capital: str) -> list[str]:
        """Also those whose capitals are typed without their accents."""
        accented = [proper for proper, plain in self._typed.items() if plain == capital]
        return self._small[capital] + [proper.lower() for proper in accented if proper.isupper()]

    def _small_letters(self, letter: str) -> list[str]:
        """More than one where the language has dotted and dotless i."""
        if not letter.isupper():
            return []
        letters = {small for small in self._alphabet if small.upper() == letter}
        return sorted((letters | {letter.lower()[0]}) - {letter})
