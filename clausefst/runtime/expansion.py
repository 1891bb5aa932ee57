"""Expands one frame for one kind of verb into row templates, by joining cached blocks of rows.

A block holds the ends of many rows as bytes. It has a placeholder where the earlier text goes and
one for each feature that is settled earlier, so that going up one arc is a few `replace` calls on
the whole block. Lemma and forms stay `%(name)b` fields, which each verb then fills.
"""

from collections.abc import Iterator, Sequence
from os.path import commonprefix
from typing import NamedTuple

from clausefst.compiler.compiled import Act, Compiled, Token
from clausefst.errors import InputError
from clausefst.machines.rewriter import Rewriter
from clausefst.memo import Memo
from clausefst.runtime.verbs import Profile
from clausefst.text import TAIL

_BLOCK_ROWS = 2048
_BLOCK_BUDGET = 48 << 20
_START = b"\x01"
_LEMMA = b"%(lemma)b\t"
# Bytes that no row can hold.
_PLACEHOLDERS = [bytes([at]) for at in (*range(2, 9), *range(14, 32), *range(0xF5, 0x100))]
_FIRST_FIELD = 0xF0000

# How the sound rules pass through one form: from an entry state, by which spelling, to which state.
Passage = frozenset[tuple[int, int, int]]
Passages = dict[int, tuple[tuple[int, Passage], ...]]  # by slot: each doublet's number and passage
Threads = frozenset[tuple[int, str]]  # states of the sound rules, with text that may yet be wrong
Fills = tuple[tuple[bytes, bytes], ...]


TAIL_FIELD = -1  # in place of a spelling's number
_TAIL_PLACEHOLDER = b"\x7f"


def field_name(slot: int, doublet: int, spelling: int) -> bytes:
    return b"%x.%x.%x" % (slot, doublet, spelling)


class _Fork:
    """A set of row ends."""

    __slots__ = ("block", "count", "edges")

    def __init__(self, count: int, edges: Sequence["Edge"] = (), block: bytes = b"") -> None:
        self.count = count
        self.edges = edges
        self.block = block


class Edge(NamedTuple):
    text: bytes
    fills: Fills
    fork: _Fork
    personal: bool  # it depends on the verb
    whole: bool  # no bundle under it was lost to a gap, a missing form or a `reject`


_NOTHING = _Fork(0)
_FILTERED = Edge(b"", (), _NOTHING, False, True)
_LOST = Edge(b"", (), _NOTHING, False, False)


