"""Runs a grammar over an MRL folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from clausefst.datasets import mrl
from clausefst.datasets.metrics import mark
from clausefst.datasets.scoring import Figures, mean, summary
from clausefst.errors import InputError, NoAnswer
from clausefst.grammar import AnyPath, Grammar
from clausefst.readers.files import COMPRESSORS


class Miss(NamedTuple):
    item: mrl.GoldItem
    prediction: str
    cause: str  # why there is no prediction, if there is none


class Evaluation(NamedTuple):
    rows: int
    figures: Figures
    misses: list[Miss]


def evaluate(
    grammar: Grammar,
    data: AnyPath,
    split: str = "dev",
    tasks: Iterable[str] | None = None,
    official: bool = False,
    guess: bool = False,
) -> dict[str, Evaluation]:
    """By task; by default those that the folder has. A row with no answer counts as wrong."""
    name = f"{mrl.data_set_name(grammar)}.{split}"
    chosen = mrl.TASKS.values() if tasks is None else list(map(mrl.task_named, tasks))
    paths = {task: Path(data, task.folder, name) for task in chosen}
    found = {task: packed for task, path in paths.items() if (packed := _existing(path))}
    if not found or (tasks is not None and len(found) < len(paths)):
        missing = next(path for task, path in paths.items() if task not in found)
        raise InputError(f"there is no {missing}; --data is a folder of inf/, reinf/ and analysis/")
    return {
        task.name: _evaluate(grammar, task, mrl.read_gold(task, path), official, guess)
        for task, path in found.items()
    }


def _existing(path: Path) -> Path | None:
    spellings = (path.with_name(path.name + suffix) for suffix in ("", *COMPRESSORS))
    return next(filter(Path.is_file, spellings), None)


def _evaluate(
    grammar: Grammar, task: mrl.MrlTask, items: list[mrl.GoldItem], official: bool, guess: bool
) -> Evaluation:
    analysis = task is mrl.ANALYSIS
    marks, misses, among, counts = [], [], [], []
    for item in items:
        try:
            answers, cause = _answers(grammar, task, item.inputs, guess), ""
        except NoAnswer as failure:
            answers, cause = [], str(failure)
        best, *others = answers or [""]
        marks.append(first := mark(best, item.answers, analysis, official))
        if not first.exact:
            misses.append(Miss(item, best, cause))
        among.append(
            first.exact or any(mark(at, item.answers, False, official).exact for at in others)
        )
        counts.append(len(answers))
    readings = {"gold_among_readings": mean(among), "mean_readings": mean(counts)}
    return Evaluation(len(items), summary(marks) | (readings if analysis else {}), misses)


def _answers(
    grammar: Grammar, task: mrl.MrlTask, inputs: tuple[str, ...], guess: bool
) -> list[str]:
    if task is mrl.INFLECTION:
        return [grammar.inflect(*inputs)]
    if task is mrl.REINFLECTION:
        source, clause, target = inputs
        return [grammar.reinflect(clause, target, source, guess)]
    return [f"{at.lemma} {at.features}" for at in grammar.readings(inputs[0], None, guess)]
