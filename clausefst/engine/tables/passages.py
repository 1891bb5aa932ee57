"""A verb as a table needs it: how the sound rules pass through its forms, and their spellings."""

from clausefst.engine.tables.expansion import TAIL_FIELD, Doublets, Expander
from clausefst.engine.tables.held_text import Passage
from clausefst.engine.tables.row_graph import LEMMA, Fields
from clausefst.lexicon.verbs import Verb
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.rewriter import Pairs, Rewriter
from clausefst.model.slots import split_form


class Passages:
    def __init__(self, compiled: Compiled, expander: Expander, alternatives: bool) -> None:
        self._names = expander.symbols.fields
        self._alternatives = alternatives
        self._sounds = Rewriter(
            compiled.written.machine, compiled.alphabet, compiled.written.entries
        )
        self._slots_of: Memo[int, list[int]] = Memo(
            lambda cell: sorted(expander.slots.keys() & (2 * cell, 2 * cell + 1))
        )
        self._passages: Memo[tuple[Pairs, ...], Passage] = Memo(_passage)

    def of(self, verb: Verb) -> tuple[dict[int, Doublets], Fields]:
        slots: dict[int, Doublets] = {}
        fields, names = {LEMMA: verb.lemma}, self._names
        spell, passages, every = self._sounds.spellings, self._passages, self._alternatives
        for cell, forms in verb.forms.items():
            for slot in self._slots_of[cell]:
                doublets: dict[object, tuple[int, Passage]] = {}
                for doublet, form in enumerate(forms):
                    head, tail = split_form(slot, form)
                    if slot & 1:
                        fields[names[slot, doublet, TAIL_FIELD]] = tail
                    spellings = spell(head)
                    passage = passages[tuple(spellings.values())]
                    # A later doublet that the sound rules treat alike is never the preferred one.
                    doublets.setdefault(form if every else passage, (doublet, passage))
                    for number, spelling in enumerate(spellings):
                        fields[names[slot, doublet, number]] = spelling
                slots[slot] = tuple(doublets.values())
        return slots, fields


def _passage(spellings: tuple[Pairs, ...]) -> Passage:
    return frozenset((entry, at, end) for at, pairs in enumerate(spellings) for entry, end in pairs)
