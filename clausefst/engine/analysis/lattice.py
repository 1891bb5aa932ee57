# cython: wraparound=False, initializedcheck=False
"""A text as a lattice: from each place, the symbols of the surface machine that can start there."""

from array import array

from clausefst.engine.analysis.search import (
    ANY_EXIT,
    BIT,
    DETAIL,
    EDGE,
    EXIT,
    PORT,
    SYMBOL,
    TARGET,
    Span,
)
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.model.surface import (
    END,
    LAST_GROUP,
    LAST_WORD,
    LOOKAHEAD_BITS,
    PLAIN,
    PREFIX,
    TAIL_SYMBOL,
    Surface,
)
from clausefst.model.trie import Trie

_STOP = 0x110000  # no character; it follows the words, and each closing
_SPACE = 32
_ROOT, _NOWHERE = 0, -1  # in a trie


class Lattice:
    """The text is an opening, words and several closings, each of which can follow the words."""

    def __init__(self, surface: Surface) -> None:
        self._segments = Trie(surface.segments)
        self._first_segment, self._first_port = surface.first_segment, surface.first_port
        self.ports = len(surface.ports)
        self.edges = array("i", [0]) * (64 * EDGE)
        self._allocate(64)

    def _allocate(self, size: int) -> None:
        self._text = array("i", [0]) * size
        self._reached = array("i", [0]) * size
        self.first_edges = array("i", [0]) * (size + 1)
        self.lookaheads = array("q", [0]) * size  # the bits of the symbols of each place's edges

    def load(self, opening: str, words: str, closings: tuple[str, ...]) -> None:
        size = len(opening) + len(words) + 1
        for closing in closings:
            size += len(closing) + 1
        if size > len(self._text):
            self._allocate(2 * size)
        self._size = 0
        self._append(opening)
        self._append(words)
        self.end_of_words = self._size
        self._stop(0)
        for number in range(len(closings)):
            self._append(closings[number])
            self._stop(number)

    def _append(self, text: str) -> None:
        for character in text:
            self._text[self._size] = ord(character)
            self._size += 1

    def _stop(self, closing: int) -> None:
        self._text[self._size] = _STOP + closing
        self._size += 1

    def fill(self, index: SpellingIndex) -> None:
        """With the words of an index in the slots."""
        self._index = index
        self._gaps: list[Span] | None = None
        self._tails: list[tuple[int, int, int]] = []
        for start in range(self.end_of_words if index.has_tails else 0):
            if self._text[start] == _SPACE:
                self._find_tails(start)
        self._connect()

    def fill_with_any(self, gaps: list[Span], tail: Span | None) -> None:
        """With any word in each gap. The detail of its edge is the gap's number."""
        self._gaps = gaps
        self._tails = [] if tail is None else [(tail[0], tail[1], 1)]
        self._connect()

    def _find_tails(self, start: int) -> None:
        tails, node, end = self._index.tails, _ROOT, start
        while (node := tails.child(node, self._text[end])) != _NOWHERE:
            end += 1
            if (number := tails.number(node)) != _NOWHERE:
                self._tails.append((start, end, number))

    def _connect(self) -> None:
        for place in range(self._size):
            self._reached[place] = place == 0
        self._used = 0
        for place in range(self._size):
            self.first_edges[place] = self._used
            self._lookahead = 0
            if self._reached[place] and place != self.end_of_words:
                self._leave(place)
            elif self._reached[place]:
                for start in range(place + 1, self._size):
                    if self._text[start - 1] >= _STOP:
                        self._leave(start)
            self.lookaheads[place] = self._lookahead
        self.first_edges[self._size] = self._used

    def _leave(self, start: int) -> None:
        if self._text[start] >= _STOP:
            self._add(END, 0, start, self._text[start] - _STOP)
            return
        for tail_start, end, number in self._tails:
            if tail_start == start:
                self._add(TAIL_SYMBOL, 0, end, number)
        node, end = _ROOT, start
        while node != _NOWHERE:
            segment = self._segments.number(node)
            if segment != _NOWHERE:
                if segment & PLAIN:
                    self._add(self._first_segment + (segment >> 2), 0, end, 0)
                if segment & PREFIX:
                    self._enter_slots(self._first_port + (segment >> 2) * self.ports, end)
            node = self._segments.child(node, self._text[end])
            end += 1

    def _enter_slots(self, first_port: int, start: int) -> None:
        if self._gaps is not None:
            for number in range(len(self._gaps)):
                gap_start, end = self._gaps[number]
                if gap_start == start:
                    self._add(first_port, ANY_EXIT, end, number)
                    self._lookahead = -1
            return
        spellings, node, end = self._index.spellings, _ROOT, start
        while node != _NOWHERE:
            if (group := spellings.number(node)) != _NOWHERE:
                self._add_words(first_port, group, end)
            node = spellings.child(node, self._text[end])
            end += 1

    def _add_words(self, first_port: int, group: int, end: int) -> None:
        index, last = self._index, False
        while not last:
            at = index.listings[group]
            if not index.crossings[at] or self._has_tail(index.crossings[at], end):
                for way in range(index.crossings[at + 1]):
                    port = index.crossings[at + 2 + 2 * way]
                    self._add(first_port + port, index.crossings[at + 3 + 2 * way], end, group)
                    self.edges[self._used - EDGE + PORT] = port
            group += 1
            while not index.listings[group] & LAST_WORD:
                group += 1
            last = bool(index.listings[group] & LAST_GROUP)
            group += 1

    def _has_tail(self, tail: int, after: int) -> bool:
        for start, _, number in self._tails:  # noqa: SIM110 (a generator would not compile)
            if number == tail and start >= after:
                return True
        return False

    def _add(self, symbol: int, exit_symbol: int, target: int, detail: int) -> None:
        at = self._used
        if at == len(self.edges):
            self.edges = array("i", self.edges) * 2
        self.edges[at + SYMBOL], self.edges[at + EXIT] = symbol, exit_symbol
        self.edges[at + TARGET], self.edges[at + DETAIL] = target, detail
        self._used += EDGE
        self._reached[target] = 1
        self.edges[at + BIT] = symbol % LOOKAHEAD_BITS
        bit = 1
        self._lookahead |= bit << self.edges[at + BIT]
