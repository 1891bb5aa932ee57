"""Lets learned models fill the cells that neither a table nor a grammar's rules speak of."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from clausefst.engine.word_forms import WordForms
from clausefst.lexicon.conjugator import Paradigm
from clausefst.lexicon.word_maker import WordMaker
from clausefst.lexicon.words import Word
from clausefst.loading.table_tags import table_cell
from clausefst.loading.word_tables import plain_spelling
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.entries import Entry
from clausefst.model.word_rules import LEMMA
from clausefst.readers.files import Held, digest

if TYPE_CHECKING:
    from clausefst.learn import Model

# The learner is imported inside functions: NumPy stays off the path of a warm command.


def learner_digest() -> str:
    """Cached guesses are as old as the code that made them."""
    files = sorted((Path(__file__).parent.parent / "learn").glob("*.py"))
    return digest(b"".join(path.read_bytes() for path in files))


class LearnedWordMaker(WordMaker):
    """Makes verbs with their open cells filled. A later model goes before an earlier one."""

    learns = True

    def __init__(self, compiled: Compiled, models: Sequence[Held]) -> None:
        super().__init__(compiled)
        self._compiled = compiled
        self._files = models
        self._askable: Memo[int, tuple[Model, str] | None] = Memo(self._model_for)

    def make(
        self, lemma: str, entries: Mapping[str, Entry], cells: Iterable[int] | None = None
    ) -> Word:
        verb = super().make(lemma, entries, cells)
        if cells is not None:
            return verb
        guesses = {
            cell: (form,)
            for cell in self._compiled.words.cells.public
            if not verb.forms.get(cell)
            and cell not in self._whole_words
            and (form := self._guess(lemma, cell, entries))
        }
        return verb.with_forms(verb.forms | guesses, guesses)

    def _guess(self, lemma: str, cell: int, entries: Mapping[str, Entry]) -> str:
        conjugator = self.conjugator
        entry = entries.get(lemma) or conjugator.entry(lemma)
        before = after = ""
        while cell not in entry.cells and (lent := conjugator.head_of(lemma, entry, entries)):
            before, lemma, after, entry = before + lent[0], lent[1], lent[2] + after, lent[3]
        plan = self._compiled.words.cell_plans.get(cell)
        if cell in entry.cells:
            return ""
        if plan is not None and not self._is_open(conjugator.paradigm(lemma, entry), plan):
            return ""
        if (asked := self._askable[cell]) is None:
            return ""
        model, tags = asked
        form = model.inflect(self.respelt("lemmas", lemma) or lemma, tags).form
        form = self.respelt("tables", plain_spelling(form, self._compiled))
        return form and before + form + after

    def _is_open(self, paradigm: Paradigm, number: int) -> bool:
        """No row fits, here or in a form that this one is built on. A `none` is a real gap."""
        plan = self._compiled.words.plans[number] if number != LEMMA else None
        if plan is None or paradigm[number] or paradigm.stated(plan) is not None:
            return False
        if winners := paradigm.winners(number):
            holes = (hole for row, _, _ in winners for at in row.results for hole in at.holes)
            return any(self._is_open(paradigm, hole) for hole in holes)
        return bool(paradigm[plan.source]) or self._is_open(paradigm, plan.source)

    def _model_for(self, cell: int) -> "tuple[Model, str] | None":
        """With the cell's tags as it spells them. It cannot show a tag that it has never seen."""
        name = self._compiled.words.cells.table_name(cell)
        for model, names in self._models:
            if cell in names or not model.unknown_tags(name):
                return model, names.get(cell, name)
        return None

    @cached_property
    def _models(self) -> "list[tuple[Model, dict[int | None, str]]]":
        from clausefst.learn.storage import read_model

        return [
            (model, {table_cell(tags, self._compiled): tags for tags in reversed(model.cells())})
            for model in map(read_model, reversed(self._files))
        ]

    @cached_property
    def _whole_words(self) -> set[int]:
        """The clause layer builds these from morphemes, so they are never open."""
        return WordForms(self._compiled).whole_words
