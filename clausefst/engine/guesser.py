"""Analysis of clauses whose verb is not listed."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from clausefst.engine.analyzer import Analyzer, Candidate, Group, Scored, make_site, split_words
from clausefst.engine.parses import ACCEPTED_COST
from clausefst.engine.recognizer import Node, Step, advance
from clausefst.lexicon.spellings import Jump, Speller
from clausefst.lexicon.verbs import Verb
from clausefst.lexicon.vocabulary import Vocabulary
from clausefst.memo import Memo
from clausefst.model.compiled import FIRST_ENTRY, FIRST_EXIT, FIRST_SLOT, Compiled, Reversal
from clausefst.model.entries import NO_ENTRY
from clausefst.model.slots import holds_head
from clausefst.text import TAIL

if TYPE_CHECKING:
    from clausefst.lexicon.lemmatizer import Unconjugator

_LONGEST_VERB = 60
_MOST_LEADING = 2  # words before the listed verb that ends a guessed lemma
_LATER_WORD = re.compile(r" \w+")
_REMEMBERED = 20_000
Span = tuple[str, str, str]
Use = tuple[Jump, str, Candidate]
Sighting = tuple[str, str, tuple[int, ...]]  # a spelling, its tail, and the cells that fit there
Sites = tuple[list[Group], list[Group]]  # of unlisted verbs, and of listed ones as if regular


class _Gap(NamedTuple):
    """A place in a clause, with any verb at all in it."""

    cells: tuple[int, ...]
    ends: frozenset[int]  # the states after it; a node would outlive the recognizer's forgetting


class Guesser:
    def __init__(
        self,
        compiled: Compiled,
        analyzer: Analyzer,
        speller: Speller,
        vocabulary: Vocabulary,
        reversal: Callable[[], Reversal],
    ) -> None:
        self._analyzer = analyzer
        self._speller = speller
        self._vocabulary = vocabulary
        self._reversal = reversal
        self._alphabet = compiled.alphabet
        self._open = compiled.ranking.open_lemmas
        self._slots = {
            cell: frozenset(chr(FIRST_SLOT + slot) for slot in slots)
            for cell, slots in speller.slots.items()
            if cell in compiled.words.cell_plans
        }
        self._splits = any(holds_head(slot) for slots in speller.slots.values() for slot in slots)
        self._most_leading = _MOST_LEADING if compiled.words.kinship.multiword == "last" else 0
        self._any_slot = frozenset().union(*self._slots.values())
        self._any_jump = (
            frozenset(chr(FIRST_ENTRY + state) for state in compiled.heard.entries),
            frozenset(chr(FIRST_EXIT + state) for state in analyzer.surface.exits),
        )
        self._gaps: Memo[tuple[frozenset[int], str], _Gap | None] = Memo(self._gap)
        self._spans: Memo[str, list[Span]] = Memo(self._unknown_spans, _REMEMBERED)
        self._heads: Memo[str, list[Span]] = Memo(self._listed_spans, _REMEMBERED)
        self._sites: Memo[Sighting, Sites] = Memo(self._find_sites, _REMEMBERED)
        self._costs: Memo[str, float | None] = Memo(self._cost, _REMEMBERED)

    @cached_property
    def _unconjugator(self) -> "Unconjugator":
        from clausefst.lexicon.lemmatizer import Unconjugator  # brings in Pynini

        return Unconjugator(self._reversal(), self._alphabet)

    def readings(self, texts: list[tuple[str, float]]) -> list[Scored]:
        """Nothing if a listed verb would fit, were it regular: then the text is just wrong."""
        guesses: list[Scored] = []
        regularised: list[Scored] = []
        for text, cost in texts:
            for node, steps, span, rest in self._openings(text):
                sightings = self._sightings(node, span, rest)
                for unlisted, regular in map(self._sites.__getitem__, sightings):
                    guesses += self._read(node, steps, span, rest, cost, unlisted)
                    regularised += self._read(node, steps, span, rest, cost, regular)
        return [] if regularised else guesses

    def _sightings(self, node: Node, span: Span, rest: list[str]) -> list[Sighting]:
        """One for each tail, or none, with which some verb here would make a clause."""
        prefix, spelling, suffix = span
        gap = self._gaps[node.states, prefix]
        if gap is None:
            return []
        end = self._analyzer.recognizer.node(gap.ends)
        after = [suffix, *rest] if suffix else rest
        tails = _tails(end, after) if self._splits else []
        if advance(end, after, []) is not None:
            tails.insert(0, "")
        return [(spelling, tail, gap.cells) for tail in tails]

    def _read(
        self,
        node: Node,
        steps: list[Step],
        span: Span,
        rest: list[str],
        cost: float,
        groups: list[Group],
    ) -> list[Scored]:
        found: list[Scored] = []
        for jump, tail, verbs in groups:
            site = make_site(span[0], jump, span[2], tail, verbs)
            self._analyzer.try_site(node, steps, site, rest, cost, found)
        return found

    def _openings(self, text: str) -> Iterator[tuple[Node, list[Step], Span, list[str]]]:
        words, plain = split_words(text), self._analyzer.surface.words
        steps: list[Step] = []
        node: Node | None = self._analyzer.recognizer.start()
        for at, word in enumerate(words[:-1]):
            if node is None:
                return
            for span in self._spans[word] if word not in plain or len(words) == 2 else ():
                yield node, steps, span, words[at + 1 :]
            for end in range(at + 1, min(at + self._most_leading + 1, len(words) - 1)):
                if words[end - 1] in plain:
                    break
                for _, head, suffix in self._heads[words[end]]:
                    yield node, steps, ("", "".join(words[at:end]) + head, suffix), words[end + 1 :]
            node = advance(node, [word], steps) if word in plain else None

    def _unknown_spans(self, word: str) -> list[Span]:
        plain = self._analyzer.surface.words
        return [
            span
            for span in self._analyzer.spans(word)
            if 0 < len(span[1]) <= _LONGEST_VERB and span[1] + " " not in plain
        ]

    def _listed_spans(self, word: str) -> list[Span]:
        return [
            at for at in self._analyzer.spans(word) if not at[0] and self._analyzer.listings(at[1])
        ]

    def _gap(self, key: tuple[frozenset[int], str]) -> _Gap | None:
        start = advance(self._analyzer.recognizer.node(key[0]), [key[1]] * bool(key[1]), [])
        if start is None or (end := advance(start, [self._any_slot, *self._any_jump], [])) is None:
            return None
        cells = (cell for cell, slots in self._slots.items() if start[slots] is not None)
        return _Gap(tuple(cells), end.states)

    def _find_sites(self, key: Sighting) -> Sites:
        spelling, tail, cells = key
        vocabulary = self._vocabulary
        lemmas = (
            self._unconjugator.lemmas(spelling + tail, cells)
            if tail
            else self._lemmas(spelling, cells)
        )
        # The form of a listed verb is no form of a new one, unless that is built on it.
        bases = tuple(
            vocabulary.listed[number].lemma
            for _, number, only, own_tail in self._analyzer.listings(spelling)
            if not (only or own_tail or self._open)
        )
        unlisted: list[Use] = []
        regularised: list[Use] = []
        for rank, (lemma, own_cells) in enumerate(lemmas.items()):
            if lemma in vocabulary.stock.numbers:
                regular = vocabulary.maker.make(lemma, {lemma: NO_ENTRY}, own_cells)
                real = self._jumps(vocabulary.verbs[lemma], spelling, tail)
                for jump, _ in self._jumps(regular, spelling, tail):
                    if wrong := jump.difference(*(each for each, _ in real)):
                        regularised.append((wrong, tail, (regular, 0.0, rank)))
            elif bases and not (tail and any(base in lemma for base in bases)):
                continue
            elif (cost := self._costs[lemma]) is not None and cost < inf:
                verb = vocabulary.maker.make(lemma, {}, own_cells)._replace(listed=False)
                unlisted += [
                    (jump, tail, (verb, cost + only * ACCEPTED_COST, rank))
                    for jump, only in self._jumps(verb, spelling, tail)
                ]
        return self._analyzer.grouped(unlisted), self._analyzer.grouped(regularised)

    def _cost(self, lemma: str) -> float | None:
        conjugator = self._vocabulary.maker.conjugator
        whole = "".join(conjugator.rules.kinship.split(lemma)[:3]) == lemma
        # "they loves" and "he tooks" are no clauses of new verbs "loves" and "took".
        if not whole or self._analyzer.listings(lemma):
            return None
        if self._vocabulary.foreign_character(lemma) or self._vocabulary.meant(lemma):
            return None
        return conjugator.shape_cost(lemma, by_head=" " not in lemma)

    def _jumps(self, verb: Verb, spelling: str, tail: str) -> list[tuple[Jump, bool]]:
        return [
            (jump, only)
            for text, jump, only, own_tail in self._speller.spell(verb)
            if (text, own_tail) == (spelling, tail)
        ]

    def _lemmas(self, spelling: str, cells: tuple[int, ...]) -> dict[str, list[int]]:
        leading, space, last = spelling.rpartition(" ")
        if not space:
            return self._unconjugator.lemmas(spelling, cells)
        heads = (self._vocabulary.listed[at[1]].lemma for at in self._analyzer.listings(last))
        return {f"{leading} {head}": list(cells) for head in heads}


def _tails(node: Node, after: list[str]) -> list[str]:
    """The words that may be the tail of a split form."""
    text = "".join(after)
    return [
        found[0]
        for found in _LATER_WORD.finditer(text)
        if advance(node, split_words(text[: found.start()] + TAIL + text[found.end() :]), [])
        is not None
    ]
