# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""Reads a lattice with the sentence network, top down and depth first.

A node is tried only if a terminal that can begin it leaves the vertex, and those that it needs come
later. One that may say nothing is passed in one step, by assuming the condition on which it does.
A phrase is read once from each vertex, by itself, and its *constituents* then serve every place
that asks.
"""

from array import array
from collections.abc import Callable
from math import inf

from clausefst.engine.analysis.search import ACCEPTED_COST
from clausefst.engine.phrases.completion import Completion, Constituent
from clausefst.engine.phrases.conditions import NODE_STEPS, TOO_HARD, ConditionTable
from clausefst.engine.phrases.lattice import Lattice
from clausefst.engine.phrases.layout import Layout
from clausefst.engine.phrases.registers import Registers
from clausefst.errors import NoAnswer
from clausefst.lexicon.valency import FrameRules
from clausefst.lexicon.words import Word
from clausefst.model.network import (
    BODY,
    FIRST,
    FRONT,
    GUARD,
    JOINED,
    MOST_NESTING,
    MOST_PHRASES,
    MOST_SCRAMBLED,
    NEVER,
    NODE_SIZE,
    ONLY_ACCEPTED,
    PHRASE,
    PLAINLY_SILENT,
    ROW_SIZE,
    ROWS,
    SCRAMBLED,
    SECOND,
    SILENT,
    SPACE,
    SPACED,
    TAIL,
    TEXT,
    THIRD,
    WORD,
    Network,
)
from clausefst.model.slots import VERB
from clausefst.model.surface import LAST_WORD
from clausefst.model.surface import ONLY_ACCEPTED as ACCEPTED_SPELLING
from clausefst.model.trees import quoted

FRONTING_COST, SCRAMBLING_COST = 1.0, 0.5
_NODE, _AFTER_SPACE, _LEFT, _NEXT, _CELL_SIZE = range(5)  # what remains to be read
_BEGUN = -1  # in place of the round, once something has been read
_MOST_CELLS = 1000
# Of a scramble: a bit for each part that is left, below one for each that was there to begin with.
_PARTS = (1 << MOST_SCRAMBLED) - 1
_ROUNDS = MOST_PHRASES * (MOST_NESTING + 1)


class Search:
    """What the parsers of one grammar share."""

    def __init__(
        self,
        network: Network,
        lattice: Lattice,
        rules: FrameRules,
        listed: Callable[[str, str], Word | None],
        marks: str,
    ) -> None:
        """`marks` has the characters of the grammar's closings."""
        self.marks = network.terminals_with(marks)
        self.missed_marks = False  # some part was not tried for want of one
        self.network, self.lattice, self.listed = network, lattice, listed
        self.conditions = ConditionTable(network)
        self.layouts = [Layout(network, at) for at in range(len(network.phrases))]
        self.rules = rules
        self.every = self.brisk = False
        self.furthest = 0
        self._idle: list[list[Parser]] = [[] for _ in network.phrases]
        self._chart: dict[int, list[Constituent]] = {}
        corners = [network.corners[phrase.root] for phrase in network.phrases]
        self.cycles = array("q", [_cycle(corners, at) for at in range(len(corners))])

    def sentences(self, every: bool, brisk: bool) -> list[Constituent]:
        """Those of the lattice. Unless `every` one is wanted, only some may be found.

        A `brisk` search leaves out those whose verb lacks the frame, and gives up as early as it
        can, so that `furthest` may fall short of the word that is at fault.
        """
        self.every, self.brisk, self.furthest, self._chart = every, brisk, 0, {}
        self.conditions.begin()
        found: list[Constituent] = []
        self.missed_marks = False
        self.unfinished = 0  # the end of the words, if a phrase came to it
        for vertex in range(self.lattice.starts):
            if not self.lattice.is_redundant(vertex):
                found += self.constituents(0, vertex)
        # A last phrase that is whole, and that the clause did not take, has not ended too early.
        if self.unfinished > self.furthest and not self._ends_in_phrase():
            self.furthest = self.unfinished
        return found

    def _ends_in_phrase(self) -> bool:
        for found in self._chart.values():
            for phrase in found:
                if self.lattice.is_past_words(phrase.end):
                    return True
        return False

    def constituents(self, phrase: int, vertex: int) -> list[Constituent]:
        """Those of one kind that begin at a vertex."""
        key = (vertex * MOST_PHRASES + phrase) * _ROUNDS + _ROUNDS - 1
        found = self._chart.get(key)
        if found is None:
            self._chart[key] = []  # in case silent terminals lead back here
            found, more, turn = [], True, 0
            while more and turn < _ROUNDS - 1:
                found += self.of_round(phrase, vertex, turn)
                more = False
                for other in range(len(self.cycles)):
                    if self.cycles[phrase] >> other & 1 and self.of_round(other, vertex, turn):
                        more = True
                turn += 1
            self._chart[key] = found
        return found

    def of_round(self, phrase: int, vertex: int, turn: int) -> list[Constituent]:
        """Left recursion goes by rounds: those of each begin with one of the round before."""
        key = (vertex * MOST_PHRASES + phrase) * _ROUNDS + turn
        found = self._chart.get(key)
        if found is None:
            idle = self._idle[phrase]
            parser = idle.pop() if idle else Parser(self, phrase)
            found = self._chart[key] = parser.parse(vertex, turn)
            idle.append(parser)
        return found


