"""Sorts out the forms of a table that leaves out a language-specific tag.

Where a grammar has the cells `PRS;2;SG` and `PRS;2;SG;LGSPEC3`, a table may give the forms of both
under the first. The rules then tell which form belongs where.
"""

from collections.abc import Iterator

from clausefst.lexicon.conjugator import Conjugator
from clausefst.model.cells import Cells
from clausefst.text import without_marks

TableParadigm = dict[int, tuple[str, ...]]  # by cell; no forms for a marked gap


def separate(
    given: dict[str, TableParadigm], cells: Cells, conjugator: Conjugator
) -> Iterator[tuple[str, int, str]]:
    """Moves forms to their own cells. Yields the lemma, cell and form of those that it drops."""
    used = {cell for paradigm in given.values() for cell in paradigm}
    twins = [
        (plain, special)
        for plain, special in cells.twins()
        if plain in used and special not in used and special in conjugator.rules.cell_plans
    ]
    if not twins:
        return
    merged, unsettled = False, []
    for lemma, paradigm in given.items():
        ruled = _by_rule(lemma, paradigm, twins, conjugator)
        for plain, special in twins:
            forms, ours = paradigm.get(plain, ()), ruled[plain]
            theirs = {form: only for form, only in ruled[special].items() if form not in ours}
            if not (forms and ours and theirs):
                continue
            if any(form in theirs for form in forms):
                merged = True
                _move(paradigm, plain, special, [at for at in forms if at in theirs], theirs)
            elif len(forms) > 1:
                unsettled.append((lemma, plain, special, ours, theirs))
    for lemma, plain, special, ours, theirs in unsettled:
        paradigm = given[lemma]
        # The form that is most plainly the cell's own stays, whatever becomes of the others.
        leads = {at: _distance(at, theirs) - _distance(at, ours) for at in paradigm[plain]}
        own = max(leads, key=lambda form: (form in ours, leads[form]))
        others = [form for form in leads if form != own and form not in ours]
        if nearer := [form for form in others if leads[form] < 0]:
            _move(paradigm, plain, special, nearer, theirs)
        elif merged:
            paradigm[plain] = tuple(form for form in leads if form not in others)
            yield from ((lemma, plain, form) for form in others)


def _by_rule(
    lemma: str, paradigm: TableParadigm, twins: list[tuple[int, int]], conjugator: Conjugator
) -> dict[int, dict[str, bool]]:
    """The twins' forms, and whether each is only accepted, given the table's other cells."""
    wanted = {cell for pair in twins for cell in pair}
    stated = {
        cell: tuple((form, False) for form in forms)
        for cell, forms in paradigm.items()
        if cell not in wanted
    }
    entry = conjugator.entry(lemma)
    entry = entry._replace(cells=entry.cells | stated)
    found = conjugator.conjugate(lemma, conjugator.rules.entries, wanted, entry=entry).forms
    return {
        cell: {without_marks(form): only for form, only in found.get(cell, ())} for cell in wanted
    }


def _move(
    paradigm: TableParadigm, plain: int, special: int, forms: list[str], ruled: dict[str, bool]
) -> None:
    """A form that the rules only accept stays that way."""
    paradigm[plain] = tuple(form for form in paradigm[plain] if form not in forms)
    if not paradigm[plain]:
        del paradigm[plain]
    if produced := tuple(form for form in forms if not ruled.get(form)):
        paradigm[special] = produced


def _distance(form: str, others: dict[str, bool]) -> int:
    from rapidfuzz.distance import Levenshtein

    return min(Levenshtein.distance(form, other) for other in others)
