"""`clausefst score`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from clausefst.cli.dataset_options import add_scoring
from clausefst.cli.output import note, write_results
from clausefst.datasets.folders import score_folders
from clausefst.datasets.mrl import TASKS
from clausefst.datasets.scoring import BREAKDOWNS, WORDS, Figures, Score, pooled, score
from clausefst.errors import InputError

_DIGITS = {"exact": 4, "edit_distance": 3, "f1": 6}  # all else is SIGMORPHON's, in per cent


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("task", metavar="TASK", choices=[*TASKS, WORDS], help="%(choices)s")
    parser.add_argument("gold", metavar="GOLD", type=Path, help="a file, or a folder of them")
    parser.add_argument(
        "predictions", metavar="PRED", type=Path, help="the same, as predicted; or -"
    )
    parser.add_argument(
        "--train", metavar="FILE", type=Path, help="for words: the training file, or their folder"
    )
    parser.add_argument("--by", choices=BREAKDOWNS, help="break the errors down")
    parser.add_argument("--split", metavar="NAME", help="for folders: the gold files' ending")
    add_scoring(parser)


def run(arguments: Namespace) -> int:
    inputs = arguments.gold, arguments.predictions, arguments.train
    request = arguments.task, *inputs, arguments.official, arguments.by
    if not (arguments.gold.is_dir() or arguments.predictions.is_dir()):
        if arguments.split:
            raise InputError("--split applies only to folders")
        found = score(*request)
        write_results(arguments, _data(found), [_heading(found), *_rows(found)])
        return 0
    languages, mean, split, left_out = score_folders(*request, arguments.split)
    if left_out:
        note(f"left out of the mean, for want of a partner: {', '.join(map(str, left_out))}")
    first = next(iter(languages.values()))
    rows = [[name, *row] for name, each in languages.items() for row in _rows(each)]
    pools = _pools(languages)
    if not arguments.by:
        rows.append(["mean", "", *_shown(mean)])
        rows += [
            [name, str(sum(each.rows for each in pool)), *_shown(pooled(pool))]
            for name, pool in pools.items()
        ]
    totals = {name: pooled(pool) for name, pool in pools.items()}
    data = {name: _data(each) for name, each in languages.items()}
    write_results(
        arguments,
        {"split": split, "languages": data, "mean": mean, **totals},
        [["language", *_heading(first)], *rows],
    )
    return 0


def _pools(languages: dict[str, Score]) -> dict[str, list[Score]]:
    """SIGMORPHON totals its small and its large training sets apart."""
    sizes = {
        f"pooled{size}": [each for name, each in languages.items() if name.endswith(size)]
        for size in ("_small", "_large")
    }
    return {"pooled": list(languages.values()), **(sizes if all(sizes.values()) else {})}


def _data(found: Score) -> dict[str, object]:
    groups = {
        name: {"rows": rows, "errors": errors, **figures}
        for name, (rows, errors, figures) in found.groups.items()
    }
    return {"rows": found.rows, **found.figures, **({"by": groups} if groups else {})}


def _heading(found: Score) -> list[str]:
    for group in found.groups.values():
        return ["group", "rows", "errors", *group.figures]
    return ["rows", *found.figures]


def _rows(found: Score) -> list[list[str]]:
    return [
        [name, str(rows), str(errors), *_shown(figures)]
        for name, (rows, errors, figures) in found.groups.items()
    ] or [[str(found.rows), *_shown(found.figures)]]


def _shown(figures: Figures) -> list[str]:
    return ["" if value is None else _figure(name, value) for name, value in figures.items()]


def _figure(name: str, value: float) -> str:
    return f"{value:.{_DIGITS[name]}f}" if name in _DIGITS else f"{100 * value:.3f}"
