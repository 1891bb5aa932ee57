"""Reads a system's predictions, and checks that they line up with the gold rows."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from clausefst.datasets.mrl import Item, alternatives, numbered
from clausefst.errors import InputError
from clausefst.readers.rows import open_sheet
from clausefst.text import nfc

_STATUS = "status"  # the column that follows the answer in our own CSV

# From a row's cells and the gold inputs: the prediction, or None if the row is about another item.
Layout = Callable[[list[str], list[str]], str | None]


def clause_layout(cells: list[str], inputs: list[str]) -> str | None:
    """The inputs, then the prediction. The gold answer may stand between, as a batch echoes it."""
    if list(map(nfc, cells[: len(inputs)])) != inputs or len(cells) > len(inputs) + 2:
        return None
    return cells[-1] if len(cells) > len(inputs) else ""


def word_layout(cells: list[str], inputs: list[str]) -> str | None:
    """Lemma, form and tags, or as `clause_layout`."""
    if len(cells) in (3, 4) and [nfc(cells[0]), nfc(cells[2])] == inputs:
        return cells[1] if len(cells) == 3 else cells[3]
    return clause_layout(cells, inputs)


def read_predictions(path: Path, gold: Path, items: Sequence[Item], layout: Layout) -> list[str]:
    """One for each item. A file with no tabs holds the predictions alone."""
    sheet = open_sheet(path)
    lines = list(numbered(sheet.stretches))
    width = sheet.header.index(_STATUS) if _STATUS in sheet.header else None
    while len(lines) > len(items) and not lines[-1][1].strip():
        lines.pop()
    if any("\t" in line for _, line in lines):
        rows = [(number, _cells(line)[:width]) for number, line in lines if line.strip()]
        echoed = not any(_stray_columns(rows, items))
        if not echoed and not any(cells[-1] for _, cells in rows):  # a tab ends every row
            rows = [(number, cells[:-1]) for number, cells in rows]
        predictions = [
            _predicted(layout, cells, item, f"{path}:{number}", gold)
            for (number, cells), item in zip(rows, items, strict=False)
        ]
        for number in _stray_columns(rows, items):
            raise InputError(f"{path}:{number}: a column is neither gold's nor the one prediction")
        numbers = [number for number, _ in rows]
        covered = all(len(cells) == len(items[0].inputs) for _, cells in rows)
    else:
        numbers = [number for number, _ in lines]
        predictions = [line.strip() for _, line in lines]
        covered = all(at.inputs[-1] in line for at, line in zip(items, predictions, strict=False))
    if len(numbers) != len(items):
        sizes = f"{len(numbers)} predictions for {len(items)} rows"
        if len(numbers) > len(items):
            raise InputError(f"{path}:{numbers[len(items)]}: {gold} has no such row ({sizes})")
        raise InputError(f"{gold}:{items[len(numbers)].line}: {path} ends before this ({sizes})")
    if covered:
        raise InputError(f"{path} has the questions, but no column of predictions after a tab")
    return predictions


def _cells(line: str) -> list[str]:
    """An empty last cell is kept: it is a missing answer, and the cell before it may be gold."""
    return [cell.strip() for cell in line.split("\t")]


def _stray_columns(rows: list[tuple[int, list[str]]], items: Sequence[Item]) -> Iterator[int]:
    """The lines with a column too many for a prediction alone, and no gold answer in it."""
    for (number, cells), item in zip(rows, items, strict=False):
        if len(cells) == len(item.inputs) + 2:
            echoes = (alternatives(nfc(cell)) for cell in cells[1:-1])
            if tuple(map(nfc, item.answers)) not in echoes:
                yield number


def _predicted(layout: Layout, cells: list[str], item: Item, where: str, gold: Path) -> str:
    prediction = layout(cells, list(map(nfc, item.inputs)))
    if prediction is None:
        raise InputError(
            f"{where} does not line up with {gold}:{item.line}: expected a prediction for "
            f"{' | '.join(item.inputs)}, but found {' | '.join(cells)}"
        )
    return prediction
