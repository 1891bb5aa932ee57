"""A verb's words, as a UniMorph table would list them.

Where a clause builds its verb from morphemes, a cell of whole words has no rule of its own. Its
word is then read off the shortest clause in which a table's word for that cell would stand.
"""

from collections.abc import Iterable
from typing import NamedTuple

from clausefst.engine.generator import Generator
from clausefst.errors import NoAnswer
from clausefst.lexicon.valency import FrameRules, Valency
from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.bundles import BundleReader
from clausefst.model.compiled import Compiled
from clausefst.model.inventory import Kind
from clausefst.model.slots import VERB, slots_among
from clausefst.text import nfc, without_marks

_STAND_IN = "\ufffc"  # a word that no sound rule touches


class _Carrier(NamedTuple):
    """A bundle whose clause shows one cell, and what that clause has around the word."""

    values: list[int]
    before: str
    after: str


class WordForms:
    def __init__(self, compiled: Compiled) -> None:
        self._compiled, self._inventory = compiled, compiled.inventory
        self._cells = compiled.words.cells
        self._bundles = BundleReader(compiled.inventory)
        self._rules = FrameRules(compiled)
        self._generator = Generator(compiled, self._bundles, self._rules)
        slots = {compiled.slots[number].cell for number in slots_among(compiled.tokens)}
        overridable = len(self._inventory.variables) > self._inventory.first_listed
        self.whole_words = slots - compiled.words.cell_plans.keys() if overridable else set()
        self._carriers: Memo[int, _Carrier | None] = Memo(self._carrier)

    def of(self, verb: Word, cells: Iterable[int] | None = None) -> dict[int, list[str]]:
        """The words of these cells (default: all but the internal ones), preferred first."""
        wanted = (
            self._compiled.word_class(verb.word_class).rules.cells.public
            if cells is None
            else cells
        )
        return {cell: words for cell in wanted if (words := self.in_cell(verb, cell))}

    def in_cell(self, verb: Word, cell: int) -> list[str]:
        """The words of one cell, preferred first; none if the verb lacks it."""
        if forms := verb.forms.get(cell):
            return list(dict.fromkeys(nfc(without_marks(form)) for form in forms))
        is_built = cell in self.whole_words and verb.word_class == VERB
        carrier = self._carriers[cell] if is_built else None
        if carrier is None:
            return []
        values, before, after = carrier
        return [
            clause[len(before) : len(clause) - len(after)]
            for clause in self._generator.say(verb, values)
            if clause.startswith(before) and clause.endswith(after)
        ]

    def _carrier(self, cell: int) -> _Carrier | None:
        inventory = self._inventory
        fact_values = bytearray(len(inventory.variables) - inventory.bundle_size)
        fact_values[inventory.first_listed - inventory.bundle_size + cell] = 1
        stand_in = Word("", Valency(self._rules, bytes(fact_values)), {cell: (_STAND_IN,)})
        try:
            values = [options[0].value for options in self._bundles.read(self._bundle(cell))]
        except NoAnswer:
            return None
        for clause in self._generator.say(stand_in, values):
            before, _, after = clause.partition(_STAND_IN)
            return _Carrier(values, before, after)
        return None

    def _bundle(self, cell: int) -> str:
        """The cell's tags as a bundle: those that are no feature describe the subject."""
        inventory = self._inventory
        features = {
            tag
            for variable in inventory.variables
            if variable.kind is Kind.FEATURE
            for value in variable.values
            for tag in value
        }
        tags = [tag for tag in self._cells.tags[cell] if tag != "V"]
        items = [tag for tag in tags if tag in features or "(" in tag]
        if inventory.subject is not None and (own := [tag for tag in tags if tag not in items]):
            items.append(f"{inventory.variables[inventory.subject].name}({','.join(own)})")
        return ";".join(items)
