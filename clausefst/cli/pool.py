"""Forked workers that never hang a run or outlive it.

The standard library's pools send all results through one locked pipe, which a worker that is killed
in the middle of a message blocks for good. Here each has its own, so that its death ends the pipe.
"""

import os
import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, Pipe, wait
from threading import Thread
from typing import Any, Generic, NoReturn, Self, TypeVar, cast

from clausefst.cli.process import STOPS
from clausefst.errors import InputError

T = TypeVar("T")
R = TypeVar("R")


class Pool(Generic[T, R]):
    def __init__(self, work: Callable[[T], R]) -> None:
        self._work = work  # workers inherit it, so it is never pickled
        self._workers: dict[Connection, int] = {}
        self._watched, self._held = Pipe(duplex=False)  # ends when the parent does

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with _signals_held():
            for connection, pid in self._workers.items():
                with suppress(ProcessLookupError, ChildProcessError):
                    os.kill(pid, signal.SIGKILL)
                    os.waitpid(pid, 0)
                connection.close()
            self._watched.close()
            self._held.close()

    def start(self, jobs: int) -> None:
        try:
            for _ in range(jobs):
                ours, theirs = Pipe()
                with theirs, _signals_held():
                    if not (pid := os.fork()):
                        self._serve(theirs, ours)
                    self._workers[ours] = pid
        except OSError as error:
            raise InputError(f"cannot start a worker: {error.strerror}; try fewer --jobs") from None

    def results(self, tasks: Iterator[T], ahead: int) -> Iterator[R]:
        """In order. At most `ahead` tasks are begun beyond the result that the caller holds."""
        idle, numbered = list(self._workers), enumerate(tasks)
        busy: dict[Connection, int] = {}
        done: dict[int, tuple[Any, Exception | None]] = {}
        due = 0
        while True:
            while idle and len(busy) + len(done) <= ahead and (task := next(numbered, None)):
                with _noticing_death():
                    idle[-1].send(task[1])
                busy[idle.pop()] = task[0]
            if due in done:
                result, error = done.pop(due)
                if error:
                    raise error
                yield result
                due += 1
            elif not busy:
                return
            for ready in cast(list[Connection], wait(busy, 0 if due in done or not busy else None)):
                with _noticing_death():
                    done[busy.pop(ready)] = ready.recv()
                idle.append(ready)

    def _serve(self, connection: Connection, parents_end: Connection) -> NoReturn:
        try:
            for inherited in (parents_end, self._held, *self._workers):
                inherited.close()
            for number in STOPS:
                if signal.getsignal(number) != signal.SIG_IGN:
                    signal.signal(number, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPS)
            Thread(target=self._end_with_parent, daemon=True).start()
            while True:
                task = connection.recv()
                try:
                    connection.send((self._work(task), None))
                except Exception as error:
                    error.add_note(traceback.format_exc())
                    connection.send((None, error))
        finally:
            os._exit(1)  # the parent's drafts and buffers are not ours to tidy

    def _end_with_parent(self) -> None:
        wait([self._watched])
        os._exit(1)


@contextmanager
def _signals_held() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _noticing_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise InputError("a worker was killed, perhaps for memory; try fewer --jobs") from None
