"""The three tasks of MRL 2022, and their files."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from clausefst.errors import InputError, suggest
from clausefst.grammar import Grammar
from clausefst.readers.batches import other_order
from clausefst.readers.column_names import ANSWER, CLAUSE, FEATURES, LEMMA, PREDICTION
from clausefst.readers.headers import Header, naming
from clausefst.readers.rows import Lines, open_sheet
from clausefst.text import MAX_TEXT

OR = "||"  # joins the alternatives of an answer
SPLITS = ("trn", "dev", "tst")


class MrlTask(NamedTuple):
    name: str
    folder: str
    inputs: tuple[str, ...]  # the name of each column before the answer


INFLECTION = MrlTask("inflection", "inf", ("lemma", "features"))
REINFLECTION = MrlTask("reinflection", "reinf", ("source_features", "source_clause", "features"))
ANALYSIS = MrlTask("analysis", "analysis", ("clause",))
TASKS = {task.name: task for task in (INFLECTION, REINFLECTION, ANALYSIS)}


class GoldItem(NamedTuple):
    """A question and its right answers."""

    line: int
    inputs: tuple[str, ...]
    answers: tuple[str, ...]


def task_named(name: str) -> MrlTask:
    if name not in TASKS:
        raise InputError(f"unknown task {name!r}; {suggest(name, TASKS, 'clause tasks')}")
    return TASKS[name]


def data_set_name(grammar: Grammar) -> str:
    return grammar.sources.path.stem


def read_gold(task: MrlTask, path: Path) -> list[GoldItem]:
    kinds = [name.rpartition("_")[2] for name in task.inputs]
    sheet = open_sheet(path, has_columns=True, judge=naming({*kinds, ANSWER}))
    lines = [(number, line) for number, line in numbered(sheet.stretches) if line.strip()]
    if sheet.header:
        columns = sheet.header.pick(task.inputs)
        answer = _answer_columns(task, sheet.header, columns)
        lines = [(number, rearranged(line, columns, answer)) for number, line in lines]
    elif found := other_order([line for _, line in lines], kinds):
        raise InputError(
            f"{path} seems to have the columns {', '.join(found[0])}, but a gold row of "
            f"{task.name} has {', '.join(kinds)} and the answer"
        )
    items = []
    for number, line in lines:
        *inputs, text = map(str.strip, line.rstrip().split("\t"))
        if len(inputs) != len(kinds):
            raise InputError(
                f"{path}:{number}: a gold row of {task.name} has {', '.join(kinds)} and "
                f"the answer, separated by tabs, but this one has {len(inputs) + 1} column(s)"
            )
        items.append(gold_item(path, number, tuple(inputs), text))
    if not items:
        raise InputError(f"{path} has no rows")
    return items


def gold_item(path: Path, line: int, inputs: tuple[str, ...], answer: str) -> GoldItem:
    item = GoldItem(line, inputs, alternatives(answer))
    if any(len(text) > MAX_TEXT for text in (*inputs, *item.answers)):
        raise InputError(f"{path}:{line}: the text is longer than {MAX_TEXT} characters")
    return item


def _answer_columns(task: MrlTask, header: Header, inputs: list[int]) -> list[int]:
    """An analysis may have a column for the lemma and one for the features."""
    for kind in (ANSWER,) if task is ANALYSIS else (ANSWER, CLAUSE):
        if (at := header.find(kind, inputs)) is not None:
            return [at]
    if task is ANALYSIS and len(parts := header.named((LEMMA, FEATURES))) == 2:
        return list(parts.values())
    if (at := header.find(PREDICTION, inputs)) is not None:  # as in `input, output`
        return [at]
    known = dict(zip(task.inputs, inputs, strict=True))
    return header.pick((*known, ANSWER), known)[-1:]


def rearranged(line: str, inputs: list[int], answer: list[int]) -> str:
    cells = line.split("\t") + [""] * max(inputs + answer)
    return "\t".join([*(cells[at] for at in inputs), " ".join(cells[at] for at in answer)])


def numbered(stretches: Iterable[Lines]) -> Iterator[tuple[int, str]]:
    return chain.from_iterable(enumerate(lines, first) for first, lines in stretches)


def alternatives(answer: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in answer.split(OR))
