"""Reads UniMorph word tables, of any vintage."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from clausefst.readers.files import Source, source_name
from clausefst.readers.rows import cleaned, open_sheet, too_few_columns
from clausefst.readers.skips import Skips

_SAMPLE = 200
_NO_FORM = re.compile(r"N|[-‐‑–—−∅]+")
_UNKNOWN_FORM = re.compile(r"[\W_]*|#?N/A|#NAME\?")
_BETWEEN_DOUBLETS = re.compile(r"(?<![<\d]) ?[,/] ?")
_STAR = re.compile(r"^\* ?(?!.*\*)")
_TAGS = re.compile(r"[\w.+/{}-]+( ?[;(,)]+ ?[\w.+/{}-]*)+|V(\.[A-Z]+)?")

# The line, the lemma, the forms and the tags. No forms: the table says that the verb has none.
Listing = tuple[int, str, tuple[str, ...], str]


class WordRow(NamedTuple):
    lemma: str
    form: str
    tags: str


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


def read_listings(source: Source, skips: Skips) -> Iterator[Listing]:
    """The rows in NFC, without markers, and with the forms of one field set apart."""
    name = source_name(source)
    for number, *written in written_rows(source, skips):
        lemma, form, tags = cleaned(written, name, number)
        if is_marker(form):
            yield number, lemma, (), tags
        elif forms := (form,) if form.isalpha() else _doublets(form, lemma):
            yield number, lemma, forms, tags
        else:
            skips.add(name, "with no form", number, f"{lemma} {form} {tags}")


def written_rows(source: Source, skips: Skips | None = None) -> Iterator[tuple[int, str, str, str]]:
    """The line, lemma, form and tags of each row as it is written, in any order of columns."""
    sheet = open_sheet(source, has_columns=True)
    lines = sheet.lines()
    opening = list(islice(lines, _SAMPLE))
    samples = [[cell.strip() for cell in line.split("\t")] for _, line in opening]
    columns = _columns(sheet.header, samples)
    pick, padding = itemgetter(*columns), [""] * max(columns)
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
    if {"lemma", "form", "features"} <= set(header):
        return header.index("lemma"), header.index("form"), header.index("features")
    first = min((next(at for at, text in enumerate(row) if text) for row in rows), default=0)
    second, third = (
        sum(bool(_TAGS.fullmatch(row[at])) for row in rows if at < len(row))
        for at in (first + 1, first + 2)
    )
    return (first, first + 2, first + 1) if second > third else (first, first + 1, first + 2)
