"""Reads a frames file: on each row a lemma, then its frames and facts."""

import re
from collections.abc import Iterator, Sequence

from clausefst.errors import InputError, NoAnswer, suggest
from clausefst.model.entries import Entry, Facts
from clausefst.model.inventory import Inventory
from clausefst.readers.column_names import FACTS, FRAMES, LEMMA, LOOSE, NOTES, OTHER, column_named
from clausefst.readers.files import Source, format_suffix, source_name
from clausefst.readers.headers import Header, Row
from clausefst.readers.lefff import read_ilex
from clausefst.readers.missing import is_missing, may_be_missing
from clausefst.readers.rows import open_sheet
from clausefst.readers.skips import Skips

_YES = frozenset({"yes", "y", "true", "t", "1", "1.0", "x"})
_NO = frozenset({"no", "n", "false", "f", "0", "0.0"})
_WITH = re.compile(" with ", re.IGNORECASE)
_SETTING = re.compile(r"(not )?([^\s,;]+)")


def read_frames(source: Source, inventory: Inventory, skips: Skips) -> dict[str, tuple[int, Entry]]:
    """Each verb's first line, and what its rows state."""
    reader = _RowReader(inventory)
    lefff = format_suffix(source) == ".ilex"
    entries: dict[str, tuple[int, Entry]] = {}
    for number, lemma, items in read_ilex(source, skips) if lefff else reader.rows(source, skips):
        entry = entries.setdefault(lemma, (number, Entry({}, {}, {}, {})))[1]
        try:
            for item in items:
                reader.add(entry, item, overlaps=lefff)
        except NoAnswer as error:
            raise InputError(f"{source_name(source)}:{number}: {error}") from None
    if not entries:
        raise InputError(
            f"{source_name(source)} states no frames or facts; "
            "a row is a lemma, a tab or comma, and frames such as ACC | ACC,DAT | none"
        )
    return entries


