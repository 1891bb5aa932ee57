"""Prints the rows of a graph. It needs no NumPy, and so starts sooner than the other kernels."""

import re
from array import array
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from clausefst.engine.bulk.kernels import CHUNK, copy, kernel
from clausefst.engine.bulk.native import Argument, call
from clausefst.engine.tables.row_graph import (
    BUNDLE,
    FIRST_FIELD,
    ROW_END,
    Edge,
    Fields,
    Fork,
    Symbols,
)
from clausefst.errors import InputError
from clausefst.memo import Memo
from clausefst.text import TAIL

_PIECES = re.compile(f"[{TAIL}{FIRST_FIELD:c}-\U0010ffff]|[^{TAIL}{FIRST_FIELD:c}-\U0010ffff]+")
_NEWLINE, _TAB = ord("\n"), ord("\t")
_LONGEST_ROW, _CHUNK_BYTES = 1 << 18, 1 << 18
_MOST_EDGES = 1_000_000
_FORK_END, _BUNDLE = -1, 1  # in `edges`, and in `spans`
_EDGE, _DEPTH, _SIZE, _WRITTEN, _FIELDS_AT = range(5)  # the entries of `progress`


class Graph(NamedTuple):
    edges: Any  # of each: where its text and its settings are in `lists`, and its fork in `edges`
    lists: Any  # numbers of spans, up to a 0. A setting is two: a field's, and its value's
    spans: Any  # the start and size of a piece of `pool`, in one number
    pool: Any  # ends with the verb's fields, a line each
    fields: Any  # their spans


class Paper(NamedTuple):
    out: Any  # the beginning of the current row; and from _LONGEST_ROW on, whole rows
    stack: Any
    progress: Any


@kernel
def print_rows(paper: Paper, graph: Graph) -> None:
    """Goes on until the chunk is full, or the graph ends. A row that is too long ends it too."""
    edges, lists, spans = graph.edges, graph.lists, graph.spans
    out, stack, progress = paper
    _find_fields(graph, progress[_FIELDS_AT])
    edge, depth, size = progress[_EDGE], progress[_DEPTH], progress[_SIZE]
    written = _LONGEST_ROW
    while depth and written < _LONGEST_ROW + _CHUNK_BYTES:
        if edges[edge] == _FORK_END:
            depth -= 2
            edge, size = stack[depth], stack[depth + 1]
            continue
        at = edges[edge + 1]
        while lists[at]:
            spans[lists[at]] = spans[lists[at + 1]]
            at += 2
        if edges[edge + 2]:
            stack[depth], stack[depth + 1] = edge + 3, size
            size = _append(graph, edges[edge], out, size, _LONGEST_ROW)
            edge, depth = edges[edge + 2], depth + 2
        else:
            limit = written + _LONGEST_ROW
            tab = _append(graph, edges[edge], out, copy(out, 0, size, out, written), limit)
            end = max(_append(graph, spans[_BUNDLE], out, tab, limit), tab + 1)
            out[tab], out[end] = _TAB, _NEWLINE  # the tab replaces the first semicolon
            edge, written, size = edge + 3, end + 1, size if end < limit else _LONGEST_ROW
        if size >= _LONGEST_ROW:
            break
    progress[_EDGE], progress[_DEPTH], progress[_SIZE] = edge, depth, size
    progress[_WRITTEN] = written


@kernel
def _find_fields(graph: Graph, start: int) -> None:
    for field in graph.fields:
        end = start
        while graph.pool[end] != _NEWLINE:
            end += 1
        graph.spans[field], start = start << 32 | end - start, end + 1


@kernel
def _append(graph: Graph, at: int, out: Any, written: int, limit: int) -> int:
    """Returns where the text ends, or `limit` if it does not end before that."""
    while graph.lists[at]:
        span = graph.spans[graph.lists[at]]
        if written + (span & 0xFFFFFFFF) + CHUNK >= limit:
            return limit
        written = copy(graph.pool, span >> 32, span & 0xFFFFFFFF, out, written)
        at += 1
    return written


