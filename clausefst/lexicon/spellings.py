"""The index from how a form is spelt inside a clause to the words that have it.

Sound rules rewrite a word together with its neighbours, so a form has a spelling for each state in
which the rules can enter it. A *crossing* is such a way through a slot: its port, and the state in
which the rules leave.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.rewriter import Pairs, Rewriter
from clausefst.model.slots import VERB, Slot, slots_among
from clausefst.model.surface import FIRST_EXIT, LAST_GROUP, LAST_WORD, ONLY_ACCEPTED, Surface
from clausefst.model.trie import Trie, build_trie

Crossings = frozenset[tuple[int, int]]
Spelt = dict[tuple[str, str, bool], Crossings]  # by spelling, tail, and whether only accepted


class Speller:
    def __init__(
        self,
        compiled: Compiled,
        entries: Sequence[int],
        slots: Iterable[tuple[int, Slot]],
        cross: Callable[[int, int, int], list[tuple[int, int]]],
    ) -> None:
        """`cross` gives the crossings for a slot's number and the states around a word in it."""
        self._sounds = Rewriter(compiled.analysis_sounds.machine, compiled.alphabet, entries)
        self._cross = cross
        self._accepted = compiled.analysis_sounds.machine.accepted
        self._typed = list(compiled.ranking.typed.items())
        self._slots: dict[tuple[str, int], list[tuple[int, Slot]]] = {}  # by word class and cell
        for number, slot in slots:
            self._slots.setdefault((slot.word_class, slot.cell), []).append((number, slot))
        self._crossings: Memo[tuple[int, Pairs], Crossings] = Memo(self._find_crossings)
        self._unions: Memo[tuple[Crossings, Crossings], Crossings] = Memo(_union)
        self._spellings: Memo[str, dict[str, Pairs]] = Memo(self._sounds.spellings, 1000)

    def spell(self, word: Word) -> Spelt:
        spelt: Spelt = {}
        for only, cells in ((False, word.forms), (True, word.accepted)):
            for cell, forms in cells.items():
                for number, slot in self._slots.get((word.word_class, cell), ()):
                    for form in forms:
                        head, tail = slot.split(form) if " " in form else (form, "")
                        for spelling, pairs in self._spellings[head].items():
                            if self._accepted and word.word_class == VERB:
                                self._add_tiers(spelt, (spelling, tail, only), number, pairs)
                            elif crossings := self._crossings[number, pairs]:
                                self._add(spelt, (spelling, tail, only), crossings)
        for proper, plain in self._typed:
            for (spelling, tail, _), crossings in list(spelt.items()):
                if proper in spelling:
                    self._add(spelt, (spelling.replace(proper, plain), tail, True), crossings)
        return spelt

    def _add(self, spelt: Spelt, key: tuple[str, str, bool], crossings: Crossings) -> None:
        spelt[key] = self._unions[spelt[key], crossings] if key in spelt else crossings

    def _add_tiers(self, spelt: Spelt, key: tuple[str, str, bool], slot: int, pairs: Pairs) -> None:
        """A clause keeps to one tier of the sound rules, so its verb can bear the tier's cost."""
        for only in (False, True):
            own = frozenset([pair for pair in pairs if (pair[0] >= self._accepted) == only])
            if crossings := self._crossings[slot, own]:
                self._add(spelt, (key[0], key[1], key[2] or only), crossings)

    def _find_crossings(self, key: tuple[int, Pairs]) -> Crossings:
        return frozenset(
            [each for entry, end in key[1] for each in self._cross(key[0], entry, end)]
        )


def surface_speller(compiled: Compiled, surface: Surface) -> Speller:
    ports = {port: number for number, port in enumerate(surface.ports)}
    exits = {state: symbol for symbol, state in enumerate(surface.exits, FIRST_EXIT)}

    def cross(slot: int, entry: int, end: int) -> list[tuple[int, int]]:
        return [(ports[slot, entry], exits[end])] if end in exits and (slot, entry) in ports else []

    slots = [(number, compiled.slots[number]) for number in slots_among(compiled.tokens)]
    return Speller(compiled, compiled.analysis_sounds.entries, slots, cross)


