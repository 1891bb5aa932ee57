"""Analysis of clauses whose verb is not listed.

A search with any verb at all finds the words, and the cells, in which one could stand. The
lemmatizer proposes lemmas for those, and the ones that conjugate forwards to the word make a small
index, with which the clause is then read as usual.
"""

import re
from collections.abc import Iterator
from math import inf

from clausefst.engine.analysis.analyzer import Analyzer
from clausefst.engine.analysis.found import Reading
from clausefst.engine.analysis.known_words import KnownWords
from clausefst.engine.analysis.search import DOUBTFUL, Span
from clausefst.engine.analysis.segmentation import unknown_in
from clausefst.lexicon.lemmatizer import Lemmatizer
from clausefst.lexicon.spellings import Speller, SpellingIndex, Spelt, pack_spellings
from clausefst.lexicon.vocabulary import Vocabulary
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.entries import NO_ENTRY
from clausefst.model.slots import Part, slots_among

_LONGEST_VERB = 60
_MOST_LEADING = 2  # words before the listed verb that ends a guessed lemma
_LATER_WORD = re.compile(r" \w+")
_REMEMBERED = 20_000

Sighting = tuple[str, str, tuple[int, ...]]  # a spelling, its tail, and the cells that fit there
# Of unlisted verbs, and of listed ones as if they were regular.
Indexes = tuple[SpellingIndex | None, SpellingIndex | None]


