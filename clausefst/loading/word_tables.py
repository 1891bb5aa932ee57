"""Reads a word table as one grammar sees it: by cell, in the grammar's own spelling."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from clausefst.errors import InputError, NoAnswer
from clausefst.lexicon.word_maker import WordMaker
from clausefst.loading.downloads import published_table
from clausefst.loading.merged_cells import separate
from clausefst.memo import Memo
from clausefst.model.cells import is_verb_tag
from clausefst.model.compiled import Compiled
from clausefst.model.tags import NON_VERBS, split_bundle
from clausefst.readers.files import Source, source_name
from clausefst.readers.models import is_model
from clausefst.readers.rows import Listing
from clausefst.readers.skips import Skips
from clausefst.readers.unimorph import WordRow, read_listings
from clausefst.text import clean, folded, straighten, without_marks

Given = dict[str, dict[int, tuple[str, ...]]]  # by lemma and cell; no forms for a marked gap

_DERIVATION = re.compile(r"[A-Z.]+:[A-Z.]+")
_PUNCTUATION = tuple(".,;?")
MAX_DOUBLETS = 100
_SAMPLE = 200
_FEWEST_TO_JUDGE = 20
_CLEAR_MARGIN = 3  # in edits; a smaller one is usual for irregular verbs, such as bleed, bled


def read_word_table(source: Source, compiled: Compiled, maker: WordMaker, skips: Skips) -> Given:
    """The distinct forms of each cell, in the table's order. Refuses a table that cannot fit."""
    name = source_name(source)
    cell_of: Memo[str, int | None] = Memo(lambda tags: table_cell(tags, compiled))
    reasons: Memo[str, str] = Memo(_why_no_cell)
    plain = partial(plain_spelling, compiled=compiled)
    lemmas: Memo[str, str] = Memo(plain)
    spellings: Memo[str, str] = Memo(lambda form: maker.respelt("tables", plain(form)), 20_000)
    given: Given = {}
    unknown: Counter[str] = Counter()
    doubled: dict[tuple[str, int], int] = {}  # the last line of each cell with several forms
    punctuated: dict[str, list[int]] = {}  # the lines of each lemma that ends in a mark
    if is_model(source):
        listings = _read_model(source)
    else:
        listings = read_listings(source, skips, _ColumnJudge(compiled, maker).fit)
    for number, lemma, forms, tags in listings:
        cell = cell_of[tags]
        if cell is None:
            unknown[tags] += 1
            skips.add(name, reasons[tags], number, f"{lemma} {tags}")
            continue
        spelt = tuple(filter(None, map(spellings.__getitem__, forms)))
        if not forms:
            skips.add(name, "with a marker in place of a form", number, f"{lemma} {tags}")
        elif not spelt:
            skips.add(name, "that `respell tables` rejects", number, forms[0])
            continue
        if lemma.endswith(_PUNCTUATION):
            punctuated.setdefault(lemmas[lemma], []).append(number)
        cells = given.setdefault(lemmas[lemma], {})
        if cell in cells or len(spelt) > 1:
            spelt = tuple(dict.fromkeys(cells.get(cell, ()) + spelt))
            doubled[lemmas[lemma], cell] = number
            if len(spelt) > MAX_DOUBLETS:
                raise InputError(
                    f"{name}:{number}: {lemma} has over {MAX_DOUBLETS} forms for {tags}"
                )
        cells[cell] = spelt
    for lemma, numbers in punctuated.items():
        # An abbreviation shows its mark in some form; any other is a slip.
        if not any(lemma[-1] in form for form in _forms({lemma: given[lemma]})):
            del given[lemma]
            for number in numbers:
                skips.add(name, "whose lemma ends in a punctuation mark", number, lemma)
    if not any(_forms(given)):
        raise _no_match(name, unknown, compiled)
    _check_spelling(name, given, compiled, maker)
    for lemma, cell, form in separate(given, compiled.words.cells, maker.conjugator):
        reason = "whose form could belong to either of two cells"
        skips.add(name, reason, doubled[lemma, cell], f"{lemma} {form}")
    _lower_stray_capitals(given, compiled)
    return given


def table_cell(tags: str, compiled: Compiled) -> int | None:
    inventory = compiled.inventory
    subject = "NOM" if inventory.subject is None else inventory.variables[inventory.subject].name
    return compiled.words.cells.of_table(tags, subject)


def plain_spelling(text: str, compiled: Compiled) -> str:
    return folded(straighten(text, compiled.alphabet), compiled.ranking.read_as)


