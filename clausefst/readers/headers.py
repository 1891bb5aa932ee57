"""Tells a header from a row of data, and finds the columns that a reader wants in it."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from clausefst.errors import InputError
from clausefst.readers.column_names import (
    ANSWER,
    CLAUSE,
    FEATURES,
    FORM,
    LEMMA,
    LOOSE,
    OTHER,
    PREDICTION,
    QUALIFIED,
    SOURCE,
    SYNONYM,
    TARGET,
    Column,
    column_named,
)

MAX_COLUMNS = 1000
HeaderRow = list[str]
# From a row and those below it: True for a header, False for data, None for what may be a title.
Judge = Callable[[HeaderRow, Sequence[HeaderRow]], bool | None]

_BUNDLE = re.compile(r"\w;\w|[A-Z]; [A-Z0-9]|\w\(\d,|^V$")
_TAG_OR_CLAUSE = re.compile(r"[A-Z][A-Z0-9.+]+|.*[.?!]")
_PLACEHOLDER = re.compile(r"(?i:unnamed: |col(?:umn)?[ _]?|field[ _]?|[vx])?(\d{1,3})|x")
_STAND_INS = {FORM: (CLAUSE, ANSWER), CLAUSE: (FORM,)}
# Alone on a first line, these are more likely to be the first English verb of a list.
_VERBS = frozenset({"base", "root", "stem", "word", "form", "tag", "feature", "bundle", "surface"})


class Header(NamedTuple):
    place: str  # the file and line
    columns: tuple[Column, ...]
    rows: Sequence[HeaderRow]  # the first of those below

    def find(self, wanted: str, taken: Collection[int] = ()) -> int | None:
        """The column that is most surely `wanted`: a kind, perhaps after `source_`."""
        side, _, kind = wanted.rpartition("_")
        for each in (kind, *_STAND_INS.get(kind, ())):
            ranks = {
                at: _rank(column, side)
                for at, column in enumerate(self.columns)
                if column.kind == each
                and at not in taken
                and (side, column.side) != (SOURCE, TARGET)
            }
            if ranks:
                surest = min(ranks.values())
                best = [at for at, rank in ranks.items() if rank == surest]
                # Of two columns with no more to their names, the source's comes first.
                if len(best) > 1 and side != SOURCE:
                    raise self.doubt(wanted, best)
                return best[0]
        return None

    def named(self, wanted: Sequence[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        for name in wanted:
            if (at := self.find(name, found.values())) is not None:
                found[name] = at
        return found

    def pick(self, wanted: Sequence[str], known: dict[str, int] | None = None) -> list[int]:
        """Those that no name tells are the remaining columns of text, if there are just enough."""
        found = self.named(wanted) if known is None else known
        missing = [name for name in wanted if name not in found]
        if missing:
            spare = [at for at in range(len(self.columns)) if self.is_spare(at, found.values())]
            if len(spare) != len(missing):
                raise self.doubt(missing[0], spare if len(spare) > len(missing) else [])
            found = found | dict(zip(missing, spare, strict=True))
        return [found[name] for name in wanted]

    def is_spare(self, at: int, taken: Collection[int]) -> bool:
        column = self.columns[at]
        vague = not column.kind or (column.rank >= LOOSE and column.rank != QUALIFIED)
        cells = [row[at] for row in self.rows if at < len(row)]
        return at not in taken and vague and any(any(map(str.isalpha, cell)) for cell in cells)

    def doubt(self, wanted: str, rivals: Sequence[int]) -> InputError:
        name = wanted.replace("_", " ")
        if rivals:
            names = " or ".join(repr(self.columns[at].name) for at in rivals[:5])
            return InputError(
                f"{self.place}: the header leaves in doubt whether {names} holds the {name}; "
                f"call that column, and no other, {name!r}"
            )
        names = ", ".join(column.name for column in self.columns)[:200]
        return InputError(f"{self.place}: the header ({names}) names no column {name!r}")


def _rank(column: Column, side: str) -> tuple[int, int]:
    if side == SOURCE:
        return column.side != SOURCE, 0
    return column.side == SOURCE and column.kind == FEATURES, column.rank


def naming(wanted: Collection[str]) -> Judge:
    """For a file with these kinds of column."""

    def judge(row: HeaderRow, below: Sequence[HeaderRow]) -> bool | None:
        filled = [cell for cell in row if cell]
        if len(filled) > 1 and any(map(_BUNDLE.search, filled)):
            return False
        columns = [column for column in map(column_named, filled) if column.kind]
        kinds = {column.kind for column in columns}
        if len(kinds) > 1:
            return _are_names(columns, wanted) or None
        if kinds.isdisjoint(wanted):
            return None
        unnamed = [cell for cell in filled if not column_named(cell).kind]
        if any(map(_TAG_OR_CLAUSE.fullmatch, unnamed)) and not "".join(filled).isupper():
            return False
        if len(filled) == 1:
            is_title = len(wanted) > 1 and any(len(each) > 1 for each in below)
            return (not is_title and _is_lone_name(columns[0], below)) or None
        # A row of English can be "tag, tags" or "I text, text".
        surest = LOOSE if len(columns) == 1 else SYNONYM
        return any(_is_sure(column, surest) for column in columns) or None

    return judge


def _is_sure(column: Column, rank: int) -> bool:
    if column.rank == QUALIFIED:
        return bool(column.side) or " " not in column.name  # `I sentence` is a clause
    return column.rank <= rank and column.name not in _VERBS


def _are_names(columns: Sequence[Column], wanted: Collection[str]) -> bool:
    """Of several kinds. In a list, `form, note` could be a verb and its gloss."""
    kinds = {column.kind for column in columns}
    main = kinds & {LEMMA, FORM, FEATURES, CLAUSE, PREDICTION}
    if len(wanted) != 1 or OTHER in kinds:
        return bool(main)
    sure = any(_is_sure(column, LOOSE) for column in columns if column.kind in main)
    return sure and (len(main) > 1 or not main.isdisjoint(wanted))


def _is_lone_name(column: Column, below: Sequence[HeaderRow]) -> bool:
    """A name over a wider header is its title."""
    if not _is_sure(column, LOOSE) or column.name.endswith("."):
        return False
    if any(len(row) > 1 and naming(())(row, ()) for row in below):
        return False
    return bool(below) or column.kind == column.name.removesuffix("s")


def find_header(rows: Sequence[HeaderRow], judge: Judge) -> int | None:
    """Below titles, which have fewer cells and are plainly no data, or below any one row."""
    filled = [(at, row) for at, row in enumerate(rows) if any(row)]
    widest = 0
    for number, (at, row) in enumerate(filled):
        below = [each for _, each in filled[number + 1 :]]
        if not number and below and _has_placeholders(row):
            return at
        width = sum(map(bool, row))
        verdict = judge(row, below)
        if verdict is False:
            break
        if verdict and (width > widest or (number == 1 and width > 1)):
            return at
        widest = max(widest, width)
    return None


def _has_placeholders(row: HeaderRow) -> bool:
    """`0, 1, 2` from pandas, `V1, V2` or `x` from R, `Column1, Column2` from a spreadsheet."""
    found = [_PLACEHOLDER.fullmatch(cell) for cell in row if cell]
    numbers = [int(each[1] or 1) for each in found if each]
    return all(found) and numbers in (list(range(len(found))), list(range(1, len(found) + 1)))


def read_header(place: str, sample: Sequence[HeaderRow], at: int) -> Header:
    row, rows = sample[at], [each for each in sample[at + 1 :] if any(each)]
    if any(sum(map(bool, above)) >= sum(map(bool, row)) for above in sample[:at]):
        raise InputError(
            f"{place}: this looks like a header, but the row above it could be data; "
            "remove one of them"
        )
    numbered = rows and all(len(each) == len(row) + 1 and each[0].isdecimal() for each in rows)
    if numbered and row[0] and column_named(row[0]).kind != OTHER:
        row = ["", *row]
    return Header(place, tuple(map(column_named, row)), rows)
