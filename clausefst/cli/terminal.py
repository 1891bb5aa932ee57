"""Tables and progress bars for people. Users' text is never read as markup."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import BinaryIO, TypeVar

from rich import box
from rich.console import Console, RenderableType
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

T = TypeVar("T")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def cell(text: str) -> Text:
    """Right-to-left text is isolated, so that it cannot swap places with the next column."""
    text = _CONTROL.sub("\ufffd", text)
    return Text(f"\u2067{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text)


def show(stream: BinaryIO, renderable: RenderableType) -> None:
    text = io.StringIO()
    on_screen = stream.isatty()
    Console(file=text, force_terminal=on_screen, width=None if on_screen else 200).print(renderable)
    stream.write(text.getvalue().encode())


def show_records(stream: BinaryIO, fields: Sequence[str], records: Sequence[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for field in fields:
        table.add_column(field, overflow="fold", style="dim" if "features" in field else "")
    for record in records:
        table.add_row(*map(cell, record))
    show(stream, table)


def with_progress(items: Iterable[T], total: int | None, size: Callable[[T], int]) -> Iterator[T]:
    with Progress(console=Console(file=sys.stderr), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("rows", total=total)
        for item in items:
            bar.advance(task, size(item))
            yield item
