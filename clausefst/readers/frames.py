"""Reads a frames file: on each row a lemma, then its frames and facts."""

import re
from collections.abc import Iterator

from clausefst.errors import InputError, NoAnswer, suggest
from clausefst.features.inventory import Inventory
from clausefst.readers.files import Source, format_suffix, source_name
from clausefst.readers.lefff import read_ilex
from clausefst.readers.rows import open_sheet
from clausefst.readers.skips import Skips
from clausefst.words.entries import Entry, Facts

_YES = frozenset({"yes", "y", "true", "1", "x"})
_NO = frozenset({"no", "n", "false", "0"})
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
        sheet = open_sheet(source, has_columns=True, names=self._fact_names)
        header = sheet.header
        lemma_at = header.index("lemma") if "lemma" in header else 0
        known = {"", "frames", "facts", *self._fact_names}
        unknown = set(header) - known if "frames" in header else set()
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
            if not lemma:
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
        if column == "notes" or not cell:
            return []
        if column in self._fact_words and cell.casefold() in _YES | _NO:
            return [column if cell.casefold() in _YES else f"not {column}"]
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
