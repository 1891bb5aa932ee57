"""Proposes the lemmas behind a spelling, by running the conjugation rules backwards.

The texts between two machines can be countless, so they are held as an acceptor. It is composed
with the next machine, and a subset construction from the end of the result drops the dead ends.
"""

from array import array
from collections.abc import Sequence

from clausefst.memo import Memo
from clausefst.model.labels import FIRST_CELL
from clausefst.model.machine import Machine
from clausefst.model.reversal import Reversal
from clausefst.model.rewriter import ArcIndex
from clausefst.text import OTHER, nfc, nfd

_MOST_FINITE, _MOST_ENDLESS = 2000, 30  # lemmas from one route
_MOST_SUBSETS = 100_000

Arcs = list[list[int]]  # for each state: a label, the state at that arc's other end, and so on


class _Texts:
    """An acceptor with no empty labels. Its only final state is 0."""

    def __init__(self, leaving: Arcs, entering: Arcs, starts: list[int]) -> None:
        self.leaving, self.entering, self.starts = leaving, entering, starts

    def is_finite(self) -> bool:
        waiting = [len(arcs) // 2 for arcs in self.leaving]
        ready = [] if waiting[0] else [0]
        for state in ready:
            arcs = self.entering[state]
            for at in range(1, len(arcs), 2):
                waiting[arcs[at]] -= 1
                if not waiting[arcs[at]]:
                    ready.append(arcs[at])
        return len(ready) == len(waiting)

    def shortest(self, symbols: str, limit: int) -> list[str]:
        """Read from the end, where the acceptor must be deterministic."""
        found, queue, visits = [], [("", 0)], [0] * len(self.entering)
        for text, state in queue:
            if state in self.starts:
                found.append(text)
                if len(found) == limit:
                    break
            arcs = self.entering[state]
            for at in range(0, len(arcs), 2):
                if visits[arcs[at + 1]] < limit:
                    visits[arcs[at + 1]] += 1
                    queue.append((text + symbols[arcs[at]], arcs[at + 1]))
        return found


class _Composition:
    """What a machine writes for some texts. A state pairs one of theirs with one of its own."""

    def __init__(self, texts: _Texts, machine: ArcIndex) -> None:
        self._machine = machine
        self._numbers: dict[int, int] = {}
        self._pairs: list[int] = []
        self._entering: Arcs = []
        self._finals: list[int] = []
        self._compose(texts)

    def _compose(self, texts: _Texts) -> None:
        self._leaving = texts.leaving
        if self._machine.start >= 0:
            for place in texts.starts:
                self._number(place, self._machine.start)
        self._starts = len(self._pairs)
        for source, pair in enumerate(self._pairs):
            self._expand(source, pair >> 32, pair & 0x7FFFFFFF)

    def _expand(self, source: int, place: int, state: int) -> None:
        if place == 0 and self._machine.finals[state]:
            self._finals.append(source)
        self._follow(source, state, 0, place)
        arcs = self._leaving[place]
        for at in range(0, len(arcs), 2):
            self._follow(source, state, arcs[at], arcs[at + 1])

    def _follow(self, source: int, state: int, label: int, place: int) -> None:
        machine = self._machine
        arc = machine.first(state, label)
        while arc >= 0:
            if self._goes_on(place, machine.targets[arc]):
                entering = self._entering[self._number(place, machine.targets[arc])]
                entering.append(machine.outputs[arc])
                entering.append(source)
            arc = machine.after(arc, label)

    def _goes_on(self, place: int, state: int) -> bool:
        """Most pairs end at once, and this spares storing them."""
        arcs = self._leaving[place]
        for at in range(0, len(arcs), 2):
            if self._machine.first(state, arcs[at]) >= 0:
                return True
        return place == 0 or self._machine.first(state, 0) >= 0

    def _number(self, place: int, state: int) -> int:
        pair = place << 32 | state
        number = self._numbers.get(pair)
        if number is None:
            number = self._numbers[pair] = len(self._pairs)
            self._pairs.append(pair)
            self._entering.append([])
        return number

    def outputs(self) -> _Texts | None:
        """None if there are none, or if they are too many to tell apart."""
        if not self._finals:
            return None
        subsets = [self._closure(self._finals)]
        numbers = {subsets[0]: 0}
        texts = _Texts([[]], [[]], [])
        for number, subset in enumerate(subsets):
            if number == _MOST_SUBSETS:
                return None
            if subset[0] < self._starts:
                texts.starts.append(number)
            for label, states in self._sources(subset).items():
                before = self._closure(states)
                source = numbers.setdefault(before, len(subsets))
                if source == len(subsets):
                    subsets.append(before)
                    texts.leaving.append([])
                    texts.entering.append([])
                texts.leaving[source] += label, number
                texts.entering[number] += label, source
        return texts

    def _sources(self, subset: tuple[int, ...]) -> dict[int, list[int]]:
        sources: dict[int, list[int]] = {}
        for state in subset:
            arcs = self._entering[state]
            for at in range(0, len(arcs), 2):
                if arcs[at]:
                    sources.setdefault(arcs[at], []).append(arcs[at + 1])
        return sources

    def _closure(self, states: list[int]) -> tuple[int, ...]:
        """With the states that lead to these and write nothing; sorted."""
        seen = set(states)
        for state in states:
            arcs = self._entering[state]
            for at in range(0, len(arcs), 2):
                if not arcs[at] and arcs[at + 1] not in seen:
                    seen.add(arcs[at + 1])
                    states.append(arcs[at + 1])
        return tuple(sorted(seen) if len(states) > 1 else states)


class Lemmatizer:
    def __init__(self, reversal: Reversal, alphabet: str) -> None:
        self._reversal, self._alphabet = reversal, frozenset(alphabet)
        self._labels = {symbol: label for label, symbol in enumerate(reversal.symbols) if label}
        self._machines: Memo[int, ArcIndex] = Memo(self._index)

    def _index(self, number: int) -> ArcIndex:
        machine = self._reversal.machines[number]
        offsets, inputs, outputs, targets = [array("i", column) for column in machine[2:6]]
        return ArcIndex(Machine(machine.start, machine.finals, offsets, inputs, outputs, targets))

    def lemmas(self, spelling: str, cells: Sequence[int]) -> dict[str, list[int]]:
        """Candidates, shortest first, each with the cells that it may have this spelling in."""
        apart = self._reversal.decomposed
        spelling = nfd(spelling) if apart else spelling
        unnamed = [letter for letter in spelling if letter not in self._alphabet]
        for letter in unnamed:
            spelling = spelling.replace(letter, OTHER)
        leaving: Arcs = [[]]
        for letter in spelling:
            if letter not in self._labels:
                return {}
            leaving.append([self._labels[letter], len(leaving) - 1])
        word, marked = _Texts(leaving, [], [len(spelling)]), set()
        for route in self._reversal.routes:
            if not route.cells.isdisjoint(cells):
                for text in self._along(route.machines, word):
                    if text and ord(text[-1]) - FIRST_CELL in cells:
                        marked.add((len(text), text))
        found: dict[str, list[int]] = {}
        for _, text in sorted(marked):
            if text.count(OTHER) == len(unnamed):
                for letter in unnamed:
                    text = text.replace(OTHER, letter, 1)
                found.setdefault(nfc(text[:-1]) if apart else text[:-1], []).append(
                    ord(text[-1]) - FIRST_CELL
                )
        return found

    def _along(self, machines: tuple[int, ...], texts: _Texts) -> list[str]:
        for number in machines:
            outputs = _Composition(texts, self._machines[number]).outputs()
            if outputs is None:
                return []
            texts = outputs
        limit = _MOST_FINITE if texts.is_finite() else _MOST_ENDLESS
        return texts.shortest(self._reversal.symbols, limit)
