"""Reads the rows that a batch command answers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from clausefst.errors import InputError
from clausefst.readers.bundle_lines import bundle_rows, is_json_lines
from clausefst.readers.column_names import CLAUSE, FEATURES, FORM, LEMMA
from clausefst.readers.files import Lines, Source
from clausefst.readers.headers import naming
from clausefst.readers.rows import open_sheet, sample_rows

_BUNDLE = re.compile(r"[A-Z0-9_.+]+[;(][\w.+;,() ]*|(?i:[a-z0-9_.+;]*[a-z]\([\w.+;,() ]*)")
_NUMBER = "number"


class Batch(NamedTuple):
    columns: list[int]
    stretches: Iterator[Lines]  # with tabs between the fields


def read_batch(source: Source, inputs: Sequence[str], chosen: str | None = None) -> Batch:
    """The columns are those `chosen` by number, else those that a header names, else the first."""
    if tuple(inputs) == (LEMMA, FEATURES) and is_json_lines(source):
        return Batch([0, 1], bundle_rows(source))
    kinds = [name.rpartition("_")[2] for name in inputs]
    columns = None if chosen is None else _read_columns(chosen, kinds)
    sheet = open_sheet(source, judge=naming(set(kinds)))
    if columns:
        return Batch(columns, sheet.stretches)
    if sheet.header:
        try:
            return Batch(sheet.header.pick(inputs), sheet.stretches)
        except InputError as error:
            raise InputError(f"{error}; --columns picks them by number") from None
    first = next(sheet.stretches, (1, []))
    if found := other_order(first[1], kinds):
        seen, likely = found
        raise InputError(
            f"{sheet.name} seems to have the columns {', '.join(seen)}, but this command reads "
            f"{', '.join(kinds)}; add --columns {','.join(str(at + 1) for at in likely)}"
        )
    return Batch(list(range(len(kinds))), chain([first] if first[1] else [], sheet.stretches))


def other_order(lines: list[str], kinds: Sequence[str]) -> tuple[list[str], list[int]] | None:
    """The kind of each column, and where the wanted ones stand, if that is clearly not first."""
    rows = [row for row in sample_rows(lines) if any(row)]
    seen = [
        Counter(_kind(row[at]) for row in rows if at < len(row)).most_common(1)[0][0]
        for at in range(max(map(len, rows), default=0))
    ]
    likely: list[int] = []
    for kind in kinds:
        likely += [at for at, found in enumerate(seen) if found == kind and at not in likely][:1]
    if len(likely) < len(kinds) or likely == list(range(len(kinds))):
        return None
    return [FORM if kind == LEMMA in seen[:at] else kind for at, kind in enumerate(seen)], likely


def _kind(field: str) -> str:
    if field.isdecimal():
        return _NUMBER
    if _BUNDLE.fullmatch(field):
        return FEATURES
    return CLAUSE if field.endswith((".", "?", "!")) else LEMMA


def _read_columns(text: str, kinds: Sequence[str]) -> list[int]:
    numbers = text.replace(",", " ").split()
    if len(numbers) != len(kinds) or not all(at.isdecimal() and int(at) > 0 for at in numbers):
        raise InputError(
            f"--columns takes {len(kinds)} number(s) from 1 up, for {', '.join(kinds)}"
        )
    return [int(number) - 1 for number in numbers]
