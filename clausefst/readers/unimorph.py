"""Reads UniMorph word tables."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from clausefst.errors import InputError, NoAnswer
from clausefst.readers.files import read_text
from clausefst.text import clean

_MISSING = frozenset({"", "-", "–", "—", "N"})


class WordRow(NamedTuple):
    lemma: str
    form: str
    tags: str


def read_table(path: Path) -> Iterator[WordRow]:
    """The rows that have a form, in order."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        fields = line.split("\t")
        if len(fields) < 3:
            raise InputError(f"{path}:{number}: expected lemma, form and tags, separated by tabs")
        try:
            lemma, form = clean(fields[0]), clean(fields[1])
        except NoAnswer as error:
            raise InputError(f"{path}:{number}: {error}") from None
        if form not in _MISSING:
            yield WordRow(lemma, form.removeprefix("*"), fields[2].strip())
