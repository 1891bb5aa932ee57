"""A verb as a table needs it: each form's spellings, and the states that they lead between."""

from clausefst.engine.tables.row_graph import FIRST_VARIABLE_FIELD, LEMMA_FIELD
from clausefst.lexicon.words import Word
from clausefst.model.buffer import Buffer, IntList
from clausefst.model.compiled import Compiled
from clausefst.model.rewriter import Pairs, Rewriter
from clausefst.model.slots import Part, Slot, slots_among


class FormClass:
    """The forms, of any verbs, that fill a slot at one rank and pass the sound rules alike."""

    def __init__(self, fields: list[int], spellings: tuple[Pairs, ...], tail: int) -> None:
        self.fields = fields  # one for each spelling
        self.spellings = spellings
        self.tail = tail  # its field; negative where the slot holds whole forms


class SpeltVerb:
    def __init__(self) -> None:
        self.classes: dict[int, tuple[FormClass, ...]] = {}  # in each slot, preferred first
        self.kinds = IntList()  # each filled slot, above a number for its classes
        self.text, self.fields = Buffer(), IntList()

    def fill(self, field: int, value: str) -> None:
        while self.fields.size <= field:
            self.fields.add(0)
        start = self.text.size
        self.text.add(value.encode())
        self.fields.set(field, start << 32 | self.text.size)


class _SlotClasses:
    def __init__(self, number: int, slot: Slot) -> None:
        self.number = number
        self.slot = slot
        self.has_tail = slot.part is Part.HEAD
        self.classes: dict[tuple[int, tuple[Pairs, ...]], FormClass] = {}
        self.kinds: dict[tuple[FormClass, ...], int] = {}
        self.fields: dict[tuple[int, int], int] = {}  # by rank and spelling


class FormSpeller:
    def __init__(self, compiled: Compiled, alternatives: bool) -> None:
        written, inventory = compiled.written, compiled.inventory
        self._spellings = Rewriter(written.machine, compiled.alphabet, written.entries).spellings
        self._alternatives = alternatives
        self._field_count = self._first_form = FIRST_VARIABLE_FIELD + inventory.bundle_size
        self._by_cell: dict[int, list[_SlotClasses]] = {}
        for number in slots_among(compiled.tokens):
            slot = compiled.slots[number]
            self._by_cell.setdefault(slot.cell, []).append(_SlotClasses(number, slot))
        # Every verb's text begins with the variables' values, so their spans are always the same.
        values = bytearray()
        self.value_spans: dict[tuple[int, int], int] = {}
        for at, variable in enumerate(inventory.variables[: inventory.bundle_size]):
            for value in range(len(variable.values)):
                start = len(values)
                values += variable.printed(value).encode() + b" "  # no two spans are the same
                self.value_spans[at, value] = start << 32 | len(values) - 1
        self._values = bytes(values)

    def spell(self, verb: Word) -> SpeltVerb:
        spelt = SpeltVerb()
        spelt.text.add(self._values)
        spelt.fill(self._first_form - 1, "")
        spelt.fill(LEMMA_FIELD, verb.lemma)
        for cell, forms in verb.forms.items():
            for slot in self._by_cell.get(cell, ()):
                classes = spelt.classes[slot.number] = self._classes(slot, forms, spelt)
                kind = slot.kinds.setdefault(classes, len(slot.kinds))
                spelt.kinds.add(slot.number << 32 | kind)
        return spelt

    def _classes(
        self, slot: _SlotClasses, forms: tuple[str, ...], spelt: SpeltVerb
    ) -> tuple[FormClass, ...]:
        classes, seen = [], []
        for rank, form in enumerate(forms):
            head, tail = slot.slot.split(form) if slot.has_tail else (form, "")
            spellings = self._spellings(head)
            pairs = tuple(spellings.values())
            # A later form that the sound rules treat alike is never the preferred one.
            likeness = form if self._alternatives else pairs
            if likeness in seen:
                continue
            seen.append(likeness)
            found = slot.classes.get((rank, pairs))
            if found is None:
                found = slot.classes[rank, pairs] = self._new_class(slot, rank, pairs)
            for at, spelling in enumerate(spellings):
                spelt.fill(found.fields[at], spelling)
            if slot.has_tail:
                spelt.fill(found.tail, tail)
            classes.append(found)
        return tuple(classes)

    def _new_class(self, slot: _SlotClasses, rank: int, pairs: tuple[Pairs, ...]) -> FormClass:
        """Classes share fields, so that they can share the text that has those."""
        for at in range(-1 if slot.has_tail else 0, len(pairs)):
            if (rank, at) not in slot.fields:
                slot.fields[rank, at] = self._field_count
                self._field_count += 1
        fields = [slot.fields[rank, at] for at in range(len(pairs))]
        return FormClass(fields, pairs, slot.fields.get((rank, -1), -1))
