"""The one way to read rows: TSV or CSV, as scripts, editors and spreadsheets save them.

`Sheet.rows` gives clean fields. `read_lines` gives tab-separated lines, for rows that are echoed.
Both leave out a header and the titles above it, and keep every other row's line number.
"""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from clausefst.errors import InputError, NoAnswer
from clausefst.readers.files import Lines as Lines
from clausefst.readers.files import Source, format_suffix, source_name, stream_lines
from clausefst.text import MAX_TEXT, clean

_SAMPLE = 50
_UNREAD_FORMATS = (".json", ".jsonl", ".xlsx", ".ods", ".parquet")
_BUNDLE = re.compile(r"[A-Z0-9_.+]+[;(][\w.+;,() ]*|(?i:[a-z0-9_.+;]*[a-z]\([\w.+;,() ]*)")
_FIRST_DELIMITER = re.compile(r'\s*(?:"(?:[^"]|"")*+")?[^,;"]*+([,;])')
_BUNDLE_IN_CSV = re.compile(r'[^;(]*(?:,"?|;")(?:[A-Z][A-Z0-9.+]*[;(][A-Z0-9]|[\w.+;]+\(\d)')
_OUTER_COMMA = re.compile(r",(?![\w, ]{0,60}\)) *")
_QUOTED = re.compile(r' *"((?:[^"]|"")*+)" *')
_BROKEN_CELL = re.compile(r'"(?<![^\t\n]")(?:[^"\t\n]|"")*+[\t\n](?:[^"]|""){0,2000}+"(?![^\t\n])')
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")
_COLUMN_NAME = re.compile(r"[^\W_]+([ _(-]+[^\W_]+\)?){0,2}")
_COLUMN_KINDS = {
    word: kind
    for kind, words in {
        "lemma": "lemma verb infinitive lexeme",
        "form": "form wordform inflection inflected",
        "features": "feature feat tag tagset msd bundle",
        "clause": "clause sentence",
        "frames": "frame valency case",
        "facts": "fact",
        "answer": "answer analysis prediction predicted gold output",
        "notes": "note comment gloss translation meaning example",
    }.items()
    for word in words.split()
}

# A row of a word table: the line, lemma, forms and tags. No forms: the verb has none.
Listing = tuple[int, str, tuple[str, ...], str]


class Sheet(NamedTuple):
    name: str
    header: list[str]  # each column's kind if its name tells it, else its name; may be empty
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
        for number, line in self.lines():
            fields = cleaned(line.split("\t"), self.name, number)
            while fields and not fields[-1]:
                fields.pop()
            if fields:
                yield number, fields


def cleaned(fields: list[str], name: str, number: int) -> list[str]:
    try:
        return list(map(clean, fields))
    except NoAnswer as error:
        raise InputError(f"{name}:{number}: {error}") from None


def open_sheet(source: Source, has_columns: bool = False, names: Collection[str] = ()) -> Sheet:
    """A file with no tabs is CSV if its name says so, it `has_columns`, or a bundle shows it.

    `names` are further words, in lower case, that a header may have.
    """
    name, stretches = source_name(source), stream_lines(source)
    if (suffix := format_suffix(source)) in _UNREAD_FORMATS:
        raise InputError(f"cannot read rows from {name}: it is {suffix[1:]}; give TSV or CSV")
    number, opening = next(stretches, (1, []))
    while not any(map(str.strip, opening)) and (more := next(stretches, None)):
        number, opening = more
    sample = [line for line in opening[:_SAMPLE] if line.strip()]
    delimiter = "\t"
    tabbed = sum("\t" in line for line in sample)
    has_columns = has_columns or any(_BUNDLE_IN_CSV.match(line[:MAX_TEXT]) for line in sample)
    if 2 * tabbed < len(sample) if format_suffix(source) == ".csv" else has_columns and not tabbed:
        firsts = Counter(found[1] for found in map(_FIRST_DELIMITER.match, sample) if found)
        headed = (
            at
            for at in ",;"
            if _find_header([line.replace(at, "\t") for line in sample[:1]], names)[1][1:]
        )
        delimiter = next(headed, firsts.most_common(1)[0][0] if firsts else ",")
        if sample and sample[0].strip() in ("sep=,", "sep=;"):
            delimiter, opening[opening.index(sample[0])] = sample[0].strip()[-1], ""
    opening = _tabbed((number, opening), delimiter, name)[1]
    start, header = _find_header(opening[:_SAMPLE], names)
    rest = (_tabbed(stretch, delimiter, name) for stretch in stretches)
    first = [(number + start, opening[start:])] if opening[start:] else []
    return Sheet(name, header, chain(first, rest))


