# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""Every way to spell a text with the terminals of the network, whatever their order.

A vertex is a place in the text with a state of the sound rules, numbered as in `terminals`, and an
edge is a terminal. An edge is kept only on a whole path, where each terminal can follow the last.
"""

from array import array

from clausefst.engine.phrases.conditions import TOO_HARD
from clausefst.errors import NoAnswer
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.model.network import MOST_VALUES, TAILS, Network
from clausefst.model.omissions import Omissions
from clausefst.model.rewriter import Rewriter
from clausefst.model.surface import LAST_GROUP, LAST_WORD, ONLY_ACCEPTED

_STOP = 0x110000  # no character; it follows the words, and with its number each closing
_MOST_VERTICES, _MOST_EDGES = 4000, 40_000
_DEAD = -1


class Lattice:
    """It holds one text at a time."""

    def __init__(self, network: Network, sounds: Rewriter) -> None:
        machine = sounds.machine
        self._beginnings = sounds.closures[machine.start] if machine.size else []
        self._finals = bytes([state in machine.finals for state in range(machine.size)])
        classes = [slot.word_class for slot in network.terminals]
        self._tail_terminal = classes.index(TAILS) if TAILS in classes else _DEAD
        self._count, self.width = len(network.terminals), network.width
        self._text = self._latest = array("i", [0])  # the last vertex made at each place
        self.places, self._states, self._earlier, self.closings, self.offsets = [
            array("i", [0]) * (_MOST_VERTICES + 1) for _ in range(5)
        ]
        self._follows = network.follows
        self._allowed = array("q", [0]) * (_MOST_VERTICES * self.width)  # those that may leave
        self.terminals, self.targets, self.groups, self.sources = [
            array("i", [0]) * _MOST_EDGES for _ in range(4)
        ]
        self.ahead = array("q", [0]) * (_MOST_VERTICES * self.width)  # the terminals that leave
        self.later = array("q", [0]) * self.width  # those at each place, or after it
        self._images = array("i", [0]) * _MOST_VERTICES

    def read(
        self,
        indexes: list[SpellingIndex],
        words: str,
        closings: tuple[str, ...],
        omissions: Omissions | None = None,
    ) -> bool:
        """False if the text cannot be spelt. The first `starts` vertices begin it.

        With `omissions`, the words are in NFD, may lack marks, and include their closing.
        """
        self.indexes, self._end_of_words = indexes, len(words)
        self._lay_out(words, closings)
        self.size = self._edges = 0
        for written, state in self._beginnings:
            if words.startswith(written):
                self._vertex(len(written), 2 * state + 1)
        self.starts = self.size
        vertex = 0
        while vertex < self.size:
            self.offsets[vertex] = self._edges
            for source in range(len(indexes)):
                if omissions is None:
                    self._extend(vertex, source, 0, self.places[vertex])
                else:
                    self._extend_unmarked(vertex, source, omissions)
            vertex += 1
        self.offsets[vertex] = self._edges
        return self._prune()

    def place(self, vertex: int) -> int:
        return min(self.places[vertex], self._end_of_words)

    def is_past_words(self, vertex: int) -> bool:
        return self.places[vertex] >= self._end_of_words

    def has_tail(self, tail: int) -> bool:
        """Whether a verb's tail stands anywhere in the text."""
        return tail in self._tails

    def tail(self, edge: int) -> int:
        """The number of the one that an edge is or needs; 0 for none."""
        index = self.indexes[self.sources[edge]]
        tail = index.crossings[index.listings[self.groups[edge]]]
        return -1 if tail and self.sources[edge] else tail  # only the first index spells tails

    def closing(self, vertex: int) -> int:
        """The number of the one that ends at a vertex, or -1."""
        return self.closings[vertex]

    def outline(self, marks: "array[int]") -> list[int]:
        """The same for two readings of some words that differ only in these closing terminals."""
        found, end = [self.starts], self._end_of_words
        for vertex in range(self.size):
            for edge in range(self.offsets[vertex], self.offsets[vertex + 1]):
                if self.terminals[edge] != _DEAD and self.places[vertex] < end:
                    found.extend([self._states[vertex], self.terminals[edge], self.groups[edge]])
        for at in range(self.width):
            found.append(self.later[end * self.width + at] & ~marks[at])
        return found

    def is_redundant(self, start: int) -> bool:
        """Whether an earlier start has all its paths, as when no `accept` rule is needed."""
        for earlier in range(start):
            for vertex in range(self.size):
                self._images[vertex] = -1
            if self._maps(start, earlier):
                return True
        return False

    def _maps(self, vertex: int, image: int) -> bool:
        if self._images[vertex] >= 0:
            return self._images[vertex] == image
        self._images[vertex] = image
        if self.closings[vertex] != self.closings[image]:
            return False
        for edge in range(self.offsets[vertex], self.offsets[vertex + 1]):
            if self.terminals[edge] != _DEAD:
                twin = self.offsets[image]
                while twin < self.offsets[image + 1] and not self._covers(twin, edge):
                    twin += 1
                if twin == self.offsets[image + 1]:
                    return False
                if not self._maps(self.targets[edge], self.targets[twin]):
                    return False
        return True

    def _covers(self, edge: int, other: int) -> bool:
        """Whether it has the other's words, at no more cost."""
        if (
            self.terminals[edge] != self.terminals[other]
            or self.sources[edge] != self.sources[other]
        ):
            return False
        if self.places[self.targets[edge]] != self.places[self.targets[other]]:
            return False
        index = self.indexes[self.sources[edge]]
        at, other_at, is_last = self.groups[edge], self.groups[other], False
        while not is_last:
            at, other_at = at + 1, other_at + 1
            listing, other_listing = index.listings[at], index.listings[other_at]
            if (listing ^ other_listing) & ~(LAST_GROUP | other_listing & ONLY_ACCEPTED):
                return False
            is_last = listing & LAST_WORD != 0
        return self.tail(edge) == self.tail(other)

    def _lay_out(self, words: str, closings: tuple[str, ...]) -> None:
        size = len(words) + 1
        for closing in closings:
            size += len(closing) + 1
        if size > len(self._text):
            self._text, self._latest = array("i", [0]) * (2 * size), array("i", [0]) * (2 * size)
            self.later = array("q", [0]) * (2 * size * self.width)
        self._length = 0
        self._append(words, closings.index("") if "" in closings else len(closings))
        for number in range(len(closings)):
            self._append(closings[number], number)
        self._closings = len(closings)

    def _append(self, text: str, closing: int) -> None:
        for character in text:
            self._text[self._length], self._latest[self._length] = ord(character), -1
            self._length += 1
        self._text[self._length], self._latest[self._length] = _STOP + closing, -1
        self._length += 1

    def _vertex(self, place: int, state: int) -> int:
        vertex = self._latest[place]
        while vertex >= 0 and self._states[vertex] != state:
            vertex = self._earlier[vertex]
        if vertex >= 0:
            return vertex
        if self.size == _MOST_VERTICES:
            raise NoAnswer(TOO_HARD, "too complex")
        vertex, self.size = self.size, self.size + 1
        self.places[vertex], self._states[vertex] = place, state
        self._earlier[vertex], self._latest[place] = self._latest[place], vertex
        closing = self._text[place] - _STOP
        ends = 0 <= closing < self._closings and self._finals[state >> 1]
        self.closings[vertex] = closing if ends else -1
        return vertex

    def _extend(self, vertex: int, source: int, prefix: int, place: int) -> None:
        """The edges whose spelling begins with a prefix that ends at this place."""
        index = self.indexes[source]
        while prefix >= 0:
            self._add_groups(vertex, source, index.spellings.number(prefix), place)
            if place == self._end_of_words:
                for start in range(place + 1, self._length):
                    if self._text[start - 1] >= _STOP:
                        longer = index.spellings.child(prefix, self._text[start])
                        self._extend(vertex, source, longer, start + 1)
            prefix = index.spellings.child(prefix, self._text[place])
            place += 1

    def _extend_unmarked(self, vertex: int, source: int, omissions: Omissions) -> None:
        spellings = self.indexes[source].spellings
        found = spellings.fuller(0, self._text, self.places[vertex], omissions.parts, [])
        for at in range(0, len(found), 2):
            self._add_groups(vertex, source, found[at], found[at + 1])

    def _add_groups(self, vertex: int, source: int, group: int, end: int) -> None:
        index = self.indexes[source]
        while group >= 0:
            self._add_group(vertex, source, group, end)
            group += 1
            while not index.listings[group] & LAST_WORD:
                group += 1
            group = -1 if index.listings[group] & LAST_GROUP else group + 1

    def _add_group(self, vertex: int, source: int, group: int, end: int) -> None:
        index = self.indexes[source]
        at, least = index.listings[group], self._states[vertex] * self._count
        for way in range(index.crossings[at + 1]):
            terminal = index.crossings[at + 2 + 2 * way] - least
            if terminal >= self._count:
                break
            if terminal >= 0:
                if self._edges == _MOST_EDGES:
                    raise NoAnswer(TOO_HARD, "too complex")
                edge, self._edges = self._edges, self._edges + 1
                self.terminals[edge], self.groups[edge] = terminal, group
                self.sources[edge] = source
                self.targets[edge] = self._vertex(end, index.crossings[at + 3 + 2 * way])

    def _prune(self) -> bool:
        width, one = self.width, 1
        for at in range(self.size * width):
            self.ahead[at] = 0
            self._allowed[at] = 0
        for at in range(self.starts * width):
            self._allowed[at] = self._follows[self._count * width + at % width]
        while self._pass_forwards():
            pass
        while self._pass_backwards():
            pass
        self._tails: set[int] = set()
        for at in range(self._length * width):
            self.later[at] = 0
        spelt = False
        for vertex in range(self.size):
            for edge in range(self.offsets[vertex], self.offsets[vertex + 1]):
                terminal = self.terminals[edge]
                if self._is_alive(vertex, edge):
                    at = self.places[vertex] * width + terminal // MOST_VALUES
                    self.later[at] |= one << terminal % MOST_VALUES
                    spelt |= vertex < self.starts
                    if terminal == self._tail_terminal:
                        self._tails.add(self.tail(edge))
                else:
                    self.terminals[edge] = _DEAD
        for at in range((self._length - 1) * width - 1, -1, -1):
            self.later[at] |= self.later[at + width]
        return spelt

    def _pass_forwards(self) -> bool:
        """Fills `_allowed`. True if it reached a vertex that it had already left."""
        width, again = self.width, False
        for vertex in range(self.size):
            for edge in range(self.offsets[vertex], self.offsets[vertex + 1]):
                terminal, target = self.terminals[edge], self.targets[edge]
                if self._is_allowed(vertex, terminal):
                    for at in range(width):
                        later = self._follows[terminal * width + at]
                        again |= (
                            target <= vertex and later & ~self._allowed[target * width + at] != 0
                        )
                        self._allowed[target * width + at] |= later
        return again

    def _pass_backwards(self) -> bool:
        """Fills `ahead`. True if it may have missed an edge."""
        changed, backwards, one = False, False, 1
        for vertex in range(self.size - 1, -1, -1):
            for edge in range(self.offsets[vertex], self.offsets[vertex + 1]):
                terminal = self.terminals[edge]
                at, bit = (
                    vertex * self.width + terminal // MOST_VALUES,
                    one << terminal % MOST_VALUES,
                )
                if not self.ahead[at] & bit:
                    if self._is_alive(vertex, edge):
                        self.ahead[at] |= bit
                        changed = True
                    else:
                        backwards |= self.targets[edge] <= vertex
        return changed and backwards

    def _is_allowed(self, vertex: int, terminal: int) -> bool:
        word = self._allowed[vertex * self.width + terminal // MOST_VALUES]
        return word >> terminal % MOST_VALUES & 1 != 0

    def _is_alive(self, vertex: int, edge: int) -> bool:
        terminal, target, width = self.terminals[edge], self.targets[edge], self.width
        if not self._is_allowed(vertex, terminal):
            return False
        for at in range(width):
            if self.ahead[target * width + at] & self._follows[terminal * width + at]:
                return True
        last = self._follows[(self._count + 1) * width + terminal // MOST_VALUES]
        return self.closings[target] >= 0 and last >> terminal % MOST_VALUES & 1 != 0
