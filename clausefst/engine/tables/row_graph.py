"""Sets of table rows as a shared graph.

A row is a path. Its clause is the text of the edges, in which a private character stands for each
*field*, such as a form of the verb. The *settings* of the edges fill more fields: one for each
feature, and BUNDLE with the order in which those print.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from clausefst.memo import Memo
from clausefst.text import TAIL

FIRST_FIELD = 0xF0000
LEMMA, BUNDLE = chr(FIRST_FIELD), chr(FIRST_FIELD + 1)
_MOST_SYMBOLS = 1 << 17

Fields = dict[str, str]


class Fork:
    """The ends of so many rows."""

    __slots__ = ("count", "edges")

    def __init__(self, count: int, edges: Sequence["Edge"] = ()) -> None:
        self.count = count
        self.edges = edges


Edge = tuple[str, str, Fork]  # its text, and a character for each of its settings
ROW_END, NO_ROWS = Fork(1), Fork(0)


class Symbols:
    """Gives each field and each setting its character."""

    def __init__(self) -> None:
        numbers = count(FIRST_FIELD + 2)
        self.fields: Memo[object, str] = Memo(lambda _: chr(next(numbers)), _MOST_SYMBOLS)
        self.settings: Memo[tuple[str, str], str] = Memo(self._new_setting, _MOST_SYMBOLS)
        self.meanings: dict[str, tuple[str, str]] = {}  # each setting's field and value

    def _new_setting(self, meaning: tuple[str, str]) -> str:
        self.meanings[setting := chr(len(self.meanings))] = meaning
        return setting


def cut(edge: Edge, limit: int) -> Iterator[Edge]:
    """The same rows, in parts of at most so many."""
    text, settings, fork = edge
    if fork.count > limit:
        for more_text, more_settings, rest in fork.edges:
            yield from cut((text + more_text, settings + more_settings, rest), limit)
    elif fork.count:
        yield edge


def path_to(edge: Edge, position: int) -> Edge:
    """One row, found by the counts alone."""
    text, settings, fork = edge
    while fork.edges:
        for edge in fork.edges:
            if position < edge[2].count:
                break
            position -= edge[2].count
        text, settings, fork = text + edge[0], settings + edge[1], edge[2]
    return text, settings, fork


def printed(edges: Sequence[Edge], symbols: Symbols, fields: Fields) -> list[str]:
    """The rows, each with its newline."""
    values = {ord(field): value for field, value in fields.items()}
    meanings, lines = symbols.meanings, []

    def follow(start: str, edges: Sequence[Edge]) -> None:
        for text, settings, fork in edges:
            for setting in settings:
                field, value = meanings[setting]
                values[ord(field)] = fields[value] if field == TAIL else value
            text = start + text.translate(values)
            if fork is ROW_END:
                lines.append(f"{text}\t{values[ord(BUNDLE)].translate(values)[1:]}\n")
            else:
                follow(text, fork.edges)

    follow("", edges)
    return lines