class _ColumnJudge:
    """Tells a row's lemma from its form by what the grammar knows."""

    def __init__(self, compiled: Compiled, maker: WordMaker) -> None:
        self._compiled = compiled
        self._maker = maker

    def fit(self, row: WordRow) -> int:
        cell = table_cell(row.tags, self._compiled)
        try:
            first, second = (plain_spelling(clean(at), self._compiled) for at in row[:2])
        except NoAnswer:  # the reader reports it, with its line
            return 0
        if cell is None:
            return 0
        ahead, behind = self._distance(first, second, cell), self._distance(second, first, cell)
        signs = (
            (ahead == 0) - (behind == 0),
            (first in self._listed) - (second in self._listed),
            self._has_shape(first) - self._has_shape(second),
            (behind - ahead >= _CLEAR_MARGIN) - (ahead - behind >= _CLEAR_MARGIN),
        )
        return next(filter(None, signs), 0)

    def _distance(self, lemma: str, form: str, cell: int) -> int:
        """From the form to the nearest that the rules give, or else to the lemma."""
        from rapidfuzz.distance import Levenshtein

        entries = self._compiled.words.entries
        found = self._maker.conjugator.conjugate(self._listed.get(lemma, lemma), entries, [cell])
        texts = [without_marks(text) for text, _ in found.forms.get(cell, ())]
        return min(Levenshtein.distance(text, form) for text in texts or [lemma])

    def _has_shape(self, lemma: str) -> bool:
        return self._maker.conjugator.shape_cost(lemma) is not None

    @cached_property
    def _listed(self) -> dict[str, str]:
        """The lexicon's lemmas, by the spelling that users see."""
        return {self._maker.respelt("lemmas", at): at for at in self._compiled.words.entries}


def _read_model(source: Source) -> Iterator[Listing]:
    """The table that a model was learned from. Only here does a table need NumPy."""
    from clausefst.learn.storage import read_model

    for number, (lemma, form, tags) in enumerate(read_model(source).rows(), 1):
        yield number, lemma, (form,), tags


def _forms(given: Given) -> Iterator[str]:
    return (form for cells in given.values() for forms in cells.values() for form in forms)


def _lower_stray_capitals(given: Given, compiled: Compiled) -> None:
    """`Love` with the form `loves` is love, but `Americanize` has its capital in its forms too."""
    for lemma in [at for at in given if at != at.lower() and at not in compiled.words.entries]:
        if all(form == form.lower() for forms in given[lemma].values() for form in forms):
            cells = given.setdefault(lemma.lower(), {})
            for cell, forms in given.pop(lemma).items():
                cells[cell] = tuple(dict.fromkeys(cells.get(cell, ()) + forms))


def _why_no_cell(tags: str) -> str:
    items = split_bundle(tags)
    if NON_VERBS.intersection(items) and not any(map(is_verb_tag, items)):
        return "of another part of speech"
    return "whose tags are no cell of the grammar"


def _no_match(name: str, unknown: Counter[str], compiled: Compiled) -> InputError:
    if not unknown:
        return InputError(f"{name} has no rows of lemma, form and tags")
    cells = compiled.words.cells
    theirs = [tags for tags, _ in unknown.most_common(5)]
    fix = "`cell synonyms` in a grammar respells a table's tags"
    if all(map(_DERIVATION.fullmatch, theirs)):
        fix = "it seems to list derivations, not inflections"
    return InputError(
        f"no row of {name} is a cell of the {compiled.language} grammar\n"
        f"  its tags are like: {'  '.join(theirs)}\n"
        f"  the grammar's are like: {'  '.join(map(cells.table_name, cells.public[:5]))}\n"
        f"  {fix}"
    )


def _check_spelling(name: str, given: Given, compiled: Compiled, maker: WordMaker) -> None:
    """A pointed table must not meet an unpointed grammar, nor the other way round."""
    listed = [maker.respelt("lemmas", at) for at in islice(compiled.words.entries, _SAMPLE)]
    if len(listed) < _FEWEST_TO_JUDGE:
        return
    forms = list(islice(_forms(given), _SAMPLE))
    ours, theirs = _pointed_share(listed), _pointed_share(forms)
    if abs(ours - theirs) > 0.8:
        table = published_table(Path(next(iter(compiled.sources))))
        raise InputError(
            f"{name} is in another spelling: it is {'' if theirs > ours else 'un'}vocalized "
            f"({forms[0]}), and the {compiled.language} grammar is {'un' * (theirs > ours)}"
            f"vocalized ({listed[0]})" + (f"; it needs UniMorph's `{table.name}`" if table else "")
        )


def _pointed_share(words: Iterable[str]) -> float:
    pointed = [any(map(unicodedata.combining, word)) for word in words]
    return sum(pointed) / len(pointed)
