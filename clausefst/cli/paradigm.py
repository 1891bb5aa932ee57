"""A clause table for people to look at."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import BinaryIO

from rich.cells import cell_len
from rich.style import Style

from clausefst.bidi import isolated
from clausefst.cli.terminal import console_for, page
from clausefst.engine.tables.table import Table
from clausefst.grammar import Grammar
from clausefst.text import printable
from clausefst.workbench.paradigm import ClauseParadigm, ParadigmBlock, paradigms
from clausefst.workbench.paradigm_page import paradigm_page

_GAP = "   "
_NO_CLAUSE = "—"


def show_paradigm(stream: BinaryIO, grammar: Grammar, table: Table, form: str) -> None:
    if form == "html":
        stream.write(paradigm_page(grammar, table).encode())
        return
    console = console_for(stream)

    def paint(text: str, style: str) -> str:
        if console.color_system is None:
            return text
        look = Style.parse(style)
        return (look.without_color if console.no_color else look).render(text)

    each = paradigms(grammar, table)
    page(stream, (line for paradigm in each for line in _lines(paradigm, console.width, paint)))


def _lines(paradigm: ClauseParadigm, room: int, paint: Callable[[str, str], str]) -> Iterator[str]:
    """Columns that do not fit side by side are stacked, so that no clause is ever cut."""
    blocks = paradigm.blocks
    if not any(subject for block in blocks for subject in block.rows):  # a line for each, then
        blocks = [ParadigmBlock({}, {block.title: block.rows[""] for block in blocks})]
    rows = [row for block in blocks for row in block.rows.items()]
    side = max(len(subject) for subject, _ in rows)
    widths = {
        column: max(map(cell_len, [column, *(at for _, row in rows for at in row.get(column, ()))]))
        for column in paradigm.columns
    }
    whole = 2 + side + sum(len(_GAP) + width for width in widths.values())
    stacked = whole > room and len(widths) > 1

    def fitted(text: str, width: int) -> str:
        padding, shown = " " * (width - cell_len(text)), isolated(printable(text))
        return padding + shown if paradigm.right_to_left else shown + padding

    margin = " " * paradigm.right_to_left  # tmux drops an isolate in the first column
    yield margin + paint(
        f"{isolated(printable(paradigm.lemma))}  {paradigm.title}".rstrip(), "bold"
    )
    yield paint("─" * min(whole, room), "dim")
    if not stacked:
        heading = _GAP.join([" " * (2 + side), *map(fitted, widths, widths.values())])
        yield paint(heading.rstrip(), "italic")
    for block in blocks:
        for shown in [[column] for column in widths] if stacked else [paradigm.columns]:
            filled = {at: row for at, row in block.rows.items() if row.keys() & shown}
            title = "  ".join(filter(None, [block.title, shown[0] * stacked]))
            if filled and title:
                yield paint(title, "bold cyan")
            for subject, row in filled.items():
                cells = (row.get(column, [_NO_CLAUSE]) for column in shown)
                for rank, clauses in enumerate(zip_longest(*cells, fillvalue="")):
                    fits = map(fitted, clauses, (widths[column] for column in shown))
                    label = paint(("" if rank else subject).ljust(side), "dim")
                    yield _GAP.join([f"  {label}", *fits]).rstrip()
    yield ""
