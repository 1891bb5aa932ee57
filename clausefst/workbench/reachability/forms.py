"""Tells whether the requirements and the tables can ask a word for one of its forms."""

from functools import cache

from clausefst.engine.phrases.conditions import ConditionTable
from clausefst.engine.phrases.layout import Layout
from clausefst.engine.phrases.registers import Registers
from clausefst.lexicon.words import Word
from clausefst.model.network import WORD, Network

_Use = tuple[int, str, int]  # a place, a word class and a cell


class FormReach:
    def __init__(self, network: Network) -> None:
        self._network, self._conditions = network, ConditionTable(network)
        self._layouts = [Layout(network, at) for at in range(len(network.phrases))]
        self._named = {at for each in network.phrases for own in each.places for at in own.lemmas}
        self._below = cache(self._uses_below)
        self._known: dict[object, bool] = {}

    def is_asked(self, word: Word, cell: int) -> bool:
        key = word.word_class, cell, word.fact_values, word.lemma in self._named and word.lemma
        if key not in self._known:
            self._known[key] = any(self._is_asked_in(at, word, cell) for at in self._layouts)
        return self._known[key]

    def _is_asked_in(self, layout: Layout, word: Word, cell: int) -> bool:
        phrase = layout.phrase
        for place, links in enumerate(layout.links):
            for link in (link for link in links if link.name == word.word_class):
                registers = Registers(self._conditions, phrase.start)
                self._conditions.begin()
                if (
                    link.take_word(registers, word, None)
                    and all(registers.assume(condition) for condition, _ in phrase.requirements)
                    and self._reaches(phrase.root, (place, word.word_class, cell), registers)
                ):
                    return True
        return False

    def _reaches(self, node: int, use: _Use, registers: Registers) -> bool:
        if use not in self._below(node) or not registers.propagate():
            return False
        children, mark = self._network.children(node), registers.mark
        for child, condition in children:
            if registers.assume(condition) and self._reaches(child, use, registers):
                return True
            registers.undo(mark)
        return not children and registers.satisfiable()

    def _uses_below(self, node: int) -> frozenset[_Use]:
        kind, terminal, place, _ = self._network.record(node)
        if kind == WORD:
            slot = self._network.terminals[terminal]
            return frozenset({(place, slot.word_class, slot.cell)})
        return frozenset().union(*(self._below(at) for at, _ in self._network.children(node)))