class Workshop:
    """What all expansions of one grammar share."""

    def __init__(self, compiled: Compiled) -> None:
        self.compiled = compiled
        self._sounds = Rewriter(compiled.written.machine, compiled.alphabet)
        self.start: Threads = frozenset(
            (state, text) for text, state in self._sounds.closures[compiled.written.machine.start]
        )
        self.steps: Memo[tuple[Threads, str], tuple[bytes, Threads]] = Memo(self._step)
        self.jumps: Memo[tuple[Threads, int, int, Passage], tuple[bytes, Threads]] = Memo(
            self._jump
        )
        self.arcs: Memo[int, list[tuple[Token, int]]] = Memo(self._arcs, 10**7)
        self._fields: dict[bytes, str] = {}
        self._escapes = {ord("%"): "%%", ord(TAIL): _TAIL_PLACEHOLDER.decode()}
        self._blocks: dict[_Fork, bytes] = {}
        self._held = 0

    def ending(self, threads: Threads) -> bytes | None:
        finals = self._sounds.machine.finals
        texts = [text for state, text in threads if state in finals]
        return self._encode(min(texts)) if texts else None

    def block(self, fork: _Fork) -> bytes:
        block = fork.block or self._blocks.get(fork)
        if block is None:
            block = b"".join(
                [_filled(self.block(at.fork), _START + at.text, at.fills) for at in fork.edges]
            )
            self._held += len(block)
            if self._held > _BLOCK_BUDGET:
                self._blocks, self._held = {}, len(block)
            self._blocks[fork] = block
        return block

    def templates(self, edge: Edge, text: bytes = _LEMMA, fills: Fills = ()) -> Iterator[bytes]:
        text, fills = text + edge.text, fills + edge.fills
        if edge.fork.count > _BLOCK_ROWS and edge.fork.edges:
            for each in edge.fork.edges:
                yield from self.templates(each, text, fills)
        elif edge.fork.count:
            yield _finished(self.block(edge.fork), text, fills)

    def template_at(self, edge: Edge, position: int) -> bytes:
        """One row, found by the counts alone."""
        text, fills = _LEMMA + edge.text, edge.fills
        while edges := edge.fork.edges:
            for edge in edges:
                if position < edge.fork.count:
                    break
                position -= edge.fork.count
            text, fills = text + edge.text, fills + edge.fills
        return _finished(edge.fork.block.split(b"\n")[position] + b"\n", text, fills)

    def _arcs(self, state: int) -> list[tuple[Token, int]]:
        tokens = self.compiled.tokens
        arcs = [(tokens[label], target) for label, _, target in self.compiled.clause.arcs(state)]
        arcs = [arc for arc in arcs if arc[0].act is not Act.ACCEPT] or arcs[:1]
        return sorted(arcs, key=lambda arc: (arc[0].mask & -arc[0].mask, arc[0].number))

    def _step(self, key: tuple[Threads, str]) -> tuple[bytes, Threads]:
        threads, moves = set(key[0]), self._sounds.moves
        for character in key[1]:
            threads = {
                (end, text + more) for at, text in threads for more, end in moves[at, character]
            }
        return self._settled(threads)

    def _jump(self, key: tuple[Threads, int, int, Passage]) -> tuple[bytes, Threads]:
        threads, slot, doublet, passage = key
        return self._settled(
            {
                (end, text + self._field(field_name(slot, doublet, spelling)))
                for state, text in threads
                for entry, spelling, end in passage
                if entry == state
            }
        )

    def _field(self, name: bytes) -> str:
        """One character for a field, so that it is never cut in two."""
        if name not in self._fields:
            self._escapes[_FIRST_FIELD + len(self._fields)] = f"%({name.decode()})b"
            self._fields[name] = chr(_FIRST_FIELD + len(self._fields))
        return self._fields[name]

    def _settled(self, threads: set[tuple[int, str]]) -> tuple[bytes, Threads]:
        certain = commonprefix([text for _, text in threads])
        return self._encode(certain), frozenset((at, text[len(certain) :]) for at, text in threads)

    def _encode(self, text: str) -> bytes:
        return text.translate(self._escapes).encode()


def _filled(block: bytes, text: bytes, fills: Fills) -> bytes:
    for placeholder, value in fills:
        block = block.replace(placeholder, value)
    return block if text == _START else block.replace(_START, text)


def _finished(block: bytes, text: bytes, fills: Fills) -> bytes:
    block = _filled(block, _filled(text, _START, fills), fills)
    return block.replace(b"\t;", b"\t").replace(_TAIL_PLACEHOLDER, b"")


