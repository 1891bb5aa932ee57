"""A verb's words, as a UniMorph table would list them.

Where a clause builds its verb from morphemes, a cell of whole words has no rule of its own. Its
word is then read off the shortest clause in which a table's word for that cell would stand. A cell
on request stands in no clause, so its word is sought where a cell with one tag less has its own.
"""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from clausefst.engine.generator import Generator
from clausefst.errors import NoAnswer
from clausefst.lexicon.valency import FrameRules, Valency
from clausefst.lexicon.word_maker import WordMaker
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
        self._slots, ruled = slots, compiled.words.cell_plans.keys()
        self.whole_words = (slots | self._cells.on_request) - ruled if overridable else set()
        self.makers: Memo[str, WordMaker] = Memo(partial(WordMaker, compiled))
        self._carriers: Memo[int, _Carrier | None] = Memo(self._carrier)

    def whole(self, word: Word) -> Word:
        """With its cells on request, which a listed word lacks until they are asked for."""
        if not word.listed or not self._compiled.word_class(word.word_class).rules.cells.on_request:
            return word
        maker = self.makers[word.word_class]
        if not maker.deferred.isdisjoint(word.forms):
            return word
        return word.with_homograph(
            maker.make(word.lemma, maker.conjugator.rules.entries, maker.deferred)
        )

    def of(self, word: Word, cells: Iterable[int] | None = None) -> dict[int, list[str]]:
        """The words of these cells (default: all but the internal ones), preferred first."""
        if cells is None:
            word = self.whole(word)
            cells = self._compiled.word_class(word.word_class).rules.cells.public
        return {cell: words for cell in cells if (words := self.in_cell(word, cell))}

    def in_cell(self, verb: Word, cell: int) -> list[str]:
        """The words of one cell, preferred first; none if the verb lacks it."""
        if forms := verb.forms.get(cell):
            own = self._compiled.classes.get(verb.word_class)
            if own and not own.rules.cells.tags[cell]:
                return [verb.lemma]  # a form with no tags may be a stem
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
        try:
            values = [options[0].value for options in self._bundles.read(self._bundle(cell))]
        except NoAnswer:
            return None
        if cell not in self._slots:
            keys = self._cells.keys
            plainer = (self._cells.exactly(keys[cell] - {tag}) for tag in self._cells.tags[cell])
            model = next(
                (self._carriers[at] for at in plainer if at is not None and at in self._slots), None
            )
            return model and model._replace(values=values)
        fact_values = bytearray(len(inventory.variables) - inventory.bundle_size)
        fact_values[inventory.first_listed - inventory.bundle_size + cell] = 1
        stand_in = Word("", Valency(self._rules, bytes(fact_values)), {cell: (_STAND_IN,)})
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
