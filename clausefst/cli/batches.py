"""Answers the rows of a file. Each row is echoed, and a failed one keeps its place."""

from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO, NamedTuple

from clausefst.cli.output import chosen_format, note, opened, shows_progress, write_records
from clausefst.cli.queries import GUESS, OK
from clausefst.cli.workers import mapped
from clausefst.engine.bulk.drafts import NO_ECHO, Draft, untouched
from clausefst.errors import NoAnswer
from clausefst.readers.batches import read_batch
from clausefst.readers.files import Lines
from clausefst.readers.missing import MISSING

_SHOWN_FAILURES = 20
_BYTES_IN_A_ROW = 60

Answer = Callable[..., tuple[str, str]]  # from a row's columns to its answer and status


class Shortcut(NamedTuple):
    """A quicker way to answer most of many rows."""

    expect: Callable[[int], object]  # told how many rows are coming, if that is known
    # From the lines, the columns to read and the first one to echo; None while the run is short.
    draft: Callable[[list[str], list[int], int], Draft | None]


class Task(NamedTuple):
    inputs: tuple[str, ...]  # the names of the columns; each ends in lemma, clause or features
    output: str
    answer: Answer
    shortcut: Shortcut | None = None


class _Answered(NamedTuple):
    text: bytes
    records: list[Sequence[str]]  # in place of the text, for formats other than TSV
    failures: list[tuple[int, str, str]]  # line, cause and message
    guesses: list[tuple[int, str]]  # line and answer


def run_batch(arguments: Namespace, task: Task) -> int:
    columns, stretches = read_batch(arguments.input, task.inputs, arguments.columns)
    form = chosen_format(arguments)
    if task.shortcut and (path := Path(arguments.input)).is_file():
        task.shortcut.expect(path.stat().st_size // _BYTES_IN_A_ROW)
    if shows_progress(arguments):
        from clausefst.cli.terminal import with_progress

        stretches = with_progress(stretches, None, lambda stretch: len(stretch[1]))
    answer = partial(_answer, task, columns, form == "tsv", bool(arguments.errors))
    results = mapped(answer, stretches, arguments.jobs)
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


def _answer(task: Task, columns: list[int], plain: bool, logged: bool, stretch: Lines) -> _Answered:
    first, lines = stretch
    shortcut, width = task.shortcut, max(columns) + 1
    draft = shortcut.draft(lines, columns, 0 if plain else NO_ECHO) if shortcut else None
    draft = draft or untouched(lines)
    late: dict[int, tuple[str, str]] = {}
    failures: list[tuple[int, str, str]] = []
    for at, _, _ in draft.gaps:
        if not lines[at].strip():
            continue
        try:
            row = lines[at].split("\t")
            if len(row) < width:
                raise NoAnswer(f"expected {width} columns separated by tabs", "too few columns")
            inputs = [row[column] for column in columns]
            if not MISSING.isdisjoint(inputs):
                raise NoAnswer("a cell has the marker of a missing value", "missing value")
            late[at] = task.answer(*inputs)
        except NoAnswer as failure:
            late[at] = "", failure.cause
            shown = logged or len(failures) < _SHOWN_FAILURES  # a message can take a while
            failures.append((first + at, failure.cause, str(failure) if shown else ""))
    guesses = [(first + at, answer) for at, (answer, status) in late.items() if status == GUESS]
    if plain:
        rows = (f"{lines[at]}\t{late[at][0]}\n" if at in late else "" for at, _, _ in draft.gaps)
        return _Answered(draft.filled(map(str.encode, rows)), [], failures, guesses)
    cells = itemgetter(*columns, -2, -1)
    records = [
        cells([*line.split("\t"), *[""] * width, *late.get(at, (answer, OK))])
        for at, (line, answer) in enumerate(zip(lines, draft.answers(), strict=True))
        if answer or at in late
    ]
    return _Answered(b"", records, failures, guesses)


class _Tally:
    def __init__(self, name: str, log: BinaryIO | None) -> None:
        self._name = name
        self._log = log
        self._failures: Counter[str] = Counter()
        self._guesses = 0

    def counted(self, results: Iterator[_Answered]) -> Iterator[_Answered]:
        for result in results:
            self._guesses += len(result.guesses)
            for number, cause, message in result.failures:
                self._failures[cause] += 1
                if self._failures.total() <= _SHOWN_FAILURES:
                    note(f"{self._name}:{number}: {message}")
            if self._log:
                entries = [(number, message) for number, _, message in result.failures]
                entries += [(number, f"a guess: {answer}") for number, answer in result.guesses]
                for number, entry in sorted(entries):
                    self._log.write(f"{self._name}:{number}: {entry}\n".encode(errors="replace"))
            yield result

    def finish(self) -> int:
        if self._failures.total() > _SHOWN_FAILURES:
            note(f"{self._failures.total()} rows had no answer (--errors FILE lists them all):")
            for cause, count in self._failures.most_common():
                note(f"  {count}\t{cause}")
        if self._guesses:
            note(f"{self._guesses} answer(s) rest on a guessed verb, frame or form")
        return int(bool(self._failures))
