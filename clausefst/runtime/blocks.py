"""Sets of table rows as a shared graph, and their printing in bulk.

A *block* holds the ends of many rows as bytes. It has a placeholder where the earlier text goes,
one for each feature that is settled earlier, and a `%(name)b` field for each form of the verb. Each
*hole*, a run of these between two EDGE bytes, is left open. A block is prepared once, and printing
it for any beginning and any verb is then one format call.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

EDGE, START, TAIL_PLACEHOLDER = b"\x00", b"\x01", b"\x7f"
# More bytes that no row can hold.
PLACEHOLDERS = [bytes([at]) for at in (*range(2, 9), *range(14, 32), *range(0xF5, 0x100))]

_ENOUGH_ROWS, _MOST_ROWS = 100, 2048  # in a block: small ones are shared more, but cost more calls
_BLOCK_BUDGET = 16 << 20
_PREPARED_BUDGET = 64 << 20
_LEMMA = b"%(lemma)b\t"

Fills = tuple[tuple[bytes, bytes], ...]
Fields = dict[bytes, bytes]


class Fork:
    """A set of row ends: those behind its edges, or else its own block."""

    __slots__ = ("block", "count", "edges")

    def __init__(self, count: int, edges: Sequence["Edge"] = (), block: bytes = b"") -> None:
        self.count = count
        self.edges = edges
        self.block = block


class Edge(NamedTuple):
    text: bytes
    fills: Fills
    fork: Fork
    needs: int  # the bits of the verb's kind that it depends on
    whole: bool  # no bundle under it was lost to a gap, a missing form or a `reject`


Leaf = tuple[Fork, bytes, Fills]  # a block, and what its rows begin with


def leaves(edge: Edge, text: bytes = _LEMMA, fills: Fills = ()) -> Iterator[Leaf]:
    text, fills = text + edge.text, fills + edge.fills
    edges = edge.fork.edges
    if edges and edge.fork.count > min(_MOST_ROWS, _ENOUGH_ROWS * len(edges)):
        for each in edges:
            yield from leaves(each, text, fills)
    elif edge.fork.count:
        yield edge.fork, text, fills


def row_at(edge: Edge, position: int, fields: Fields) -> bytes:
    """One row, without its newline, found by the counts alone."""
    text, fills = _LEMMA + edge.text, edge.fills
    while edges := edge.fork.edges:
        for edge in edges:
            if position < edge.fork.count:
                break
            position -= edge.fork.count
        text, fills = text + edge.text, fills + edge.fills
    return _finished(edge.fork.block.split(b"\n")[position], text, fills, fields)


def filled(block: bytes, text: bytes, fills: Fills) -> bytes:
    if text != START:
        block = block.replace(START, text)
    for placeholder, value in fills:
        block = block.replace(placeholder, value)
    return block


def _finished(block: bytes, text: bytes, fills: Fills, fields: Fields) -> bytes:
    whole = filled(block, text, fills).translate(None, EDGE + TAIL_PLACEHOLDER)
    return whole.replace(b"\t;", b"\t") % fields


class _Prepared(NamedTuple):
    template: bytes
    holes: bytes  # each different one, a line each
    spread: Callable[[list[bytes]], object]  # from their values to the template's arguments


class Printer:
    """Keeps the blocks that it used last, within a budget."""

    def __init__(self) -> None:
        self._blocks: dict[Fork, bytes] = {}
        self._prepared: dict[Fork, _Prepared] = {}
        self._block_bytes = self._prepared_bytes = 0

    def print(self, leaf: Leaf, fields: Fields) -> bytes:
        fork, text, fills = leaf
        prepared = self._prepared.pop(fork) if fork in self._prepared else self._prepare(fork)
        template, holes, spread = self._prepared[fork] = prepared
        return template % spread(_finished(holes, text, fills, fields).split(b"\n"))

    def block(self, fork: Fork) -> bytes:
        block = fork.block or self._blocks.get(fork)
        if block is None:
            parts = [filled(self.block(at.fork), START + at.text, at.fills) for at in fork.edges]
            block = b"".join(parts)
            self._block_bytes += len(block)
            if self._block_bytes > _BLOCK_BUDGET:
                self._blocks, self._block_bytes = {}, len(block)
            self._blocks[fork] = block
        return block

    def _prepare(self, fork: Fork) -> _Prepared:
        """Each run of placeholders and fields becomes one hole."""
        block = self.block(fork)
        for placeholder in (START, TAIL_PLACEHOLDER):
            block = block.replace(placeholder, EDGE + placeholder + EDGE)
        # The bundle's first semicolon has to go, so a tab and a semicolon join their hole.
        block = block.replace(EDGE * 2, b"").replace(b"\t" + EDGE, EDGE + b"\t")
        pieces = block.replace(EDGE + b";", b";" + EDGE).split(EDGE)
        holes = pieces[1::2]
        numbers = {hole: number for number, hole in enumerate(dict.fromkeys(holes))}
        template = b"%b".join(pieces[::2]).replace(b"\t;", b"\t")
        self._prepared_bytes += len(template)
        while self._prepared and self._prepared_bytes > _PREPARED_BUDGET:
            self._prepared_bytes -= len(self._prepared.pop(next(iter(self._prepared))).template)
        return _Prepared(template, b"\n".join(numbers), itemgetter(*map(numbers.get, holes)))
