# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""Turns a phrase that was read to its end into constituents, one for each bundle that it can be."""

from array import array
from collections.abc import Callable
from math import inf

from clausefst.engine.analysis.search import ROUNDER
from clausefst.engine.phrases.conditions import NODE_STEPS, ConditionTable
from clausefst.engine.phrases.layout import Layout
from clausefst.engine.phrases.registers import Registers
from clausefst.lexicon.valency import FrameRules
from clausefst.lexicon.words import Word
from clausefst.model.network import MOST_NESTING, Network
from clausefst.model.trees import quoted


class Constituent:
    """A phrase that was read, or the whole sentence."""

    def __init__(self, end: int, cost: float, text: str, shown: "array[int]") -> None:
        self.end, self.cost, self.text, self.shown = end, cost, text, shown
        self.verb: Word | None = None
        self.known = True  # the verb takes the frame
        self.nesting = 0  # for each kind of phrase, a bit for each level of it


class Completion:
    """The parser fills `contents` and `verb` as it reads."""

    def __init__(
        self,
        network: Network,
        phrase: int,
        layout: Layout,
        registers: Registers,
        conditions: ConditionTable,
        rules: FrameRules,
        listed: Callable[[str, str], Word | None],
    ) -> None:
        self._layout, self._registers, self._conditions = layout, registers, conditions
        self._rules, self._listed, self._has_tail = rules, listed, network.has_tail
        own = network.phrases[phrase]
        self.shift = phrase * (MOST_NESTING + 1)  # of its own bits in a nesting
        self._written = array("i", [*own.features, *[at.variable for at in own.places]])
        self._unsaid = array(
            "i", [each for at in own.places for each in (at.variable, at.lemma, at.on_request)]
        )
        self.contents: list[str | None] = [None] * len(own.places)

    def begin(self, every: bool) -> None:
        self._every = every
        self.found: list[Constituent] = []
        self.verb: Word | None = None

    def complete(self, end: int, cost: float, nesting: int) -> None:
        """Settles the places that were not read, and keeps what comes of it in `found`."""
        self._end, self._cost, self._nesting = end, cost, nesting
        registers, layout = self._registers, self._layout
        for place in range(len(self.contents)):
            if self.contents[place] is None and not self._is_named(place):
                if self._unsaid[3 * place + 2]:
                    registers.narrow(self._unsaid[3 * place], 1)  # absent, if it can be
                if not layout.leave_unfilled(registers, place):
                    return
        if registers.propagate():
            self._name(0)

    def _is_named(self, place: int) -> bool:
        """A word that the rules name may show in other ways than in its own slot."""
        is_verb = self._layout.is_clause and not place
        return is_verb or not self._registers.masks[self._unsaid[3 * place + 1]] & 1

    def _name(self, place: int) -> None:
        """Fills the places of such words, from this one on."""
        while place < len(self.contents) and not (
            self.contents[place] is None and self._is_named(place)
        ):
            place += 1
        if place == len(self.contents):
            self._label(0)
            return
        registers, mark = self._registers, self._registers.mark
        is_verb = self._layout.is_clause and not place
        for lemma in self._layout.phrase.places[place].lemmas:
            for link in self._layout.links[place]:
                word = None if link.phrase >= 0 else self._listed(link.name, lemma)
                if word is not None and link.take_word(registers, word, None):
                    if is_verb:
                        self.verb = word
                    if (
                        not is_verb or registers.narrow(self._has_tail, 1)
                    ) and registers.propagate():
                        self.contents[place] = quoted(lemma)
                        self._name(place + 1)
                        self.contents[place] = None
                registers.undo(mark)

    def _label(self, first: int) -> None:
        """Gives a value to each variable that a bundle writes, and then to those that must."""
        registers, variable = self._registers, -1
        while first < len(self._written) and variable < 0:
            mask, place = registers.masks[self._written[first]], -1
            if mask & mask - 1:
                place = self._layout.place_of[self._written[first]]
                if place < 0 or self.contents[place] is None:
                    variable = self._written[first]
            first += 1
        if variable < 0 and self._layout.is_clause:
            self._keep_sentence()
            return
        if variable < 0 and (variable := registers.undecided()) < 0:
            self._keep(self._cost, None, True)
            return
        left, mark = registers.masks[variable], registers.mark
        self._conditions.enter(NODE_STEPS)
        while left:
            registers.set(variable, left & -left)
            left &= left - 1
            if registers.propagate():
                self._label(first)
            registers.undo(mark)
        self._conditions.depth -= 1

    def _keep_sentence(self) -> None:
        registers, verb = self._registers, self.verb
        cases = self._layout.frame(registers, self._rules)
        if verb is None or cases is None:
            return
        use, mark = verb.valency.find(cases), registers.mark
        facts = verb.valency.usual if use is None else use
        if self._layout.link(0, 0).take_word(registers, verb, facts) and registers.satisfiable():
            known = verb.valency.open or use is not None
            self._keep(self._cost + verb.valency.cost(cases, use), verb, known)
        registers.undo(mark)

    def _keep(self, cost: float, verb: Word | None, known: bool) -> None:
        """Of those that are alike to the rest of the sentence, the best will do."""
        layout, every = self._layout, self._every
        cost = cost + layout.weight(self._registers) + ROUNDER - ROUNDER
        if cost == inf:
            return
        text = layout.text(self._registers, self.contents) if every else ""
        self._conditions.steps += len(self.found)
        levels = self._nesting >> self.shift & (1 << MOST_NESTING) - 1
        nesting = 0 if layout.is_clause else self._nesting | (2 * levels + 1) << self.shift
        for at in range(len(self.found)):
            other = self.found[at]
            if other.end != self._end or other.known != known:
                continue
            if every and (other.text != text or other.verb is not verb):
                continue
            if not layout.shows(self._registers, other.shown):
                continue
            if other.cost < cost and not other.nesting & ~nesting:
                return
            if other.nesting != nesting:
                continue
            if other.cost == cost:
                if other.verb is not verb:
                    continue
                text = text or layout.text(self._registers, self.contents)
                if (len(other.text), other.text) <= (len(text), text):
                    return
            del self.found[at]
            break
        text = text or layout.text(self._registers, self.contents)
        new = Constituent(self._end, cost, text, layout.shown(self._registers))
        new.verb, new.known, new.nesting = verb, known, nesting
        self.found.append(new)
