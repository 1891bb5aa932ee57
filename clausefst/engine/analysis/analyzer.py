# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""Reads a text with the surface machine.

The search goes depth first through the lattice of the text: at each place it tries the segments
that start there and, before a slot, the spellings of words. A node that led nowhere from a place is
not tried there again. Each way to the end is handed on, to be followed back for its readings.
"""

from array import array
from collections.abc import Mapping
from unicodedata import normalize

from clausefst.engine.analysis.paths import Paths
from clausefst.engine.analysis.search import ACCEPTED_COST, ANY_WORD, KNOWN, MOST_SEGMENTS, Span
from clausefst.errors import NoAnswer
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.lexicon.valency import FrameRules
from clausefst.model.compiled import Compiled
from clausefst.model.omissions import Omissions
from clausefst.model.surface import (
    EMPTY,
    END,
    HAS_EMPTY,
    HAS_PORTS,
    LAST_GROUP,
    LAST_WORD,
    NO_SYMBOL,
    PASS,
    SPREAD,
    TAIL_SYMBOL,
    Surface,
)
from clausefst.model.trie import Trie

_STOP = 0x110000  # no character; it follows the words, and with its number each closing
_SPACE = 32
_DEAD_ENDS, _MOST_VISITS = 256, 1_000_000


class Analyzer:
    """It serves one search at a time."""

    def __init__(self, compiled: Compiled, rules: FrameRules, surface: Surface) -> None:
        self._nodes, self._segments = surface.nodes, Trie(surface.segments)
        self._first_segment, self._first_port = surface.first_segment, surface.first_port
        self._slots = [compiled.slots[slot] for slot, _ in surface.ports]
        self._text = self._matched = array("i", [0])
        self._matches = array("i", [0]) * 256
        self._dead_ends = array("q", [0]) * (2 * _DEAD_ENDS)
        self._searches = 0
        self._parts: Mapping[int, tuple[int, ...]] | None = None  # if the text may lack marks
        self.paths = Paths(compiled.inventory, rules, surface)
        self.begin(KNOWN)

    def begin(self, goal: int) -> None:
        """Forgets the readings that `paths` has found."""
        self._goal = goal
        self.paths.begin(goal)
        self.fitting = 0  # the most characters of the words that begin some clause
        self.whole = False  # they make one, which agreement or the verb may yet rule out

    def read(
        self,
        index: SpellingIndex,
        opening: str,
        words: str,
        closings: tuple[str, ...],
        costs: tuple[float, ...],
    ) -> None:
        """Finds the readings of the words with each of the closings, at its cost."""
        self._index, self._costs = index, costs
        self._tails: list[tuple[int, int, int]] | None = None  # start, end and number
        self._search(opening, words, closings, 0)
        self.fitting = max(self.fitting, self._furthest - len(opening))

    def read_unmarked(
        self,
        index: SpellingIndex,
        words: str,
        closings: tuple[str, ...],
        costs: tuple[float, ...],
        omissions: Omissions,
    ) -> None:
        """The same, for words that may lack marks. They include their opening."""
        self._index, self._tails, self._parts = index, None, omissions.parts
        self._costs, self.paths.surcharge = costs, ACCEPTED_COST
        try:
            self._search("", normalize("NFD", words), closings, 0)
        finally:
            self._parts, self.paths.surcharge = None, 0.0
        fitting = normalize("NFC", normalize("NFD", words)[: self._furthest])
        self.fitting = max(self.fitting, len(fitting))

    def cells_in(self, text: str, gaps: list[Span], tail: Span | None) -> set[tuple[int, int]]:
        """Each gap's number, with each cell in which some verb there would make a clause."""
        self._goal, self._gaps = ANY_WORD, gaps
        self._cells: set[tuple[int, int]] = set()
        self._tails = [] if tail is None else [(tail[0], tail[1], 1)]
        self._search("", text, ("",), len(self._tails))
        return self._cells

    def _search(self, opening: str, words: str, closings: tuple[str, ...], tail: int) -> None:
        self._size = self._count = 0
        needed = len(opening) + len(words) + 2
        for closing in closings:
            needed += len(closing) + 1
        if needed > len(self._text):
            self._text, self._matched = array("i", [0]) * needed * 2, array("i", [0]) * needed * 4
        self._append(opening)
        self._append(words)
        self._end_of_words = self._size
        self._stop(0)
        for number in range(len(closings)):
            self._append(closings[number])
            self._stop(number)
        for place in range(2 * self._size):
            self._matched[place] = -1
        self._searches += 1
        self._visits = self._furthest = 0
        self._verbs = -1  # the place of the listings in the verb's slot, once it is filled
        self._tail = tail  # the number of the one that is still to come
        self._visit(0, 0, 0, 0)

    def _append(self, text: str) -> None:
        size = self._size
        for character in text:
            self._text[size] = ord(character)
            size += 1
        self._size = size

    def _stop(self, closing: int) -> None:
        self._text[self._size] = _STOP + closing
        self._size += 1

    def _starting_at(self, place: int, are_words: int) -> int:
        """Where `_matches` has each segment or spelling that starts here with its end, and -1."""
        at = self._matched[2 * place + are_words]
        if at < 0:
            at = self._matched[2 * place + are_words] = self._count
            self._match(self._index.spellings if are_words else self._segments, place)
        return at

    def _match(self, trie: Trie, place: int) -> None:
        if self._parts is None:
            self._reserve(2 * self._size)
            self._count = trie.prefixes(self._text, place, self._matches, self._count)
        else:
            fuller = trie.fuller(0, self._text, place, self._parts, [])
            self._reserve(len(fuller))
            for each in fuller:
                self._matches[self._count] = each
                self._count += 1
        self._matches[self._count] = -1
        self._count += 1

    def _reserve(self, room: int) -> None:
        if self._count + room + 4 > len(self._matches):
            self._grow(room)

    def _grow(self, room: int) -> None:
        self._matches = array("i", bytes(self._matches) * 2 + bytes(4 * room))

    def _move(self, node: int, symbol: int) -> int:
        """The place of a node's move, or 0."""
        mask = self._nodes[node]
        slot = symbol * SPREAD
        for _ in range(mask + 1):
            at = node + 2 + 3 * (slot & mask)
            if self._nodes[at] == symbol:
                return at
            if self._nodes[at] == NO_SYMBOL:
                break
            slot += 1
        return 0

    def _take(self, move: int, place: int, taken: int, depth: int) -> bool:
        """`taken` counts the moves so far that have links, and `depth` all of them."""
        step = self.paths.steps[taken] = self._nodes[move + 2]
        return self._visit(self._nodes[move + 1], place, taken + (step != PASS), depth + 1)

    def _visit(self, node: int, place: int, taken: int, depth: int) -> bool:
        """False only if nothing leads on to the end, whichever word is in the slot."""
        self._visits += 1
        if depth >= MOST_SEGMENTS or self._visits > _MOST_VISITS:
            self._give_up()
        key = (node << 24 | place) << 2 | (self._verbs >= 0) << 1 | (self._tail > 0)
        memo = 2 * ((node + 31 * place) & _DEAD_ENDS - 1)
        if self._dead_ends[memo] == self._searches and self._dead_ends[memo + 1] == key:
            return False
        self._furthest = max(self._furthest, place)
        alive = False
        flags = self._nodes[node + 1]
        if flags & HAS_EMPTY:
            alive = self._take(self._move(node, EMPTY), place, taken, depth)
        if place != self._end_of_words:
            alive |= self._leave(node, place, taken, depth)
        else:
            for start in range(place + 1, self._size):
                if self._text[start - 1] >= _STOP:
                    alive |= self._leave(node, start, taken, depth)
        if flags & HAS_PORTS:
            if self._goal == ANY_WORD:
                self._try_any_word(node, place, depth)
            else:
                alive |= self._try_words(node, place, taken, depth)
        if not alive:
            self._dead_ends[memo], self._dead_ends[memo + 1] = self._searches, key
        return alive

    def _give_up(self) -> None:
        raise NoAnswer("the clause is too long or too ambiguous to read", "too complex")

    def _leave(self, node: int, place: int, taken: int, depth: int) -> bool:
        if self._text[place] >= _STOP:
            move = self._move(node, END)
            alive = move > 0 and self._finish(move, self._text[place] - _STOP, taken)
            if self._parts is None:  # or else a last segment may be all marks
                return alive
        else:
            alive = self._tail > 0 and self._try_tail(node, place, taken, depth)
        at = self._starting_at(place, 0)
        while self._matches[at] >= 0:
            if move := self._move(node, self._first_segment + self._matches[at]):
                alive |= self._take(move, self._matches[at + 1], taken, depth)
            at += 2
        return alive

    def _finish(self, move: int, closing: int, taken: int) -> bool:
        if self._tail or self._verbs < 0:
            return self._goal != ANY_WORD
        self.whole = True
        if self._goal != ANY_WORD:
            step = self.paths.steps[taken] = self._nodes[move + 2]
            cost = self._costs[closing]
            self.paths.follow(taken + (step != PASS), self._index, self._verbs, cost)
        return True

    def _try_words(self, node: int, place: int, taken: int, depth: int) -> bool:
        at, alive = self._starting_at(place, 1), False
        while self._matches[at] >= 0:
            group = self._matches[at]
            while group >= 0:
                alive |= self._try_group(node, group, self._matches[at + 1], taken, depth)
                group += 1
                while not self._index.listings[group] & LAST_WORD:
                    group += 1
                group = -1 if self._index.listings[group] & LAST_GROUP else group + 1
            at += 2
        return alive

    def _try_group(self, node: int, group: int, end: int, taken: int, depth: int) -> bool:
        """The words of a group of listings stand in a slot, up to the end."""
        index, alive = self._index, False
        at = index.listings[group]
        if index.crossings[at] and not self._has_tail(index.crossings[at], end):
            return False
        for way in range(at + 2, at + 2 + 2 * index.crossings[at + 1], 2):
            port = index.crossings[way]
            if not (entry := self._move(node, self._first_port + port)):
                continue
            if not (leaving := self._move(self._nodes[entry + 1], index.crossings[way + 1])):
                continue
            tail, verbs = self._tail, self._verbs
            self._tail, self._verbs = index.crossings[at] or tail, group
            step = self.paths.steps[taken] = self._nodes[entry + 2]
            alive |= self._take(leaving, end, taken + (step != PASS), depth + 1)
            self._tail, self._verbs = tail, verbs
        return alive

    def _has_tail(self, tail: int, after: int) -> bool:
        if self._tails is None:
            self._tails = []
            for start in range(self._end_of_words):
                prefix, end = 0 if self._text[start] == _SPACE else -1, start
                if prefix == 0 and self._parts is not None:
                    fuller = self._index.tails.fuller(0, self._text, start, self._parts, [])
                    for at in range(0, len(fuller), 2):
                        self._tails.append((start, fuller[at + 1], fuller[at]))
                    continue
                while prefix >= 0:
                    if (number := self._index.tails.number(prefix)) >= 0:
                        self._tails.append((start, end, number))
                    prefix, end = self._index.tails.child(prefix, self._text[end]), end + 1
        for start, _, number in self._tails:  # noqa: SIM110 (a generator would not compile)
            if number == tail and start >= after:
                return True
        return False

    def _try_tail(self, node: int, place: int, taken: int, depth: int) -> bool:
        if not (move := self._move(node, TAIL_SYMBOL)):
            return False
        tail, alive = self._tail, self._goal != ANY_WORD  # another word's tail may fit
        for start, end, number in self._tails or ():
            if start == place and number == tail:
                self._tail = 0
                alive |= self._take(move, end, taken, depth)
                self._tail = tail
        return alive

    def _try_any_word(self, node: int, place: int, depth: int) -> None:
        for gap in range(len(self._gaps) if self._verbs < 0 else 0):
            start, end = self._gaps[gap]
            for entry in range(
                node + 2, node + 5 + 3 * self._nodes[node] if start == place else 0, 3
            ):
                port = self._nodes[entry] - self._first_port
                if port >= 0:
                    self._verbs = 0
                    if self._leads_on(self._nodes[entry + 1], end, depth):
                        self._cells.add((gap, self._slots[port].cell))
                    self._verbs = -1

    def _leads_on(self, node: int, place: int, depth: int) -> bool:
        """By any exit."""
        for leaving in range(node + 2, node + 5 + 3 * self._nodes[node], 3):
            if self._nodes[leaving] != NO_SYMBOL and self._take(leaving, place, 0, depth):
                return True
        return False
