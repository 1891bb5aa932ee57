"""Reads UniMorph word tables, of any vintage."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from operator import itemgetter
from typing import NamedTuple

from clausefst.errors import InputError
from clausefst.readers.files import Source, format_suffix, source_name
from clausefst.readers.lefff import read_mlex
from clausefst.readers.rows import Listing, cleaned, open_sheet, too_few_columns
from clausefst.readers.skips import Skips

_SAMPLE = 200
_MOST_HOMOGRAPHS = 4  # lemmas that share a form, as lie and lay do
_LEMMAS_PER_FORM = 1.5  # on average, more than homographs explain
_NO_FORM = re.compile(r"N|[-‐‑–—−∅]+")
_UNKNOWN_FORM = re.compile(r"[\W_]*|#?N/A|#NAME\?")
_BETWEEN_DOUBLETS = re.compile(r"(?<![<\d]) ?[,/] ?")
_STAR = re.compile(r"^\* ?(?!.*\*)")
_TAGS = re.compile(r"[\w.+/{}-]+( ?[;(,)]+ ?[\w.+/{}-]*)+|V(\.[A-Z]+)?")


class WordRow(NamedTuple):
    lemma: str
    form: str
    tags: str


# 1 if a row reads better as it stands than with lemma and form exchanged, -1 if worse, else 0.
Fit = Callable[[WordRow], int]


def read_table(source: Source, skips: Skips | None = None) -> Iterator[WordRow]:
    """A row for each form, in order. `skips` counts the rows that have none."""
    skips = skips or Skips()
    for number, lemma, forms, tags in read_listings(source, skips):
        if not forms:
            skips.add(
                source_name(source), "with a marker in place of a form", number, f"{lemma} {tags}"
            )
        for form in forms:
            yield WordRow(lemma, form, tags)


def read_listings(source: Source, skips: Skips, fit: Fit | None = None) -> Iterator[Listing]:
    """The rows in NFC, without markers, and with the forms of one field set apart."""
    if format_suffix(source) == ".mlex":
        yield from read_mlex(source, skips)
        return
    name = source_name(source)
    for number, *written in written_rows(source, skips, fit):
        lemma, form, tags = cleaned(written, name, number)
        if is_marker(form):
            yield number, lemma, (), tags
        elif forms := (form,) if form.isalpha() else _doublets(form, lemma):
            yield number, lemma, forms, tags
        else:
            skips.add(name, "with no form", number, f"{lemma} {form} {tags}")


def written_rows(
    source: Source, skips: Skips | None = None, fit: Fit | None = None
) -> Iterator[tuple[int, str, str, str]]:
    """The line, lemma, form and tags of each row as it is written, in any order of columns."""
    sheet = open_sheet(source, has_columns=True)
    lines = sheet.lines()
    opening = list(islice(lines, _SAMPLE))
    samples = [[cell.strip() for cell in line.split("\t")] for _, line in opening]
    columns = _columns(sheet.header, samples)
    pick, padding = itemgetter(*columns), [""] * max(columns)
    if not {"lemma", "form"}.intersection(sheet.header):
        rows = [WordRow(*pick(row + padding)) for row in samples]
        _check_order(sheet.name, rows, columns[2] < columns[0], fit)
    start = next((number for number, line in opening if "\t" in line.strip()), 0)
    for number, line in chain(opening, lines):
        lemma, form, tags = pick(line.split("\t") + padding)
        if (lemma := lemma.strip()) and (tags := tags.strip()):
            yield number, lemma, form.strip(), tags
        elif number >= start and not line.startswith("#"):
            filled = [cell for cell in line.split("\t") if cell.strip()]
            raise too_few_columns(sheet.name, number, WordRow._fields, filled)
        elif skips:
            skips.add(sheet.name, "title or comment", number, line.strip())


def is_marker(form: str) -> bool:
    """Whether this says that the verb has no such form."""
    return bool(_NO_FORM.fullmatch(form))


def _doublets(field: str, lemma: str) -> tuple[str, ...]:
    """The forms in one field, less the star that marks one as unattested."""
    whole = _BETWEEN_DOUBLETS.search(lemma) or _UNKNOWN_FORM.fullmatch(field)
    forms = [field] if whole else _BETWEEN_DOUBLETS.split(field)
    return tuple(_STAR.sub("", form) for form in forms if not _UNKNOWN_FORM.fullmatch(form))


def _columns(header: list[str], rows: list[list[str]]) -> tuple[int, int, int]:
    """Where the lemma, the form and the tags stand: as the header says, or the tags show."""
    named = {kind: header.index(kind) for kind in ("lemma", "form", "features") if kind in header}
    taken = {*named.values(), *(at for at, kind in enumerate(header) if kind == "notes")}
    # Empty columns and row numbers may stand before the three.
    first = min(
        (at for row in rows for at, text in enumerate(row) if text and not text.isdecimal()),
        default=0,
    )
    free = list(islice((at for at in count(first) if at not in taken), 3 - len(named)))
    if "features" not in named:
        tagged = Counter(
            at
            for row in rows
            for at, text in enumerate(row)
            if len(row) > 1 and _TAGS.fullmatch(text)
        )
        named["features"] = max(reversed(free), key=tagged.__getitem__)
        free.remove(named["features"])
    lemma, form = (named[kind] if kind in named else free.pop(0) for kind in ("lemma", "form"))
    return lemma, form, named["features"]


def _check_order(name: str, rows: list[WordRow], tags_first: bool, fit: Fit | None) -> None:
    """A lemma has many forms. Where the rows do not show that, a grammar may tell the two apart.

    Failing both, the lemma is taken to come first, except after the tags, where there is no custom.
    """
    worded = [row for row in rows if any(map(str.isalpha, row.form)) and not is_marker(row.form)]
    lemmas, forms = {row.lemma for row in worded}, {row.form for row in worded}
    many_forms = len(forms) >= 2 * len(lemmas)
    if many_forms and len(forms) > _MOST_HOMOGRAPHS:
        return
    votes = sum(map(fit, worded)) if fit else 0
    doubtful = not many_forms and (tags_first or len(lemmas) >= _LEMMAS_PER_FORM * len(forms))
    if votes < 0 or (votes == 0 and doubtful):
        telling = next((row for row in worded if row.lemma != row.form), worded[0])
        raise InputError(
            f"{name} may have the form before the lemma ({' | '.join(telling[:2])[:80]}); "
            "name its columns lemma, form and tags, in their order, in a header row"
        )
