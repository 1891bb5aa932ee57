"""A clause table or a conjugation, for people to look at."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, repeat, zip_longest
from os.path import commonprefix
from typing import BinaryIO

from rich.cells import cell_len
from rich.style import Style

from clausefst.bidi import is_right_to_left, isolated
from clausefst.cli.terminal import console_for, page
from clausefst.engine.tables.table import Row, Table
from clausefst.grammar import Grammar
from clausefst.model.slots import VERB
from clausefst.text import printable
from clausefst.workbench.conjugation import Section
from clausefst.workbench.paradigm import ClauseParadigm, ParadigmBlock, paradigms
from clausefst.workbench.paradigm_page import conjugation_page, paradigm_page

_GAP = "   "
_NO_CLAUSE = "—"

Paint = Callable[[str, str], str]  # a text, in a style


def show_paradigm(stream: BinaryIO, grammar: Grammar, table: Table, form: str) -> None:
    if form == "html":
        stream.write(paradigm_page(grammar, table).encode())
        return
    paint, room = _painter(stream), console_for(stream).width
    page(stream, (line for at in paradigms(grammar, table) for line in _lines(at, room, paint)))


def show_conjugation(
    stream: BinaryIO, grammar: Grammar, sections: list[Section], where: str, form: str
) -> None:
    if form == "html":
        stream.write(conjugation_page(grammar, sections, where).encode())
        return
    paint, room = _painter(stream), shutil.get_terminal_size((100, 0)).columns
    lemma = next(iter(sections[0].rows.values()))[0].lemma
    title = "  ".join(isolated(printable(at)) for at in (lemma, grammar.language, where) if at)
    groups: list[list[Section]] = []
    for section in sections:  # side by side if they share their rows
        first = groups[-1][0] if groups else None
        if first and section.rows.keys() <= first.rows.keys() and _kind(section) == _kind(first):
            groups[-1].append(section)
        else:
            groups.append([section])
    lines = (line for group in groups for line in _side_by_side(group, room, paint))
    page(stream, [" " * is_right_to_left(lemma) + paint(title, "bold"), *lines])


def _kind(section: Section) -> str:
    """What the columns of one declension share, such as a degree."""
    return "" if section.word_class == VERB else section.name.rpartition(",")[0]


def _painter(stream: BinaryIO) -> Paint:
    console = console_for(stream)

    def paint(text: str, style: str) -> str:
        if console.color_system is None:
            return text
        look = Style.parse(style)
        return (look.without_color if console.no_color else look).render(text)

    return paint


def _fitted(text: str, width: int, right_to_left: bool) -> str:
    padding, shown = " " * (width - cell_len(text)), isolated(printable(text))
    return padding + shown if right_to_left else shown + padding


def _side_by_side(sections: list[Section], room: int, paint: Paint) -> Iterator[str]:
    labels = ["", "", *sections[0].rows]
    columns = [
        [
            *((at.own_name, at.name) if at.own_name else (at.name, "")),
            *(_merged(at.rows.get(label, [])) for label in labels[2:]),
        ]
        for at in sections
    ]
    side, backwards = max(map(cell_len, labels)), any(map(is_right_to_left, columns[0][2:]))
    while columns:
        widths = [max(map(cell_len, column)) for column in columns]
        ends = accumulate((width + len(_GAP) for width in widths), initial=side)
        count = max(1, sum(end <= room for end in ends) - 1)
        band, columns = columns[:count], columns[count:]
        yield ""
        for at, cells in enumerate(zip(*band, strict=True)):
            if any(cells):
                text = _GAP.join(map(_fitted, cells, widths, repeat(backwards))).rstrip()
                label = paint(_fitted(labels[at], side, False), "dim")
                yield label + _GAP + paint(text, ("bold cyan", "dim", "none")[min(at, 2)])


def _merged(rows: list[Row]) -> str:
    """Word by word, as in `je suis venu(e)` or `er/sie/es geht`."""
    clauses = [row.clause.removesuffix(".").split(" ") for row in rows]
    if len(set(map(len, clauses))) != 1:
        return " / ".join(map(" ".join, clauses))
    merged = []
    for words in (list(dict.fromkeys(each)) for each in zip(*clauses, strict=True)):
        short, long = words[0], words[-1]
        start = len(commonprefix(words))
        added = long[start : len(long) - len(short) + start]
        fits = len(words) == 2 and start > 1 and short[:start] + added + short[start:] == long
        is_brief = fits and added.isalpha()
        merged.append(f"{short[:start]}({added}){short[start:]}" if is_brief else "/".join(words))
    return " ".join(merged)


def _lines(paradigm: ClauseParadigm, room: int, paint: Paint) -> Iterator[str]:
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

    fitted = partial(_fitted, right_to_left=paradigm.right_to_left)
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
                name = "" if stacked else f"  {printable(block.name)}".rstrip()
                yield paint(title, "bold cyan") + paint(name, "dim")
            for subject, row in filled.items():
                cells = (row.get(column, [_NO_CLAUSE]) for column in shown)
                for rank, clauses in enumerate(zip_longest(*cells, fillvalue="")):
                    fits = map(fitted, clauses, (widths[column] for column in shown))
                    label = paint(("" if rank else subject).ljust(side), "dim")
                    yield _GAP.join([f"  {label}", *fits]).rstrip()
    yield ""
