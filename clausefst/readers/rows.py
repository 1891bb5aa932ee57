"""The one way to read rows: TSV or CSV, as scripts, editors and spreadsheets save them.

`Sheet.rows` gives clean fields, and `Sheet.stretches` tab-separated lines, for rows that are
echoed. Both leave out a header and the titles above it, and keep every other row's line number.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from clausefst.errors import InputError, NoAnswer
from clausefst.model.tags import split_outside
from clausefst.readers.column_names import LEMMA
from clausefst.readers.files import Lines as Lines
from clausefst.readers.files import Source, format_suffix, source_name, stream_lines
from clausefst.readers.headers import (
    MAX_COLUMNS,
    Header,
    HeaderRow,
    Judge,
    find_header,
    naming,
    read_header,
)
from clausefst.readers.missing import is_missing
from clausefst.text import MAX_TEXT, clean

_SAMPLE = 50
_UNREAD_FORMATS = (".json", ".jsonl", ".xlsx", ".ods", ".parquet")
_FIRST_DELIMITER = re.compile(r'\s*+(?:"(?:[^"]|"")*+")?[^,;"]*+([,;])')
_BUNDLE_IN_CSV = re.compile(r'[^;(]*(?:,"?|;")(?:[A-Z][A-Z0-9.+]*[;(][A-Z0-9]|[\w.+;]+\(\d)')
_QUOTED = re.compile(r' *"((?:[^"]|"")*+)" *')
_BROKEN_CELL = re.compile(r'"(?<![^\t\n]")(?:[^"\t\n]|"")*+[\t\n](?:[^"]|""){0,2000}+"(?![^\t\n])')
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")
_ANY_COLUMNS = naming(())

# A row of a word table: the line, lemma, forms and tags. No forms: the verb has none.
Listing = tuple[int, str, tuple[str, ...], str]


class Sheet(NamedTuple):
    name: str
    header: Header | None
    stretches: Iterator[Lines]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line that is not blank, with its number."""
        for first, lines in self.stretches:
            if found := _BROKEN_CELL.search(text := "\n".join(lines)):
                number = first + text.count("\n", 0, found.start())
                raise InputError(f"{self.name}:{number}: a quoted cell has a line break or a tab")
            yield from (each for each in enumerate(lines, first) if each[1].strip())

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row that is not blank: its line, and clean fields up to the last filled one."""
        names = [at.name for at in self.header.columns] if self.header else []
        for number, line in self.lines():
            fields = cleaned(line.split("\t"), self.name, number)
            if len(fields) == len(names) > 1 and list(map(str.casefold, fields)) == names:
                continue  # the header of a file that was appended
            while fields and not fields[-1]:
                fields.pop()
            if fields:
                yield number, fields


def cleaned(fields: list[str], name: str, number: int) -> list[str]:
    try:
        return list(map(clean, fields))
    except NoAnswer as error:
        raise InputError(f"{name}:{number}: {error}") from None


def open_sheet(source: Source, has_columns: bool = False, judge: Judge = _ANY_COLUMNS) -> Sheet:
    """A file with no tabs is CSV if it `has_columns`, or its name, header or a bundle shows it."""
    name, stretches = source_name(source), stream_lines(source)
    if (suffix := format_suffix(source)) in _UNREAD_FORMATS:
        raise InputError(f"cannot read rows from {name}: it is {suffix[1:]}; give TSV or CSV")
    number, opening = next(stretches, (1, []))
    while not any(map(str.strip, opening)) and (more := next(stretches, None)):
        number, opening = more
    if len(opening) == 1 and judge(re.split("[\t,]", opening[0][:MAX_TEXT]), [[]]):
        opening += next(stretches, (0, []))[1]  # a pipe may bring a header by itself
    sample = [line for line in opening[:_SAMPLE] if line.strip()]
    if sample and sample[0].strip() in ("sep=,", "sep=;"):
        delimiter, opening[opening.index(sample[0])] = sample[0].strip()[-1], ""
    else:
        delimiter = _delimiter(sample, suffix == ".csv", has_columns, judge)
    opening = _tabbed((number, opening), delimiter, name)[1]
    rows = sample_rows(opening)
    at = find_header(rows, judge)
    header = None if at is None else read_header(f"{name}:{number + at}", rows, at)
    start = 0 if at is None else at + 1
    first = [(number + start, opening[start:])] if opening[start:] else []
    body = chain(first, (_tabbed(stretch, delimiter, name) for stretch in stretches))
    if header and delimiter != "\t":
        return Sheet(name, header, (_no_wider(stretch, header, name) for stretch in body))
    return Sheet(name, header, body)


def read_lemmas(source: Source) -> Iterator[str]:
    """The column that a header calls the lemma, or else the first cell of text in each row."""
    sheet = open_sheet(source, judge=naming({LEMMA}))
    column = sheet.header.pick([LEMMA])[0] if sheet.header else None
    for number, fields in sheet.rows():
        cells = fields if column is None else fields[column : column + 1]
        lemma = next((cell for cell in cells if cell and not cell.isdecimal()), "")
        if not lemma or is_missing(lemma):
            why = f" ({lemma} marks a missing value)" if lemma else ""
            raise InputError(f"{sheet.name}:{number}: the row has no lemma{why}")
        yield lemma


def sample_rows(lines: Sequence[str]) -> list[HeaderRow]:
    """The cells of the first lines, cut to a size that is quick to judge."""
    return [
        [cell[:MAX_TEXT].strip() for cell in line.split("\t", MAX_COLUMNS)[:MAX_COLUMNS]]
        for line in lines[:_SAMPLE]
    ]


def _delimiter(sample: list[str], is_csv: bool, has_columns: bool, judge: Judge) -> str:
    tabbed = sum("\t" in line for line in sample)
    if 2 * tabbed >= len(sample) if is_csv else tabbed:
        return "\t"
    for delimiter in ",;":
        rows = sample_rows([line.replace('"', "").replace(delimiter, "\t") for line in sample])
        at = find_header(rows, judge)
        if at is not None and len(rows[at]) > 1 and all(len(row) > 1 for row in rows[at:][:2]):
            return delimiter
    if not (is_csv or has_columns or any(_BUNDLE_IN_CSV.match(at[:MAX_TEXT]) for at in sample)):
        return "\t"
    firsts = Counter(found[1] for found in map(_FIRST_DELIMITER.match, sample) if found)
    return firsts.most_common(1)[0][0] if firsts else ","


def _no_wider(stretch: Lines, header: Header, name: str) -> Lines:
    """In CSV, a cell too many is a separator that has cut some cell in two."""
    for number, line in enumerate(stretch[1], stretch[0]):
        if line.rstrip().count("\t") >= len(header.columns):
            raise InputError(
                f"{name}:{number}: the row has more cells than the header; "
                "put a cell that holds a comma or a semicolon in quotation marks"
            )
    return stretch


def too_few_columns(
    name: str, number: int, columns: Sequence[str], fields: Sequence[str]
) -> InputError:
    return InputError(
        f"{name}:{number}: expected the columns {', '.join(columns)}, separated by tabs, "
        f"but found {len(fields)}: {' | '.join(fields)[:80]!r}"
    )


def _tabbed(stretch: Lines, delimiter: str, name: str) -> Lines:
    first, lines = stretch
    if delimiter == "\t":
        # Spreadsheets quote the cells of a TSV file too. Any other quotation mark is text.
        if '"' not in "".join(lines):
            return stretch
        return first, ["\t".join(map(_unquoted, line.split("\t"))) for line in lines]
    tabbed = []
    for number, line in enumerate(lines, first):
        text = re.sub(f'" +(?={delimiter}|$)', '"', line.removeprefix("\ufeff"))
        # NOM(1,SG) is whole, if unquoted.
        if delimiter == "," and '"' not in text and text.count("(") == text.count(")") > 0:
            text = ",".join(f'"{cell.strip()}"' for cell in split_outside(text, ","))
        try:
            cells = next(
                csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
            )
        except csv.Error as error:
            raise InputError(
                f"{name}:{number}: a cell has a stray quotation mark or a line break ({error})"
            ) from None
        tabbed.append("\t".join(_FORMULA_GUARD.sub("", at).replace("\t", " ") for at in cells))
    return first, tabbed


def _unquoted(field: str) -> str:
    found = _QUOTED.fullmatch(field)
    return found[1].replace('""', '"') if found else field
