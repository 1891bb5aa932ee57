"""Cuts a grammar file into statements and rows by indentation.

Each is then parsed alone, so that one mistake never hides the next.
"""

from collections.abc import Iterator
from typing import NamedTuple


class LineRange(NamedTuple):
    """A range of lines, counted from 0."""

    first: int
    last: int


class Block(NamedTuple):
    heading: LineRange
    rows: list[LineRange]

    @property
    def whole(self) -> LineRange:
        return LineRange(self.heading.first, self.rows[-1].last if self.rows else self.heading.last)


def blocks(lines: list[str]) -> Iterator[Block]:
    block, row_indent = None, 0
    for number, line in enumerate(lines):
        content = line.lstrip()
        if not content or content.startswith("#"):
            continue
        indent = len(line[: len(line) - len(content)].expandtabs(4))
        if indent == 0 or block is None:
            if block:
                yield block
            block = Block(LineRange(number, number), [])
        elif not block.rows and content.startswith("|"):
            block = Block(LineRange(block.heading.first, number), [])
        elif block.rows and indent > row_indent:
            block.rows[-1] = LineRange(block.rows[-1].first, number)
        else:
            block.rows.append(LineRange(number, number))
            row_indent = indent
    if block:
        yield block
