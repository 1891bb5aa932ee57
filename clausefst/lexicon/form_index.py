# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""The index from a word form to its lemmas and tags.

A word is a stem, which is what all its forms begin with, and a set of endings. Words that inflect
alike share that set, so the index grows with the lexicon and not with its forms. A form is found
by cutting it after each stem that begins it, and meeting the sets of the stem and of the rest.
"""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

from clausefst.model.trie import Trie, build_trie

ROOT, NOWHERE = 0, -1  # as in a trie
Endings = tuple[tuple[str, int], ...]  # each with twice its tags' number, plus 1 if only accepted


class PackedForms(NamedTuple):
    stems: "array[int]"  # tries of places in `lists`
    endings: "array[int]"
    # A count, and then pairs in order: a set's number, with a stem's word or an ending's tags.
    lists: "array[int]"
    lemmas: str  # a line each, in the order of their readings
    tags: tuple[str, ...]


def pack_forms(
    lemmas: list[str], stems: Iterable[tuple[int, str, Endings]], tags: dict[str, int]
) -> PackedForms:
    """`stems` has a word's number with each stem, and may add to `tags` as it goes."""
    sets: dict[Endings, int] = {}
    by_stem: dict[str, list[tuple[int, int]]] = {}
    by_ending: dict[str, list[tuple[int, int]]] = {}
    for word, stem, endings in stems:
        count = len(sets)
        number = sets.setdefault(endings, count)
        by_stem.setdefault(stem, []).append((number, word))
        for ending, code in endings if number == count else ():
            by_ending.setdefault(ending, []).append((number, code))
    lists: list[int] = []
    tries = []
    for found in by_stem, by_ending:
        places = {}
        for text, pairs in found.items():
            places[text] = len(lists)
            lists.append(len(pairs))
            for pair in sorted(pairs):
                lists += pair
        tries.append(build_trie(places))
    return PackedForms(tries[0], tries[1], array("i", lists), "\n".join(lemmas), tuple(tags))


class FormIndex:
    def __init__(self, packed: PackedForms) -> None:
        self._stems, self._endings = Trie(packed.stems), Trie(packed.endings)
        self._lists = packed.lists
        self._lemmas, self._tags = packed.lemmas.split("\n"), packed.tags

    def find(self, form: str) -> list[int]:
        """A key for each reading, best first."""
        found: list[int] = []
        node = ROOT
        for cut in range(len(form) + 1):
            stem = self._stems.number(node)
            if stem != NOWHERE:
                self._meet(stem, self._ending(form, cut), found)
            node = self._stems.child(node, ord(form[cut])) if cut < len(form) else NOWHERE
            if node == NOWHERE:
                break
        if len(found) > 1:
            found.sort()
        return found

    def lemma(self, key: int) -> str:
        return self._lemmas[key >> 30 & 0x3FFFFFFF]

    def tags(self, key: int) -> str:
        return self._tags[key & 0x3FFFFFFF]

    def _ending(self, form: str, cut: int) -> int:
        node = ROOT
        for at in range(cut, len(form)):
            node = self._endings.child(node, ord(form[at]))
            if node == NOWHERE:
                return NOWHERE
        return self._endings.number(node)

    def _meet(self, stem: int, ending: int, found: list[int]) -> None:
        """Each set of the shorter list is sought in the longer one."""
        if ending == NOWHERE:
            return
        is_swapped = self._lists[ending] < self._lists[stem]
        few, many = (ending, stem) if is_swapped else (stem, ending)
        for each in range(self._lists[few]):
            number = self._lists[few + 1 + 2 * each]
            at = self._first(many, number)
            while at < self._lists[many] and self._lists[many + 1 + 2 * at] == number:
                word, code = self._lists[few + 2 + 2 * each], self._lists[many + 2 + 2 * at]
                if is_swapped:
                    word, code = code, word
                found.append((code & 1) << 60 | word << 30 | code >> 1)
                at += 1

    def _first(self, place: int, number: int) -> int:
        low, high = 0, self._lists[place]
        while low < high:
            middle = low + ((high - low) >> 1)
            if self._lists[place + 1 + 2 * middle] < number:
                low = middle + 1
            else:
                high = middle
        return low
