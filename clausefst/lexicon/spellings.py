"""The index from how a form is spelt inside a clause to the verbs that have it."""

import marshal
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from clausefst.lexicon.verbs import Verb
from clausefst.memo import Memo
from clausefst.model.compiled import FIRST_ENTRY, FIRST_EXIT, FIRST_SLOT, Act, Compiled
from clausefst.model.rewriter import Pairs, Rewriter
from clausefst.model.slots import split_form

Jump = frozenset[str]  # the ways through a slot of the surface machine that a spelling vouches for
# The jump's number, the verb's, whether the form is only accepted, and its tail.
Listing = tuple[int, int, bool, str]
J = TypeVar("J")
V = TypeVar("V")


class SpellingIndex(NamedTuple):
    shards: dict[str, bytes]  # by first two letters; each unpacks to listings by spelling
    jumps: tuple[Jump, ...]
    openers: frozenset[str]  # the first word, with its space, of each spelling that has several
    most_spaces: int
    parts: frozenset[str]  # the words of those spellings and of tails


class Speller:
    def __init__(self, compiled: Compiled, exits: frozenset[int]) -> None:
        self._sounds = Rewriter(compiled.heard.machine, compiled.alphabet, compiled.heard.entries)
        self._exits = exits
        self._typed = compiled.ranking.typed.items()
        self.slots: dict[int, list[int]] = {}  # by cell
        for token in compiled.tokens:
            if token.act is Act.SLOT:
                self.slots.setdefault(token.number >> 1, []).append(token.number)
        self._jumps: Memo[tuple[int, Pairs], Jump] = Memo(self._jump)
        self._spellings: Memo[str, dict[str, Pairs]] = Memo(self._sounds.spellings, 1000)

    def spell(self, verb: Verb) -> Iterator[tuple[str, Jump, bool, str]]:
        """Each spelling of each form, with its jump, whether it is only accepted, and its tail."""
        for only, cells in ((False, verb.forms), (True, verb.accepted)):
            for cell, forms in cells.items():
                for slot in self.slots.get(cell, ()):
                    for form in forms:
                        head, tail = split_form(slot, form)
                        for spelling, pairs in self._spellings[head].items():
                            if jump := self._jumps[slot, pairs]:
                                yield spelling, jump, only, tail
                                for loose in self._loosely(spelling) if self._typed else ():
                                    yield loose, jump, True, tail

    def _loosely(self, spelling: str) -> list[str]:
        texts = [spelling]
        for proper, plain in self._typed:
            if proper in spelling:
                texts += [text.replace(proper, plain) for text in texts]
        return texts[1:]

    def _jump(self, key: tuple[int, Pairs]) -> Jump:
        slot = chr(FIRST_SLOT + key[0])
        return frozenset(
            slot + chr(FIRST_ENTRY + entry) + chr(FIRST_EXIT + end)
            for entry, end in key[1]
            if end in self._exits
        )


def grouped(
    uses: Iterable[tuple[J, str, V]],
) -> list[tuple[frozenset[J], str, tuple[V, ...]]]:
    """From jumps with a tail and a verb each: jumps that have the same ones are taken together."""
    by_jump: dict[tuple[J, str], dict[V, None]] = {}
    for jump, tail, verb in uses:
        by_jump.setdefault((jump, tail), {})[verb] = None
    merged: dict[tuple[str, tuple[V, ...]], list[J]] = {}
    for (jump, tail), verbs in by_jump.items():
        merged.setdefault((tail, tuple(verbs)), []).append(jump)
    return [(frozenset(jumps), tail, verbs) for (tail, verbs), jumps in merged.items()]


def build_index(speller: Speller, verbs: Iterable[Verb]) -> SpellingIndex:
    shards: dict[str, dict[str, list[Listing]]] = {}
    jumps: dict[Jump, int] = {}
    parts: set[str] = set()
    for number, verb in enumerate(verbs):
        for spelling, jump, only, tail in speller.spell(verb):
            if tail or " " in spelling:
                parts.update((spelling + tail).split())
            listing = jumps.setdefault(jump, len(jumps)), number, only, tail
            shards.setdefault(spelling[:2], {}).setdefault(spelling, []).append(listing)
    spaced = [spelling for shard in shards.values() for spelling in shard if " " in spelling]
    return SpellingIndex(
        {start: marshal.dumps(shard) for start, shard in shards.items()},
        tuple(jumps),
        frozenset(spelling[: spelling.index(" ") + 1] for spelling in spaced),
        max((spelling.count(" ") for spelling in spaced), default=0),
        frozenset(parts),
    )
