"""Which letters are vowels, which alternate in suffixes, and what spelling looks usual."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from math import log
from operator import sub

from clausefst.learn.examples import Cell, WordExample
from clausefst.memo import Memo

Alternations = dict[str, dict[str, int]]  # in how many cells one letter stands for another


def find_vowels(words: Iterable[str]) -> frozenset[str]:
    """Sukhotin's algorithm: vowels stand next to consonants more often than to each other."""
    neighbours: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (a, b), count in Counter(pair for word in words for pair in pairwise(word)).items():
        if a != b and a.isalpha() and b.isalpha():
            neighbours[a][b] += count
            neighbours[b][a] += count
    excess = {letter: counts.total() for letter, counts in neighbours.items()}
    vowels = set()
    while excess and excess[vowel := max(excess, key=excess.__getitem__)] > 0:
        vowels.add(vowel)
        del excess[vowel]
        for letter in excess:
            excess[letter] -= 2 * neighbours[letter][vowel]
    return frozenset(vowels)


def vowel_table(vowels: frozenset[str]) -> dict[int, str]:
    """For `str.translate`: drops every other letter."""
    return defaultdict(str, {ord(vowel): vowel for vowel in vowels})


def shape_table(vowels: frozenset[str]) -> dict[int, str]:
    """For `str.translate`: V for a vowel, and C for any other letter."""
    return defaultdict(lambda: "C", dict.fromkeys(map(ord, vowels), "V"))


def find_alternations(examples: Iterable[WordExample], vowels: frozenset[str]) -> Alternations:
    """From suffixes of one cell that have one shape, and differ in at most one consonant."""
    groups: defaultdict[tuple[Cell, tuple[bool, ...]], set[str]] = defaultdict(set)
    for example in examples:
        suffix = example.rule.new_suffix
        groups[example.cell, tuple(letter in vowels for letter in suffix)].add(suffix)
    counts: Counter[tuple[str, str]] = Counter()
    for suffixes in groups.values():
        swaps = set()
        for a, b in combinations(sorted(suffixes)[:20], 2):
            pairs = set(zip(a, b, strict=True))
            different = {(x, y) for x, y in pairs if x != y}
            if different != pairs and sum(x not in vowels for x, _ in different) <= 1:
                swaps |= different | {(y, x) for x, y in different}
        counts.update(swaps)
    found: Alternations = {}
    for (x, y), count in sorted(counts.items()):
        if count > 1:
            found.setdefault(x, {})[y] = count
    return found


class Harmony:
    """Fits a suffix's vowels to the vowel before them, and its consonants to the letter before."""

    def __init__(
        self, examples: Sequence[WordExample], vowels: frozenset[str], alternations: Alternations
    ) -> None:
        self.vowels = vowels
        self.alternations = alternations
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for _, form, _, _, rule in examples:
            for at in range(len(form) - len(rule.new_suffix), len(form)):
                if form[at] in alternations:
                    counts[self._context(form[:at], form[at])][form[at]] += 1
        self._fixes: dict[tuple[str, str], str] = {}
        for context, seen in counts.items():
            for letter, others in alternations.items():
                _, other = max((cells**2 * seen[each], each) for each, cells in others.items())
                if seen[other] > max(3, 6 * seen[letter]):
                    self._fixes[context, letter] = other

    def last_vowel(self, word: str) -> str:
        for letter in reversed(word):
            if letter in self.vowels:
                return letter
        return ""

    def respell(self, form: str, start: int) -> str:
        done = form[:start]
        for letter in form[start:]:
            if letter in self.alternations:
                letter = self._fixes.get((self._context(done, letter), letter), letter)
            done += letter
        return done

    def _context(self, before: str, letter: str) -> str:
        return "V" + self.last_vowel(before) if letter in self.vowels else "C" + before[-1:]


class Ngrams:
    """Each letter's chance after the three before it, with Witten-Bell smoothing."""

    def __init__(self, words: Iterable[str]) -> None:
        self._counts: Counter[str] = Counter()
        self._totals: Counter[str] = Counter()
        self._kinds: Counter[str] = Counter()
        for gram, count in Counter(gram for word in words for gram in _grams(word)).items():
            for at in range(len(gram)):
                self._kinds[gram[at:-1]] += gram[at:] not in self._counts
                self._totals[gram[at:-1]] += count
                self._counts[gram[at:]] += count
        self._logs: Memo[str, float] = Memo(lambda gram: log(self._chance(gram)))

    def log_chance(self, word: str) -> float:
        return sum(map(self._logs.__getitem__, _grams(word)))

    def _chance(self, gram: str) -> float:
        if not gram:
            return 0.01
        room = 2 * self._kinds.get(gram[:-1], 1)
        count, total = self._counts.get(gram, 0), self._totals.get(gram[:-1], 0)
        return (count + room * self._chance(gram[1:])) / (total + room)


class Spelling:
    """How usual a word's letters are, its vowels alone, and its shape of consonants and vowels."""

    def __init__(self, words: Iterable[str], vowels: frozenset[str]) -> None:
        self._vowels_only = vowel_table(vowels)
        views: list[dict[int, str]] = [{}, self._vowels_only, shape_table(vowels)]
        listed = list(words)
        self._views = [(view, Ngrams(word.translate(view) for word in listed)) for view in views]
        self.log_chance = self._views[0][1].log_chance
        self._scores: Memo[str, list[float]] = Memo(self._score, 5000)

    def check(self, lemma: str, form: str) -> dict[str, float]:
        """The form's log chances, less those of its lemma."""
        names = "usual letters", "usual vowels", "usual shape", "vowels added"
        return dict(zip(names, map(sub, self._scores[form], self._scores[lemma]), strict=True))

    def _score(self, word: str) -> list[float]:
        chances = [ngrams.log_chance(word.translate(view)) for view, ngrams in self._views]
        return [*chances, len(word.translate(self._vowels_only))]


def _grams(word: str) -> list[str]:
    padded = f"^^^{word}$"
    return [padded[at : at + 4] for at in range(len(word) + 1)]
