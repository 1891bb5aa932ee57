"""Ranks the clauses near an ungrammatical text by how much of its meaning they keep.

A slip in agreement is the likeliest, so a clause that mends the agreeing form comes first. One that
changes the subject or the verb says something else, and comes last.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from math import inf

from rapidfuzz.distance import OSA

from clausefst.errors import NoAnswer
from clausefst.memo import Memo
from clausefst.model.inventory import Kind
from clausefst.workbench.tracing.clauses import Tracer

Suggestion = tuple[str, str, str]  # lemma, features and clause
_NewValues = dict[int, int]  # new values, by variable
_WORD = re.compile(r"[^\s'’.,?!¿¡-]+")
_MOST_VALUES = 60  # of one feature or argument


def _words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text.casefold()))


class Corrections:
    def __init__(self, tracer: Tracer, typed: str, lemmas: Collection[str]) -> None:
        """`lemmas` are the verbs that the text has a form of."""
        self._tracer, self._grammar = tracer, tracer.grammar
        inventory = self._inventory = tracer.compiled.inventory
        self._typed, self._words, self._lemmas = typed.casefold(), _words(typed), lemmas
        variables = enumerate(inventory.variables)
        self._features = [at for at, variable in variables if variable.kind is Kind.FEATURE]
        self._objects = [*inventory.arguments.values(), *(at + 1 for at in inventory.places)]
        self._other_subjects: Memo[Suggestion, list[Suggestion]] = Memo(
            lambda each: list(self._changed(each, self._subjects(each)))
        )

    def ranked(self, near: dict[str, Suggestion]) -> list[Suggestion]:
        """`near` has the texts that are an edit away, each with the clause that it stands for."""
        found = {each[2]: each for each in reversed(near.values())}
        for each in near.values():
            most = max(1, (self._words - _words(each[2])).total())
            for other in self._other_subjects[each]:
                words = _words(other[2])
                if max((self._words - words).total(), (words - self._words).total()) <= most:
                    found.setdefault(other[2], other)
        # The typed words would be right with these subjects, which shows what tense was meant.
        right = [text for text, each in near.items() if self._changes_subject(each)]
        for each in found.values():
            if (lost := self._words - _words(each[2])) and not self._changes_subject(each):
                right += [at for *_, at in self._other_subjects[each] if lost <= _words(at)][:1]
        meant: dict[object, float] = {}
        for text in right:
            for rank, (lemma, features, _) in enumerate(self._grammar.analyze(text)):
                predicate = self._predicate(lemma, features)
                meant[predicate] = min(rank, meant.get(predicate, inf))

        def cost(suggestion: Suggestion) -> tuple[bool, bool, float, int, bool, str]:
            lemma, features, clause = suggestion
            same_words = _words(clause) == self._words
            return (
                bool(self._lemmas) and lemma not in self._lemmas,
                self._changes_subject(suggestion),
                0 if same_words else meant.get(self._predicate(lemma, features), inf),
                OSA.distance(clause.casefold(), self._typed),
                self._grammar.generator.has_phrases(features),
                clause,
            )

        return sorted(found.values(), key=cost)

    def _predicate(self, lemma: str, features: str) -> object:
        """All of a reading but who its arguments are."""
        values = self._values(features)
        return lemma, self._inventory.frame_of(values), *(values[at] for at in self._features)

    def _changes_subject(self, suggestion: Suggestion) -> bool:
        """The subject's word changes with the subject, and mostly stays when all else changes."""
        words = _words(suggestion[2])
        others = [_words(clause) for *_, clause in self._other_subjects[suggestion]]
        new = [word for word in words - self._words if any(word not in at for at in others)]
        if not new or self._words <= words:
            return False
        values = self._values(suggestion[1])
        objects = [
            {at: value} for at in self._objects if values[at] for value in self._range(at)[1:]
        ]
        features = [{at: value} for at in self._features for value in self._range(at)]
        for changes in (objects, features):
            clauses = [_words(clause) for *_, clause in self._changed(suggestion, changes)]
            new = [
                word for word in new if sum(word in at for at in clauses) * 3 >= len(clauses) * 2
            ]
        return bool(new)

    def _subjects(self, suggestion: Suggestion) -> Iterator[_NewValues]:
        """Each subject. An object with tags that no subject has, a reflexive, may go with it."""
        inventory, values = self._inventory, self._values(suggestion[1])
        if (subject := inventory.subject) is None:
            return
        subjects = inventory.variables[subject].values
        yield from ({subject: value} for value in self._range(subject))
        for at in self._objects:
            options = inventory.variables[at].values
            if special := set(options[values[at]]).difference(*subjects):
                yield from (
                    {subject: value, at: option}
                    for value in self._range(subject)
                    for option, tags in enumerate(options)
                    if special <= set(tags) <= special.union(subjects[value])
                )

    def _changed(
        self, suggestion: Suggestion, changes: Iterable[_NewValues]
    ) -> Iterator[Suggestion]:
        """A change may need an optional tag more or less, as a tense that shows gender does."""
        tracer, own = self._tracer, self._values(suggestion[1])
        verb = self._grammar.vocabulary.word(suggestion[0])
        for change in () if self._grammar.generator.has_phrases(suggestion[1]) else changes:
            values = [change.get(at, value) for at, value in enumerate(own)]
            with suppress(NoAnswer):
                for meant in tracer.meanings(verb, tracer.features(verb, values))[0][:1]:
                    for clause in self._grammar.generator.say(verb, meant) if meant != own else ():
                        yield verb.lemma, tracer.features(verb, meant), clause

    def _range(self, variable: int) -> range:
        return range(min(len(self._inventory.variables[variable].values), _MOST_VALUES))

    def _values(self, features: str) -> list[int]:
        return self._grammar.bundles.exact(features) or [0] * self._inventory.bundle_size
