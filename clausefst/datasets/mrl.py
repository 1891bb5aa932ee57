"""The three tasks of MRL 2022, and their files."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from clausefst.errors import InputError, suggest
from clausefst.readers.rows import Lines, in_order, open_sheet
from clausefst.runtime.grammar import Grammar

OR = "||"  # joins the alternatives of an answer
SPLITS = ("trn", "dev", "tst")


class Task(NamedTuple):
    name: str
    folder: str
    inputs: tuple[str, ...]  # the kind of each column before the answer


INFLECTION = Task("inflection", "inf", ("lemma", "features"))
REINFLECTION = Task("reinflection", "reinf", ("features", "clause", "features"))
ANALYSIS = Task("analysis", "analysis", ("clause",))
TASKS = {task.name: task for task in (INFLECTION, REINFLECTION, ANALYSIS)}


class Item(NamedTuple):
    """A question and its right answers."""

    line: int
    inputs: tuple[str, ...]
    answers: tuple[str, ...]


def task_named(name: str) -> Task:
    if name not in TASKS:
        raise InputError(f"unknown task {name!r}; {suggest(name, TASKS, 'clause tasks')}")
    return TASKS[name]


def data_set_name(grammar: Grammar) -> str:
    return grammar.parts.essence.recipe.path.stem


def read_gold(task: Task, path: Path) -> list[Item]:
    stretches = list(open_sheet(path, has_columns=True).stretches)
    try:
        in_order(iter(stretches), task.inputs, str(path))
    except InputError as error:  # less its advice, which is for the batch commands
        raise InputError(str(error).partition("; add --columns")[0]) from None
    items = []
    for number, line in numbered(stretches):
        if line.strip():
            *inputs, answer = map(str.strip, line.rstrip().split("\t"))
            if len(inputs) != len(task.inputs):
                raise InputError(
                    f"{path}:{number}: a gold row of {task.name} has {', '.join(task.inputs)} and "
                    f"the answer, separated by tabs, but this one has {len(inputs) + 1} column(s)"
                )
            items.append(Item(number, tuple(inputs), alternatives(answer)))
    if not items:
        raise InputError(f"{path} has no rows")
    return items


def numbered(stretches: Iterable[Lines]) -> Iterator[tuple[int, str]]:
    return chain.from_iterable(enumerate(lines, first) for first, lines in stretches)


def alternatives(answer: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in answer.split(OR))
