"""Reads UniMorph word tables, of any vintage."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from clausefst.errors import InputError
from clausefst.readers.column_names import FEATURES, FORM, LEMMA, LOOSE, NOTES
from clausefst.readers.files import Source, format_suffix, source_name
from clausefst.readers.headers import MAX_COLUMNS, Header, naming
from clausefst.readers.lefff import read_mlex
from clausefst.readers.missing import is_missing_form, is_missing_lemma, may_be_missing
from clausefst.readers.rows import Listing, cleaned, open_sheet, too_few_columns
from clausefst.readers.skips import Skips
from clausefst.text import MAX_TEXT

_SAMPLE = 200
_MOST_HOMOGRAPHS = 4  # lemmas that share a form, as lie and lay do
_LEMMAS_PER_FORM = 1.5  # on average, more than homographs explain
_NO_FORM = re.compile(r"N|[-‐‑–—−∅]+")
_UNKNOWN_FORM = re.compile(r"[\W_]*")
_BETWEEN_DOUBLETS = re.compile(r"(?<![<\d]) ?(?:[,/;]|\|+) ?| ~ | or ")
_LIST = re.compile(r"""\[(['"].*['"])\]|c\((".*")\)|{([^{}]*)}""")  # from Python, R and SQL
_ENTITY = re.compile(r"&#?\w+;")
_STAR = re.compile(r"^\* ?(?!.*\*)")
_TAGS = re.compile(r"[\w.+/{}-]++(?: ?[;(,)]++ ?[\w.+/{}-]*+)++|V(\.[A-Z]+)?")
_KINDS = (LEMMA, FORM, FEATURES)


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
        elif is_missing_lemma(lemma, form) or may_be_missing(tags):
            skips.add(name, "with no lemma or no tags", number, f"{lemma} {form} {tags}")
        elif _is_segmented(form, lemma):
            skips.add(name, "with a bar inside the form", number, f"{lemma} {form} {tags}")
        elif forms := _doublets(form, lemma):
            yield number, lemma, forms, tags
        else:
            skips.add(name, "with no form", number, f"{lemma} {form} {tags}")


def written_rows(
    source: Source, skips: Skips | None = None, fit: Fit | None = None
) -> Iterator[tuple[int, str, str, str]]:
    """The line, lemma, form and tags of each row as it is written, in any order of columns."""
    sheet = open_sheet(source, has_columns=True, judge=naming(_KINDS))
    lines = sheet.lines()
    opening = list(islice(lines, _SAMPLE))
    samples = [
        [cell[:MAX_TEXT].strip() for cell in line.split("\t")[:MAX_COLUMNS]] for _, line in opening
    ]
    columns = _named_columns(sheet.header, samples) if sheet.header else _columns(samples)
    pick, padding = itemgetter(*columns), [""] * max(columns)
    if not _settles_order(sheet.header, columns):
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


def lacks_form(lemma: str, form: str) -> bool:
    """Whether a row marks a gap or a missing value."""
    return not form or is_marker(form) or is_missing_form(form, lemma)


def _is_segmented(form: str, lemma: str) -> bool:
    """`walk|ed` is no pair of doublets."""
    if form.count("|") != 1 or "|" in lemma:
        return False
    stem, _, ending = form.partition("|")
    return lemma.startswith(stem) and ending[:1].isalpha() and ending[0] != lemma[0]


def _doublets(field: str, lemma: str) -> tuple[str, ...]:
    """The forms in one field, less the star that marks one as unattested."""
    if is_missing_form(field, lemma):
        return ()
    if field.isalpha():
        return (field,)
    if _BETWEEN_DOUBLETS.search(lemma) or _ENTITY.search(field):
        forms = [field]
    elif (listed := _LIST.fullmatch(field)) and "{" not in lemma:
        forms = [form.strip("'\"") for form in _BETWEEN_DOUBLETS.split("".join(listed.groups("")))]
    else:
        forms = _BETWEEN_DOUBLETS.split(field)
    return tuple(
        _STAR.sub("", form)
        for form in forms
        if not _UNKNOWN_FORM.fullmatch(form) and not is_missing_form(form, lemma)
    )


def _named_columns(header: Header, rows: list[list[str]]) -> list[int]:
    """Tags show themselves, whatever their column is called."""
    named, tagged = header.named(_KINDS), _tagged(rows)
    if FEATURES not in named:
        free = [
            at
            for at, column in enumerate(header.columns)
            if at not in named.values() and column.kind != NOTES and tagged[at]
        ]
        if free:
            named[FEATURES] = max(free, key=tagged.__getitem__)
    return header.pick(_KINDS, named)


def _settles_order(header: Header | None, columns: list[int]) -> bool:
    """`word` may be either the lemma or the form."""
    if not header:
        return False
    lemma, form = (header.columns[at] for at in columns[:2])
    return lemma.kind == LEMMA or (form.kind != "" and form.rank != LOOSE)


def _columns(rows: list[list[str]]) -> list[int]:
    """Where the lemma, the form and the tags stand, as the tags show."""
    # Empty columns and row numbers may stand before the three.
    first = min(
        (at for row in rows for at, text in enumerate(row) if text and not text.isdecimal()),
        default=0,
    )
    free = list(range(first, first + 3))
    tags = max(reversed(free), key=_tagged(rows).__getitem__)
    free.remove(tags)
    return [*free, tags]


def _tagged(rows: list[list[str]]) -> Counter[int]:
    """For each column, the rows that have tags in it. Doublets are told by their small letters."""
    tagged: Counter[int] = Counter()
    for row in rows:
        for at, text in enumerate(row if len(row) > 1 else ()):
            if _TAGS.fullmatch(text):
                tagged[at] += 2 if text.isupper() or text.startswith("v;") else 1
    return tagged


def _check_order(name: str, rows: list[WordRow], tags_first: bool, fit: Fit | None) -> None:
    """A lemma has many forms. Where the rows do not show that, a grammar may tell the two apart.

    Failing both, the lemma is taken to come first, except after the tags, where there is no custom.
    """
    worded = [row for row in rows if any(map(str.isalpha, row.form)) and not lacks_form(*row[:2])]
    worded = [row for row in worded if not is_missing_lemma(row.lemma, row.form)]
    if not worded:
        return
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
