"""Analysis of clauses whose verb is not listed."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from clausefst.compiler.compiled import FIRST_ENTRY, FIRST_EXIT, FIRST_SLOT, Compiled, Reversal
from clausefst.machines.recognizer import Node, Piece, Step, advance
from clausefst.memo import Memo
from clausefst.runtime.analyzer import Analyzer, Candidate, Scored, make_site, split_words
from clausefst.runtime.parses import ACCEPTED_COST
from clausefst.runtime.spellings import Jump, Speller
from clausefst.runtime.verbs import Verb
from clausefst.runtime.vocabulary import Vocabulary
from clausefst.text import TAIL
from clausefst.words.entries import NO_ENTRY

if TYPE_CHECKING:
    from clausefst.runtime.unconjugator import Unconjugator

_LONGEST_VERB = 60
_MOST_LEADING = 2  # words before the listed verb that ends a guessed lemma
_LATER_WORD = re.compile(r" \w+")
Use = tuple[Jump, str, Candidate, bool]  # the last: a listed verb, as if it were regular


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
        self._slots = {
            cell: frozenset(chr(FIRST_SLOT + slot) for slot in slots)
            for cell, slots in speller.slots.items()
            if cell in compiled.words.cell_plans
        }
        self._most_leading = _MOST_LEADING if compiled.words.kinship.multiword == "last" else 0
        self._any_slot = frozenset().union(*self._slots.values())
        self._any_jump = (
            frozenset(chr(FIRST_ENTRY + state) for state in compiled.heard.entries),
            frozenset(chr(FIRST_EXIT + state) for state in analyzer.surface.exits),
        )
        self._uses: Memo[tuple[str, str, tuple[int, ...]], list[Use]] = Memo(
            self._find_uses, 20_000
        )

    @cached_property
    def _unconjugator(self) -> "Unconjugator":
        from clausefst.runtime.unconjugator import Unconjugator  # brings in Pynini

        return Unconjugator(self._reversal())

    def readings(self, texts: list[tuple[str, float]], typed: str) -> list[Scored]:
        """Nothing if a listed verb would fit, were it regular: then the text is just wrong."""
        guesses: list[Scored] = []
        regularised: list[Scored] = []
        for text, cost in texts:
            for node, steps, (prefix, spelling, suffix), rest in self._openings(text):
                # Any word at all would pass for a bare imperative, so that must be typed in full.
                bare = text != spelling and not any(map(str.isalpha, text.replace(spelling, "", 1)))
                if bare and text[-1:] != typed[-1:]:
                    continue
                fitting: list[Scored] = []
                uses = [
                    use
                    for tail, after in _tails_hidden([suffix] * bool(suffix) + rest)
                    if (cells := self._cells(node, prefix, after))
                    for use in self._uses[spelling, tail, cells]
                ]
                for found, listed in ((fitting, False), (regularised, True)):
                    for jump, tail, verbs in self._analyzer.grouped(
                        at[:3] for at in uses if at[3] == listed
                    ):
                        site = make_site(prefix, jump, suffix, tail, verbs)
                        self._analyzer.try_site(node, steps, site, rest, cost, found)
                guesses += [each for each in fitting if not bare or each[0] < ACCEPTED_COST]
        return [] if regularised else guesses

    def _openings(
        self, text: str
    ) -> Iterator[tuple[Node, list[Step], tuple[str, str, str], list[str]]]:
        analyzer = self._analyzer
        words, plain = split_words(text), analyzer.surface.words
        steps: list[Step] = []
        node: Node | None = analyzer.recognizer.start()
        for at, word in enumerate(words[:-1]):
            if node is None:
                return
            for span in analyzer.spans(word):
                spelling = span[1]
                known = spelling + " " in plain or (word in plain and len(words) > 2)
                if 0 < len(spelling) <= _LONGEST_VERB and not known:
                    yield node, steps, span, words[at + 1 :]
            for end in range(at + 1, min(at + self._most_leading + 1, len(words) - 1)):
                if words[end - 1] in plain:
                    break
                for prefix, spelling, suffix in analyzer.spans(words[end]):
                    if not prefix and analyzer.listings(spelling):
                        yield (
                            node,
                            steps,
                            ("", "".join(words[at:end]) + spelling, suffix),
                            words[end + 1 :],
                        )
            node = advance(node, [word], steps) if word in plain else None

    def _cells(self, node: Node, prefix: str, after: list[str]) -> tuple[int, ...]:
        """The cells for which the rest of the text makes a clause."""
        start = advance(node, [prefix] * bool(prefix), [])
        ending: list[Piece] = [*self._any_jump, *after]

        def fits(slot: Piece) -> bool:
            return start is not None and advance(start, [slot, *ending], []) is not None

        if not self._any_slot or not fits(self._any_slot):
            return ()
        return tuple(cell for cell, slots in self._slots.items() if fits(slots))

    def _find_uses(self, key: tuple[str, str, tuple[int, ...]]) -> list[Use]:
        spelling, tail, cells = key
        vocabulary, conjugator = self._vocabulary, self._vocabulary.maker.conjugator
        lemmas = (
            self._unconjugator.lemmas(spelling + tail, cells)
            if tail
            else self._lemmas(spelling, cells)
        )
        uses = []
        for rank, (lemma, own_cells) in enumerate(lemmas.items()):
            if lemma in vocabulary.stock.numbers:
                regular = vocabulary.maker.make(lemma, {lemma: NO_ENTRY}, own_cells)
                real = self._jumps(vocabulary.verbs[lemma], spelling, tail)
                for jump, _ in self._jumps(regular, spelling, tail):
                    if wrong := jump.difference(*(each for each, _ in real)):
                        uses.append((wrong, tail, (regular, 0.0, rank), True))
                continue
            cost = conjugator.shape_cost(lemma, by_head=" " not in lemma)
            whole = "".join(conjugator.rules.kinship.split(lemma)[:3]) == lemma
            # "they loves" and "he tooks" are no clauses of new verbs "loves" and "took".
            if cost is not None and whole and not self._analyzer.listings(lemma):
                verb = vocabulary.maker.make(lemma, {}, own_cells)
                uses += [
                    (jump, tail, (verb, cost + only * ACCEPTED_COST, rank), False)
                    for jump, only in self._jumps(verb, spelling, tail)
                ]
        return uses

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


def _tails_hidden(after: list[str]) -> Iterator[tuple[str, list[str]]]:
    """The words as they are, and without each one that may be the tail of a split form."""
    yield "", after
    text = "".join(after)
    for found in _LATER_WORD.finditer(text):
        yield found[0], split_words(text[: found.start()] + TAIL + text[found.end() :])
