"""Answers the rows of a file. Each row is echoed, and a failed one keeps its place."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO, NamedTuple

from clausefst.cli.output import chosen_format, note, opened, write_records
from clausefst.cli.queries import GUESS, OK
from clausefst.cli.workers import mapped
from clausefst.errors import NoAnswer
from clausefst.readers.rows import Lines, in_order, read_columns, read_lines
from clausefst.runtime.bulk.gate import IN_DOUBT, positions

_SHOWN_FAILURES = 20
_BYTES_IN_A_ROW = 60

Answer = Callable[..., tuple[str, str]]  # from a row's columns to its answer and status


class Shortcut(NamedTuple):
    """A quicker way to answer most of many rows."""

    expect: Callable[[int], object]
    answers: Callable[..., list[str]]  # from whole columns; IN_DOUBT leaves a row to the task
    fallback: Answer  # for the rows whose answer it leaves empty


class Task(NamedTuple):
    inputs: tuple[str, ...]  # the names of the columns; each ends in lemma, clause or features
    output: str
    answer: Answer
    shortcut: Shortcut | None = None


class _Answered(NamedTuple):
    text: bytes
    records: list[Sequence[str]]  # in place of the text, for formats other than TSV
    failures: list[tuple[int, str, str]]  # line, cause and message
    guesses: int


def run_batch(arguments: Namespace, task: Task) -> int:
    kinds = [name.rpartition("_")[2] for name in task.inputs]
    columns = read_columns(arguments.columns, kinds)
    stretches = read_lines(arguments.input)
    if arguments.columns is None:
        stretches = in_order(stretches, kinds, arguments.input)
    form = chosen_format(arguments)
    if task.shortcut and (path := Path(arguments.input)).is_file():
        task.shortcut.expect(path.stat().st_size // _BYTES_IN_A_ROW)
    if sys.stderr.isatty() and (arguments.output or not sys.stdout.isatty()):
        from clausefst.cli.terminal import with_progress

        stretches = with_progress(stretches, None, lambda stretch: len(stretch[1]))
    results = mapped(partial(_answer, task, columns, form == "tsv"), stretches, arguments.jobs)
    with opened(arguments.errors) if arguments.errors else nullcontext() as log:
        tally = _Tally("<stdin>" if arguments.input == "-" else arguments.input, log)
        with opened(arguments.output) as stream:
            if form == "tsv":
                for result in tally.counted(results):
                    stream.write(result.text)
                    stream.flush()
            else:
                records = (record for result in tally.counted(results) for record in result.records)
                write_records(stream, form, (*task.inputs, task.output, "status"), records)
    return tally.finish()


def _answer(task: Task, columns: list[int], plain: bool, stretch: Lines) -> _Answered:
    first, lines = stretch
    numbers: Sequence[int] = range(first, first + len(lines))
    if not all(map(str.strip, lines)):
        numbers = [number for number, line in enumerate(lines, first) if line.strip()]
        lines = [line for line in lines if line.strip()]
    cells, short = _cells(lines, columns)
    answers, statuses, failures = [IN_DOUBT] * len(lines), [OK] * len(lines), []
    if task.shortcut is None:
        work = dict.fromkeys(range(len(lines)), task.answer)
    else:
        answers = task.shortcut.answers(*cells)
        work = dict.fromkeys(positions(answers, IN_DOUBT), task.answer)
        work |= dict.fromkeys(positions(answers, ""), task.shortcut.fallback)
    work |= dict.fromkeys(short, partial(_refuse_short_row, max(columns) + 1))
    for at, answer in work.items():
        try:
            answers[at], statuses[at] = answer(*[column[at] for column in cells])
        except NoAnswer as failure:
            answers[at], statuses[at] = "", failure.cause
            failures.append((numbers[at], failure.cause, str(failure)))
    text, records = "", []
    if plain:
        text = "\n".join([*map("\t".join, zip(lines, answers, strict=True)), ""])
    else:
        records = list(zip(*cells, answers, statuses, strict=True))
    return _Answered(text.encode(), list(records), sorted(failures), statuses.count(GUESS))


def _cells(lines: list[str], columns: list[int]) -> tuple[list[list[str]], list[int]]:
    """The chosen columns, and the rows that lack one."""
    if columns == [0] and "\t" not in "".join(lines):
        return [lines], []
    rows, width = [line.split("\t") for line in lines], max(columns) + 1
    short = [at for at, row in enumerate(rows) if len(row) < width]
    for at in short:
        rows[at] = [""] * width
    return [list(map(itemgetter(column), rows)) for column in columns], short


def _refuse_short_row(width: int, *_: str) -> tuple[str, str]:
    raise NoAnswer(f"expected {width} columns separated by tabs", "too few columns")


class _Tally:
    def __init__(self, name: str, log: BinaryIO | None) -> None:
        self._name = name
        self._log = log
        self._failures: Counter[str] = Counter()
        self._guesses = 0

    def counted(self, results: Iterator[_Answered]) -> Iterator[_Answered]:
        for result in results:
            self._guesses += result.guesses
            for number, cause, message in result.failures:
                self._failures[cause] += 1
                if self._failures.total() <= _SHOWN_FAILURES:
                    note(f"{self._name}:{number}: {message}")
                if self._log:
                    self._log.write(f"{self._name}:{number}: {message}\n".encode(errors="replace"))
            yield result

    def finish(self) -> int:
        if self._failures.total() > _SHOWN_FAILURES:
            note(f"{self._failures.total()} rows had no answer (--errors FILE lists them all):")
            for cause, count in self._failures.most_common():
                note(f"  {count}\t{cause}")
        if self._guesses:
            note(f"{self._guesses} answer(s) rest on a guessed verb or form")
        return int(bool(self._failures))