class _RowReader:
    """Cuts rows into items, each a frame or some facts, and adds those to entries."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._fact_words = {word.casefold(): fact for word, fact in inventory.fact_words.items()}
        facts = inventory.variables[inventory.bundle_size : inventory.first_listed]
        self._fact_names = {fact.name.casefold() for fact in facts}

    def rows(self, source: Source, skips: Skips) -> Iterator[tuple[int, str, list[str]]]:
        sheet = open_sheet(source, has_columns=True, judge=self._is_header)
        lemma_at, header = self._columns(sheet.header) if sheet.header else (0, [])
        unknown = set(header) - {"", FRAMES, FACTS, *self._fact_names}
        if sheet.header and FRAMES not in header:
            unknown &= {at.name for at in sheet.header.columns if at.kind}
        for number, fields in sheet.rows():
            where = f"{sheet.name}:{number}"
            if fields[0].startswith("#"):
                continue
            if header and len(fields) > len(header):
                raise InputError(
                    f"{where}: the row has more cells than the header; "
                    'put a cell that holds a comma in quotation marks, as in "ACC,DAT"'
                )
            lemma = fields[lemma_at] if lemma_at < len(fields) else ""
            if not lemma or is_missing(lemma):
                raise InputError(f"{where}: the row has no lemma")
            if " " in lemma and self._ends_in_frame(lemma):
                raise InputError(f"{where}: {lemma!r} is no lemma; put a tab before its frames")
            items = []
            for at, cell in enumerate(fields):
                column = header[at] if header else ""
                found = self._items_in(cell, column) if at != lemma_at else []
                # A gloss such as "on" must not pass for a frame.
                if column in unknown and not all(map(self._states_facts, found)):
                    reason = f"in part, for the unknown column {column!r}"
                    skips.add(sheet.name, reason, number, cell)
                else:
                    items += found
            if items:
                yield number, lemma, items
            else:
                skips.add(sheet.name, "with no frames or facts", number, lemma)

    def _is_header(self, row: Row, below: Sequence[Row]) -> bool | None:
        """A header has a name that no row could hold, or a fact's name over yes and no."""
        cells = [cell.casefold() for cell in row]
        for at, cell in enumerate(cells):
            if cell in self._fact_words:
                flags = (each[at].casefold() in _YES | _NO for each in below if at < len(each))
                if cell in self._fact_names and any(flags):
                    return True
            elif at and self._is_frame(cell):
                return False
        named = [
            cell in self._fact_names or column_named(text).kind not in ("", OTHER)
            for cell, text in zip(cells[1:], row[1:], strict=True)
            if cell and cell not in self._fact_words
        ]
        first = column_named(row[0])
        if any(named):
            return True
        if any(map(self._states_facts, cells[1:])):
            return first.name == LEMMA
        return (bool(named) and first.kind == LEMMA and first.rank <= LOOSE) or None

    def _is_frame(self, cell: str) -> bool:
        first = re.split("[ ,|;]", cell)[0].upper()
        return first == "NONE" or first in self._inventory.cases

    def _columns(self, header: Header) -> tuple[int, list[str]]:
        """Where the lemma stands, and each column's kind or else its name."""
        names = [
            at.kind
            if at.kind in (FRAMES, FACTS, NOTES) and at.name not in self._fact_names
            else at.name
            for at in header.columns
        ]
        lemma_at = header.find(LEMMA)
        if lemma_at is None:
            numbers = ("", *(at.name for at in header.columns if at.kind == OTHER))
            lemma_at = next((at for at, name in enumerate(names) if name not in numbers), 0)
        return lemma_at, names

    def add(self, entry: Entry, item: str, overlaps: bool) -> None:
        """With `overlaps`, a frame may come again with other facts, and the first stands."""
        cases, *facts = _WITH.split(item, 1)
        if self._states_facts(cases):
            _add_facts(entry.facts, self._facts(item))
            return
        frame, stated = self._frame(cases), self._facts("".join(facts))
        if not (overlaps and frame in entry.frames):
            _add_facts(entry.frames.setdefault(frame, {}), stated)

    def _items_in(self, cell: str, column: str) -> list[str]:
        if column == NOTES or not cell:
            return []
        if column in self._fact_words and cell.casefold() in _YES | _NO:
            return [column if cell.casefold() in _YES else f"not {column}"]
        if cell.isdecimal() and column not in self._fact_names:  # the number of the row
            return []
        if may_be_missing(cell) or cell in ("-", "–", "?"):
            has_frames = self._is_frame(cell) and column not in self._fact_names
            if not (has_frames or self._states_facts(cell)):
                return []
        return [item for part in re.split("[|;]", cell) if (item := part.strip())]

    def _ends_in_frame(self, lemma: str) -> bool:
        """Capitals only, as "on" and "in" end many lemmas."""
        words = re.split("[ ,|]", lemma)[1:]
        return ":" in lemma or any(at == "none" or at in self._inventory.cases for at in words)

    def _states_facts(self, text: str) -> bool:
        first = re.split("[ ,]", text)[0]
        return first not in self._inventory.cases and first.casefold() in ("not", *self._fact_words)

    def _frame(self, text: str) -> tuple[str, ...]:
        try:
            return self._inventory.read_frame(text)
        except NoAnswer as error:
            if text.isupper() or not self._fact_words:
                raise
            raise NoAnswer(f"{error}. If it is a fact: {self._hint(text)}") from None

    def _facts(self, text: str) -> Facts:
        facts: Facts = {}
        for negated, word in _SETTING.findall(text.casefold()):
            if word not in self._fact_words:
                raise NoAnswer(f"unknown fact {word!r}; {self._hint(word)}")
            variable, value = self._fact_words[word]
            if negated and word not in self._fact_names:
                raise NoAnswer(f"`not` is for yes-or-no facts; name the value instead of {word}")
            _add_facts(facts, {variable: 0 if negated else value})
        return facts

    def _hint(self, word: str) -> str:
        return suggest(word, self._inventory.fact_words, "facts")


def _add_facts(facts: Facts, more: Facts) -> None:
    if any(facts.setdefault(variable, value) != value for variable, value in more.items()):
        raise NoAnswer("this gives a fact a second value; tie each to its frame with `with`")