def _union(pair: tuple[Crossings, Crossings]) -> Crossings:
    return pair[0] | pair[1]


class PackedSpellings(NamedTuple):
    """A spelling's words come in groups that share their crossings and their tail."""

    spellings: "array[int]"  # a trie of places in `listings`
    listings: "array[int]"  # for each group, its place in `crossings` and then its words
    crossings: "array[int]"  # a tail's number (0 for none), a count, and each port and exit
    tails: "array[int]"  # a trie of their numbers
    parts: frozenset[str]  # the single words of tails, and of spellings that have several


def pack_spellings(words: Iterable[Spelt]) -> PackedSpellings:
    places: dict[tuple[Crossings, str], int] = {}
    crossings: list[int] = []
    tails: dict[str, int] = {}
    parts: set[str] = set()
    found: dict[str, list[int]] = {}  # each listing under the place of its crossings
    for number, spelt in enumerate(words):
        for (spelling, tail, only), own in spelt.items():
            place = places.setdefault((own, tail), len(crossings))
            if place == len(crossings):
                crossings += [tails.setdefault(tail, len(tails) + 1) if tail else 0, len(own)]
                crossings += [each for pair in sorted(own) for each in pair]
            if tail or " " in spelling:
                parts.update((spelling + tail).split())
            found.setdefault(spelling, []).append(place << 32 | number << 3 | only * ONLY_ACCEPTED)
    listings: list[int] = []
    starts = {}
    for spelling, listed in found.items():
        starts[spelling] = len(listings)
        listed.sort()
        for at in range(len(listed)):
            place = listed[at] >> 32
            if at == 0 or listed[at - 1] >> 32 != place:
                listings.append(place)
            ends = at + 1 == len(listed) or listed[at + 1] >> 32 != place
            listings.append(listed[at] & 0x7FFFFFFF | LAST_WORD * ends)
        listings[-1] |= LAST_GROUP
    return PackedSpellings(
        spellings=build_trie(starts),
        listings=array("i", listings),
        crossings=array("i", crossings),
        tails=build_trie(tails),
        parts=frozenset(parts),
    )


class Numbered(Protocol):
    def __len__(self) -> int: ...

    def word(self, number: int) -> Word: ...


class SpellingIndex:
    def __init__(self, packed: PackedSpellings, words: Numbered | list[Word]) -> None:
        self.spellings, self.tails = Trie(packed.spellings), Trie(packed.tails)
        self.listings, self.crossings = packed.listings, packed.crossings
        self.parts = packed.parts
        self._lexicon = None if isinstance(words, list) else words
        self._words: list[Word | None] = (
            list(words) if isinstance(words, list) else [None] * len(words)
        )

    def word(self, listing: int) -> Word:
        number = self.listings[listing] >> 3
        word = self._words[number]
        if word is None:
            assert self._lexicon is not None
            word = self._words[number] = self._lexicon.word(number)
        return word

    def words_spelt(self, spelling: str, first: int = 0) -> list[tuple[Word, bool, bool]]:
        """Each with whether the spelling is only accepted, and whether it needs a tail.

        Those numbered below `first` are left out.
        """
        found: list[tuple[Word, bool, bool]] = []
        group = at = self.spellings.get(spelling)
        while group >= 0:
            at += 1
            listing = self.listings[at]
            has_tail = self.crossings[self.listings[group]] > 0
            if listing >> 3 >= first:
                found.append((self.word(at), listing & ONLY_ACCEPTED > 0, has_tail))
            if listing & LAST_GROUP:
                break
            if listing & LAST_WORD:
                group = at = at + 1
        return found