def _cycle(corners: list[int], phrase: int) -> int:
    """A bit for each kind of phrase that can begin this one, and begin with it."""
    beginning = [at for at in range(len(corners)) if corners[phrase] >> at & 1]
    return sum([1 << at for at in beginning if corners[at] >> phrase & 1])


class Parser:
    """It reads one kind of phrase, from one vertex at a time."""

    def __init__(self, search: Search, phrase: int) -> None:
        network = search.network
        self._search, self._lattice, self._conditions = search, search.lattice, search.conditions
        self._nodes, self._rows, self._beginnings = network.nodes, network.rows, network.beginnings
        self._needs, self._needed = network.needs, network.needed
        self._openings = network.openings
        self._is_verb = bytes([slot.word_class == VERB for slot in network.terminals])
        named = () if phrase else network.phrases[0].places[0].lemmas
        self._silent_verbs = list(filter(None, [search.listed(VERB, lemma) for lemma in named]))
        self._has_tail = network.has_tail
        self._layout = search.layouts[phrase]
        own = network.phrases[phrase]
        self._root, self._corners, self._cycle = own.root, network.corners, search.cycles[phrase]
        self._registers = Registers(search.conditions, own.start, own.signs)
        required = [own.readable, *[condition for condition, _ in own.requirements]]
        self._possible = False not in [self._registers.assume(at) for at in required]
        self._possible &= self._registers.propagate()
        self._previous = array("i", [place.previous for place in own.places])
        self._completion = Completion(
            network,
            phrase,
            self._layout,
            self._registers,
            self._conditions,
            search.rules,
            search.listed,
        )
        self._contents = self._completion.contents
        self._cells = array("q", [0]) * (_MOST_CELLS * _CELL_SIZE)

    def parse(self, vertex: int, turn: int) -> list[Constituent]:
        self._completion.begin(self._search.every)
        self._top = self._tail = self._nesting = 0
        self._turn = turn
        mark = self._registers.mark
        if self._possible and (not self._layout.is_clause or self._expect_verb()):
            self._try(self._root, vertex, 0, 0.0)
        self._registers.undo(mark)
        return self._completion.found

    def _expect_verb(self) -> bool:
        """The verb may come last, but what no verb of the text allows can be ruled out now."""
        lattice, verbs = self._lattice, self._silent_verbs.copy()
        for edge in range(lattice.offsets[lattice.size]):
            if lattice.terminals[edge] < 0 or not self._is_verb[lattice.terminals[edge]]:
                continue
            if lattice.tail(edge) and not lattice.has_tail(lattice.tail(edge)):
                continue
            index, listing = lattice.indexes[lattice.sources[edge]], lattice.groups[edge] + 1
            verbs.append(index.word(listing))
            while not index.listings[listing] & LAST_WORD:
                listing += 1
                verbs.append(index.word(listing))
        cases = 0
        for verb in verbs:
            cases |= verb.valency.bits
        expected = self._layout.link(0, 0).expect(self._registers, verbs) and self._allow(cases)
        return expected and self._registers.propagate()

    def _allow(self, cases: int) -> bool:
        search = self._search
        return not search.brisk or self._layout.allow_cases(self._registers, search.rules, cases)

    def _begins(self, node: int, vertex: int) -> bool:
        lattice = self._lattice
        if self._turn > 0 and not self._corners[node] & self._cycle:
            return False
        for at in range(lattice.width):
            ahead = lattice.ahead[vertex * lattice.width + at]
            if ahead and ahead & self._beginnings[node * lattice.width + at]:
                later = lattice.places[vertex] * lattice.width
                return self._is_free(self._openings[node]) and self._has_needs(node, later)
        return False

    def _may_come(self, node: int, vertex: int) -> bool:
        """Here or later."""
        lattice = self._lattice
        later = lattice.places[vertex] * lattice.width
        for at in range(lattice.width):
            coming = lattice.later[later + at] | self._search.marks[at]
            if coming & self._beginnings[node * lattice.width + at]:
                return self._has_needs(node, later)
        return False

    def _is_free(self, place: int) -> bool:
        """Places of one name are filled in the order of the text."""
        if place < 0:
            return True
        previous = self._previous[place]
        is_next = previous < 0 or not self._registers.masks[previous] & 1
        return is_next and self._contents[place] is None

    def _has_needs(self, node: int, later: int) -> bool:
        width = self._lattice.width
        for need in range(self._needs[node], self._needs[node + 1]):
            met = 0
            for at in range(width):
                met |= self._lattice.later[later + at] & self._needed[need * width + at]
            if not met:
                for at in range(width):
                    if self._search.marks[at] & self._needed[need * width + at]:
                        self._search.missed_marks = True
                return False
        return True

    def _try(self, node: int, vertex: int, rest: int, cost: float) -> None:
        """Reads something with the node, and then the rest. The registers are left as they were."""
        if self._begins(node, vertex):
            self._enter(node, vertex, rest, cost)

    def _enter(self, node: int, vertex: int, rest: int, cost: float) -> None:
        self._conditions.enter(NODE_STEPS)
        mark = self._registers.mark
        self._read(node, vertex, rest, cost)
        self._registers.undo(mark)
        self._conditions.depth -= 1

    def _try_before(
        self, node: int, vertex: int, later: int, left: int, rest: int, cost: float
    ) -> None:
        """Then comes the second part of `later`, or those of its parts that are `left`."""
        if self._top + 1 == _MOST_CELLS:
            raise NoAnswer(TOO_HARD, "too complex")
        self._top += 1
        cell, at = self._top * _CELL_SIZE, later * NODE_SIZE
        self._cells[cell + _NODE] = later if left else self._nodes[at + SECOND]
        self._cells[cell + _AFTER_SPACE] = self._nodes[at] != JOINED
        self._cells[cell + _LEFT], self._cells[cell + _NEXT] = left, rest
        self._try(node, vertex, cell, cost)
        self._top -= 1

    def _read(self, node: int, vertex: int, rest: int, cost: float) -> None:
        registers, at = self._registers, node * NODE_SIZE
        kind, first, second = self._nodes[at], self._nodes[at + FIRST], self._nodes[at + SECOND]
        if kind == ROWS:
            mark = registers.mark
            for number in range(first, second):
                row = number * ROW_SIZE
                body = self._rows[row + BODY]
                if self._begins(body, vertex):
                    if registers.assume(self._rows[row + GUARD]):
                        more = ACCEPTED_COST if self._rows[row + ONLY_ACCEPTED] else 0.0
                        self._enter(body, vertex, rest, cost + more)
                    registers.undo(mark)
        elif kind == SPACED or kind == JOINED:  # noqa: SIM109 (these are C integers)
            self._try_before(first, vertex, node, 0, rest, cost)
            if self._begins(second, vertex) and (more := self._pass(first)) < inf:
                self._enter(second, vertex, rest, cost + more)
        elif kind == SCRAMBLED:
            left, one = 0, 1
            for number in range(first, second):
                body = self._rows[number * ROW_SIZE + BODY]
                if not self._search.brisk or self._may_come(body, vertex):
                    left |= one << number - first
                elif cost < inf:
                    cost += self._pass(body)
            if cost < inf:
                self._scramble(node, left | left << MOST_SCRAMBLED, vertex, rest, cost)
        elif kind == FRONT:
            if registers.masks[second] == 1:
                registers.set(second, 2)
                self._try(first, vertex, rest, cost + FRONTING_COST)
        elif kind == PHRASE:
            self._read_phrase(second, self._nodes[at + THIRD], vertex, rest, cost)
        else:
            for edge in range(self._lattice.offsets[vertex], self._lattice.offsets[vertex + 1]):
                if self._lattice.terminals[edge] == first:
                    self._read_edge(at, edge, rest, cost)

    def _pass(self, node: int) -> float:
        """The cost of a node's saying nothing; infinite if it cannot."""
        silent = self._nodes[node * NODE_SIZE + SILENT]
        if silent == NEVER or not self._registers.assume(silent):
            return inf
        plainly = self._nodes[node * NODE_SIZE + PLAINLY_SILENT]
        return 0.0 if plainly == silent or self._registers.may_hold(plainly) else ACCEPTED_COST

    def _scramble(self, node: int, left: int, vertex: int, rest: int, cost: float) -> None:
        first = self._nodes[node * NODE_SIZE + FIRST]
        count, one = self._nodes[node * NODE_SIZE + SECOND] - first, 1
        for number in range(count):
            if left >> number & 1:
                body, others = self._rows[(first + number) * ROW_SIZE + BODY], left ^ one << number
                is_late = (left >> MOST_SCRAMBLED & ~left) >> number
                total = cost + SCRAMBLING_COST if is_late else cost
                if others & _PARTS:
                    self._try_before(body, vertex, node, others, rest, total)
                else:
                    self._try(body, vertex, rest, total)

    def _read_edge(self, at: int, edge: int, rest: int, cost: float) -> None:
        lattice, registers, kind = self._lattice, self._registers, self._nodes[at]
        index, listing = lattice.indexes[lattice.sources[edge]], lattice.groups[edge]
        tail, target = lattice.tail(edge), lattice.targets[edge]
        if kind == TEXT or (kind == TAIL and tail == self._tail):
            accepted = index.listings[listing + 1] & ACCEPTED_SPELLING
            self._go_on(rest, target, cost + ACCEPTED_COST if accepted else cost)
        if kind != WORD or (tail and not lattice.has_tail(tail)):
            return
        place, mark = self._nodes[at + SECOND], registers.mark
        link = self._layout.link(place, self._nodes[at + THIRD])
        if not self._is_free(place):
            return
        is_verb = self._layout.is_clause and place == 0
        while True:
            listing += 1
            word = index.word(listing)
            fits = not is_verb or (
                registers.narrow(self._has_tail, 2 if tail else 1)
                and self._allow(word.valency.bits)
            )
            if fits and link.take_word(registers, word, None):
                if is_verb:
                    self._completion.verb, self._tail = word, tail
                self._contents[place] = quoted(word.lemma)
                more = ACCEPTED_COST if index.listings[listing] & ACCEPTED_SPELLING else 0.0
                self._go_on(rest, target, cost + more + word.weight)
                self._contents[place] = None
            registers.undo(mark)
            if index.listings[listing] & LAST_WORD:
                return

    def _read_phrase(self, place: int, filler: int, vertex: int, rest: int, cost: float) -> None:
        registers, link = self._registers, self._layout.link(place, filler)
        if not self._is_free(place):
            return
        if self._turn == _BEGUN or not self._cycle >> link.phrase & 1:
            found = [] if self._turn > 0 else self._search.constituents(link.phrase, vertex)
        else:
            found = self._search.of_round(link.phrase, vertex, self._turn - 1) if self._turn else []
        # The place before it can now have only a pronoun, or phrases would come in every order.
        is_later = self._previous[place] >= 0 and self._contents[place - 1] is None
        if not found or (is_later and not self._layout.leave_unfilled(registers, place - 1)):
            return
        mark, nesting = registers.mark, self._nesting
        for phrase in found:
            self._conditions.steps += 1
            if phrase.nesting >> self._completion.shift + MOST_NESTING & 1:
                continue
            if link.take_phrase(registers, phrase.shown):
                self._contents[place], self._nesting = phrase.text, nesting | phrase.nesting
                self._go_on(rest, phrase.end, cost + phrase.cost)
                self._contents[place], self._nesting = None, nesting
            registers.undo(mark)

    def _last_hope(self, rest: int, vertex: int) -> int:
        """The last cell that can read on from here; 0 if the phrase can end, and -1 if neither."""
        lattice, last = self._lattice, -1
        while rest:
            node, left = self._cells[rest + _NODE], self._cells[rest + _LEFT]
            if not self._cells[rest + _AFTER_SPACE]:
                last = rest if self._begins(node, vertex) else last
            elif lattice.ahead[vertex * lattice.width] & 1 << SPACE:
                for edge in range(lattice.offsets[vertex], lattice.offsets[vertex + 1]):
                    if lattice.terminals[edge] == SPACE:
                        last = rest if self._any_begins(node, left, lattice.targets[edge]) else last
            if not left and self._nodes[node * NODE_SIZE + SILENT] == NEVER:
                return last
            rest = self._cells[rest + _NEXT]
        return last if self._layout.is_clause and lattice.closings[vertex] < 0 else 0

    def _any_begins(self, node: int, left: int, vertex: int) -> bool:
        """The node itself, or one of its parts that are `left`."""
        if not left:
            return self._begins(node, vertex)
        row, left = self._nodes[node * NODE_SIZE + FIRST] * ROW_SIZE, left & _PARTS
        while left > 0 and not (left & 1 and self._begins(self._rows[row + BODY], vertex)):
            left, row = left >> 1, row + ROW_SIZE
        return left > 0

    def _go_on(self, rest: int, vertex: int, cost: float) -> None:
        """Reads what remains. The registers are left as they were."""
        lattice, mark, turn = self._lattice, self._registers.mark, self._turn
        self._turn = _BEGUN
        last = self._last_hope(rest, vertex)
        # A word counts as fitting only if it agrees, even where nothing can follow it.
        further = lattice.place(vertex) > self._search.furthest
        agrees = (further or last >= 0) and self._registers.propagate()
        if further and agrees and lattice.is_past_words(vertex) and not self._layout.is_clause:
            self._search.unfinished = lattice.place(vertex)
        elif further and agrees:
            self._search.furthest = lattice.place(vertex)
        if last < 0 or not agrees:
            cost = inf
        while rest and cost < inf:
            node, left = self._cells[rest + _NODE], self._cells[rest + _LEFT]
            if not self._cells[rest + _AFTER_SPACE]:
                self._try(node, vertex, self._cells[rest + _NEXT], cost)
            elif lattice.ahead[vertex * lattice.width] & 1 << SPACE:
                for edge in range(lattice.offsets[vertex], lattice.offsets[vertex + 1]):
                    if lattice.terminals[edge] != SPACE:
                        continue
                    after = lattice.targets[edge]
                    if left:
                        self._scramble(node, left, after, self._cells[rest + _NEXT], cost)
                    else:
                        self._try(node, after, self._cells[rest + _NEXT], cost)
            if rest == last:
                cost = inf
            else:
                cost += self._pass_all(node, left) if left else self._pass(node)
            rest = self._cells[rest + _NEXT]
        if cost < inf:
            self._completion.complete(vertex, cost, self._nesting)
        self._registers.undo(mark)
        self._turn = turn

    def _pass_all(self, node: int, left: int) -> float:
        row, left, cost = self._nodes[node * NODE_SIZE + FIRST] * ROW_SIZE, left & _PARTS, 0.0
        while left > 0 and cost < inf:
            if left & 1:
                cost += self._pass(self._rows[row + BODY])
            left, row = left >> 1, row + ROW_SIZE
        return cost
