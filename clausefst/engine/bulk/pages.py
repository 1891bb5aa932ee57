"""How kernels read lines of TSV, and write a line for each one that they can answer."""

from typing import NamedTuple

from clausefst.engine.bulk.drafts import IN_DOUBT
from clausefst.engine.bulk.kernels import CHUNK, Array, copy, kernel
from clausefst.text import MAX_TEXT

NEWLINE, TAB, SPACE = ord("\n"), ord("\t"), ord(" ")
READ, WRITTEN, LINE, LEFT = range(4)  # the entries of `progress`


class Page(NamedTuple):
    text: Array  # UTF-8, and CHUNK bytes more
    columns: Array
    echo: int  # the column from which on a line is repeated before its answer, if it has one
    spans: Array  # where each of `columns` is in the current line
    out: Array
    left: Array  # for each line left open: its number, its place in `out`, and why
    progress: Array


@kernel
def has_more(page: Page, room: int) -> bool:
    """Whether there is another line, and so much room for its answer."""
    unread = len(page.text) - page.progress[READ]
    return bool(unread > CHUNK and page.progress[WRITTEN] + unread + room < len(page.out))


@kernel
def begin_line(page: Page) -> int:
    """Finds the columns. Returns where the answer goes, or IN_DOUBT if one is missing."""
    text, at, written = page.text, page.progress[READ], page.progress[WRITTEN]
    column, found, echoed = 0, 0, -1
    while True:
        start = at
        while text[at] > NEWLINE or text[at] < TAB:
            at += 1
        for wanted in range(len(page.columns)):
            if page.columns[wanted] == column:
                page.spans[wanted, 0], page.spans[wanted, 1] = start, at
                found += 1
        if column == page.echo:
            echoed = start
        if text[at] == NEWLINE:
            break
        at, column = at + 1, column + 1
    page.progress[READ] = at + 1
    if echoed >= 0:
        written = copy(text, echoed, at + 1 - echoed, page.out, written)
        page.out[written - 1] = TAB
    return int(written) if found == len(page.columns) else IN_DOUBT


@kernel
def end_line(page: Page, end: int) -> None:
    """`end` is where the answer ends, or why there is none."""
    progress = page.progress
    if end >= 0:
        page.out[end] = NEWLINE
        progress[WRITTEN] = end + 1
    else:
        row = progress[LEFT]
        page.left[row, 0], page.left[row, 1] = progress[LINE], progress[WRITTEN]
        page.left[row, 2] = end
        progress[LEFT] += 1
    progress[LINE] += 1


@kernel
def decode(text: Array, start: int, end: int, points: Array) -> int:
    """The number of code points, or MAX_TEXT + 1 if there are more."""
    size = 0
    while start < end and size <= MAX_TEXT:
        point = first = text[start] + 0
        start += 1
        if first >= 0xC0:
            more = 1 + (first >= 0xE0) + (first >= 0xF0)
            point &= 0x3F >> more
            for at in range(start, start + more):
                point = point << 6 | text[at] & 0x3F
            start += more
        points[size] = point
        size += 1
    return size


@kernel
def encode(point: int, out: Array, written: int) -> int:
    more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000)
    out[written] = 0xFF80 >> more & 0xFF | point >> 6 * more if more else point
    for at in range(1, more + 1):
        out[written + at] = 0x80 | point >> 6 * (more - at) & 0x3F
    return written + 1 + more
