"""Scores a folder of predictions. Files are paired by the language in their names."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from clausefst.datasets.mrl import TASKS
from clausefst.datasets.scoring import WORDS, Figures, Score, macro_mean, score
from clausefst.errors import InputError
from clausefst.grammar import AnyPath

_HELD_OUT = ("dev", "gold", "tst", "test")
_TRAINING = ("train", "trn")
_SIZES = ("_large", "_small")
_FOLDERS = {WORDS: WORDS} | {task.name: task.folder for task in TASKS.values()}
_TASK_WORDS = {word: task for task, folder in _FOLDERS.items() for word in (task, folder)}


class FolderScore(NamedTuple):
    languages: dict[str, Score]
    mean: Figures
    split: str  # the ending of the gold files
    left_out: list[Path]  # files of either folder that have no partner


class _File(NamedTuple):
    """`inf.rus.dev.pred` has the name `rus` and the endings `dev` and `pred`."""

    path: Path
    name: str
    endings: list[str]

    @property
    def language(self) -> str:
        return self.name.removesuffix(_SIZES[0]).removesuffix(_SIZES[1])

    def has(self, *endings: str) -> bool:
        return any(ending in self.endings for ending in endings)


def score_folders(
    task: str,
    gold: AnyPath,
    predictions: AnyPath,
    train: AnyPath | None = None,
    official: bool = False,
    by: str | None = None,
    split: str | None = None,
) -> FolderScore:
    """A score for each language. `split` is by default the one that the predictions name."""
    answers = [file for file in _files(task, Path(gold)) if not file.has("pred")]
    predicted = _files(task, Path(predictions))
    if any(file.has("pred") for file in predicted):  # one folder may hold both kinds
        predicted = [file for file in predicted if file not in answers]
    split = split or _likely_split(answers, predicted)
    others = [ending for ending in _HELD_OUT + _TRAINING if ending != split]
    predicted = [file for file in predicted if file.has(split) or not file.has(*others)]
    keys = _by_name([file for file in answers if file.has(split)])
    paired = _by_name([file for file in predicted if file.language in keys])
    if not paired:
        raise InputError(
            f"no file of {predictions} pairs with a .{split} file of {gold}; "
            f"name both after their language, as LANG.{split}"
        )
    training = _files(task, Path(train)) if train else None
    scores = {
        name: score(
            task,
            keys[file.language].path,
            file.path,
            None if training is None else _training_file(file, training),
            official,
            by,
        )
        for name, file in paired.items()
    }
    languages = {file.language for file in paired.values()}
    left_out = [
        file.path for file in (*keys.values(), *predicted) if file.language not in languages
    ]
    return FolderScore(scores, macro_mean([at.figures for at in scores.values()]), split, left_out)


def data_files(task: str, folders: Iterable[Path], split: str | None = None) -> list[Path]:
    """The gold, training and prediction files in these folders, but no report beside them."""
    files = [file for folder in folders if folder.is_dir() for file in _files(task, folder)]
    endings = (*_HELD_OUT, *_TRAINING, *filter(None, [split]))
    languages = {file.language for file in files if file.has(*endings)}
    return [file.path for file in files if file.language in languages or file.has("pred")]


def _files(task: str, folder: Path) -> list[_File]:
    """The task's files in the folder, or in the task's folder under it."""
    if not folder.is_dir():
        raise InputError(f"{folder} is no folder; give only files, or only folders")
    inner = folder / _FOLDERS.get(task, task)
    files = []
    for path in sorted((inner if inner.is_dir() else folder).iterdir()):
        words = path.name.split(".")
        if any(_TASK_WORDS.get(word, task) != task for word in words):
            continue
        name, *endings = [word for word in words if word not in _TASK_WORDS] or [""]
        aside = name.endswith("_covered") or not {"covered", "json", "md"}.isdisjoint(endings)
        if name and path.is_file() and not aside:
            files.append(_File(path, name, endings))
    return files


def _likely_split(answers: list[_File], predicted: list[_File]) -> str:
    offered = [split for split in _HELD_OUT if any(file.has(split) for file in answers)]
    named = [split for split in offered if any(file.has(split) for file in predicted)]
    return (named or offered or _HELD_OUT)[0]


def _by_name(files: list[_File]) -> dict[str, _File]:
    found: dict[str, _File] = {}
    for file in files:
        if (other := found.setdefault(file.name, file)) is not file:
            raise InputError(f"{other.path} and {file.path} are both for {file.name}; keep one")
    return found


def _training_file(predicted: _File, files: list[_File]) -> Path:
    """`ang_small.pred` was trained on `ang_small.train`; `ang.pred`, on the largest there is."""
    names = [predicted.name + size for size in ("", *_SIZES)]
    for name in names:
        for file in files:
            if file.name == name and file.has(*_TRAINING):
                return file.path
    raise InputError(f"the training folder has no {names[0]}.train for {predicted.path}")