class FrameExpansion:
    """The rows whose values fit `masks`. Parts that no verb affects are worked out once."""

    def __init__(self, workshop: Workshop, masks: Sequence[int], alternatives: bool) -> None:
        self._workshop = workshop
        self._masks = masks
        self._alternatives = alternatives
        inventory = workshop.compiled.inventory
        varying = [at for at, mask in enumerate(masks) if mask & mask - 1]
        if len(varying) > len(_PLACEHOLDERS):
            raise InputError(
                f"at most {len(_PLACEHOLDERS)} features can vary in a table; use --where"
            )

        def printed(variable: int, value: int) -> bytes:
            return inventory.variables[variable].printed(value).replace("%", "%%").encode()

        fields = {at: printed(at, max(mask.bit_length() - 1, 0)) for at, mask in enumerate(masks)}
        fields |= zip(varying, _PLACEHOLDERS, strict=False)
        self._fills: dict[Token, Fills] = {
            token: ((fields[token.number], printed(token.number, token.mask.bit_length() - 1)),)
            for token in workshop.compiled.tokens
            if token.act is Act.VALUE and token.number in varying
        }
        self._bundles = [
            b"".join(
                at.replace("%", "%%").encode() if isinstance(at, str) else fields[at]
                for at in order.items
            )
            for order in inventory.orders
        ]
        self._shared: dict[tuple[int, Threads, int], Edge] = {}

    def expand(self, profile: Profile, passages: Passages) -> Edge:
        self._profile, self._passages = profile, passages
        self._personal: dict[tuple[int, Threads, int], Edge] = {}
        edge = self._from(self._workshop.compiled.clause.start, self._workshop.start, 0)
        self._personal = {}
        return edge

    def _from(self, state: int, threads: Threads, order: int) -> Edge:
        key = state, threads, order
        edge = self._shared.get(key) or self._personal.get(key)
        if edge is None:
            edge = self._explore(state, threads, order)
            (self._personal if edge.personal else self._shared)[key] = edge
        return edge

    def _explore(self, state: int, threads: Threads, order: int) -> Edge:
        workshop, masks = self._workshop, self._masks
        arcs = workshop.arcs[state]
        if not arcs:
            ending = workshop.ending(threads)
            if ending is None:
                return _LOST
            row = b"%b%b\t%b\n" % (_START, ending, self._bundles[order])
            return Edge(b"", (), _Fork(1, block=row), False, True)
        token, target = arcs[0]
        if token.act is Act.TEXT:
            return self._after(*workshop.steps[threads, token.text], target, order)
        if token.act is Act.ORDER:
            return self._from(target, threads, token.number)
        if token.act is Act.SLOT:
            options = [
                _with_tail(
                    self._after(
                        *workshop.jumps[threads, token.number, doublet, passage], target, order
                    ),
                    token.number,
                    doublet,
                )
                for doublet, passage in self._passages.get(token.number, ())
            ]
            return self._either(options or [_LOST])._replace(personal=True)
        if token.act is Act.CHOICE:
            return self._either([self._from(target, threads, order) for _, target in arcs])
        if token.act in (Act.GAP, Act.ACCEPT):
            return _LOST
        if token.number >= len(masks):
            value = 1 << self._profile[token.number - len(masks)]
            edges = [
                self._from(target, threads, order) for each, target in arcs if each.mask == value
            ]
            return (edges[0] if edges else _FILTERED)._replace(personal=True)
        allowed, edges = masks[token.number], []
        for each, target in arcs:
            if each.mask & allowed:
                text, fills, fork, personal, whole = self._from(target, threads, order)
                edges.append(Edge(text, self._fills.get(each, ()) + fills, fork, personal, whole))
        return _together(edges)

    def _after(self, text: bytes, threads: Threads, state: int, order: int) -> Edge:
        if not threads:
            return _LOST
        rest, fills, fork, personal, whole = self._from(state, threads, order)
        return Edge(text + rest, fills, fork, personal, whole)

    def _either(self, options: list[Edge]) -> Edge:
        """Alternatives for the same bundles: all that differ, or for each bundle the first."""
        first = options[0]
        if len(options) == 1:
            return first
        both = _together(options)
        if (
            not self._alternatives
            and first.whole
            and first.fork.count >= max(at.fork.count for at in options)
        ):
            return first._replace(personal=both.personal)
        rows: dict[bytes, dict[bytes, None]] = {}
        block = _filled(self._workshop.block(both.fork), _START + both.text, both.fills)
        for row in block.split(b"\n")[:-1]:
            clauses = rows.setdefault(row[row.index(b"\t") :], {})
            if self._alternatives or not clauses:
                clauses[row + b"\n"] = None
        kept = [row for clauses in rows.values() for row in clauses]
        return Edge(b"", (), _Fork(len(kept), block=b"".join(kept)), both.personal, first.whole)


def _with_tail(edge: Edge, slot: int, doublet: int) -> Edge:
    if not slot & 1:
        return edge
    field = b"%%(%b)b" % field_name(slot, doublet, TAIL_FIELD)
    text = edge.text.replace(_TAIL_PLACEHOLDER, field)
    return edge._replace(text=text, fills=((_TAIL_PLACEHOLDER, field), *edge.fills))


def _together(edges: list[Edge]) -> Edge:
    if len(edges) == 1:
        return edges[0]
    personal, whole = any(edge.personal for edge in edges), all(edge.whole for edge in edges)
    edges = [edge for edge in edges if edge.fork.count]
    if len(edges) == 1:
        return edges[0]._replace(personal=personal, whole=whole)
    return Edge(b"", (), _Fork(sum(edge.fork.count for edge in edges), edges), personal, whole)
