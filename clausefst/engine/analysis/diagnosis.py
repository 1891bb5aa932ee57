"""Why a sentence has no reading."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

from clausefst.engine.analysis.found import Reading
from clausefst.engine.analysis.known_words import KnownWords
from clausefst.engine.analysis.segmentation import segmented
from clausefst.engine.analysis.sentences import Sentences
from clausefst.engine.analysis.typed import Typed
from clausefst.engine.generator import Generator
from clausefst.errors import NoAnswer
from clausefst.lexicon.vocabulary import Vocabulary
from clausefst.memo import Memo
from clausefst.model.inventory import frame_name
from clausefst.text import describe

_HINT = "--guess would read it"
_SIGNS_AROUND = re.compile(r"^[^\w']+|[.,;:!?…\"”»)]+$")
_KNOWN, _UNKNOWN = "", "unknown word"


class Unread(NoAnswer):
    """Most rows of a long run are only counted, so the rest is found out when it is asked for."""

    def __init__(self, kind: str, examine: Callable[[], tuple[str, Callable[[], str]]]) -> None:
        self._kind, self._examine = kind, examine

    @property
    def kind(self) -> str:
        return self._kind

    @cached_property
    def cause(self) -> str:  # type: ignore[override]
        cause, self._message = self._examine()
        return cause

    def __str__(self) -> str:
        return self._message() if self.cause else ""

    def __reduce__(self) -> tuple[type[NoAnswer], tuple[str, str]]:
        return NoAnswer, (str(self), self.cause)


class Diagnosis:
    def __init__(
        self,
        language: str,
        sentences: Sentences,
        words: KnownWords,
        vocabulary: Vocabulary,
        generator: Callable[[], Generator],
    ) -> None:
        self._language = language
        self._sentences, self._words = sentences, words
        self._vocabulary, self._generator = vocabulary, generator
        self._faults: Memo[str, str] = Memo(self._fault, 50_000)

    def why_unread(self, text: str, guessed: bool) -> NoAnswer:
        """`guessed` says that guessing has been tried too."""
        try:
            typed = self._sentences.typing.read(text)
        except NoAnswer as failure:
            return failure
        if not (body := typed.spellings[0]):
            return NoAnswer(f"{text!r} has no words", "no words")
        words = self._split(body)
        faults = list(map(self._faults.__getitem__, words))
        if letter := next((each for each in faults if len(each) == 1), ""):
            message = f"{describe(letter)} is not a character of {self._language}, in {body!r}"
            return NoAnswer(message, "unknown character")
        unknown = words[faults.index(_UNKNOWN)] if _UNKNOWN in faults else ""
        examine = partial(self._examine, typed, unknown, guessed)
        return Unread(_UNKNOWN if unknown else "no reading", examine)

    def _examine(self, typed: Typed, unknown: str, guessed: bool) -> tuple[str, Callable[[], str]]:
        """The cause, and what makes the message."""
        body = typed.spellings[0]
        try:
            doubtful, fitting, whole = self._sentences.doubtful(typed)
            if doubtful:
                raise self._doubted(doubtful[0], body)
        except NoAnswer as failure:
            return failure.cause, failure.__str__
        if unknown:
            problem = partial(self._unknown, body, unknown)
        else:
            problem = partial(self._misfit, body, fitting, whole)
        cause = _UNKNOWN if unknown else "no clause"
        return cause, problem if guessed else partial(self._with_hint, problem, typed)

    def _split(self, body: str) -> list[str]:
        if self._words.unspaced:
            return [at.text for at in segmented(body, lambda word: self._faults[word] == _KNOWN)]
        return body.split(" ")

    def _fault(self, word: str) -> str:
        """A character that the language lacks, _UNKNOWN, or nothing."""
        if letter := self._vocabulary.foreign_letter(word):
            return letter
        if not (word := _SIGNS_AROUND.sub("", word)):
            return _KNOWN
        # A lemma is known, even if no clause has it as a word.
        texts = self._sentences.typing.meant(word)
        known = any(at in self._vocabulary.numbers or self._words.has(at) for at in texts)
        spellings = self._sentences.typing.read(word).spellings
        return _KNOWN if known or any(map(self._sentences.knows, spellings)) else _UNKNOWN

    def _unknown(self, body: str, word: str) -> str:
        word = _SIGNS_AROUND.sub("", word)
        return f"the {self._language} grammar does not know {word!r}, in {body!r}"

    def _misfit(self, body: str, fitting: int, whole: bool) -> str:
        if whole:
            problem = "its words do not agree, or the verb does not allow them"
        elif fitting >= len(body):
            problem = "it ends too early"
        elif self._words.unspaced:
            problem = f"it stops fitting at {body[fitting:]!r}"
        else:
            place = body.count(" ", 0, fitting + 1)
            problem = f"it stops fitting at {body.split(' ')[place]!r}, word {place + 1}"
        return f"{body!r} is no {self._language} clause: {problem}"

    def _with_hint(self, problem: Callable[[], str], typed: Typed) -> str:
        guesses = []
        with suppress(NoAnswer):  # guessing may be past the limit, though reading was not
            guesses = self._sentences.unlisted(typed)
        return problem() + (f"; {_HINT} with {guesses[0].lemma}" if guesses else "")

    def _doubted(self, reading: Reading, body: str) -> NoAnswer:
        verb = self._vocabulary.word(reading.lemma)
        frame = self._generator().frame_of(verb, reading.features)
        if verb.takes(frame):
            message = f"{body!r} needs a form of {verb.lemma} that only a model gives; {_HINT}"
            return NoAnswer(message, _UNKNOWN)
        lack = f"does not take {frame_name(frame)}" if frame else "needs an object"
        frames = " | ".join(map(frame_name, verb.frames))
        message = f"{verb.lemma} {lack}, in {body!r} (its frames are {frames}); {_HINT}"
        return NoAnswer(message, "unlisted frame")
