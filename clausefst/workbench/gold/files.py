"""Reads gold clauses, and tells from the columns which task a file is for."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import NamedTuple

from clausefst.datasets.mrl import alternatives
from clausefst.datasets.tags import split_analysis
from clausefst.errors import BundleError, InputError, NoAnswer
from clausefst.grammar import AnyPath, Grammar
from clausefst.readers.rows import open_sheet

_SAMPLE = 50
# The number of columns, and the one that has a bundle.
_LAYOUTS = {"inflection": (3, 1), "table": (3, 2), "analysis": (2, 1), "reinflection": (4, 2)}


class GoldRow(NamedTuple):
    line: int
    task: str
    lemma: str  # empty if the source of a reinflection has no reading
    features: str
    clauses: tuple[str, ...]


def gold_rows(grammar: Grammar, path: AnyPath) -> Iterator[GoldRow]:
    rows = open_sheet("-" if path == "-" else Path(path), has_columns=True).rows()
    opening = list(islice(rows, _SAMPLE))
    task = _task(grammar, [fields for _, fields in opening], path)
    width = _LAYOUTS[task][0]
    untitled = dropwhile(lambda row: len(row[1]) == 1, opening)
    for line, fields in chain(untitled, rows):
        if len(fields) != width:
            raise InputError(f"{path}:{line}: {len(fields)} column(s), but other rows have {width}")
        if task == "table":
            lemma, clauses, features = fields
        elif task == "inflection":
            lemma, features, clauses = fields
        elif task == "analysis":
            clauses, answer = fields
            lemma, features = split_analysis(alternatives(answer)[0])
        else:
            source_features, source, features, clauses = fields
            try:
                lemma = grammar.readings(source, source_features, guess=True)[0].lemma
            except NoAnswer:
                lemma = ""
        yield GoldRow(line, task, lemma, features, alternatives(clauses))


def _task(grammar: Grammar, rows: list[list[str]], path: AnyPath) -> str:
    """By the number of columns, and by which of them holds this grammar's bundles."""
    if not rows:
        raise InputError(f"{path} has no rows")

    def has_bundle(task: str, text: str) -> bool:
        features = split_analysis(alternatives(text)[0])[1] if task == "analysis" else text
        try:
            return bool(features and grammar.bundles.read(features))
        except BundleError:
            return False

    votes = Counter(
        task
        for fields in rows
        for task, (width, column) in _LAYOUTS.items()
        if len(fields) == width and has_bundle(task, fields[column])
    )
    if not votes:
        raise InputError(
            f"{path} has no {grammar.language} bundles where an MRL file with its answers, or a "
            f"MightyMorph table, has them; its first row is: {' | '.join(rows[0])}"
        )
    task = votes.most_common(1)[0][0]
    clauses_first = sum(fields[0].endswith((".", "?", "!")) for fields in rows) > len(rows) / 2
    if clauses_first and task in ("inflection", "table"):
        raise InputError(f"{path} has clauses in its first column, where the lemmas belong")
    if task == "table" and all(has_bundle(task, fields[0]) for fields in rows):
        raise InputError(f"{path} has the questions of reinflection, but not their answers")
    return task