def read_lines(source: Source) -> Iterator[Lines]:
    """A file, or standard input for `-`, a stretch at a time, with tabs between its fields."""
    yield from open_sheet(source).stretches


def read_lemmas(source: Source) -> Iterator[str]:
    """The column that a header calls the lemma, or else the first filled cell of each row."""
    sheet = open_sheet(source)
    for number, fields in sheet.rows():
        cells = fields[sheet.header.index("lemma") :][:1] if "lemma" in sheet.header else fields
        if not any(cells):
            raise InputError(f"{sheet.name}:{number}: the row has no lemma")
        yield next(filter(None, cells))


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
        if delimiter == "," and "(" in text and '"' not in text:  # NOM(1,SG) is whole, if unquoted
            text = '"' + _OUTER_COMMA.sub('","', text.strip()) + '"'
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


def _find_header(lines: list[str], names: Collection[str]) -> tuple[int, list[str]]:
    """The number of lines up to the end of the header, and its columns."""
    widest = 0
    for at, line in enumerate(lines):
        cells = [" ".join(cell.split()).casefold() for cell in line.split("\t")]
        header = [cell if cell in names else _column_kind(cell) for cell in cells]
        filled = [cell for cell in cells if cell]
        # Two kinds, since a row of English can be "tag, tags" or "form, forms".
        kinds = {kind for kind in header if kind in names or kind in _COLUMN_KINDS.values()}
        if len(filled) > widest and (len(kinds) > 1 or filled in _LONE_HEADERS):
            return at + 1, header
        widest = max(widest, len(filled))
    return 0, []


_LONE_HEADERS = (["lemma"], ["lemmas"], ["clause"], ["clauses"])


def _column_kind(name: str) -> str:
    words = re.findall(r"[^\W\d_]+", name) if _COLUMN_NAME.fullmatch(name) else []
    kinds = (_COLUMN_KINDS.get(at) or _COLUMN_KINDS.get(at.removesuffix("s")) for at in words[::-1])
    return next(filter(None, kinds), name)


def read_columns(text: str | None, kinds: Sequence[str]) -> list[int]:
    """`--columns 1,3` as indices; by default the first ones."""
    if text is None:
        return list(range(len(kinds)))
    numbers = text.replace(",", " ").split()
    if len(numbers) != len(kinds) or not all(at.isdecimal() and int(at) > 0 for at in numbers):
        raise InputError(
            f"--columns takes {len(kinds)} number(s) from 1 up, for {', '.join(kinds)}"
        )
    return [int(number) - 1 for number in numbers]


def in_order(batches: Iterator[Lines], kinds: Sequence[str], name: str) -> Iterator[Lines]:
    """Refuses a file whose first rows clearly have these kinds of column in another order."""
    first = next(batches, None)
    if first is None:
        return batches
    rows = [line.split("\t") for line in first[1][:_SAMPLE] if line.strip()]
    seen = [
        Counter(_kind(row[at].strip()) for row in rows if at < len(row)).most_common(1)[0][0]
        for at in range(max(map(len, rows), default=0))
    ]
    likely: list[int] = []
    for kind in kinds:
        likely += [at for at, found in enumerate(seen) if found == kind and at not in likely][:1]
    if len(likely) == len(kinds) and likely != list(range(len(kinds))):
        seen = ["form" if kind == "lemma" in seen[:at] else kind for at, kind in enumerate(seen)]
        raise InputError(
            f"{name} seems to have the columns {', '.join(seen)}, but this command reads "
            f"{', '.join(kinds)}; add --columns {','.join(str(at + 1) for at in likely)}"
        )
    return chain([first], batches)


def _kind(field: str) -> str:
    if _BUNDLE.fullmatch(field):
        return "features"
    return "clause" if field.endswith((".", "?", "!")) else "lemma"
