"""Reads a frames file: on each row a lemma, then its frames or its class, and its facts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

from clausefst.errors import InputError, NoAnswer, suggest
from clausefst.model.compiled import Compiled
from clausefst.model.entries import Entry, Facts
from clausefst.model.inventory import Inventory
from clausefst.model.slots import VERB
from clausefst.readers.column_names import FACTS, FRAMES, LEMMA, LOOSE, NOTES, OTHER, column_named
from clausefst.readers.files import Source, format_suffix, source_name
from clausefst.readers.headers import Header, HeaderRow
from clausefst.readers.lefff import read_ilex
from clausefst.readers.missing import is_missing, may_be_missing
from clausefst.readers.rows import open_sheet
from clausefst.readers.skips import Skips

_YES = frozenset({"yes", "y", "true", "t", "1", "1.0", "x"})
_NO = frozenset({"no", "n", "false", "f", "0", "0.0"})
_WITH = re.compile(" with ", re.IGNORECASE)
_CLASS_COLUMN = re.compile(r"(word.?)?class")
_SETTING = re.compile(r"(not )?([^\s,;]+)")

_Row = tuple[int, str, str, list[str]]  # the line, the word class, the lemma and the items


def read_frames(
    source: Source, compiled: Compiled, skips: Skips
) -> dict[tuple[str, str], tuple[int, Entry]]:
    """By word class and lemma: each word's first line, and what its rows state."""
    readers = {
        at: _RowReader(compiled.word_class(at).inventory) for at in (VERB, *compiled.classes)
    }
    lefff = format_suffix(source) == ".ilex"
    if lefff:
        rows: Iterable[_Row] = (
            (at, VERB, lemma, items) for at, lemma, items in read_ilex(source, skips)
        )
    else:
        rows = _Sheet(readers).rows(source, skips)
    entries: dict[tuple[str, str], tuple[int, Entry]] = {}
    for number, name, lemma, items in rows:
        entry = entries.setdefault((name, lemma), (number, Entry({}, {}, {}, {})))[1]
        try:
            for item in items:
                if name == VERB:
                    readers[name].add(entry, item, overlaps=lefff)
                elif readers[VERB].is_frame(item) and not readers[name].states_facts(item):
                    raise NoAnswer(f"only a verb has frames, and {lemma} is a {name} here")
                else:
                    _add_facts(entry.facts, readers[name].facts(item))
        except NoAnswer as error:
            raise InputError(f"{source_name(source)}:{number}: {error}") from None
    if not entries:
        raise InputError(
            f"{source_name(source)} states no frames or facts; "
            "a row is a lemma, a tab or comma, and frames such as ACC | ACC,DAT | none"
        )
    return entries


class _Sheet:
    """Finds each row's lemma and word class, and cuts the rest into items."""

    def __init__(self, readers: dict[str, "_RowReader"]) -> None:
        self._readers, self._verbs = readers, readers[VERB]
        # A verb's fact of the same name goes first.
        names = (at for at in readers if at.casefold() not in self._verbs.fact_words)
        self._classes = {at.casefold(): at for at in names} if len(readers) > 1 else {}
        self._fact_words = set[str]().union(*(at.fact_words for at in readers.values()))
        self._fact_names = set[str]().union(*(at.fact_names for at in readers.values()))

    def rows(self, source: Source, skips: Skips) -> Iterator[_Row]:
        sheet = open_sheet(source, has_columns=True, judge=self._is_header)
        lemma_at, header = self._columns(sheet.header) if sheet.header else (0, [])
        unknown = set(header) - {"", FRAMES, FACTS}
        if sheet.header and FRAMES not in header:
            unknown &= {at.name for at in sheet.header.columns if at.kind} | self._fact_names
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
            if " " in lemma and self._verbs.ends_in_frame(lemma):
                raise InputError(f"{where}: {lemma!r} is no lemma; put a tab before its frames")
            cells = list(zip(header or repeat(""), fields, strict=False))
            del cells[lemma_at]
            name, items = self._take_class(cells, unknown), []
            reader = self._readers[name]
            for column, cell in cells:
                found = reader.items_in(cell, column)
                is_foreign = column in unknown and column not in reader.fact_names
                if is_foreign and column in self._fact_names and cell.casefold() in _NO:
                    continue
                # A gloss such as "on" must not pass for a frame.
                if is_foreign and not all(map(reader.states_facts, found)):
                    reason = f"in part, for the unknown column {column!r}"
                    skips.add(sheet.name, reason, number, cell)
                else:
                    items += found
            if items or name != VERB:
                yield number, name, lemma, items
            else:
                skips.add(sheet.name, "with no frames or facts", number, lemma)

    def _take_class(self, cells: list[tuple[str, str]], unknown: set[str]) -> str:
        """Removes the name of a word class from the start of a cell, if one has it."""
        for at, (column, cell) in enumerate(cells):
            first, *rest = re.split("[ ,;|]+", cell, maxsplit=1)
            name = self._classes.get(first.casefold())
            if name and (column not in unknown or _CLASS_COLUMN.fullmatch(column)):
                cells[at] = "", "".join(rest)
                return name
        return VERB

    def _is_header(self, row: HeaderRow, below: Sequence[HeaderRow]) -> bool | None:
        """A header has a name that no row could hold, or a fact's name over yes and no."""
        cells = [cell.casefold() for cell in row]
        for at, cell in enumerate(cells):
            if cell in self._fact_words:
                flags = (each[at].casefold() in _YES | _NO for each in below if at < len(each))
                if cell in self._fact_names and any(flags):
                    return True
            elif at and self._verbs.is_frame(cell):
                return False
        named = [
            cell in self._fact_names or column_named(text).kind not in ("", OTHER)
            for cell, text in zip(cells[1:], row[1:], strict=True)
            if cell and cell not in self._fact_words and cell not in self._classes
        ]
        first = column_named(row[0])
        if any(named):
            return True
        stated = self._fact_words | {"not", *self._classes}
        if any(re.split("[ ,;|]", cell)[0] in stated for cell in cells[1:]):
            return first.name == LEMMA
        return (bool(named) and first.kind == LEMMA and first.rank <= LOOSE) or None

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


