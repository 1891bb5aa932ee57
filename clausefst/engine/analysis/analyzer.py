# cython: wraparound=False, initializedcheck=False
"""Finds the paths of the surface machine through a lattice, and the readings on them.

The search is depth first. An arc is taken only if its target can read something at the next place,
and a state that led nowhere from a place is not tried there again.
"""

from array import array
from itertools import product
from math import inf

from clausefst.engine.analysis.bundle import Bundle
from clausefst.engine.analysis.lattice import Lattice
from clausefst.engine.analysis.search import (
    ACCEPTED_COST,
    ANY_EXIT,
    ANY_WORD,
    BEST_KNOWN,
    BIT,
    DETAIL,
    DOUBTFUL,
    EDGE,
    EXIT,
    KNOWN,
    PORT,
    SYMBOL,
    TARGET,
    Scored,
    Span,
)
from clausefst.errors import NoAnswer
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.lexicon.valency import FrameRules
from clausefst.lexicon.words import Word
from clausefst.model.compiled import Compiled
from clausefst.model.slots import VERB
from clausefst.model.surface import (
    EMPTY,
    END,
    LAST_WORD,
    ONLY_ACCEPTED,
    TAIL_SYMBOL,
    Surface,
)

MOST_SEGMENTS, MOST_STEPS = 300, 5_000_000
_ROUNDER = 2.0**30  # added and taken away, it evens out sums that were made in different orders
_DEAD_ENDS = 1024
_LOW = 0x7FFFFFFF  # the lower half of a number of the machine


