"""Analysis of a sentence as people type it: what is known of it, and what can be guessed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from clausefst.engine.analyzer import Reading, Scored, ranked
from clausefst.engine.parses import ACCEPTED_COST
from clausefst.engine.typing_aids import Attempt
from clausefst.errors import NoAnswer
from clausefst.loading.learned import rests_on_guess
from clausefst.model.inventory import Kind

if TYPE_CHECKING:
    from clausefst.loading.parts import Parts

_QUESTION, _STATEMENT = {"Q", "INT"}, {"DECL"}


class Sentences:
    def __init__(self, parts: "Parts") -> None:
        self._parts = parts

    def analyze(self, typed: str, guess: bool) -> list[Reading]:
        try:
            known = self._first(typed, self._known)
        except NoAnswer:
            return []
        if known or not guess:
            return known
        return self.doubtful(typed) or self.unlisted(typed)

    def doubtful(self, typed: str) -> list[Reading]:
        """The readings of listed verbs that need a frame that the verb lacks, or a learned form."""
        return self._first(typed, lambda attempt: [at for at in self._listed(attempt) if at.guess])

    def unlisted(self, typed: str) -> list[Reading]:
        """The readings whose verb is not listed."""
        guesser = self._parts.guesser
        readings = self._first(typed, lambda attempt: ranked(guesser.readings(attempt.texts)))
        # The capital that opens a sentence is no part of a lemma.
        return [at for at in readings if not at.lemma[0].isupper()] or readings

    def _first(self, typed: str, read: Callable[[Attempt], list[Reading]]) -> list[Reading]:
        for attempt in self._parts.typing_aids.attempts(typed):
            if readings := read(attempt):
                questions = attempt.as_question and list(filter(None, map(self._asked, readings)))
                return list(dict.fromkeys(questions or readings))
        return []

    def _known(self, attempt: Attempt) -> list[Reading]:
        return [reading for reading in self._listed(attempt) if not reading.guess]

    def _listed(self, attempt: Attempt) -> list[Reading]:
        parts = self._parts
        found: list[Scored] = []
        for text, cost in sorted(attempt.texts, key=lambda each: each[1]):
            before = len(found)
            parts.analyzer.collect(text, cost, found)
            # Unlikely punctuation and an unusual wording are too much to assume.
            if cost and not all(each[5] for each in found[:before]):
                found[before:] = [each for each in found[before:] if each[0] < ACCEPTED_COST]
        readings = ranked(found)
        if not parts.essence.models:
            return readings
        verbs = parts.vocabulary.verbs
        return [
            at._replace(
                guess=at.guess or rests_on_guess(parts.generator, verbs[at.lemma], at.features)
            )
            for at in readings
        ]

    def _asked(self, statement: Reading) -> Reading | None:
        """The reading as a question, if the language can ask that."""
        parts = self._parts
        inventory, verb = parts.compiled.inventory, parts.vocabulary.verbs[statement.lemma]
        values = parts.bundles.exact(statement.features) or []
        for index, (variable, value) in enumerate(zip(inventory.variables, values, strict=False)):
            kept = set(variable.values[value]) - _STATEMENT - _QUESTION
            for number, tags in enumerate(map(set, variable.values)):
                if variable.kind is Kind.FEATURE and tags & _QUESTION and tags - _QUESTION == kept:
                    asked = [*values[:index], number, *values[index + 1 :]]
                    if parts.generator.say(verb, asked):
                        profile = verb.profile_for(tuple(sorted(inventory.frame_of(asked))))
                        return statement._replace(features=inventory.print([*asked, *profile]))
        return None
