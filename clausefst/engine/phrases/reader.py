"""Analysis of a sentence with the sentence network: listed words first, then unlisted ones."""

from collections.abc import Callable
from typing import NamedTuple

from clausefst.engine.analysis.found import Reading
from clausefst.engine.analysis.punctuation import UNLIKELIER, Attempt, Enclosure
from clausefst.engine.analysis.search import ACCEPTED_COST, BEST_KNOWN, KNOWN, UNLISTED
from clausefst.engine.analysis.segmentation import unknown_in
from clausefst.engine.analysis.typed import Typed
from clausefst.engine.phrases.conditions import TOO_HARD
from clausefst.engine.phrases.lattice import Lattice
from clausefst.engine.phrases.parser import Search
from clausefst.engine.phrases.unlisted import UnlistedWords
from clausefst.errors import NoAnswer
from clausefst.lexicon.lemmatizer import Lemmatizer
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.lexicon.terminals import FIRST_WORD
from clausefst.lexicon.word_classes import WordClasses
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.network import Network
from clausefst.model.omissions import Omissions
from clausefst.model.rewriter import Rewriter
from clausefst.model.slots import VERB
from clausefst.text import nfc, nfd

# The cost, the verb's rank, and the reading by its length; then what the punctuation cost.
Ranked = tuple[float, int, int, str, str, float]


class Parsed(NamedTuple):
    known: list[Reading]
    doubtful: list[Reading]  # their verb lacks the frame; not sought with the known ones
    fitting: int  # the most characters of the words that begin some sentence