class BulkPrinter:
    """Copies each part of a graph into arrays when it first prints it."""

    def __init__(self, symbols: Symbols, deepest: int) -> None:
        self._symbols = symbols
        out = array("B", bytes(2 * _LONGEST_ROW + _CHUNK_BYTES + 2 * CHUNK))
        self._paper = Argument(Paper(out, array("q", [0]) * (2 * deepest + 4), array("q", [0] * 5)))
        self._forget()

    def _forget(self) -> None:
        self._edges, self._lists = array("i", [_FORK_END]), array("i", [0])
        self._spans, self._pool = array("q", [0, 0]), array("B")
        self._forks: Memo[Fork, int] = Memo(lambda fork: self._add_edges(fork.edges), 1 << 30)
        self._texts: Memo[str, int] = Memo(self._add_text, 1 << 30)
        self._settings: Memo[str, int] = Memo(self._add_settings, 1 << 30)
        self._pieces: Memo[str, int] = Memo(self._add_piece, 1 << 30)
        self._orders: Memo[str, int] = Memo(lambda _: self._add_span(0), 1 << 30)
        self._forks[ROW_END], self._pieces[BUNDLE] = 0, _BUNDLE

    def chunks(self, edge: Edge, fields: Fields) -> Iterator[bytes]:
        """One run must end before the next begins."""
        if len(self._edges) > 3 * _MOST_EDGES:
            self._forget()
        out, _, progress = self._paper.value
        first, spans = self._add_edges([edge]), array("i", map(self._pieces.__getitem__, fields))
        self._shorten_bundles(edge[1])
        progress[:] = array("q", [first, 2, 0, 0, len(self._pool)])
        self._pool.frombytes("\n".join([*fields.values(), " " * CHUNK]).encode())
        graph = Argument(Graph(self._edges, self._lists, self._spans, self._pool, spans))
        try:
            while progress[_DEPTH]:
                call(print_rows, self._paper, graph)
                if progress[_SIZE] >= _LONGEST_ROW:
                    raise InputError(f"a row of the table is longer than {_LONGEST_ROW} bytes")
                if progress[_WRITTEN] > _LONGEST_ROW:
                    yield bytes(memoryview(out)[_LONGEST_ROW : progress[_WRITTEN]])
        finally:
            del self._pool[progress[_FIELDS_AT] :]

    def _shorten_bundles(self, settings: str) -> None:
        """What all rows have alike, such as the cases that a frame lacks, becomes plain text."""
        meanings = map(self._symbols.meanings.__getitem__, settings)
        shared = {ord(field): value for field, value in meanings}
        for order, span in self._orders.items():
            self._spans[span] = self._texts[order.translate(shared)]

    def _add_edges(self, edges: Sequence[Edge]) -> int:
        numbers: list[int] = []
        for text, settings, fork in edges:
            numbers += self._texts[text], self._settings[settings], self._forks[fork]
        first = len(self._edges)
        self._edges.fromlist([*numbers, _FORK_END])
        return first

    def _add_text(self, text: str) -> int:
        return self._add_list([self._pieces[piece] for piece in _PIECES.findall(text)])

    def _add_settings(self, settings: str) -> int:
        spans: list[int] = []
        for field, value in map(self._symbols.meanings.__getitem__, settings):
            values = self._orders if field == BUNDLE else self._pieces
            spans += self._pieces[field], values[value]
        return self._add_list(spans)

    def _add_list(self, spans: list[int]) -> int:
        self._lists.fromlist([*spans, 0])
        return len(self._lists) - len(spans) - 1

    def _add_piece(self, piece: str) -> int:
        start = len(self._pool)
        self._pool.frombytes(piece.encode())
        return self._add_span(start << 32 | len(self._pool) - start)

    def _add_span(self, span: int) -> int:
        self._spans.append(span)
        return len(self._spans) - 1
