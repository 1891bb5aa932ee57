"""What `inflect`, `reinflect` and `analyze` share: answering one item, or rows of them."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from operator import itemgetter
from typing import BinaryIO, NamedTuple

from clausefst.cli.output import chosen_format, note, opened, write_records
from clausefst.errors import InputError, NoAnswer
from clausefst.readers.rows import Lines, in_order, read_columns, read_lines

_SHOWN_FAILURES = 20
OK, GUESS = "ok", "guess"

Answered = tuple[str, Sequence[str], str, str]  # the line, its query, the answer and its status


class Task(NamedTuple):
    inputs: tuple[str, ...]  # the names of the columns; each ends in lemma, clause or features
    output: str
    answer: Callable[..., tuple[str, str]]  # from the columns to the answer and its status


def is_batch(arguments: Namespace, *positionals: str) -> bool:
    given = [getattr(arguments, name) is not None for name in positionals]
    if any(given) if arguments.input else not all(given):
        raise InputError(f"give either {' and '.join(map(str.upper, positionals))}, or -i FILE")
    return bool(arguments.input)


def write_answers(
    arguments: Namespace, fields: Sequence[str], records: Sequence[Sequence[str]], shown: slice
) -> int:
    """The answers to one query. Plain output has only the `shown` fields; the status comes last."""
    form = chosen_format(arguments)
    guessed = records[0][-1] == GUESS
    if form == "table" and len(fields[shown]) == 1:
        form = "tsv"
    if form == "tsv" or (form == "table" and not guessed):
        fields, records = fields[shown], [record[shown] for record in records]
    elif form == "table":
        fields, records = [*fields[shown], fields[-1]], [[*at[shown], at[-1]] for at in records]
    with opened(arguments.output) as stream:
        write_records(stream, form, fields, records)
    if guessed:
        note(f"{len(records)} guess(es): the verb is not in the lexicon")
    return 0


def run_batch(arguments: Namespace, task: Task) -> int:
    kinds = [name.rpartition("_")[2] for name in task.inputs]
    columns = read_columns(arguments.columns, kinds)
    batches = read_lines(arguments.input)
    if arguments.columns is None:
        batches = in_order(batches, kinds, arguments.input)
    form = chosen_format(arguments)
    if sys.stderr.isatty() and (arguments.output or not sys.stdout.isatty()):
        from clausefst.cli.terminal import with_progress

        batches = with_progress(batches, None, lambda batch: len(batch[1]))
    with opened(arguments.errors) if arguments.errors else nullcontext() as log:
        batch = _Batch(task, columns, arguments.input, log)
        with opened(arguments.output) as stream:
            if form == "tsv":
                for lines in batches:
                    answered = batch.answer(lines)
                    stream.write("".join([f"{at[0]}\t{at[2]}\n" for at in answered]).encode())
                    stream.flush()
            else:
                write_records(
                    stream, form, (*task.inputs, task.output, "status"), batch.records(batches)
                )
    return batch.finish()


class _Batch:
    def __init__(self, task: Task, columns: list[int], name: str, log: BinaryIO | None) -> None:
        self._task = task
        self._columns = columns
        self._name = "<stdin>" if name == "-" else name
        self._log = log
        self._failures: Counter[str] = Counter()
        self._guesses = 0

    def answer(self, lines: Lines) -> list[Answered]:
        first, *others = columns = self._columns
        pick = itemgetter(*columns) if others else itemgetter(slice(first, first + 1))
        width, answer, answered = max(columns) + 1, self._task.answer, []
        for number, line in enumerate(lines[1], lines[0]):
            if not line or line.isspace():
                continue
            fields = line.split("\t")
            query = pick(fields) if len(fields) >= width else [""] * len(columns)
            try:
                if len(fields) < width:
                    raise NoAnswer(f"expected {width} columns separated by tabs", "too few columns")
                answered.append((line, query, *answer(*query)))
            except NoAnswer as failure:
                self._fail(number, failure)
                answered.append((line, query, "", failure.cause))
        self._guesses += [each[3] for each in answered].count(GUESS)
        return answered

    def records(self, batches: Iterator[Lines]) -> Iterator[Sequence[str]]:
        for lines in batches:
            yield from ((*query, answer, status) for _, query, answer, status in self.answer(lines))

    def finish(self) -> int:
        if self._failures.total() > _SHOWN_FAILURES:
            note(f"{self._failures.total()} rows had no answer (--errors FILE lists them all):")
            for cause, count in self._failures.most_common():
                note(f"  {count}\t{cause}")
        if self._guesses:
            note(f"{self._guesses} answer(s) rest on a guessed verb")
        return int(bool(self._failures))

    def _fail(self, number: int, failure: NoAnswer) -> None:
        self._failures[failure.cause] += 1
        message = f"{self._name}:{number}: {failure}"
        if self._failures.total() <= _SHOWN_FAILURES:
            note(message)
        if self._log:
            self._log.write(f"{message}\n".encode(errors="replace"))
