"""Tables, pages, errors and progress bars for people. Users' text is never read as markup."""

import io
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import BinaryIO, TypeVar

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.measure import Measurement
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from clausefst.bidi import is_right_to_left, isolated
from clausefst.errors import GrammarError, InputError
from clausefst.text import printable

T = TypeVar("T")
_FILE_WIDTH = 200
_NOT_RUN = (126, 127)  # the shell's statuses


class _RightToLeft:
    """Isolated line by line, so that it cannot swap places with the next column when it wraps."""

    def __init__(self, text: str) -> None:
        self._text = Text(text)

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement.get(console, options, self._text)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self._text.wrap(console, options.max_width, overflow="fold"):
            yield Text(isolated(line.plain.rstrip()), justify="right")


def cell(text: str) -> RenderableType:
    return (_RightToLeft if is_right_to_left(text) else Text)(printable(text))


def console_for(stream: BinaryIO) -> Console:
    """A console that writes to memory, with the width and colours that suit the stream."""
    on_screen = stream.isatty()
    width = None if on_screen else _FILE_WIDTH
    return Console(file=io.StringIO(), force_terminal=on_screen, width=width)


def show(stream: BinaryIO, renderable: RenderableType) -> None:
    console = console_for(stream)
    with console.capture() as captured:
        console.print(renderable)
    stream.write(captured.get().encode())


def show_records(stream: BinaryIO, fields: Sequence[str], records: Sequence[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for field in fields:
        table.add_column(field, overflow="fold", style="dim" if "features" in field else "")
    for record in records:
        table.add_row(*map(cell, record))
    show(stream, table)


def page(stream: BinaryIO, lines: Iterable[str]) -> None:
    """Through $PAGER if they overflow the screen. Lines are made only as the pager asks."""
    rest = (f"{line}\n".encode() for line in lines)
    height = shutil.get_terminal_size().lines
    opening = list(islice(rest, height))
    pager = os.environ.get("PAGER", "less" if shutil.which("less") else "").strip()
    if len(opening) < height or not stream.isatty() or not pager:
        stream.writelines(chain(opening, rest))
        return
    stream.flush()
    settings = {"LESSCHARSET": "utf-8", **os.environ, "LESS": f"-FRX {os.environ.get('LESS', '')}"}
    process = subprocess.Popen(
        pager, shell=True, stdin=subprocess.PIPE, stdout=stream, env=settings
    )
    assert process.stdin is not None
    try:
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.writelines(chain(opening, rest))
    finally:  # the pager has the screen, and Ctrl-C, until it ends
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        process.wait()
        signal.signal(signal.SIGINT, handler)
    if process.returncode in _NOT_RUN:
        raise InputError(f"cannot run the pager {pager!r}; set PAGER to another, or to nothing")


def coloured_error(error: GrammarError) -> Text:
    """The same words as `str(error)`."""
    from rich.syntax import Syntax

    from clausefst.workbench.highlighting import GrammarLexer

    syntax = Syntax("", GrammarLexer(stripnl=False), theme="ansi_dark")
    lines = []
    for where, message, fix in error.problems:
        source = printable(where.source.replace("\t", " "))
        code = syntax.highlight(source)
        code.remove_suffix("\n")
        lines += [
            Text.assemble((f"{where}: ", "bold"), (printable(message), "bold red")),
            Text.assemble("    ", code),
            Text.assemble(" " * (4 + cell_len(source[: where.column - 1])), ("^", "bold red")),
        ]
        if fix:
            lines.append(Text.assemble("    ", ("fix:", "bold green"), " ", printable(fix)))
    return Text("\n").join(lines)


def show_error(error: GrammarError) -> None:
    Console(stderr=True).print(coloured_error(error), soft_wrap=True)


def with_progress(items: Iterable[T], total: int | None, size: Callable[[T], int]) -> Iterator[T]:
    with Progress(console=Console(file=sys.stderr), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("rows", total=total)
        for item in items:
            bar.advance(task, size(item))
            yield item
