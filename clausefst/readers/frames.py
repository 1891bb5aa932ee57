"""Reads a frames file: on each row a lemma, then its frames and facts."""

import csv
import re
from pathlib import Path

from clausefst.errors import InputError, NoAnswer, suggest
from clausefst.features.inventory import Inventory
from clausefst.readers.files import read_text
from clausefst.text import clean
from clausefst.words.entries import Entry, Facts


def read_frames(path: Path, inventory: Inventory) -> dict[str, Entry]:
    text = read_text(path)
    rows = csv.reader(text.splitlines(), delimiter="\t" if "\t" in text else ",")
    entries: dict[str, Entry] = {}
    for row in rows:
        try:
            if any(cells := [clean(cell) for cell in row]):
                entry = entries.setdefault(cells[0], Entry({}, {}, {}, {}))
                for item in filter(
                    None, (at.strip() for cell in cells[1:] for at in cell.split("|"))
                ):
                    _add(entry, item, inventory)
        except NoAnswer as error:
            raise InputError(f"{path}:{rows.line_num}: {error}") from None
    return entries


def _add(entry: Entry, item: str, inventory: Inventory) -> None:
    cases, _, facts = item.partition(" with ")
    if cases.split()[0] in ("not", *inventory.fact_words):
        entry.facts.update(_facts(item, inventory))
    else:
        entry.frames[inventory.read_frame(cases)] = _facts(facts, inventory)


def _facts(text: str, inventory: Inventory) -> Facts:
    facts, known = {}, inventory.fact_words
    for negated, word in re.findall(r"(not )?([^\s,;]+)", text):
        if word not in known:
            raise NoAnswer(f"unknown fact {word!r}; {suggest(word, known, 'facts')}")
        facts[known[word][0]] = 0 if negated else known[word][1]
    return facts
