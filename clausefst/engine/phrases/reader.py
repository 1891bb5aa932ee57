"""Analysis of a sentence with the sentence network: listed words first, then unlisted ones."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from clausefst.engine.analysis.found import Reading
from clausefst.engine.analysis.punctuation import Attempt
from clausefst.engine.analysis.search import ACCEPTED_COST
from clausefst.engine.analysis.segmentation import unknown_in
from clausefst.engine.analysis.typed import Typed
from clausefst.engine.phrases.lattice import Lattice
from clausefst.engine.phrases.parser import Search
from clausefst.engine.phrases.registers import TOO_HARD
from clausefst.engine.phrases.unlisted import UnlistedWords
from clausefst.errors import NoAnswer
from clausefst.lexicon.lemmatizer import Lemmatizer
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.lexicon.word_classes import WordClasses
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.network import Network
from clausefst.model.rewriter import Rewriter
from clausefst.text import nfc, nfd

Query = tuple[tuple[str, ...], Attempt, bool, bool]  # spellings; every reading? guessed words?
# The cost, the verb's rank, and the reading by its length; then what the punctuation cost.
Ranked = tuple[float, int, int, str, str, float]


class Parsed(NamedTuple):
    known: list[Reading]
    doubtful: list[Reading]  # their verb lacks the frame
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
        self._lattice = Lattice(network, sounds)
        self._search = Search(network, self._lattice, classes.frame_rules, classes.listed)
        self._listed, self._unspaced = [classes.index], compiled.unspaced
        self._omissions = compiled.ranking.omissions()
        self._unlisted = UnlistedWords(compiled, classes, lemmatizer)
        self._spelt: Memo[str, bool] = Memo(self._is_spelt, 50_000)
        # The reason for a refusal is sought right after it.
        self._parsed: Memo[Query, Parsed] = Memo(self._parse, 16)
        self._given_up: object = None

    def read(self, typed: Typed, attempt: Attempt, every: bool, guess: bool) -> Parsed:
        spellings = tuple(typed.spellings)
        if self._given_up == (spellings, guess):
            raise NoAnswer(TOO_HARD, "too complex")
        try:
            return self._parsed[spellings, attempt, every, guess]
        except NoAnswer:
            self._given_up = spellings, guess
            raise

    def knows(self, word: str) -> bool:
        """Whether it can be spelt with listed words, or is a name or the like."""
        return self._spelt[word] or self._unlisted.open[word] is not None

    def _is_spelt(self, word: str) -> bool:
        listed = self._listed
        if listed[0].spellings.get(word) >= 0 or self._lattice.read(listed, word, ("",)):
            return True
        marks = self._omissions
        return marks is not None and self._lattice.read(listed, nfd(word), ("",), marks)

    def _parse(self, query: Query) -> Parsed:
        spellings, attempt, every, guess = query
        found = (
            Parsed([], [], 0) if guess else self._read([self._listed], spellings, attempt, every)
        )
        if found.known or not (more := self._unlisted_in(spellings, guess)):
            return found
        other = self._read([self._listed + each for each in more], spellings, attempt, every)
        return other._replace(doubtful=found.doubtful or other.doubtful)

    def _unlisted_in(self, spellings: tuple[str, ...], guess: bool) -> list[list[SpellingIndex]]:
        """Those of each search. With a guessed verb no other word is guessed, or anything fits."""
        tokens = dict.fromkeys(self._unspelt(spellings))
        # Inside a sentence a name may happen to be made of listed pieces, as Timmy is.
        inner = (word.strip(",;:") for word in spellings[0].split(" ")[1:])
        whole = self._listed[0].spellings.get
        named = tokens | {word: None for word in inner if word.istitle() and whole(word) < 0}
        names = [index for at in named if (index := self._unlisted.open[at]) is not None]
        if not guess:
            return [names] if names else []
        kinds = zip(*map(self._unlisted.guessed.__getitem__, tokens), strict=True)
        searches = ([index for index in kind if index is not None] for kind in kinds)
        return [names + indexes for indexes in searches if indexes]

    def _unspelt(self, spellings: tuple[str, ...]) -> list[str]:
        if self._unspaced:
            return [word.text for word in unknown_in(spellings[0], self._spelt.__getitem__)]
        sentences = [[word.strip(",;:") for word in each.split(" ")] for each in spellings]
        words = [word for word in sentences[0][1:] if not self._spelt[word]]
        # The capital of a first word is no sign of a name.
        if not any(self._spelt[sentence[0]] for sentence in sentences):
            words += [sentence[0] for sentence in sentences]
        return words

    def _read(
        self,
        searches: list[list[SpellingIndex]],
        spellings: tuple[str, ...],
        attempt: Attempt,
        every: bool,
    ) -> Parsed:
        known: list[Ranked] = []
        doubtful: list[Ranked] = []
        fitting = 0

        def keep(costs: tuple[float, ...], more: float) -> None:
            for each in self._search.sentences(every):
                assert each.verb is not None
                marks = costs[self._lattice.closing(each.end)]
                cost, text = round(each.cost + marks + more, 6), each.text
                ranked = cost, each.verb.rank, len(text), text, each.verb.lemma, marks
                (known if each.known else doubtful).append(ranked)

        for indexes, enclosure, words in product(searches, attempt.enclosures, spellings):
            opening, added, closings, costs = enclosure
            if self._lattice.read(indexes, opening + words + added, closings):
                keep(costs, 0)
                fitting = max(fitting, self._search.furthest - len(opening))
            if self._omissions is not None and (every or not known):
                for closing, cost in zip(closings, costs, strict=True):
                    text = nfd(opening + words + added + closing)
                    if self._lattice.read(indexes, text, ("",), self._omissions):
                        keep((cost,), ACCEPTED_COST)
                        fitting = max(fitting, len(nfc(text[len(opening) : self._search.furthest])))
        return Parsed(_readings(known, False), _readings(doubtful, True), fitting)


def _readings(ranked: list[Ranked], guess: bool) -> list[Reading]:
    """Without those that need both an unusual wording and unlikelier marks."""
    ranked.sort()
    return list(
        dict.fromkeys(
            Reading(lemma, features, guess)
            for cost, _, _, features, lemma, marks in ranked
            if cost < ACCEPTED_COST or marks <= ranked[0][-1]
        )
    )
