"""Answers the rows of a file. Each row is echoed, and a failed one keeps its place."""

from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from math import inf
from typing import BinaryIO, NamedTuple

from clausefst.cli.output import (
    chosen_format,
    encoded,
    heading,
    note,
    opened,
    shows_progress,
    write_records,
)
from clausefst.cli.queries import GUESS, OK
from clausefst.cli.structure import Described, described, structured_format
from clausefst.cli.workers import mapped
from clausefst.engine.answers import Answer, Answered
from clausefst.errors import NoAnswer
from clausefst.readers.batches import read_batch
from clausefst.readers.files import Lines
from clausefst.readers.missing import MISSING

_SHOWN_FAILURES = 20


class Task(NamedTuple):
    inputs: tuple[str, ...]  # the names of the columns; each ends in lemma, clause or features
    output: str
    answer: Callable[..., Answer | NoAnswer]  # from a row's columns
    describe: Callable[..., Described] | None = None  # the same, with each answer's words


class _Answered(NamedTuple):
    text: bytes
    records: list[Sequence[str]]  # in place of the text, for a table in the terminal
    failures: list[tuple[int, str, str]]  # line, kind and message
    guesses: list[tuple[int, str]]  # line and answer


def run_batch(arguments: Namespace, task: Task) -> int:
    columns, stretches = read_batch(arguments.input, task.inputs, arguments.columns)
    form = (task.describe and structured_format(arguments)) or chosen_format(arguments)
    if shows_progress(arguments):
        from clausefst.cli.terminal import with_progress

        stretches = with_progress(stretches, None, lambda stretch: len(stretch[1]))
    answer = _Answering(task, columns, form, bool(arguments.errors))
    results = mapped(answer, stretches, arguments.jobs)
    with opened(arguments.errors) if arguments.errors else nullcontext() as log:
        tally = _Tally("<stdin>" if arguments.input == "-" else arguments.input, log)
        with opened(arguments.output) as stream:
            if form == "table":
                records = (record for result in tally.counted(results) for record in result.records)
                write_records(stream, form, answer.fields, records)
            else:
                stream.write(heading(form, answer.fields))
                for result in tally.counted(results):
                    stream.write(result.text)
                    stream.flush()
    return tally.finish()


class _Answering:
    def __init__(self, task: Task, columns: list[int], form: str, logged: bool) -> None:
        self.fields = (*task.inputs, task.output, "status")
        self._answer, self._columns, self._form = task.answer, columns, form
        self._describe, self._described = task.describe, list[Described]()
        self._messages = inf if logged else _SHOWN_FAILURES  # those still wanted: they take a while

    def __call__(self, stretch: Lines) -> _Answered:
        first, lines = stretch
        answered = Answered(
            self._describing if self._describe else self._answer, lines, self._columns, MISSING
        )
        failures = []
        for at, failure in answered.failures.items():
            failures.append((first + at, failure.kind, str(failure) if self._messages > 0 else ""))
            self._messages -= 1
        guesses = [(first + at, answered.answers[at] or "") for at in answered.guesses]
        if self._form == "tsv":
            return _Answered(answered.after(lines).encode(), [], failures, guesses)
        records = answered.records(lines, self._columns, OK, GUESS)
        if self._describe:
            numbers = [first + at for at, text in enumerate(answered.answers) if text is not None]
            failed = {number for number, _, _ in failures}
            text = "".join(self._structures(records, numbers, failed))
            return _Answered(text.encode(errors="replace"), [], failures, guesses)
        if self._form == "table":
            return _Answered(b"", records, failures, guesses)
        return _Answered(encoded(self._form, self.fields, records), [], failures, guesses)

    def _describing(self, *cells: str) -> Answer:
        assert self._describe is not None
        self._described.append(answers := self._describe(*cells))
        return "||".join(text for text, _ in answers), any(clause.guess for _, clause in answers)

    def _structures(
        self, records: list[Sequence[str]], numbers: list[int], failed: set[int]
    ) -> Iterator[str]:
        """Each of a row's answers has a record of its own."""
        found, self._described = iter(self._described), []
        for record, number in zip(records, numbers, strict=True):
            if number in failed:
                yield described(self._form, self.fields, record, None, number)
                continue
            for at, (text, clause) in enumerate(next(found)):
                own = [*record[:-2], text, GUESS if clause.guess else OK]
                name = f"{number}-{at + 1}" if at else number
                yield described(self._form, self.fields, own, clause, name)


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
