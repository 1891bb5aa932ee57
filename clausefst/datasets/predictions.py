"""Reads a system's predictions, and checks that they line up with the gold rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from clausefst.datasets.mrl import ANALYSIS, GoldItem, MrlTask, alternatives, numbered, rearranged
from clausefst.datasets.texts import comparable
from clausefst.errors import InputError
from clausefst.readers.column_names import ANSWER, CLAUSE, FEATURES, FORM, LEMMA, PREDICTION
from clausefst.readers.files import Source
from clausefst.readers.headers import Header, HeaderRow, Judge, naming
from clausefst.readers.rows import open_sheet

_GOLD = re.compile("gold|reference|expected|true|correct")

_NumberedRows = list[tuple[int, list[str]]]  # the line and the cells of each
# From a row's cells and the gold inputs: the prediction, or None if the row is about another item.
FileLayout = Callable[[list[str], list[str]], str | None]


def clause_layout(cells: list[str], inputs: list[str]) -> str | None:
    """The inputs, then the prediction. The gold answer may stand between, as a batch echoes it."""
    if list(map(comparable, cells[: len(inputs)])) != inputs or len(cells) > len(inputs) + 2:
        return None
    return cells[-1] if len(cells) > len(inputs) else ""


def word_layout(cells: list[str], inputs: list[str]) -> str | None:
    """Lemma, form and tags, or as `clause_layout`."""
    if len(cells) in (3, 4) and [comparable(cells[0]), comparable(cells[2])] == inputs:
        return cells[1] if len(cells) == 3 else cells[3]
    return clause_layout(cells, inputs)


def read_predictions(
    source: Source, gold: Path, items: Sequence[GoldItem], task: MrlTask, layout: FileLayout
) -> list[str]:
    """One for each item. A file with no tabs holds the predictions alone."""
    sheet = open_sheet(source, judge=_header_over(items))
    name, lines = sheet.name, list(numbered(sheet.stretches))
    if header := sheet.header:
        has_inputs = header.named(task.inputs) and len(header.columns) > 1
        inputs = header.pick(task.inputs) if has_inputs else []
        answer = _prediction_columns(task, header, inputs)
        lines = [(at, line.strip() and rearranged(line, inputs, answer)) for at, line in lines]
        layout = clause_layout
    while len(lines) > len(items) and not lines[-1][1].strip():
        lines.pop()
    if any("\t" in line for _, line in lines):
        rows = [(number, _cells(line)) for number, line in lines if line.strip()]
        predictions = _from_columns(rows, name, gold, items, layout)
        numbers = [number for number, _ in rows]
        covered = all(len(cells) == len(items[0].inputs) for _, cells in rows)
    else:
        numbers = [number for number, _ in lines]
        predictions = [line.strip() for _, line in lines]
        covered = all(at.inputs[-1] in line for at, line in zip(items, predictions, strict=False))
    if len(numbers) != len(items):
        sizes = f"{len(numbers)} predictions for {len(items)} rows"
        if len(numbers) > len(items):
            raise InputError(f"{name}:{numbers[len(items)]}: {gold} has no such row ({sizes})")
        raise InputError(f"{gold}:{items[len(numbers)].line}: {name} ends before this ({sizes})")
    if covered:
        raise InputError(f"{name} has the questions, but no column of predictions after a tab")
    return predictions


def _prediction_columns(task: MrlTask, header: Header, inputs: list[int]) -> list[int]:
    """The file may repeat the gold answer, which must never be scored in the prediction's place."""
    if (named := header.find(PREDICTION, inputs)) is not None:
        return [named]
    rivals = [
        at
        for at, column in enumerate(header.columns)
        if at not in inputs
        and (column.kind in (ANSWER, CLAUSE, FORM) or header.is_spare(at, inputs))
    ]
    ours = [at for at in rivals if not _GOLD.search(header.columns[at].name)] or rivals
    if len(ours) > 1:
        raise header.doubt(PREDICTION, ours)
    parts = header.named((LEMMA, FEATURES)) if task is ANALYSIS else {}
    if len(parts) == 2 and not any(header.columns[at].name == task.name for at in ours):
        return list(parts.values())
    if not ours:
        raise header.doubt(PREDICTION, ours)
    return ours


def _header_over(items: Sequence[GoldItem]) -> Judge:
    """Not a first row that is about the first item, as the form `output` may be."""
    named = naming({PREDICTION, ANSWER, CLAUSE, FORM})
    first = {comparable(text) for text in (*items[0].inputs, *items[0].answers)}

    def judge(row: HeaderRow, below: Sequence[HeaderRow]) -> bool | None:
        return False if first.issuperset(map(comparable, row)) else named(row, below)

    return judge


def _from_columns(
    rows: _NumberedRows, name: str, gold: Path, items: Sequence[GoldItem], layout: FileLayout
) -> list[str]:
    if all(len(cells) == len(items[0].inputs) + 2 and not cells[-1] for _, cells in rows):
        if not any(_stray_columns(rows, items)):
            raise InputError(
                f"{name} has the gold rows and then an empty column: either every prediction is "
                "missing, or all are right and the tab that ends each row should go"
            )
        rows = [(number, cells[:-1]) for number, cells in rows]  # a tab ends every row
    predictions = [
        _predicted(layout, cells, item, f"{name}:{number}", gold)
        for (number, cells), item in zip(rows, items, strict=False)
    ]
    if number := next(_stray_columns(rows, items), None):
        raise InputError(f"{name}:{number}: a column is neither gold's nor the one prediction")
    return predictions


def _cells(line: str) -> list[str]:
    """An empty last cell is kept: it is a missing answer, and the cell before it may be gold."""
    return [cell.strip() for cell in line.split("\t")]


def _stray_columns(rows: _NumberedRows, items: Sequence[GoldItem]) -> Iterator[int]:
    """The lines with a column too many for a prediction alone, and no gold answer in it."""
    for (number, cells), item in zip(rows, items, strict=False):
        if len(cells) == len(item.inputs) + 2:
            echoes = (alternatives(comparable(cell)) for cell in cells[1:-1])
            if tuple(map(comparable, item.answers)) not in echoes:
                yield number


def _predicted(layout: FileLayout, cells: list[str], item: GoldItem, where: str, gold: Path) -> str:
    prediction = layout(cells, list(map(comparable, item.inputs)))
    if prediction is None:
        raise InputError(
            f"{where} does not line up with {gold}:{item.line}: expected a prediction for "
            f"{' | '.join(item.inputs)}, but found {' | '.join(cells)}"
        )
    return prediction
