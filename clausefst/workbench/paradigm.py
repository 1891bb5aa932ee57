"""Regroups a table as a grammar book would: a block for each tense, with the subjects down the
side and the polarities across."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from clausefst.bidi import is_right_to_left
from clausefst.engine.tables.table import Table
from clausefst.grammar import Grammar
from clausefst.model.inventory import Inventory, Kind, frame_name
from clausefst.workbench.notation import value_names

_ROWS_AT_ONCE = 10_000
_POSITIVE, _NEGATIVE = "POS", "NEG"
_MOST_COLUMNS = 4
_GUESS = " (guess)"


class ParadigmBlock(NamedTuple):
    features: dict[str, str]  # the value of each feature but polarity; empty if it has no tag
    rows: dict[str, dict[str, list[str]]]  # the clauses, by subject and column
    name: str = ""  # of the tense

    @property
    def title(self) -> str:
        return ";".join(filter(None, self.features.values()))


class ClauseParadigm(NamedTuple):
    """One verb with one choice of objects."""

    lemma: str
    frame: str
    objects: dict[str, str]  # by case
    columns: list[str]
    blocks: list[ParadigmBlock]
    right_to_left: bool
    requested: str = ""  # the tags and arguments on request

    @property
    def title(self) -> str:
        objects = (f"{case}({tags})" for case, tags in self.objects.items())
        return ";".join(filter(None, [*objects, self.requested]))


def paradigms(grammar: Grammar, table: Table) -> Iterator[ClauseParadigm]:
    """Every row of the table once. Only a small part of it is in memory at a time."""
    axes = _Axes(grammar.bundles.inventory, table)
    order = [*axes.objects, *axes.features, *axes.subject, *axes.polarity]
    for piece in table.groups([*axes.objects, *axes.features], _ROWS_AT_ONCE):
        lemma = piece[0][1].lemma
        rows = [
            (values, clause + _GUESS * grammar.is_guess(lemma, features, clause))
            for values, (_, clause, features) in piece
        ]
        rows.sort(key=lambda row: [row[0][at] for at in order])  # stable: preferred clauses first
        for _, group in groupby(rows, lambda row: [row[0][at] for at in axes.objects]):
            yield axes.pivot(lemma, list(group))


def _unmarked(polarities: list[str]) -> str:
    return "unmarked" if _POSITIVE in polarities else "affirmative"


class _Axes:
    """Polarity is the small feature that has UniMorph's tag for negation."""

    def __init__(self, inventory: Inventory, table: Table) -> None:
        self._inventory, self._table = inventory, table
        variables = self._variables = inventory.variables[: inventory.bundle_size]
        features = [at for at, each in enumerate(variables) if each.kind is Kind.FEATURE]
        self.polarity = [
            at
            for at in features
            if len(variables[at].values) <= _MOST_COLUMNS
            and any(_NEGATIVE in value for value in variables[at].values)
        ]
        self.features = [at for at in features if at not in self.polarity]
        self.subject = [] if inventory.subject is None else [inventory.subject]
        self.objects = [at for at in range(len(variables)) if at not in features + self.subject]
        self._names = list(map(value_names, variables))
        for at in self.subject:
            if phrase := table.phrases.get(variables[at].name):
                self._names[at] = [phrase] * len(self._names[at])

    def pivot(self, lemma: str, rows: list[tuple[list[int], str]]) -> ClauseParadigm:
        names, first = self._names, rows[0][0]
        blocks, columns = [], {}
        for key, group in groupby(rows, lambda row: [row[0][at] for at in self.features]):
            chosen = zip(self.features, key, strict=True)
            features = {self._variables[at].name: names[at][value] for at, value in chosen}
            tense = [tag for value in features.values() for tag in value.split(";") if tag]
            block = ParadigmBlock(features, {}, str(self._inventory.glossary.named(tense)))
            for values, clause in group:
                subject = "".join([names[at][values[at]] for at in self.subject])
                rank, column = 0, "clause"
                for at in self.polarity:
                    rank, column = values[at], names[at][values[at]] or _unmarked(names[at])
                columns[rank] = column
                block.rows.setdefault(subject, {}).setdefault(column, []).append(clause)
            blocks.append(block)
        frame = self._inventory.frame_of(first)
        holders = [*self._inventory.arguments.values(), *(at + 1 for at in self._inventory.places)]
        tags = (names[at][first[at]] for at in holders if first[at])
        phrases = self._table.phrases
        objects = {case: phrases.get(case, own) for case, own in zip(frame, tags, strict=True)}
        across = [columns[rank] for rank in sorted(columns)]
        backwards, requested = is_right_to_left(rows[0][1]), self._table.requested
        return ClauseParadigm(
            lemma, frame_name(frame), objects, across, blocks, backwards, requested
        )
