"""Reads UniMorph word tables, of any vintage."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from clausefst.errors import InputError
from clausefst.readers.files import Source
from clausefst.readers.rows import open_sheet, too_few_columns
from clausefst.readers.skips import Skips

_COLUMNS = ("lemma", "form", "tags")
_SAMPLE = 200
_NO_FORM = re.compile(r"N|[-‐‑–—−∅]+")
_UNKNOWN_FORM = re.compile(r"[\W_]*|#?N/A|#NAME\?")
_BETWEEN_DOUBLETS = re.compile(r" ?[,/] ?")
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
            skips.add(str(source), "with a marker in place of a form", number, f"{lemma} {tags}")
        for form in forms:
            yield WordRow(lemma, form, tags)


def read_listings(source: Source, skips: Skips) -> Iterator[Listing]:
    sheet = open_sheet(source, has_columns=True)
    rows = sheet.rows()
    opening = list(islice(rows, _SAMPLE))
    lemma_at, form_at, tags_at = _columns(sheet.header, [fields for _, fields in opening])
    width = max(lemma_at, form_at, tags_at) + 1
    start = next((number for number, fields in opening if len(fields) > 1), 0)
    for number, fields in chain(opening, rows):
        if len(fields) < width:
            if number < start or fields[0].startswith("#"):
                skips.add(sheet.name, "title or comment", number, fields[0])
                continue
            if len(fields) <= max(lemma_at, tags_at):
                raise too_few_columns(sheet.name, number, _COLUMNS, fields)
            fields += [""] * width
        lemma, form, tags = fields[lemma_at], fields[form_at], fields[tags_at]
        if not lemma or not tags:
            raise InputError(
                f"{sheet.name}:{number}: the row has no {'tags' if lemma else 'lemma'}"
            )
        if form.isalpha() and form != "N":
            yield number, lemma, (form,), tags
        elif _NO_FORM.fullmatch(form):
            yield number, lemma, (), tags
        elif forms := _doublets(form, lemma):
            yield number, lemma, forms, tags
        else:
            skips.add(sheet.name, "with no form", number, f"{lemma} {form} {tags}")


def _doublets(field: str, lemma: str) -> tuple[str, ...]:
    """The forms in one field, less the star that marks one as unattested."""
    whole = _BETWEEN_DOUBLETS.search(lemma) or _UNKNOWN_FORM.fullmatch(field)
    forms = [field] if whole else _BETWEEN_DOUBLETS.split(field)
    return tuple(form.lstrip("* ") for form in forms if not _UNKNOWN_FORM.fullmatch(form))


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
