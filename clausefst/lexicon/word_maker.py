"""Makes a word from its lemma and entry: its forms, frames and facts."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from clausefst.lexicon.conjugator import Conjugator
from clausefst.lexicon.valency import FactValues, FrameRules, Use, Valency
from clausefst.lexicon.words import ByCell, Word
from clausefst.model.compiled import Act, Compiled
from clausefst.model.entries import Entry, Facts
from clausefst.model.formula import variables_of
from clausefst.model.slots import VERB, slots_among


class WordMaker:
    learns = False  # whether a model fills the cells that no rule does

    def __init__(self, compiled: Compiled, word_class: str = VERB) -> None:
        inventory, rules, _, self._respellings = compiled.word_class(word_class)
        self.conjugator = Conjugator(rules, compiled.alphabet)
        self.word_class, self._inventory = word_class, inventory
        self.rules = FrameRules(compiled)
        self._tested = set(range(inventory.bundle_size, inventory.first_listed))
        self._tested_facts: set[int] = set()
        if word_class == VERB:
            values = {token.number for token in compiled.tokens if token.act is Act.VALUE}
            self._tested_facts = self._tested & values
            formulas = [at.formula for at in compiled.requirements]
            formulas += [at[0] for at in compiled.ranking.weights]
            tested = values.union(compiled.sentence_facts, *map(variables_of, formulas))
            self._tested = {at for at in tested if at >= inventory.bundle_size}
        self._compiled = compiled
        self._needed_facts = self._tested & rules.fact_plans.keys()

    @cached_property
    def deferred(self) -> frozenset[int]:
        """The cells on request that no clause has."""
        compiled = self._compiled
        slots = [compiled.slots[number] for number in slots_among(compiled.tokens)]
        slots += compiled.network.terminals if compiled.network else ()
        used = {slot.cell for slot in slots if slot.word_class == self.word_class}
        return self.conjugator.rules.cells.on_request - used

    def respelt(self, what: str, text: str) -> str:
        """The text after `respell lemmas` or `respell tables`; empty if they reject it."""
        names = self._respellings.get(what)
        return (self.conjugator.cascades[names].apply(text) or "") if names else text

    def make(
        self, lemma: str, entries: Mapping[str, Entry], cells: Iterable[int] | None = None
    ) -> Word:
        conjugator, inventory = self.conjugator, self._inventory
        entry = entries.get(lemma) or conjugator.entry(lemma)
        found = conjugator.conjugate(lemma, entries, cells, self._needed_facts)
        forms: ByCell = {}
        accepted: ByCell = {}
        for cell, doublets in found.forms.items():
            for text, only in doublets:
                target = accepted if only else forms
                target[cell] = (*target.get(cell, ()), text)
        facts = found.facts | {inventory.first_listed + cell: 1 for cell in found.listed}
        fact_values = self._packed_facts(facts)
        uses = tuple(
            Use(
                self.rules,
                frame,
                rank,
                self._packed_facts(facts | special) if special else fact_values,
            )
            for rank, (frame, special) in enumerate(entry.frames.items())
        )
        word = Word(lemma, Valency(self.rules, fact_values, uses), forms, accepted, self.word_class)
        word.weight = entry.weight
        unstated = self._tested_facts and self._tested_facts.isdisjoint(entry.facts)
        word.defaulted = bool(unstated) and lemma not in conjugator.rules.entries
        return word

    def _packed_facts(self, facts: Facts) -> FactValues:
        first = self._inventory.bundle_size
        fact_values = bytearray(len(self._inventory.variables) - first)
        for variable in self._tested & facts.keys():
            fact_values[variable - first] = facts[variable]
        return bytes(fact_values)
