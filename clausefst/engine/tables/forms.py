"""A verb as a table needs it: each form's spellings, and the states that they lead between."""

from clausefst.engine.tables.row_graph import FIRST_VARIABLE_FIELD, LEMMA_FIELD
from clausefst.lexicon.words import Word
from clausefst.model.buffer import Snippet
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
    def __init__(
        self, classes: list[tuple[FormClass, ...] | None], fields: list[Snippet | None]
    ) -> None:
        self.classes = classes  # of the forms in each slot, preferred first
        self.fields = fields


class _SlotClasses:
    def __init__(self, number: int, slot: Slot) -> None:
        self.number = number
        self.slot = slot
        self.has_tail = slot.part is Part.HEAD
        self.classes: dict[tuple[int, tuple[Pairs, ...]], FormClass] = {}
        self.fields: dict[tuple[int, int], int] = {}  # by rank and spelling


class FormSpeller:
    def __init__(self, compiled: Compiled, alternatives: bool) -> None:
        written = compiled.written
        self._spellings = Rewriter(written.machine, compiled.alphabet, written.entries).spellings
        self._alternatives = alternatives
        self._slot_count = len(compiled.slots)
        self._field_count = FIRST_VARIABLE_FIELD + compiled.inventory.bundle_size
        self._by_cell: dict[int, list[_SlotClasses]] = {}
        for number in slots_among(compiled.tokens):
            slot = compiled.slots[number]
            self._by_cell.setdefault(slot.cell, []).append(_SlotClasses(number, slot))

    def spell(self, verb: Word) -> SpeltVerb:
        spelt = SpeltVerb([None] * self._slot_count, [None] * self._field_count)
        spelt.fields[LEMMA_FIELD] = Snippet(verb.lemma.encode())
        for cell, forms in verb.forms.items():
            for slot in self._by_cell.get(cell, ()):
                spelt.classes[slot.number] = self._fill(slot, forms, spelt.fields)
        return spelt

    def _fill(
        self, slot: _SlotClasses, forms: tuple[str, ...], fields: list[Snippet | None]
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
                fields += [None] * (self._field_count - len(fields))
            for at, spelling in enumerate(spellings):
                fields[found.fields[at]] = Snippet(spelling.encode())
            if slot.has_tail:
                fields[found.tail] = Snippet(tail.encode())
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
