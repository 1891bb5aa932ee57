"""Scores one file of predictions against its gold file."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from clausefst.datasets import mrl, tags
from clausefst.datasets.metrics import Mark, mark
from clausefst.datasets.overlap import OVERLAPS, Training
from clausefst.datasets.predictions import clause_layout, read_predictions, word_layout
from clausefst.datasets.texts import comparable
from clausefst.errors import InputError, suggest
from clausefst.grammar import AnyPath
from clausefst.readers.files import Source
from clausefst.readers.missing import is_missing
from clausefst.readers.unimorph import written_rows

WORDS = "words"
BREAKDOWNS = ("feature", "frame", "lemma", "pos")

Figures = dict[str, float | None]  # None where there is no row to count


class ScoreGroup(NamedTuple):
    rows: int
    errors: int
    figures: Figures


class Score(NamedTuple):
    rows: int
    figures: Figures  # shares are fractions
    groups: dict[str, ScoreGroup]  # the breakdown, most errors first
    counts: dict[str, int]  # the rows behind each figure


def score(
    task: str,
    gold: AnyPath,
    predictions: AnyPath,
    train: AnyPath | None = None,
    official: bool = False,
    by: str | None = None,
) -> Score:
    """`task` is inflection, reinflection, analysis or words. `train` splits words by overlap."""
    _check(task, train, by)
    gold = Path(gold)
    if task == WORDS:
        columns, items, layout = mrl.INFLECTION, _read_words(gold), word_layout
    else:
        columns = mrl.task_named(task)
        items, layout = mrl.read_gold(columns, gold), clause_layout
    source: Source = "-" if str(predictions) == "-" else Path(predictions)
    predicted = read_predictions(source, gold, items, columns, layout)
    if not official:
        predicted = list(map(_unless_missing, predicted, items))
    analysis = task == mrl.ANALYSIS.name
    marks = [  # SIGMORPHON's script compares in NFC, as we do
        mark(prediction, item.answers, analysis, official and task != WORDS)
        for prediction, item in zip(predicted, items, strict=True)
    ]
    figures = summary(marks)
    overlaps = _by_overlap(Path(train), items, marks) if train else {}
    if task == WORDS:
        shares = {name: mean(found) for name, found in overlaps.items()}
        figures = {"overall": figures.pop("exact")} | shares | figures
    counts = {name: len(overlaps.get(name, items)) for name in figures}
    return Score(len(items), figures, _breakdown(task, by, items, marks) if by else {}, counts)


def _unless_missing(prediction: str, item: mrl.GoldItem) -> str:
    return "" if is_missing(prediction) and prediction not in item.answers else prediction


def summary(marks: Sequence[Mark]) -> Figures:
    means = {name: mean(getattr(each, name) for each in marks) for name in Mark._fields}
    return {name: value for name, value in means.items() if value is not None}


def macro_mean(results: Sequence[Figures]) -> Figures:
    """Each result weighs the same, among those that have the figure."""
    return {name: mean(each[name] for each in results) for name in results[0]}


def pooled(scores: Sequence[Score]) -> Figures:
    """Each row weighs the same, as in SIGMORPHON's totals."""
    figures: Figures = {}
    for name in scores[0].figures:
        rows = sum(each.counts[name] for each in scores)
        total = sum((each.figures[name] or 0) * each.counts[name] for each in scores)
        figures[name] = total / rows if rows else None
    return figures


def mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _check(task: str, train: AnyPath | None, by: str | None) -> None:
    if train and task != WORDS:
        raise InputError("--train applies only to the task words")
    if by and by not in BREAKDOWNS:
        raise InputError(f"cannot break down by {by!r}; {suggest(by, BREAKDOWNS, 'breakdowns')}")
    if by == "lemma" and task == mrl.REINFLECTION.name:
        raise InputError("rows of reinflection name no lemma; break them down by feature or frame")


def _read_words(path: Path) -> list[mrl.GoldItem]:
    items = [
        mrl.gold_item(path, number, (lemma, features), form)
        for number, lemma, form, features in written_rows(path)
    ]
    if not items:
        raise InputError(f"{path} has no rows")
    return items


def _by_overlap(
    train: Path, items: Sequence[mrl.GoldItem], marks: Sequence[Mark]
) -> dict[str, list[bool]]:
    training = Training((item.inputs[0], item.inputs[1]) for item in _read_words(train))
    exact: dict[str, list[bool]] = {name: [] for name in OVERLAPS}
    for item, each in zip(items, marks, strict=True):
        exact[training.overlap(*item.inputs)].append(each.exact)
    return exact


def _breakdown(
    task: str, by: str, items: Sequence[mrl.GoldItem], marks: Sequence[Mark]
) -> dict[str, ScoreGroup]:
    members: dict[str, list[Mark]] = {}
    for item, each in zip(items, marks, strict=True):
        for name in dict.fromkeys(_group_names(task, by, item)):
            members.setdefault(name, []).append(each)
    groups = {
        name: ScoreGroup(len(found), sum(not each.exact for each in found), summary(found))
        for name, found in members.items()
    }
    return dict(sorted(groups.items(), key=lambda group: (-group[1].errors, group[0])))


def _group_names(task: str, by: str, item: mrl.GoldItem) -> list[str]:
    if task == mrl.ANALYSIS.name:
        lemma, features = tags.split_analysis(comparable(item.answers[0]))
    else:
        lemma, features = comparable(item.inputs[0]), item.inputs[-1]
    if by == "feature":
        return tags.flat_features(features)
    if by == "frame":
        return [tags.frame_of(features)]
    if by == "pos":
        return [tags.part_of_speech(features) or ("none" if task == WORDS else "V")]
    return [lemma]
