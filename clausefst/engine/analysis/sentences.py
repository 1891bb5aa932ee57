"""Analysis of a sentence as people type it: what is known of it, and what can be guessed."""

from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING

from clausefst.engine.analysis.analyzer import Analyzer
from clausefst.engine.analysis.found import Reading
from clausefst.engine.analysis.punctuation import UNLIKELIER, Attempt
from clausefst.engine.analysis.search import ACCEPTED_COST, BEST_KNOWN, DOUBTFUL, KNOWN, UNLISTED
from clausefst.engine.analysis.typed import Typed, Typing
from clausefst.engine.generator import Generator
from clausefst.errors import NoAnswer
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.lexicon.vocabulary import Vocabulary
from clausefst.model.compiled import Compiled

if TYPE_CHECKING:
    from clausefst.engine.analysis.guesser import Guesser
    from clausefst.engine.phrases.reader import SentenceReader

_UNLIKELY = 10.0  # a pronoun clause of this cost may well be something else


class Sentences:
    def __init__(
        self,
        compiled: Compiled,
        analyzer: Analyzer,
        index: SpellingIndex,
        vocabulary: Vocabulary,
        generator: Callable[[], Generator],
        guesser: "Callable[[], Guesser]",
        reader: "Callable[[], SentenceReader | None]",
    ) -> None:
        self.typing = Typing(compiled)
        self._analyzer, self._index = analyzer, index
        self._vocabulary, self._generator, self._guesser = vocabulary, generator, guesser
        self.reader = reader
        self._omissions = compiled.ranking.omissions()
        self._learned = vocabulary.maker.learns
        self._least_cost = sum([min(cost, 0.0) for _, cost in compiled.ranking.weights])
        self._least_cost += min(compiled.ranking.frame_weight, 0.0) + vocabulary.least_weight
        self._lock = RLock()  # the analyzer and the guesser serve one sentence at a time
        self._acquire, self._release = self._lock.acquire, self._lock.release

    def analyze(self, text: str, guess: bool, every: bool = True) -> list[Reading]:
        """Best first. Unless `every` is asked for, there may be only the best, as a plain tuple."""
        try:
            typed = self.typing.read(text)
            readings = self._first(typed, KNOWN if every or self._learned else BEST_KNOWN)
            if readings or not guess:
                return readings
            return self._first(typed, DOUBTFUL) or self.unlisted(typed)
        except NoAnswer:
            return []

    def doubtful(self, typed: Typed) -> tuple[list[Reading], int, bool]:
        """The readings of listed verbs that need a frame that the verb lacks, or a learned form.

        If there are none: how many characters of the words begin a clause, and if they make one.
        """
        fitting, whole = 0, False
        with self._lock:
            for attempt in typed.attempts:
                if readings := self._attempt(typed, attempt, DOUBTFUL):
                    return readings, 0, True
                fitting, whole = max(fitting, self._analyzer.fitting), whole or self._analyzer.whole
                if reader := self.reader():
                    fitting = max(fitting, reader.read(typed, attempt, DOUBTFUL).fitting)
        return [], fitting, whole

    def guesses(self, text: str) -> list[Reading]:
        """The readings that guessing adds, whether or not a known one fits."""
        typed = self.typing.read(text)
        return self.doubtful(typed)[0] + self.unlisted(typed)

    def unlisted(self, typed: Typed) -> list[Reading]:
        """The readings whose verb is not listed."""
        if any(map(self._is_listed_form, typed.spellings)):
            return []  # a greeting or a noun by itself is no command of an unknown verb
        readings = self._first(typed, UNLISTED)
        # The capital that opens a sentence is no part of a lemma.
        return [each for each in readings if not each.lemma[0].isupper()] or readings

    def _is_listed_form(self, words: str) -> bool:
        reader = None if " " in words else self.reader()
        return reader is not None and reader.is_other_than_verb(words)

    def _first(self, typed: Typed, goal: int) -> list[Reading]:
        readings: list[Reading] = []
        self._acquire()
        try:
            for attempt in typed.attempts:
                if readings := self._attempt(typed, attempt, goal):
                    break
        finally:
            self._release()
        return readings

    def _attempt(self, typed: Typed, attempt: Attempt, goal: int) -> list[Reading]:
        if goal == UNLISTED:
            readings = self._guesser().readings(typed.texts(attempt))
        else:
            readings = self._listed(typed, attempt, goal)
        if not readings or (goal in (KNOWN, BEST_KNOWN) and self._is_unlikely()):
            readings = self._with_phrases(typed, attempt, goal) or readings
        if self._learned and goal == KNOWN:
            readings = [each for each in readings if not self._is_learned(each)]
        elif self._learned and goal == DOUBTFUL:
            known = filter(self._is_learned, self._listed(typed, attempt, KNOWN))
            readings = [each._replace(guess=True) for each in known] + readings
        if not readings or not attempt[1]:
            return readings
        if goal == BEST_KNOWN:  # the best statement may be no question
            return self._attempt(typed, attempt, KNOWN)
        return list(dict.fromkeys(filter(None, map(self._asked, readings)))) or readings

    def _is_unlikely(self) -> bool:
        """By its weights alone, which are less than a step in the costs of marks and `accept`."""
        weight = self._analyzer.paths.found.least() % UNLIKELIER
        return _UNLIKELY <= weight < UNLIKELIER - _UNLIKELY

    def _with_phrases(self, typed: Typed, attempt: Attempt, goal: int) -> list[Reading]:
        if (reader := self.reader()) is None:
            return []
        parsed = reader.read(typed, attempt, goal)
        if goal == UNLISTED:
            return [each._replace(guess=True) for each in parsed.known or parsed.doubtful]
        return list(parsed.doubtful if goal == DOUBTFUL else parsed.known)

    def knows(self, word: str) -> bool:
        """Whether a sentence with phrases can have it."""
        with self._lock:
            reader = self.reader()
            return reader is not None and reader.knows(word)

    def _listed(self, typed: Typed, attempt: Attempt, goal: int) -> list[Reading]:
        analyzer, found = self._analyzer, self._analyzer.paths.found
        analyzer.begin(goal)
        for opening, added, closings, costs in attempt[0]:
            if goal == BEST_KNOWN and found.count:
                least = costs[0]
                if found.least() < least + self._least_cost:
                    break
            for words in typed.spellings:
                analyzer.read(
                    self._index, opening, words + added if added else words, closings, costs
                )
        if self._omissions is not None and not (goal == BEST_KNOWN and self._is_settled()):
            for opening, added, closings, costs in attempt[0]:
                for words in typed.spellings:
                    text = opening + words + added
                    analyzer.read_unmarked(self._index, text, closings, costs, self._omissions)
        return found.best() if goal == BEST_KNOWN else found.readings(goal == DOUBTFUL)

    def _is_settled(self) -> bool:
        """Whether a reading has been found that outranks all those which are only accepted."""
        found = self._analyzer.paths.found
        return found.count > 0 and found.least() < ACCEPTED_COST + self._least_cost

    def _is_learned(self, reading: Reading) -> bool:
        return self._generator().needs_learned_form(self._vocabulary.word(reading[0]), reading[1])

    def _asked(self, statement: Reading) -> Reading | None:
        verb = self._vocabulary.word(statement.lemma)
        features = self._generator().as_question(verb, statement.features)
        return statement._replace(features=features) if features else None
