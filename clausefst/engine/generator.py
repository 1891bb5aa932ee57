"""Generation: from a verb and a bundle, as someone wrote it, to clauses or the reason for none."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from threading import RLock
from typing import TYPE_CHECKING

from clausefst.engine.realizer import Realizer
from clausefst.errors import BundleError, NoAnswer
from clausefst.lexicon.valency import FrameRules
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.bundle_data import bundle_of_json
from clausefst.model.bundles import TOO_LITTLE, UNSAYABLE, BundleReader, by_closeness
from clausefst.model.compiled import Compiled
from clausefst.model.formula import holds
from clausefst.model.inventory import Frame, Kind

if TYPE_CHECKING:
    from clausefst.engine.phrases.wording import Wording
    from clausefst.engine.word_tags import WordTags

_NAME = re.compile(r"[^\s();,]+")
_QUESTION, _STATEMENT = {"Q", "INT"}, {"DECL"}


class Generator:
    def __init__(
        self,
        compiled: Compiled,
        bundles: BundleReader,
        rules: FrameRules,
        wording: "Callable[[], Wording] | None" = None,
    ) -> None:
        self._wording = wording or _no_wording
        self._requested: frozenset[str] | None = None
        self._word_tags: WordTags | None = None
        self._compiled = compiled
        self._inventory = compiled.inventory
        self._bundles, self._exact = bundles, bundles.exact
        self._in_tags, subject = bundles.in_tags, compiled.inventory.subject
        self._subject = "" if subject is None else f"{self._inventory.variables[subject].name}("
        self._realizer = Realizer(compiled, rules)
        self._lock = RLock()  # the realizer serves one bundle at a time
        self._acquire, self._release = self._lock.acquire, self._lock.release
        self.relaxed: Memo[str, list[list[list[int]]]] = Memo(self._relax, 20_000)

    def answer(self, verb: Word, features: str, every: bool) -> tuple[list[str], bool]:
        """The preferred clause or `every` one, and whether the verb is listed with this frame.

        Raises NoAnswer with the reason if there is none.
        """
        values = None if '"' in features else self._exact(features)
        if values is None:
            features = self.bundle(verb, features)
            values = None if '"' in features else self._exact(features)
        if values is None and self.has_phrases(features):
            return self._wording().answer(verb, features, every)
        self._acquire()
        try:
            clauses = [] if values is None else self._realizer.realize(verb, values, every)
            clauses = clauses or self._nearest(verb, features, every)
            return clauses, verb.listed and self._realizer.takes
        except NoAnswer:
            if self._compiled.network is not None:  # an internal feature may allow it
                with suppress(NoAnswer):
                    return self._wording().answer(verb, features, every)
            raise
        finally:
            self._release()

    def bundle(self, verb: Word, features: str) -> str:
        """In the grammar's own tags, for one that has names or the tags of a word, or is JSON."""
        features = self._in_tags(bundle_of_json(features) if "{" in features[:9] else features)
        if self._subject in features:
            return features
        if self._word_tags is None:
            from clausefst.engine.word_tags import WordTags

            self._word_tags = WordTags(self._compiled, self._bundles, self.say)
        return self._word_tags.bundle(verb, features)

    def has_phrases(self, features: str) -> bool:
        """Whether a bundle is for the sentence network, as it is no pronoun clause."""
        if self._requested is None:
            network = self._compiled.network
            self._requested = network.on_request(self._inventory) if network else frozenset()
        if '"' in features or "“" in features:
            if self._compiled.network is None:
                language = self._compiled.language
                raise BundleError(f"the {language} grammar has only pronouns, and no quoted words")
            return True
        if not self._requested.isdisjoint(_NAME.findall(features.upper())):
            return True
        return bool(self._requested) and "(" in features and self._has_phrasal_pronoun(features)

    def _has_phrasal_pronoun(self, features: str) -> bool:
        with suppress(NoAnswer):
            if self._exact(features) or self.relaxed[features]:
                return False
        with suppress(NoAnswer):
            return self._wording().has_phrasal_pronoun(features)
        return False

    def canonical(self, verb: Word, features: str) -> str:
        """As analysis would print a bundle with phrases."""
        return self._wording().canonical(verb, self.bundle(verb, features))

    def frame_of(self, verb: Word, features: str) -> Frame:
        if self.has_phrases(features := self.bundle(verb, features)):
            return self._wording().frame(verb, features)
        return self._inventory.frame_of(self._exact(features) or self.relaxed[features][0][0])

    def preferred(self, verb: Word, features: str) -> str:
        return self.answer(verb, features, False)[0][0]

    def clauses(self, verb: Word, features: str) -> list[str]:
        return self.answer(verb, features, True)[0]

    def say(self, verb: Word, values: Sequence[int]) -> list[str]:
        """Every clause for exactly these values."""
        with self._lock:
            return self._realizer.realize(verb, list(values), True)

    def is_known(self, verb: Word, features: str) -> bool:
        """Whether the words are listed, and the verb takes the bundle's frame."""
        if self.has_phrases(features := self.bundle(verb, features)):
            return self._wording().answer(verb, features, False)[1]
        return verb.listed and verb.takes(self.frame_of(verb, features))

    def needs_learned_form(self, verb: Word, features: str, clause: str = "") -> bool:
        """Whether the clause, by default the preferred one, rests on a model's guess."""
        if not verb.guessed:
            return False
        try:
            clauses = self.clauses(verb.with_forms(verb.sure_forms()), features)
            return (clause or self.preferred(verb, features)) not in clauses
        except NoAnswer:
            return True

    def as_question(self, verb: Word, features: str) -> str:
        """The bundle of a statement with `Q`; nothing if the language cannot ask that."""
        if self.has_phrases(features):
            with suppress(NoAnswer):
                return self.canonical(verb, f"{features};Q")
            return ""
        values = self._exact(features) or []
        for index, (variable, value) in enumerate(
            zip(self._inventory.variables, values, strict=False)
        ):
            kept = set(variable.values[value]) - _STATEMENT - _QUESTION
            for number, tags in enumerate(map(set, variable.values)):
                if variable.kind is Kind.FEATURE and tags & _QUESTION and tags - _QUESTION == kept:
                    asked = [*values[:index], number, *values[index + 1 :]]
                    if self.say(verb, asked):
                        return self._inventory.print(self._with_facts(verb, asked))
        return ""

    def _nearest(self, verb: Word, features: str, every: bool) -> list[str]:
        """For a bundle with more or fewer optional tags than its clause shows."""
        for candidates in self.relaxed[features]:
            found = [
                (values, clauses)
                for values in candidates
                if (clauses := self._realizer.realize(verb, values, every))
            ]
            if len(found) > 1 and len({clauses[0] for _, clauses in found}) > 1:
                choices = [
                    f"{self._inventory.print(self._with_facts(verb, values))} ({clauses[0]})"
                    for values, clauses in found
                ]
                listing = " | ".join(islice(choices, 12))
                raise NoAnswer(f"{TOO_LITTLE}; choose one of {listing}", TOO_LITTLE)
            if found:
                return found[0][1]
        raise self._why_not(verb, [at for level in self.relaxed[features] for at in level])

    def _with_facts(self, verb: Word, values: Sequence[int]) -> list[int]:
        return [*values, *verb.facts_in(self._inventory.frame_of(values))]

    def _relax(self, features: str) -> list[list[list[int]]]:
        """What a bundle may mean, in groups from the closest: it keeps all the tags that it can."""
        return by_closeness(self._bundles.read(features))

    def _why_not(self, verb: Word, candidates: list[list[int]]) -> NoAnswer:
        broken = []
        for values in candidates:
            known = self._with_facts(verb, values)
            if failed := [at for at in self._compiled.requirements if not holds(at.formula, known)]:
                broken.append(failed)
                continue
            self._realizer.realize(verb, values, True)
            gaps = self._realizer.gaps or []
            for gap in gaps:
                if not isinstance(gap, str):
                    cell = self._compiled.words.cells.name(gap.cell)
                    return NoAnswer(f"{verb.lemma} has no form for {cell}", "missing form")
            if gaps:
                return NoAnswer(f"{UNSAYABLE}: {gaps[0]}", UNSAYABLE)
        reason = min(broken, key=len)[0].message if broken else "a `reject` rule rules it out"
        return NoAnswer(f"{UNSAYABLE}: {reason}", UNSAYABLE)


def _no_wording() -> "Wording":
    raise BundleError("only pronoun clauses can be said here")