class Analyzer:
    """It serves one search at a time."""

    def __init__(self, compiled: Compiled, rules: FrameRules, surface: Surface) -> None:
        self._start, self._machine, self._chains = surface.start, surface.machine, surface.chains
        self._slots = [compiled.slots[slot] for slot, _ in surface.ports]
        self._for_verb = bytes([slot.role == VERB for slot in self._slots])
        self._lattice = Lattice(surface)
        self._bundle = Bundle(compiled.inventory, rules, surface)
        self._path = array("i", [0]) * (MOST_SEGMENTS + 2)
        self._dead_ends = array("q", [0]) * (2 * _DEAD_ENDS)
        self._searches = 0
        self.begin(KNOWN)

    def begin(self, goal: int) -> None:
        self._goal = goal
        self.found: list[Scored] = []
        self.least = inf  # of their costs
        self.accepted = False  # whether any is only accepted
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
        """Adds to `found` the readings with each closing, at its cost."""
        self._index, self._costs = index, costs
        self._lattice.load(opening, words, closings)
        self._lattice.fill(index)
        self._search(0)
        self.fitting = max(self.fitting, self._furthest - len(opening))

    def cells_in(self, text: str, gaps: list[Span], tail: Span | None) -> set[tuple[int, int]]:
        """Each gap's number, with each cell in which some verb there would make a clause."""
        self._goal = ANY_WORD
        self._cells: set[tuple[int, int]] = set()
        self._lattice.load("", text, ("",))
        self._lattice.fill_with_any(gaps, tail)
        self._search(tail is not None)
        return self._cells

    def _search(self, tail: int) -> None:
        self._searches += 1
        self._steps = self._furthest = self._banned = 0
        self._verbs = -1  # the place of the listings in the verb's slot, once it is filled
        self._others: list[tuple[str, int]] = []  # the same for other slots, with their roles
        self._tail = tail  # the one that is still to come
        self._visit(self._start, 0, 0, 0)

    def _visit(self, state: int, place: int, depth: int, cases: int) -> bool:
        """False only if no path leads on to the end, whatever came before."""
        self._steps += 1
        if depth >= MOST_SEGMENTS or self._steps > MOST_STEPS:
            raise NoAnswer("the clause is too long or too ambiguous to read", "too complex")
        key = (state << 20 | place) << 2 | (self._verbs >= 0) << 1 | (self._tail > 0)
        memo = 2 * ((state + 31 * place) & _DEAD_ENDS - 1)
        if self._dead_ends[memo] == self._searches and self._dead_ends[memo + 1] == key:
            return False
        lattice, readable, alive = self._lattice, self._machine[state], False
        if readable >> EMPTY & 1:
            alive = self._follow(self._find(state, EMPTY), EMPTY, 0, place, depth, cases)
        edge, end = lattice.first_edges[place] - EDGE, lattice.first_edges[place + 1]
        while (edge := edge + EDGE) < end:
            if alive and self._goal == ANY_WORD and self._verbs >= 0:
                break
            symbol = lattice.edges[edge + SYMBOL]
            if lattice.edges[edge + EXIT] == ANY_EXIT:
                self._try_any_word(state, edge, depth)
            elif readable >> lattice.edges[edge + BIT] & 1:
                alive |= self._take(self._find(state, symbol), edge, depth, cases)
        if not alive:
            self._dead_ends[memo], self._dead_ends[memo + 1] = self._searches, key
        return alive

    def _find(self, state: int, symbol: int) -> int:
        """The place of the first of a state's symbols that is not below this one."""
        low = state + 2
        size = self._machine[state + 1]
        while size > 0:
            half = size >> 1
            if self._machine[low + half] >> 32 < symbol:
                low, size = low + half + 1, size - half - 1
            else:
                size = half
        return low

    def _take(self, entry: int, edge: int, depth: int, cases: int) -> bool:
        lattice = self._lattice
        symbol, target = lattice.edges[edge + SYMBOL], lattice.edges[edge + TARGET]
        if self._machine[entry] >> 32 != symbol:
            return False
        exit_symbol, detail = lattice.edges[edge + EXIT], lattice.edges[edge + DETAIL]
        tail, verbs, banned, alive = self._tail, self._verbs, self._banned, True
        if symbol == END:
            return self._finish(entry, detail, depth)
        if symbol == TAIL_SYMBOL:
            if detail != tail:
                return self._goal != ANY_WORD
            self._tail = 0
        elif exit_symbol:
            self._tail = self._index.crossings[self._index.listings[detail]] or tail
            port = lattice.edges[edge + PORT]
            if not self._for_verb[port]:
                self._others.append((self._slots[port].role, detail))
                alive = self._follow(entry, symbol, exit_symbol, target, depth, cases)
                self._others.pop()
                self._tail = tail
                return alive
            self._verbs = detail
            self._banned = 0 if self._goal == DOUBTFUL else ~self._case_bits(detail)
        self._furthest = max(self._furthest, target)
        alive = self._follow(entry, symbol, exit_symbol, target, depth, cases)
        self._tail, self._verbs, self._banned = tail, verbs, banned
        return alive

    def _follow(
        self, entry: int, symbol: int, exit_symbol: int, place: int, depth: int, cases: int
    ) -> bool:
        """Takes the arcs of one of a state's symbols, and after a slot those of the exit."""
        if self._machine[entry] >> 32 != symbol:
            return False
        ahead, alive = self._lattice.lookaheads[place], False
        for arc in range(self._machine[entry] & _LOW, self._machine[entry + 1] & _LOW, 2):
            if not self._machine[arc + 1] & ahead:
                continue
            target, chain = self._machine[arc] >> 32, self._machine[arc] & _LOW
            more = cases | self._chains[chain]
            self._path[depth] = chain
            if more & self._banned:
                alive = True
            elif exit_symbol == ANY_EXIT:
                for way in range(target + 2, target + 2 + self._machine[target + 1]):
                    exit_found = self._machine[way] >> 32
                    alive = alive or self._follow(way, exit_found, 0, place, depth + 1, more)
            elif exit_symbol:
                way = self._find(target, exit_symbol)
                alive |= self._follow(way, exit_symbol, 0, place, depth + 1, more)
            else:
                alive |= self._visit(target, place, depth + 1, more)
            if alive and self._goal == ANY_WORD:
                break
        return alive

    def _try_any_word(self, state: int, edge: int, depth: int) -> None:
        lattice = self._lattice
        first, gap = lattice.edges[edge + SYMBOL], lattice.edges[edge + DETAIL]
        entry = self._find(state, first)
        while self._verbs < 0 and first <= self._machine[entry] >> 32 < first + lattice.ports:
            symbol = self._machine[entry] >> 32
            found = gap, self._slots[symbol - first].cell
            if self._for_verb[symbol - first] and found not in self._cells:
                self._verbs = 0
                if self._follow(entry, symbol, ANY_EXIT, lattice.edges[edge + TARGET], depth, 0):
                    self._cells.add(found)
                self._verbs = -1
            entry += 1

    def _case_bits(self, group: int) -> int:
        """Of the cases that some word of a group can have."""
        bits = self._index.word(group + 1).valency.bits
        while not self._index.listings[group + 1] & LAST_WORD:
            group += 1
            bits |= self._index.word(group + 1).valency.bits
        return bits

    def _finish(self, entry: int, closing: int, depth: int) -> bool:
        if self._tail or self._verbs < 0:
            return self._goal != ANY_WORD
        self.whole = True
        if self._goal == ANY_WORD:
            return True
        for arc in range(self._machine[entry] & _LOW, self._machine[entry + 1] & _LOW, 2):
            self._path[depth] = self._machine[arc] & _LOW
            if self._bundle.read(self._path, depth + 1):
                listing = self._verbs + 1
                self._keep(listing, self._costs[closing])
                while not self._index.listings[listing] & LAST_WORD:
                    listing += 1
                    self._keep(listing, self._costs[closing])
        return True

    def _keep(self, listing: int, punctuation: float) -> None:
        """The bundle with one verb, if that makes a reading of the kind that is sought."""
        bundle, verb = self._bundle, self._index.word(listing)
        valency = verb.valency
        use = valency.find(bundle.cases)
        if (verb.listed and (valency.open or use is not None)) == (self._goal == DOUBTFUL):
            return
        cost = bundle.cost(valency.facts if use is None else use.facts)
        if cost == inf:
            return
        cost += punctuation + valency.cost(bundle.cases, use) + self._cost(verb, listing)
        if bundle.only_accepted():
            cost += ACCEPTED_COST
        if not self._others:
            self._add(cost, verb, (), punctuation)
            return
        for words in product(*[self._choices(role, group) for role, group in self._others]):
            more = sum([each[2] for each in words])
            self._add(cost + more, verb, tuple([each[:2] for each in words]), punctuation)

    def _cost(self, word: Word, listing: int) -> float:
        return word.weight + (ACCEPTED_COST if self._index.listings[listing] & ONLY_ACCEPTED else 0)

    def _choices(self, role: str, listing: int) -> list[tuple[str, str, float]]:
        choices: list[tuple[str, str, float]] = []
        while not choices or not self._index.listings[listing] & LAST_WORD:
            listing += 1
            word = self._index.word(listing)
            choices.append((role, word.lemma, self._cost(word, listing)))
        return choices

    def _add(
        self, cost: float, verb: Word, others: tuple[tuple[str, str], ...], punctuation: float
    ) -> None:
        self._steps += 50
        cost = cost + _ROUNDER - _ROUNDER
        if self._goal == BEST_KNOWN and cost > self.least:
            return
        self.least = min(self.least, cost)
        self.accepted |= cost >= ACCEPTED_COST
        rank, features = self._bundle.rank(), self._bundle.text()
        self.found.append((cost, verb.rank, rank, verb.lemma, features, others, punctuation))
