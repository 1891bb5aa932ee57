"""Sentences that people might say, drawn by a grammar's usage."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from clausefst.datasets.default_usage import default_usage
from clausefst.datasets.usage_draws import Draft, UsageDraws
from clausefst.engine.phrases.wording import Wording
from clausefst.engine.tables.sentence_table import split_filter
from clausefst.engine.tables.table import Row
from clausefst.errors import InputError, NoAnswer
from clausefst.grammar import Grammar
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.inventory import Frame
from clausefst.model.tags import Tags
from clausefst.model.trees import Tree, quoted

_PATIENCE = 1000
_SPEECH_PARTNERS = "1", "2"
_NAMED = 10


class _Said(NamedTuple):
    clause: str
    features: str  # as analysis prints them
    values: list[int]  # of the variables of pronoun clauses
    frame: Frame
    known: bool


class NaturalSentences:
    """Each has listed words, in a frame that its verb takes, and fits `frames` and `where`."""

    def __init__(
        self, grammar: Grammar, frames: Sequence[str] | None = None, where: str = ""
    ) -> None:
        compiled, self._grammar = grammar.compiled, grammar
        self._inventory, self._network = compiled.inventory, compiled.network
        if (subject := compiled.inventory.subject) is None:
            raise InputError(f"the {grammar.language} grammar has single words, and no sentences")
        self.subject = compiled.inventory.variables[subject].name
        self.warnings: list[str] = []
        usage = compiled.usage if compiled.usage.verbs else default_usage(grammar, frames)
        self.draws = UsageDraws(grammar, usage)
        if usage is not compiled.usage:
            self.warnings.append("the grammar has no `usage`, so any noun goes with any verb")
        if unlisted := self.draws.unlisted:
            named = ", ".join(unlisted[:_NAMED])
            self.warnings.append(f"`usage` has {len(unlisted)} word(s) that are unlisted: {named}")
        self._wording = self._network and Wording(
            compiled, self._network, grammar.bundles, grammar.classes
        )
        self._frames = {frozenset(compiled.inventory.read_frame(at)) for at in frames or ()}
        where = grammar.bundles.in_tags(where, as_filter=True)
        self._fixed, self._where = split_filter(where, grammar.generator.has_phrases)
        grammar.bundles.masks((), self._where)  # a bad filter is refused now
        self._masks: Memo[Frame, list[int]] = Memo(
            lambda at: grammar.bundles.masks(at, self._where)
        )
        self._pronouns: Memo[tuple[str, bool, Tags, Tags], Tags] = Memo(self._closest_pronoun)

    @property
    def lemmas(self) -> list[str]:
        """The verbs that the usage has, sorted."""
        return sorted(self.draws.uses)

    def rows(
        self, seed: int | str = 0, lemmas: Iterable[str] | None = None, patience: int = _PATIENCE
    ) -> Iterator[Row]:
        """Each once. They end when `patience` draws in a row have given no new one."""
        seen: set[Row] = set()
        misses = 0
        for draft in self.drafts(Random(str(seed)), lemmas):
            if (row := self.row(draft)) and row not in seen:
                seen.add(row)
                misses = 0
                yield row
            elif (misses := misses + 1) == patience:
                return

    def drafts(self, random: Random, lemmas: Iterable[str] | None = None) -> Iterator[Draft]:
        return self.draws.drafts(self.lemmas if lemmas is None else lemmas, random)

    def row(self, draft: Draft) -> Row | None:
        """None if it cannot be said, or is not wanted."""
        if self._overlaps(draft.tree) or (self._fixed and not _has(draft.tree, self._fixed)):
            return None
        try:
            said = self._say(self._grammar.word(draft.lemma), self.bundle(draft.tree))
        except NoAnswer:
            return None
        if said is None:
            return None
        if self._frames and frozenset(said.frame) not in self._frames:
            return None
        if self._where:
            masks = self._masks[self._inventory.frame_of(said.values)]
            if not all(mask >> value & 1 for mask, value in zip(masks, said.values, strict=False)):
                return None
        is_known = said.known or (self._frames and not self._grammar.compiled.usage.verbs)
        return Row(draft.lemma, said.clause, said.features) if is_known else None

    def _say(self, verb: Word, features: str) -> "_Said | None":
        generator, inventory = self._grammar.generator, self._inventory
        if self._wording and generator.has_phrases(features):
            clause, clauses = self._wording.closest(verb, features, False)
            values = list(map(clause.registers.value, range(inventory.bundle_size)))
            frame = self._wording.instances.frame(clause)
            return _Said(clauses[0], clause.text(), values, frame, clause.known)
        for values in chain.from_iterable(generator.relaxed[features]):
            if clauses := generator.say(verb, values):
                frame = inventory.frame_of(values)
                printed = inventory.print([*values[: inventory.bundle_size], *verb.facts_in(frame)])
                return _Said(clauses[0], printed, values, frame, verb.takes(frame))
        return None

    def bundle(self, tree: Tree) -> str:
        """With the subject's pronoun wherever it is repeated."""

        def items(inner: Tree, name: str, depth: int) -> Iterator[str]:
            tags = tuple(inner.tags)
            if depth and self.subject in tags:
                own = tuple(tag for tag in tags if tag != self.subject)
                tags = self._pronouns[name, depth > 1, own, self.agreement(tree)]
            yield from map(quoted, inner.lemmas)
            yield from tags
            for case, each in inner.arguments:
                yield f"{case}({','.join(items(each, case, depth + 1))})"

        return ";".join(items(tree, "", 0))

    def agreement(self, tree: Tree) -> Tags:
        """The pronoun that a bundle's subject agrees as; the first, if it has no sure gender."""
        subject = dict(tree.arguments).get(self.subject)
        if subject is None or not self._wording:
            return tuple(subject.tags if subject else ())
        if (pronoun := self._wording.instances.case_pronoun(self.subject, subject)) is not None:
            return pronoun
        # In another place than the subject's, a phrase may agree otherwise: French "y" and "en".
        own = self._grammar.bundles.variables[self._grammar.bundles.any_holder(self.subject)].values
        return min(
            self._wording.instances.agreements(self.subject, subject),
            key=lambda tags: (tags not in own, -len(set(tags).intersection(subject.tags))),
            default=(),
        )

    def _closest_pronoun(self, key: tuple[str, bool, Tags, Tags]) -> Tags:
        name, is_inner, own, agreement = key
        bundles, phrases = self._grammar.bundles, self._network.phrases if self._network else ()
        values = [
            tags
            for phrase in (phrases[1:] if is_inner else phrases[:1])
            for place in phrase.places
            if place.name == name
            for at, tags in enumerate(phrase.variables[place.variable].values)
            if place.pronouns >> at & 1
        ] or list(bundles.variables[bundles.any_holder(name)].values)
        wanted = {*own, *agreement}

        def distance(tags: Tags) -> tuple[int, ...]:
            others = set(tags) - wanted
            strange = len(others - self._inventory.optional)
            return strange, len(set(own) - set(tags)), len(wanted - set(tags)), len(others)

        return min(filter(None, values), key=distance, default=own)

    def _overlaps(self, tree: Tree) -> bool:
        """Whether the speaker, the hearer or a word stands twice, but for a repeated subject."""
        tags = [tag for _, inner in tree.arguments for tag in inner.tags]
        lemmas = list(_lemmas(tree))
        return len(set(lemmas)) < len(lemmas) or max(map(tags.count, _SPEECH_PARTNERS)) > 1


def _lemmas(tree: Tree) -> Iterator[str]:
    yield from tree.lemmas
    for name, inner in tree.arguments:
        if name != "ADP":
            yield from _lemmas(inner)


def _has(tree: Tree, part: Tree) -> bool:
    return {*part.lemmas, *part.tags} <= {*tree.lemmas, *tree.tags} and all(
        any(name == own and _has(each, inner) for own, each in tree.arguments)
        for name, inner in part.arguments
    )
