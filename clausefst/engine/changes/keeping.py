"""`reinflect --keep`: from a sentence and a change to the sentence with that change."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from clausefst.engine.analysis.found import Reading
from clausefst.engine.analysis.sentences import Sentences
from clausefst.engine.answers import Analysis, Answer
from clausefst.engine.changes.arguments import LACKING
from clausefst.engine.changes.bundles import BundleChanges
from clausefst.engine.changes.request import Request
from clausefst.engine.changes.typography import Typography
from clausefst.engine.phrases.rewording import QUESTION, Rewording, Untraced, Worded, unasked
from clausefst.engine.phrases.style import Style
from clausefst.errors import NoAnswer
from clausefst.lexicon.words import Word
from clausefst.model.bundles import UNSAYABLE, BundleReader
from clausefst.model.compiled import Compiled
from clausefst.model.trees import Tree, read_tree, written

_COMMAND, _PASSIVE = "IMP", "PASS"
_TAGS = re.compile(
    r"[;,]?\b[A-Z0-9_.+]+\b(?![(\"])"
)  # what is left are the arguments and their words


class _Source(NamedTuple):
    verb: Word
    bundle: Tree
    style: Style
    spelt: str
    is_intoned: bool  # only its question mark makes it a question


class Changes:
    def __init__(
        self,
        compiled: Compiled,
        bundles: BundleReader,
        verbs: Callable[[str], Word],
        letters: str,
        sentences: Sentences,
        rewording: Rewording,
        instead: "Callable[[bool], Changes] | None",
    ) -> None:
        self._rewording, self._verbs, self.typography = (
            rewording,
            verbs,
            Typography(compiled, letters),
        )
        self._bundles = BundleChanges(bundles, rewording.network, rewording.wording)
        self._sentences, self._instead = sentences, instead
        self.requests = self._bundles.requests

    def of_reading(
        self, text: str, reading: Reading, request: Request, every: bool
    ) -> list[tuple[str, bool]]:
        """The new sentence, or `every` one that the change may mean; and whether it is a guess."""
        found, failure = [], None
        try:
            source = self._source(text, reading)
        except Untraced:
            if self._instead is None:
                raise
            return self._instead('"' in reading.features).of_reading(text, reading, request, every)
        for ways in self._bundles.meanings(source.verb, source.bundle, request):
            try:
                new, results = self._first(source, ways, every, reading.guess or request.has_words)
            except NoAnswer as error:
                failure = failure or error
                continue
            stops_asking = source.is_intoned and QUESTION.isdisjoint(new.tags)
            for result in results:
                sentence = self.typography.retyped(text, source.spelt, result.text, stops_asking)
                found.append((sentence, reading.guess or not result.known))
            if not every:
                break
        if failure and not found:
            raise failure
        return found

    def _source(self, text: str, reading: Reading) -> _Source:
        verb, rewording = self._verbs(reading.lemma), self._rewording
        (style, spelt), is_intoned = rewording.read(verb, reading.features, text, rewording.style)
        return _Source(verb, rewording.wording.tree(reading.features), style, spelt, is_intoned)

    def _first(
        self, source: _Source, ways: Iterator[Tree], every: bool, guess: bool
    ) -> tuple[Tree, list[Worded]]:
        """A bundle that analysis never gives is the last resort, if its text reads back.

        Without `guess`, an unlisted name is not taken for an unlisted noun.
        """
        style, resort, failure = source.style, None, None
        for bundle in ways:
            said = unasked(bundle) if source.is_intoned else bundle
            changed = set(source.bundle.tags).symmetric_difference(bundle.tags)
            if resort and bundle.tags != resort[0].tags:
                break
            if style.keeps_order and not changed.isdisjoint((_COMMAND, _PASSIVE, *QUESTION)):
                self._reorder(source, changed)
            try:
                found = self._rewording.like(source.verb, written(said), style, every)
            except NoAnswer as error:
                failure = failure or error
                continue
            if not guess and not found[0].listed:
                failure = failure or NoAnswer(f"{UNSAYABLE} of an unlisted name", UNSAYABLE)
                continue
            if found[0].readable:
                return bundle, found
            resort = resort or (bundle, found)
        if resort and self._reads_back(resort[0], resort[1][0].text, guess):
            return resort
        if resort or failure is None:
            raise NoAnswer(f"{UNSAYABLE}: the result would have no reading", UNSAYABLE)
        raise failure

    def _reorder(self, source: _Source, changed: set[str]) -> None:
        """Another type of sentence has an order of its own, and perhaps another subject."""
        subject = dict(source.bundle.arguments).get(self._bundles.subject)
        is_noun = subject is not None and bool(subject.lemmas or subject.arguments)
        source.style.keeps_order = False
        source.style.keeps_subject = not (_COMMAND in changed or (_PASSIVE in changed and is_noun))
        said = unasked(source.bundle) if source.is_intoned else source.bundle
        self._rewording.keep_unusual(source.verb, written(said), source.style)

    def _reads_back(self, bundle: Tree, text: str, guess: bool) -> bool:
        """With the same subject, since a free order may make sense of wrong agreement."""
        trees = [bundle, *(read_tree(at.features) for at in self._sentences.analyze(text, guess))]
        subjects = (dict(tree.arguments).get(self._bundles.subject) for tree in trees)
        own, *others = [subject and subject.lemmas for subject in subjects]
        return own in others


class Keeping:
    """It answers as `Reinflection` does."""

    def __init__(self, analysis: Analysis, changes: Changes, every: bool) -> None:
        self._analysis, self._changes, self._every = analysis, changes, every

    def clauses(self, source: str, clause: str, features: str) -> tuple[list[str], bool]:
        request, found = self._changes.requests[features], dict[str, bool]()
        refused: tuple[Reading, NoAnswer] | None = None
        for reading in self._readings(clause, source.strip() or None, _PASSIVE in request.unwanted):
            if refused and not found and not _may_replace(reading, *refused):
                continue
            try:
                for text, guess in self._changes.of_reading(clause, reading, request, self._every):
                    found.setdefault(text, guess)
            except NoAnswer as error:
                refused = refused or (reading, error)
            if found and not self._every:
                break
        if refused and not found:
            raise refused[1]
        return list(found), any(found.values())

    def answer(self, source: str, clause: str, features: str) -> Answer:
        clauses, guess = self.clauses(source, clause, features)
        return "||".join(clauses), guess

    def _readings(self, clause: str, source: str | None, is_active: bool) -> Iterator[Reading]:
        """The best is found sooner by itself. For `ACT`, a passive with an agent is the best."""
        best = None if source or self._every or is_active else self._analysis.best(clause)
        if best:
            yield best
        others = [at for at in self._analysis.readings(clause, source) if at != best]
        yield from sorted(others, key=lambda at: not (is_active and _has_agent(at.features)))


def _has_agent(features: str) -> bool:
    return ";AGT(" in features and _PASSIVE in features.split(";")


def _may_replace(reading: Reading, best: Reading, refusal: NoAnswer) -> bool:
    """That the best reading cannot take a change is no reason to read the words otherwise."""
    is_alike = _TAGS.sub("", reading.features) == _TAGS.sub("", best.features)
    return reading.lemma == best.lemma and (is_alike or refusal.cause == LACKING)