class SentenceReader:
    """It serves one sentence at a time."""

    def __init__(
        self,
        compiled: Compiled,
        network: Network,
        classes: WordClasses,
        lemmatizer: Callable[[str], Lemmatizer],
    ) -> None:
        sounds = Rewriter(compiled.analysis_sounds.machine, compiled.alphabet)
        marks = "".join([closing.strip() for _, closing in compiled.ranking.punctuation])
        self._lattice = Lattice(network, sounds)
        self._search = Search(network, self._lattice, classes.frame_rules, classes.listed, marks)
        self._by_cost: Memo[Attempt, list[Enclosure]] = Memo(_by_cost, 1000)
        self._listed, self._unspaced = classes.index, compiled.unspaced
        self._omissions = compiled.ranking.omissions()
        self._unlisted = UnlistedWords(compiled, classes, lemmatizer)
        self._spelt: Memo[str, bool] = Memo(self._is_spelt, 50_000)
        self._spellings: list[str] = []
        self._given_up: set[bool] = set()  # on these spellings, with and without guessed words
        self._dead_ends: dict[tuple[object, ...], tuple[list[int], int]] = {}

    def read(self, typed: Typed, attempt: Attempt, goal: int) -> Parsed:
        if typed.spellings != self._spellings:
            self._spellings, self._goal = typed.spellings, goal
            self._given_up.clear()
            self._dead_ends.clear()
        if (goal == UNLISTED) in self._given_up:
            raise NoAnswer(TOO_HARD, "too complex")
        if goal != self._goal:
            self._goal = goal
            self._dead_ends.clear()
        try:
            return self._parse(attempt)
        except NoAnswer:
            self._given_up.add(goal == UNLISTED)
            raise

    def knows(self, word: str) -> bool:
        """Whether it can be spelt with listed words, or is a name or the like."""
        return self._spelt[word] or self._unlisted.open[word] is not None

    def is_other_than_verb(self, form: str) -> bool:
        """Whether a listed word of another class has it."""
        words = self._listed.words_spelt(form, FIRST_WORD)
        return VERB not in {word.word_class for word, _, _ in words} and bool(words)

    def _is_spelt(self, word: str) -> bool:
        listed = [self._listed]
        if self._listed.spellings.get(word) >= 0 or self._lattice.read(listed, word, ("",)):
            return True
        marks = self._omissions
        return marks is not None and self._lattice.read(listed, nfd(word), ("",), marks)

    def _parse(self, attempt: Attempt) -> Parsed:
        found = Parsed([], [], 0) if self._goal == UNLISTED else self._read([[]], attempt)
        if found[0] or not (more := self._unlisted_in(self._spellings)):
            return found
        other = self._read(more, attempt)
        return Parsed(other[0], found[1] or other[1], other[2])

    def _unlisted_in(self, spellings: list[str]) -> list[list[SpellingIndex]]:
        """Those of each search. With a guessed verb no other word is guessed, or anything fits."""
        tokens = dict.fromkeys(self._unspelt(spellings))
        named = tokens.copy()
        if not spellings[0][1:].islower():
            # Inside a sentence a name may happen to be made of listed pieces, as Timmy is.
            for word in _words(spellings[0])[1:]:
                if word.istitle() and self._listed.spellings.get(word) < 0:
                    named[word] = None
        names = [index for at in named if (index := self._unlisted.open[at]) is not None]
        if self._goal != UNLISTED:
            return [names] if names else []
        guessed = [self._unlisted.guessed[token] for token in tokens]
        searches = [[at[kind] for at in guessed if at[kind] is not None] for kind in (0, 1)]
        return [names + indexes for indexes in searches if indexes]  # type: ignore[operator]

    def _unspelt(self, spellings: list[str]) -> list[str]:
        if self._unspaced:
            return [word.text for word in unknown_in(spellings[0], self._spelt.__getitem__)]
        words = [word for word in _words(spellings[0])[1:] if not self._spelt[word]]
        # The capital of a first word is no sign of a name.
        firsts = [each.partition(" ")[0].strip(",;:") for each in spellings]
        return words if True in [self._spelt[first] for first in firsts] else words + firsts

    def _read(self, searches: list[list[SpellingIndex]], attempt: Attempt) -> Parsed:
        self._known: list[Ranked] = []
        self._doubtful: list[Ranked] = []
        fitting, enclosures = 0, self._by_cost[attempt] if self._goal == BEST_KNOWN else attempt[0]
        for search in searches:
            indexes = [self._listed, *search]
            for opening, added, closings, costs in enclosures:
                if self._goal == BEST_KNOWN and self._is_settled(costs[0]):
                    break
                for words in self._spellings:
                    text = opening + words + added
                    furthest = self._keep(indexes, text, closings, costs, None)
                    fitting = max(fitting, furthest - len(opening))
                    if self._omissions is None or (self._known and self._goal != KNOWN):
                        continue
                    for closing, cost in zip(closings, costs, strict=True):
                        bare = nfd(text + closing)
                        furthest = self._keep(indexes, bare, ("",), (cost,), self._omissions)
                        fitting = max(fitting, len(nfc(bare[len(opening) : max(furthest, 0)])))
        return Parsed(_readings(self._known, False), _readings(self._doubtful, True), fitting)

    def _is_settled(self, marks: float) -> bool:
        """Whether a reading has been found that outranks all whose marks cost so much."""
        return bool(self._known) and min(self._known)[0] < marks - UNLIKELIER / 2

    def _keep(
        self,
        indexes: list[SpellingIndex],
        text: str,
        closings: tuple[str, ...],
        costs: tuple[float, ...],
        omissions: Omissions | None,
    ) -> int:
        """Its readings. Gives the furthest place that was reached, or -1 if it cannot be spelt."""
        if not self._lattice.read(indexes, text, closings, omissions):
            return -1
        # A search that ended before the last word ends there with other marks too.
        key, outline = (text, *indexes), None
        if dead_end := self._dead_ends.get(key):
            outline = self._lattice.outline(self._search.marks)
            if outline == dead_end[0]:
                return dead_end[1]
        brisk = self._goal == KNOWN or self._goal == BEST_KNOWN
        more = 0.0 if omissions is None else ACCEPTED_COST
        for each in self._search.sentences(self._goal == KNOWN, brisk):
            assert each.verb is not None
            marks = costs[self._lattice.closing(each.end)]
            cost = round(each.cost + marks + more, 6)
            ranked = cost, each.verb.rank, len(each.text), each.text, each.verb.lemma, marks
            (self._known if each.known else self._doubtful).append(ranked)
        if self._search.furthest < len(text) and not self._search.missed_marks:
            outline = outline or self._lattice.outline(self._search.marks)
            self._dead_ends[key] = outline, self._search.furthest
        return self._search.furthest


def _by_cost(attempt: Attempt) -> list[Enclosure]:
    """The likeliest closings apart from the others, as they mostly give the best reading."""
    found: list[Enclosure] = []
    for opening, added, closings, costs in attempt[0]:
        cut = costs.count(costs[0])
        found.append((opening, added, closings[:cut], costs[:cut]))
        if cut < len(costs):
            found.append((opening, added, closings[cut:], costs[cut:]))
    return sorted(found, key=lambda enclosure: enclosure[3][0])


def _words(sentence: str) -> list[str]:
    return [word.strip(",;:") for word in sentence.split(" ")]


def _readings(ranked: list[Ranked], guess: bool) -> list[Reading]:
    """Without those that need both an unusual wording and unlikelier marks."""
    ranked.sort()
    found = [
        Reading(lemma, features, guess)
        for cost, _, _, features, lemma, marks in ranked
        if cost < ACCEPTED_COST or marks <= ranked[0][5]
    ]
    return list(dict.fromkeys(found)) if len(found) > 1 else found
