"""`--jobs`: the same results in the same order, from several processes."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, cycle, islice
from mmap import mmap
from typing import TypeVar

from clausefst.errors import InputError

T = TypeVar("T")
R = TypeVar("R")
_MOST_JOBS, _TASKS_PER_JOB = 256, 2
_TRAY_BYTES = 128 << 20  # only the part that is written takes memory


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", metavar="N", type=_job_count, default=1, help="processes to use")


def _job_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MOST_JOBS:
        raise ArgumentTypeError(f"give a number from 1 to {_MOST_JOBS}")
    return int(text)


def mapped(work: Callable[[T], R], tasks: Iterable[T], jobs: int) -> Iterator[R]:
    """Only a few tasks are under way at a time, so memory stays flat."""
    if jobs == 1:
        yield from map(work, tasks)
        return
    if not hasattr(os, "fork"):
        raise InputError("--jobs needs a system that can fork; use `table --shard` here")
    from clausefst.cli.pool import Pool

    rest = iter(tasks)
    yield from map(work, islice(rest, 1))  # the first one loads what the workers then share
    if second := list(islice(rest, 1)):
        with Pool(work) as pool:
            pool.start(jobs)
            yield from pool.results(chain(second, rest), _TASKS_PER_JOB * jobs)


def chunks_of(
    work: Callable[[T], Iterable[bytes]], tasks: Iterable[T], jobs: int
) -> Iterator[bytes | memoryview]:
    """Each task's chunks, which hold only until the next is asked for.

    They come through shared memory, as a pipe would take longer than the work.
    """
    trays = [mmap(-1, _TRAY_BYTES) for _ in range(_TASKS_PER_JOB * jobs + 1)]

    def stored(numbered: tuple[int, T]) -> tuple[int, list[bytes]]:
        tray, overflow = trays[numbered[0] % len(trays)], list[bytes]()
        tray.seek(0)
        for chunk in work(numbered[1]):
            if overflow or tray.tell() + len(chunk) > len(tray):
                overflow.append(chunk)
            else:
                tray.write(chunk)
        return tray.tell(), overflow

    for tray, (size, overflow) in zip(cycle(trays), mapped(stored, enumerate(tasks), jobs)):
        yield memoryview(tray)[:size]
        yield from overflow
