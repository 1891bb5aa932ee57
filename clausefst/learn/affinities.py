"""Which affixes and stem changes go with which kinds of lemma, whatever the cell."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log

import numpy as np

from clausefst.learn.cells import Floats
from clausefst.learn.examples import Cell, WordExample
from clausefst.learn.rules import EditRule
from clausefst.learn.sounds import shape_table, vowel_table
from clausefst.memo import Memo
from clausefst.model.tags import PARTS_OF_SPEECH

_TRAITS = ("last letter", "last two", "last three", "last vowel", "last shape", "length", "start")
_PARTS = ("joint", "joint of two", "joint of three", "suffix", "end", "vowels", "stem", "prefix")

Key = tuple[Cell, int, object]  # the part of speech, the kind of trait or part, and its value


class Affinities:
    """How much more often than by chance a lemma's trait and a part of a rule meet."""

    def __init__(self, examples: Sequence[WordExample], vowels: frozenset[str]) -> None:
        self._vowels_only = vowel_table(vowels)
        self._shapes = shape_table(vowels)
        self._parts: Memo[tuple[EditRule, Cell], list[Key]] = Memo(self._parts_of, 20_000)
        self._totals: Counter[Cell] = Counter()
        self._traits: Counter[Key] = Counter()
        met: defaultdict[Key, list[Key]] = defaultdict(list)
        for lemma, _, _, cell, rule in examples:
            kind = cell & PARTS_OF_SPEECH
            traits = self._traits_of(lemma, kind)
            self._totals[kind] += 1
            self._traits.update(traits)
            for part in self._parts[rule, kind]:
                met[part] += traits
        self._met: Memo[Key, Counter[Key]] = Memo(lambda part: Counter(met.get(part, ())))
        self._uses = {part: len(traits) / len(_TRAITS) for part, traits in met.items()}

    def check(self, lemma: str, rules: Sequence[EditRule], cell: Cell) -> dict[str, Floats]:
        kind = cell & PARTS_OF_SPEECH
        traits = self._traits_of(lemma, kind)
        rows: dict[Key, int] = {}
        used = [
            [rows.setdefault(at, len(rows)) for at in self._parts[rule, kind]] for rule in rules
        ]
        met = np.array([[self._met[part].get(trait, 0) for trait in traits] for part in rows])
        uses = np.array([self._uses.get(part, 0) for part in rows])
        shares = np.array([self._traits[trait] for trait in traits]) / (self._totals[kind] + 1)
        pulls = np.log((met + 0.5) / (np.outer(uses, shares) + 0.5))[used]
        return {
            **dict(zip([f"affinity of {at}" for at in _PARTS], pulls.mean(2).T, strict=True)),
            **dict(zip([f"affinity to {at}" for at in _TRAITS], pulls.mean(1).T, strict=True)),
            **dict(zip([f"least affinity of {at}" for at in _PARTS], pulls.min(2).T, strict=True)),
            **dict(zip([f"{at} known" for at in _PARTS], (uses / (uses + 2))[used].T, strict=True)),
        }

    def _traits_of(self, lemma: str, kind: Cell) -> list[Key]:
        vowels, shape = lemma.translate(self._vowels_only), lemma[-3:].translate(self._shapes)
        # A final vowel may belong to the lemma's own ending, so the one before it counts too.
        inner = lemma[:-2].translate(self._vowels_only)[-1:] if kind == {"V"} else vowels[-1:]
        ends = lemma[-1:], lemma[-2:], lemma[-3:]
        values = *ends, inner, shape, min(len(vowels), 3), lemma[:1]
        return [(kind, at, value) for at, value in enumerate(values)]

    def _parts_of(self, key: tuple[EditRule, Cell]) -> list[Key]:
        (old_prefix, prefix, changes, cut, suffix), kind = key
        joints = [(cut, suffix[:size]) for size in (1, 2, 3, None)]
        stem = tuple(at[:2] for at in changes), bool(cut), suffix[:1].translate(self._shapes)
        vowels = suffix.translate(self._vowels_only)[:2]
        values = *joints, suffix[-2:], vowels, stem, (old_prefix, prefix)
        return [(kind, at, value) for at, value in enumerate(values)]


class AffixOrder:
    """How far from the stem and from the end of the word each run of suffix letters can stand."""

    def __init__(self, examples: Sequence[WordExample]) -> None:
        self._uses: Counter[str] = Counter()
        self._inner: Counter[str] = Counter()
        self._outer: Counter[str] = Counter()
        for suffix, count in Counter(each.rule.new_suffix for each in examples).items():
            for at in range(len(suffix) - 1):
                run = suffix[at : at + 2]
                self._uses[run] += count
                self._inner[run] += count * (at + 3 < len(suffix))
                self._outer[run] += count * (at > 1)
        self.check: Memo[str, dict[str, float]] = Memo(self._check, 20_000)

    def _check(self, suffix: str) -> dict[str, float]:
        early = late = 0.0
        for at in range(len(suffix) - 1):
            run = suffix[at : at + 2]
            uses = self._uses[run]
            if uses and at + 3 < len(suffix):
                early = min(early, log((self._inner[run] + 0.5) / (uses + 0.5)))
            if uses and at > 1:
                late = min(late, log((self._outer[run] + 0.5) / (uses + 0.5)))
        return {"final affix inside": early, "first affix outside": late}