class Guesser:
    def __init__(
        self,
        compiled: Compiled,
        analyzer: Analyzer,
        index: SpellingIndex,
        words: KnownWords,
        speller: Speller,
        vocabulary: Vocabulary,
        lemmatizer: Lemmatizer,
    ) -> None:
        self._analyzer, self._index, self._words = analyzer, index, words
        self._speller, self._vocabulary, self._lemmatizer = speller, vocabulary, lemmatizer
        self._open = compiled.ranking.open_lemmas
        self._ruled = frozenset(compiled.words.cell_plans)
        slots = (compiled.slots[number] for number in slots_among(compiled.tokens))
        self._splits = any(slot.part is Part.HEAD for slot in slots)
        self._most_leading = _MOST_LEADING if compiled.words.kinship.multiword == "last" else 0
        self._stems: Memo[str, list[Span]] = Memo(self._unknown_stems, _REMEMBERED)
        self._indexes: Memo[Sighting, Indexes] = Memo(self._find_indexes, _REMEMBERED)
        self._costs: Memo[str, float] = Memo(vocabulary.guess_cost, _REMEMBERED)

    def readings(self, texts: list[tuple[str, float]]) -> list[Reading]:
        """Nothing if a listed verb would fit, were it regular: then the text is just wrong."""
        seen = [(text, cost, self._indexes[at]) for text, cost in texts for at in self._seen(text)]
        if not seen or self._read([(text, cost, pair[1]) for text, cost, pair in seen]):
            return []
        return self._read([(text, cost, pair[0]) for text, cost, pair in seen])

    def _read(self, searches: list[tuple[str, float, SpellingIndex | None]]) -> list[Reading]:
        self._analyzer.begin(DOUBTFUL)
        for text, cost, index in searches:
            if index is not None:
                self._analyzer.read(index, "", text, ("",), (cost,))
        return self._analyzer.paths.found.readings(True)

    def _seen(self, text: str) -> Iterator[Sighting]:
        """One for each place and tail with which some verb would make a clause."""
        if not (gaps := self._gaps(text)):
            return
        later = _LATER_WORD.finditer(text, gaps[0][1]) if self._splits else ()
        for tail in [None, *(word.span() for word in later)]:
            cells: dict[Span, list[int]] = {}
            for gap, cell in sorted(self._analyzer.cells_in(text, gaps, tail)):
                if cell in self._ruled:
                    cells.setdefault(gaps[gap], []).append(cell)
            for (start, end), fitting in cells.items():
                yield text[start:end], text[tail[0] : tail[1]] if tail else "", tuple(fitting)

    def _gaps(self, text: str) -> list[Span]:
        """Where the verb may stand. Only words of the grammar's own can come before it."""
        if self._words.unspaced:
            return self._unspaced_gaps(text)
        words, plain = text.replace(" ", " \0").split("\0"), self._words.plain
        gaps, start = [], 0
        for at, word in enumerate(words):
            if word not in plain or len(words) == 1:
                gaps += [(start + first, start + last) for first, last in self._stems[word]]
            if word not in plain:
                return gaps + self._compounds(words[at : at + self._most_leading + 1], start)
            start += len(word)
        return gaps

    def _unspaced_gaps(self, text: str) -> list[Span]:
        """From the start of the first unknown word, which its ending may run on from."""
        return [
            (word.start + len(prefix), word.start + end)
            for word in unknown_in(text, self._words.has)[:1]
            for prefix in sorted(filter(word.text.startswith, self._words.prefixes))
            for end in range(len(prefix) + 1, min(len(word.text), _LONGEST_VERB) + 1)
        ]

    def _compounds(self, words: list[str], start: int) -> list[Span]:
        """Unknown words, and then a listed verb."""
        gaps, place = [], start
        for before, word in zip(words, words[1:], strict=False):  # noqa: RUF007
            if before in self._words.plain:
                break
            place += len(before)
            stems = (end for first, end in self._words.stems[word] if not first)
            gaps += [(start, place + end) for end in stems if self._index.words_spelt(word[:end])]
        return gaps

    def _unknown_stems(self, word: str) -> list[Span]:
        return [
            (start, end)
            for start, end in self._words.stems[word]
            if 0 < end - start <= _LONGEST_VERB and word[start:end] + " " not in self._words.plain
        ]

    def _find_indexes(self, sighting: Sighting) -> Indexes:
        spelling, tail, _ = sighting
        vocabulary = self._vocabulary
        # The form of a listed verb is no form of a new one, unless that is built on it.
        listed = () if self._open else self._index.words_spelt(spelling)
        bases = [verb.lemma for verb, only, has_tail in listed if not (only or has_tail)]
        unlisted: list[tuple[Word, Spelt]] = []
        regularised: list[tuple[Word, Spelt]] = []
        for rank, (lemma, cells) in enumerate(self._lemmas(*sighting).items()):
            if lemma in vocabulary.numbers:
                verb = vocabulary.maker.make(lemma, {lemma: NO_ENTRY}, cells)
                if spelt := self._spelt(verb, spelling, tail):
                    real = self._spelt(vocabulary.word(lemma), spelling, tail).values()
                    wrong = {key: own.difference(*real) for key, own in spelt.items()}
                    regularised += [(verb, wrong)] * any(wrong.values())
            elif bases and not (tail and any(base in lemma for base in bases)):
                continue
            elif self._costs[lemma] < inf:
                verb = vocabulary.maker.make(lemma, {}, cells)
                verb.weight, verb.rank = self._costs[lemma], rank
                if spelt := self._spelt(verb, spelling, tail):
                    unlisted.append((verb, spelt))
        return _indexed(unlisted), _indexed(regularised)

    def _lemmas(self, spelling: str, tail: str, cells: tuple[int, ...]) -> dict[str, list[int]]:
        leading, space, last = spelling.rpartition(" ")
        if tail or not space:
            return self._lemmatizer.lemmas(spelling + tail, cells)
        heads = sorted(
            [verb for verb, _, _ in self._index.words_spelt(last)], key=lambda at: at.rank
        )
        return {f"{leading} {head.lemma}": list(cells) for head in heads}

    def _spelt(self, verb: Word, spelling: str, tail: str) -> Spelt:
        spelt = self._speller.spell(verb)
        keys = (spelling, tail, False), (spelling, tail, True)
        return {key: spelt[key] for key in keys if key in spelt}


def _indexed(verbs: list[tuple[Word, Spelt]]) -> SpellingIndex | None:
    if not verbs:
        return None
    return SpellingIndex(pack_spellings([at[1] for at in verbs]), [at[0] for at in verbs])
