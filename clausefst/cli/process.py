"""The standard streams and the signals of a command that runs as a process of its own."""

import io
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

STOPS = [getattr(signal, at) for at in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, at)]
_SECONDS_TO_TIDY = 1


class Stopped(KeyboardInterrupt):
    """Its argument is the signal."""


class _Messages(io.FileIO):
    """A message that cannot be shown is no reason to give up the work."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content) or len(content)
        except OSError:
            return len(content)


def prepare_streams() -> None:
    """A closed stream gets a stand-in that fails as it would, lest a file take its number."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_RDONLY if number else os.O_WRONLY), number)
            setattr(sys, name, os.fdopen(number, "w" if number else "r", closefd=False))
    if isinstance(sys.stdout.buffer, io.RawIOBase):  # under `python -u`, a write may stop short
        sys.stdout = os.fdopen(1, "w", buffering=1, closefd=False)
    messages = io.BufferedWriter(_Messages(2, "w", closefd=False))
    sys.stderr = io.TextIOWrapper(messages, "utf-8", line_buffering=True)


@contextmanager
def waiting_line(terminal: TextIO, text: str) -> Iterator[None]:
    """It is erased afterwards, so it must not wrap."""
    text = text[: (os.get_terminal_size(terminal.fileno()).columns or 80) - 1]
    print(f"\r{text}\r", end="", file=terminal, flush=True)
    try:
        yield
    finally:
        print(f"\r{' ' * len(text)}\r", end="", file=terminal, flush=True)


def discard(stream: TextIO) -> None:
    """All that is still written to it, and all that it holds back, goes nowhere."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)


def stop_on_signals() -> None:
    """By an exception, so that drafts and workers go too. Under `nohup`, SIGHUP stays ignored."""
    tidying_until = 0.0

    def stop(number: int, _: object) -> None:
        nonlocal tidying_until
        if time.monotonic() >= tidying_until:  # shells and `timeout` send a signal twice
            tidying_until = time.monotonic() + _SECONDS_TO_TIDY
            raise Stopped(number)

    for number in STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
