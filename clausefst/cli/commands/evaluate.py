"""`clausefst evaluate`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from clausefst.cli import options
from clausefst.cli.dataset_options import add_scoring
from clausefst.cli.output import (
    FORMATS,
    chosen_format,
    opened,
    refuse_overwriting,
    write_records,
    write_results,
)
from clausefst.datasets.evaluation import Evaluation, evaluate
from clausefst.datasets.mrl import OR, TASKS, data_set_name
from clausefst.datasets.scoring import Figures, macro_mean
from clausefst.errors import InputError
from clausefst.loading.languages import locate

_DIGITS = {"exact": 4, "edit_distance": 3, "f1": 4, "gold_among_readings": 4, "mean_readings": 2}

Results = dict[str, dict[str, Evaluation]]  # by language and task


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("others", metavar="LANG", nargs="*", help="more of them")
    parser.add_argument(
        "--data", metavar="DIR", type=Path, required=True, help="holds inf/, reinf/ and analysis/"
    )
    parser.add_argument("--split", metavar="NAME", default="dev", help="trn, dev (default) or tst")
    parser.add_argument(
        "--task", choices=TASKS, action="append", help="repeatable (default: all that DIR has)"
    )
    parser.add_argument("--errors", metavar="FILE", type=Path, help="list every missed row here")
    options.add_guessing(parser)
    add_scoring(parser)


def run(arguments: Namespace) -> int:
    languages = list(dict.fromkeys([arguments.language, *arguments.others]))
    if len(languages) > 1 and (arguments.words or arguments.frames):
        raise InputError("--words and --frames belong to one language; evaluate it alone")
    if len({locate(language).stem for language in languages}) < len(languages):
        raise InputError("two of the grammars have the same name; evaluate them one by one")
    gold = [path for task in TASKS.values() for path in arguments.data.glob(f"{task.folder}/*")]
    refuse_overwriting([arguments.output, arguments.errors], gold)
    misses_format = chosen_format(Namespace(format=None, output=arguments.errors, formats=FORMATS))
    results: Results = {}
    for language in languages:
        grammar = options.load_grammar(Namespace(**vars(arguments) | {"language": language}))
        results[data_set_name(grammar)] = evaluate(
            grammar,
            arguments.data,
            arguments.split,
            arguments.task,
            arguments.official,
            arguments.guess,
        )
    if arguments.errors:
        _write_misses(arguments.errors, misses_format, results)
    _write(arguments, results)
    return 0


def _write(arguments: Namespace, results: Results) -> None:
    rows, means = [["language", "task", "rows", *_DIGITS]], {}
    for task in TASKS:
        found = {language: tasks[task] for language, tasks in results.items() if task in tasks}
        rows += [[name, task, str(at.rows), *_shown(at.figures)] for name, at in found.items()]
        if found:
            means[task] = macro_mean([each.figures for each in found.values()])
        if len(found) > 1:
            rows.append(["mean", task, "", *_shown(means[task])])
    languages = {
        language: {task: {"rows": each.rows, **each.figures} for task, each in tasks.items()}
        for language, tasks in results.items()
    }
    write_results(arguments, {"languages": languages, "mean": means}, rows)


def _shown(figures: Figures) -> list[str]:
    return [f"{figures[at]:.{digits}f}" if at in figures else "" for at, digits in _DIGITS.items()]


def _write_misses(path: Path, form: str, results: Results) -> None:
    fields = ("language", "task", "line", "question", "gold", "prediction", "cause")
    records = [
        (language, task, str(item.line), " | ".join(item.inputs), OR.join(item.answers), *outcome)
        for language, tasks in results.items()
        for task, each in tasks.items()
        for item, *outcome in each.misses
    ]
    with opened(path) as stream:
        write_records(stream, form, fields, [fields, *records] if form == "tsv" else records)
