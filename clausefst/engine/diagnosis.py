"""Why a sentence has no reading."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from clausefst.engine.analyzer import Reading
from clausefst.errors import NoAnswer
from clausefst.model.inventory import frame_name
from clausefst.text import describe

if TYPE_CHECKING:
    from clausefst.loading.parts import Parts

_HINT = "--guess would read it"
_SIGNS_AROUND = re.compile(r"^[^\w']+|[.,;:!?…\"”»)]+$")


class Unread(NoAnswer):
    """Guessing is slow, so whether it would help is found out only when the message is shown."""

    def __init__(self, message: str, cause: str, guesses: Callable[[], list[Reading]]) -> None:
        super().__init__(message, cause)
        self._guesses = guesses

    def __str__(self) -> str:
        guesses = self._guesses()
        return super().__str__() + (f"; {_HINT} with {guesses[0].lemma}" if guesses else "")

    def __reduce__(self) -> tuple[type[NoAnswer], tuple[str, str]]:
        return NoAnswer, (str(self), self.cause)


def why_unread(parts: "Parts", typed: str, guessed: bool) -> NoAnswer:
    """`guessed` says that guessing has been tried too."""
    language, aids = parts.compiled.language, parts.typing_aids
    try:
        body = aids.body(typed)
    except NoAnswer as failure:
        return failure
    if not body:
        return NoAnswer(f"{typed!r} has no words", "no words")
    if letter := parts.vocabulary.foreign_letter(body):
        message = f"{describe(letter)} is not a character of {language}, in {body!r}"
        return NoAnswer(message, "unknown character")
    if doubtful := parts.sentences.doubtful(typed):
        return _doubted(parts, doubtful[0], body)

    def guesses() -> list[Reading]:
        with parts.lock:
            return [] if guessed else parts.sentences.unlisted(typed)

    words = body.split(" ")
    for word in (_SIGNS_AROUND.sub("", word) for word in words):
        if word and not _knows(parts, word):
            message = f"the {language} grammar does not know {word!r}, in {body!r}"
            return Unread(message, "unknown word", guesses)
    fitting = max(_words_fitting(parts, text, len(words)) for text, _ in aids.meant(typed))
    if fitting < len(words):
        problem = f"it stops fitting at {words[fitting]!r}, word {fitting + 1}"
    elif fitting == len(words):
        problem = "it ends too early"
    else:
        problem = "its words do not agree, or the verb does not allow them"
    return Unread(f"{body!r} is no {language} clause: {problem}", "no clause", guesses)


def _knows(parts: "Parts", word: str) -> bool:
    """A lemma is known, even if no clause has it as a word."""
    lemmas = parts.vocabulary.stock.numbers
    texts = parts.typing_aids.meant(word)
    return any(text in lemmas or parts.analyzer.knows(text) for text, _ in texts)


def _words_fitting(parts: "Parts", text: str, words: int) -> int:
    fitting = parts.analyzer.words_fitting(text)
    if fitting <= words and parts.typing_aids.body(text) == text:
        # Ask whether the clause can go on: with no space, "he" passes for the start of "her".
        return min(parts.analyzer.words_fitting(text + " "), words)
    return fitting


def _doubted(parts: "Parts", reading: Reading, body: str) -> NoAnswer:
    verb = parts.vocabulary.verbs[reading.lemma]
    frame = parts.compiled.inventory.frame_of(parts.bundles.exact(reading.features) or [])
    if verb.takes(tuple(sorted(frame))):
        message = f"{body!r} needs a form of {verb.lemma} that only a model gives; {_HINT}"
        return NoAnswer(message, "unknown word")
    lack = f"does not take {frame_name(frame)}" if frame else "needs an object"
    frames = " | ".join(map(frame_name, verb.frames))
    message = f"{verb.lemma} {lack}, in {body!r} (its frames are {frames}); {_HINT}"
    return NoAnswer(message, "unlisted frame")