class _RowReader:
    """Reads the items of one word class, each a frame or some facts, and adds them to entries."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self.fact_words = {word.casefold(): fact for word, fact in inventory.fact_words.items()}
        facts = inventory.variables[inventory.bundle_size : inventory.first_listed]
        self.fact_names = {fact.name.casefold() for fact in facts}

    def is_frame(self, cell: str) -> bool:
        first = re.split("[ ,|;]", cell)[0].upper()
        return first == "NONE" or first in self._inventory.cases

    def add(self, entry: Entry, item: str, overlaps: bool) -> None:
        """With `overlaps`, a frame may come again with other facts, and the first stands."""
        cases, *facts = _WITH.split(item, 1)
        if self.states_facts(cases):
            _add_facts(entry.facts, self.facts(item))
            return
        frame, stated = self._frame(cases), self.facts("".join(facts))
        if not (overlaps and frame in entry.frames):
            _add_facts(entry.frames.setdefault(frame, {}), stated)

    def items_in(self, cell: str, column: str) -> list[str]:
        if column == NOTES or not cell:
            return []
        if column in self.fact_words and cell.casefold() in _YES | _NO:
            return [column if cell.casefold() in _YES else f"not {column}"]
        if cell.isdecimal() and column not in self.fact_names:  # the number of the row
            return []
        if may_be_missing(cell) or cell in ("-", "–", "?"):
            has_frames = self.is_frame(cell) and column not in self.fact_names
            if not (has_frames or self.states_facts(cell)):
                return []
        return [item for part in re.split("[|;]", cell) if (item := part.strip())]

    def ends_in_frame(self, lemma: str) -> bool:
        """Capitals only, as "on" and "in" end many lemmas."""
        words = re.split("[ ,|]", lemma)[1:]
        return ":" in lemma or any(at == "none" or at in self._inventory.cases for at in words)

    def states_facts(self, text: str) -> bool:
        first = re.split("[ ,]", text)[0]
        return first not in self._inventory.cases and first.casefold() in ("not", *self.fact_words)

    def _frame(self, text: str) -> tuple[str, ...]:
        try:
            return self._inventory.read_frame(text)
        except NoAnswer as error:
            if text.isupper() or not self.fact_words:
                raise
            raise NoAnswer(f"{error}. If it is a fact: {self._hint(text)}") from None

    def facts(self, text: str) -> Facts:
        facts: Facts = {}
        for negated, word in _SETTING.findall(text.casefold()):
            if word not in self.fact_words:
                raise NoAnswer(f"unknown fact {word!r}; {self._hint(word)}")
            variable, value = self.fact_words[word]
            if negated and word not in self.fact_names:
                raise NoAnswer(f"`not` is for yes-or-no facts; name the value instead of {word}")
            _add_facts(facts, {variable: 0 if negated else value})
        return facts

    def _hint(self, word: str) -> str:
        return suggest(word, self._inventory.fact_words, "facts")


def _add_facts(facts: Facts, more: Facts) -> None:
    if any(facts.setdefault(variable, value) != value for variable, value in more.items()):
        raise NoAnswer("this gives a fact a second value; tie each to its frame with `with`")
