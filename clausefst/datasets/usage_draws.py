"""Draws bundles by a grammar's usage, without asking whether they can be said."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import inf
from random import Random
from typing import NamedTuple

from clausefst.errors import NoAnswer
from clausefst.grammar import Grammar
from clausefst.lexicon.word_maker import WordMaker
from clausefst.memo import Memo
from clausefst.model.trees import Tree
from clausefst.model.usage import Sort, Usage, VerbUse


class Draft(NamedTuple):
    """An argument may have the subject's case for a tag, in place of the subject's pronoun."""

    lemma: str
    tree: Tree


class UsageDraws:
    def __init__(self, grammar: Grammar, usage: Usage) -> None:
        self._grammar, self._parts = grammar, usage.parts
        self._with_facts: Memo[tuple[str, ...], list[str]] = Memo(self._find_words)
        self.uses: dict[str, list[VerbUse]] = {}  # by the lemma as the grammar cites it
        self.unlisted: list[str] = []
        for use in usage.verbs:
            if (lemma := self._listed_verb(use.lemma)) is not None:
                self.uses.setdefault(lemma, []).append(use._replace(lemma=lemma))
            elif use.lemma not in self.unlisted:
                self.unlisted.append(use.lemma)
        if grammar.compiled.network:
            words = (at for part in usage.parts if part.sort is Sort.WORD for at in part.texts)
            self.unlisted += [at for at in dict.fromkeys(words) if not self._is_known(at)]

    def drafts(self, lemmas: Iterable[str], random: Random) -> Iterator[Draft]:
        """Without end, unless there is no verb."""
        uses = [use for lemma in lemmas for use in self.uses[lemma]]
        sums = list(accumulate(use.weight for use in uses))
        while uses:
            use, tree = random.choices(uses, cum_weights=sums)[0], Tree([], [], [])
            self._add(use.part, tree, random)
            yield Draft(use.lemma, tree)

    def _add(self, number: int, tree: Tree, random: Random) -> None:
        sort, texts, parts, sums = self._parts[number]
        if sort is Sort.ONE:
            self._add(parts[bisect(sums, random.random() * sums[-1])], tree, random)
        elif sort is Sort.ALL:
            for part in parts:
                self._add(part, tree, random)
        elif sort is Sort.TAG:
            tree.tags.append(texts[0])
        elif sort is Sort.WORD:
            tree.lemmas.append(texts[bisect(sums, random.random() * sums[-1])])
        elif sort is Sort.FACTS:
            tree.lemmas.append(random.choice(self._with_facts[texts] or [""]))
        else:
            self._add(parts[0], inner := Tree([], [], []), random)
            if any(inner):
                tree.arguments.append((texts[0], inner))

    def _find_words(self, key: tuple[str, ...]) -> list[str]:
        name, compiled = key[0], self._grammar.compiled
        if name not in self._grammar.word_classes:  # a variant has dropped the phrases
            return []
        wanted = dict(compiled.word_class(name).inventory.fact_words[fact] for fact in key[1:])
        conjugate = WordMaker(compiled, name).conjugator.conjugate
        return [
            word.lemma
            for word in self._grammar.classes.lexicons[name]
            if word.weight < inf
            and wanted.items() <= conjugate(word.lemma, {}, (), wanted).facts.items()
        ]

    def _listed_verb(self, lemma: str) -> str | None:
        try:
            word = self._grammar.word(lemma)
        except NoAnswer:
            return None
        return word.lemma if word.listed else None

    def _is_known(self, lemma: str) -> bool:
        """A name that is not listed will do; text that is ready-made will not."""
        classes = self._grammar.classes
        if any(classes.listed(name, lemma) for name in classes.lexicons):
            return True
        try:
            words = classes.words(tuple(classes.declared), lemma)
        except NoAnswer:
            return self._listed_verb(lemma) is not None
        return self._listed_verb(lemma) is not None or any(
            at.listed or (classes.is_known(at) and classes.shape_cost(at.word_class, lemma) != inf)
            for at in words
        )
