"""Expands a verb in a frame into a graph of rows.

The clause machine and the sound rules are walked together. Each part of the graph records which
forms, facts and parts of the frame it looked at, and serves every verb and frame alike in those.
"""

from collections.abc import Sequence
from os.path import commonprefix
from typing import NamedTuple

from clausefst.compiler.compiled import Act, Compiled, Token
from clausefst.errors import InputError
from clausefst.machines.rewriter import Rewriter
from clausefst.memo import Memo
from clausefst.runtime.blocks import (
    EDGE,
    PLACEHOLDERS,
    START,
    TAIL_PLACEHOLDER,
    Edge,
    Fills,
    Fork,
    Printer,
    filled,
)
from clausefst.runtime.verbs import Profile
from clausefst.text import TAIL

TAIL_FIELD = -1  # in place of a spelling's number
_FIRST_FIELD = 0xF0000
_CLASS_BITS = 24
_MOST_PLACES, _MOST_FRAMES = 500_000, 64

# How the sound rules pass through one form: from an entry state, by which spelling, to which state.
Passage = frozenset[tuple[int, int, int]]
Doublets = tuple[tuple[int, Passage], ...]  # each one's number and passage
Threads = frozenset[tuple[int, str]]  # states of the sound rules, with text that may yet be wrong
Place = tuple[int, Threads, int]  # a state of the clause machine, of the sound rules, and the order

_LOST = Edge(b"", (), Fork(0), 0, False)


def field_name(slot: int, doublet: int, spelling: int) -> bytes:
    return b"%x.%x.%x" % (slot, doublet, spelling)


class _Arc(NamedTuple):
    mask: int
    token: Token
    text: str  # all the text that follows at once
    fills: Fills
    order: int
    needs: int
    target: int


class _Spelling:
    """The sound rules as a sequential machine, which holds text back until it is certain."""

    def __init__(self, compiled: Compiled) -> None:
        self._sounds = Rewriter(compiled.written.machine, compiled.alphabet)
        self.start: Threads = frozenset(
            (state, text) for text, state in self._sounds.closures[compiled.written.machine.start]
        )
        self.steps: Memo[tuple[Threads, str], tuple[bytes, Threads]] = Memo(self._step)
        self.jumps: Memo[tuple[Threads, int, int, Passage], tuple[bytes, Threads]] = Memo(
            self._jump
        )
        self._fields: dict[bytes, str] = {}
        self._escapes = {ord("%"): "%%", ord(TAIL): TAIL_PLACEHOLDER.decode()}

    def ending(self, threads: Threads) -> bytes | None:
        finals = self._sounds.machine.finals
        texts = [text for state, text in threads if state in finals]
        return self._encode(min(texts)) if texts else None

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
                (end, text + self._symbol(field_name(slot, doublet, spelling)))
                for state, text in threads
                for entry, spelling, end in passage
                if entry == state
            }
        )

    def _symbol(self, name: bytes) -> str:
        """One character for a field, so that it is never cut in two."""
        if name not in self._fields:
            self._escapes[_FIRST_FIELD + len(self._fields)] = _field(name).decode()
            self._fields[name] = chr(_FIRST_FIELD + len(self._fields))
        return self._fields[name]

    def _settled(self, threads: set[tuple[int, str]]) -> tuple[bytes, Threads]:
        certain = commonprefix([text for _, text in threads])
        return self._encode(certain), frozenset((at, text[len(certain) :]) for at, text in threads)

    def _encode(self, text: str) -> bytes:
        return text.translate(self._escapes).encode()


class Expander:
    def __init__(self, compiled: Compiled, alternatives: bool) -> None:
        self._compiled = compiled
        self._alternatives = alternatives
        self._spelling = _Spelling(compiled)
        self.printer = Printer()
        inventory = compiled.inventory
        self._size, self._first_listed = inventory.bundle_size, inventory.first_listed
        if self._size > len(PLACEHOLDERS):
            raise InputError(f"a table has at most {len(PLACEHOLDERS)} features and arguments")
        self._fills: list[Fills] = [
            (
                (
                    PLACEHOLDERS[at.number],
                    _settled_text(inventory.variables[at.number].printed(at.mask.bit_length() - 1)),
                ),
            )
            if at.act is Act.VALUE and at.number < self._size
            else ()
            for at in compiled.tokens
        ]
        self._bundles = [
            b"".join(
                [
                    EDGE,
                    *(
                        _settled_text(at) if isinstance(at, str) else PLACEHOLDERS[at]
                        for at in order.items
                    ),
                    EDGE,
                ]
            )
            for order in inventory.orders
        ]
        # What can be looked at is packed in one number: a class for each variable, one for all the
        # `listed` tests, and one for each slot. Slots that only tables fill come last.
        slots = (token.number for token in compiled.tokens if token.act is Act.SLOT)
        ordered = sorted(slots, key=lambda slot: slot >> 1 not in compiled.words.cell_plans)
        self.slots = {slot: at for at, slot in enumerate(ordered, self._first_listed + 1)}
        self._classes: Memo[object, int] = Memo(lambda _: len(self._classes) + 1, 1 << _CLASS_BITS)
        self._arcs_of: Memo[int, list[_Arc]] = Memo(self._arcs, 10**7)
        self._forget()

    def _forget(self) -> None:
        self._frames: Memo[tuple[int, ...], Memo[int, tuple[list[_Arc], int]]] = Memo(
            lambda _: Memo(self._route, 10**7), _MOST_FRAMES
        )
        # For each place, the sets of bits that were looked at; for each value of those, the edge.
        self._needs: dict[Place, tuple[int, ...]] = {}
        self._known: dict[tuple[Place, int, int], Edge] = {}

    def expand(self, masks: Sequence[int], profile: Profile, slots: dict[int, Doublets]) -> Edge:
        """The rows whose values fit `masks`, for a verb with these facts and forms."""
        if len(self._known) > _MOST_PLACES:
            self._forget()
        self._routes = self._frames[tuple(masks)]
        self._masks, self._profile, self._doublets = masks, profile, slots
        facts = self._first_listed - self._size
        seen = [*enumerate([*masks, *profile[:facts], profile[facts:]])]
        seen += zip(map(self.slots.__getitem__, slots), slots.values(), strict=True)
        self._bits = sum([self._classes[value] << at * _CLASS_BITS for at, value in seen])
        return self._from(self._compiled.clause.start, self._spelling.start, 0)

    def _arcs(self, state: int) -> list[_Arc]:
        machine, tokens = self._compiled.clause, self._compiled.tokens
        arcs = []
        for label, _, target in machine.arcs(state):
            token = tokens[label]
            text = token.text if token.act is Act.TEXT else ""
            while (after := next(machine.arcs(target), None)) and tokens[after[0]].act is Act.TEXT:
                text, target = text + tokens[after[0]].text, after[2]
            order = token.number if token.act is Act.ORDER else 0
            arcs.append(_Arc(token.mask, token, text, self._fills[label], order, 0, target))
        arcs = [arc for arc in arcs if arc.token.act is not Act.ACCEPT] or arcs[:1]
        return sorted(arcs, key=lambda arc: (arc.mask & -arc.mask, arc.token.number))

    def _from(self, state: int, threads: Threads, order: int) -> Edge:
        bits, place = self._bits, (state, threads, order)
        for needs in self._needs.get(place, ()):
            if edge := self._known.get((place, needs, bits & needs)):
                return edge
        edge = self._explore(state, threads, order)
        needs = edge.needs
        if needs not in (earlier := self._needs.get(place, ())):
            self._needs[place] = (*earlier, needs)
        self._known[place, needs, bits & needs] = edge
        return edge

    def _explore(self, state: int, threads: Threads, order: int) -> Edge:
        arcs, needs = self._routes[state]
        if not arcs:
            ending = None if needs else self._spelling.ending(threads)
            if ending is None:
                return Edge(b"", (), _LOST.fork, needs, bool(needs))
            row = b"%b%b\t%b\n" % (START, ending, self._bundles[order])
            return Edge(b"", (), Fork(1, block=row), 0, True)
        arc = arcs[0]
        act, number = arc.token.act, arc.token.number
        if arc.mask:
            if number >= self._size:
                arcs = [
                    each for each in arcs if each.mask >> self._profile[number - self._size] & 1
                ]
            return _together([self._along(each, threads, order) for each in arcs], needs)
        if act is Act.SLOT:
            options = [
                self._through(arc, threads, order, *at) for at in self._doublets.get(number, ())
            ]
            return _together([self._either(options or [_LOST])], _class_bits(self.slots[number]))
        if act in (Act.GAP, Act.ACCEPT):
            return _LOST
        return self._either([self._along(each, threads, order) for each in arcs])

    def _route(self, state: int) -> tuple[list[_Arc], int]:
        """The arcs that the frame allows, each run on for as long as there is only one way."""
        arcs, needs = self._fitting(state)
        return [self._run_on(arc) for arc in arcs], needs

    def _fitting(self, state: int) -> tuple[list[_Arc], int]:
        arcs = self._arcs_of[state]
        if not arcs or not arcs[0].mask:
            return arcs, 0
        variable = arcs[0].token.number
        if variable < self._size:
            arcs = [arc for arc in arcs if arc.mask & self._masks[variable]]
        return arcs, _class_bits(min(variable, self._first_listed))

    def _run_on(self, arc: _Arc) -> _Arc:
        arcs = self._arcs_of[arc.target]
        if not arcs or not (
            arcs[0].token.act is Act.ORDER or (arcs[0].mask and arcs[0].token.number < self._size)
        ):
            return arc
        arcs, needs = self._routes[arc.target]
        if len(arcs) != 1:
            return arc
        _, _, text, fills, order, more, target = arcs[0]
        return _Arc(
            arc.mask,
            arc.token,
            arc.text + text,
            arc.fills + fills,
            arc.order or order,
            needs | more,
            target,
        )

    def _along(self, arc: _Arc, threads: Threads, order: int) -> Edge:
        _, _, words, fills, own_order, needs, target = arc
        text = b""
        if words:
            text, threads = self._spelling.steps[threads, words]
            if not threads:
                return _LOST._replace(needs=needs)
        edge = self._from(target, threads, own_order or order)
        return Edge(text + edge[0], fills + edge[1], edge[2], needs | edge[3], edge[4])

    def _through(
        self, arc: _Arc, threads: Threads, order: int, doublet: int, passage: Passage
    ) -> Edge:
        slot = arc.token.number
        form, threads = self._spelling.jumps[threads, slot, doublet, passage]
        text, fills, fork, needs, whole = self._along(arc, threads, order) if threads else _LOST
        if slot & 1:
            tail = _field(field_name(slot, doublet, TAIL_FIELD))
            text, fills = text.replace(TAIL_PLACEHOLDER, tail), ((TAIL_PLACEHOLDER, tail), *fills)
        return Edge(form + text, fills, fork, needs, whole)

    def _either(self, options: list[Edge]) -> Edge:
        """Alternatives for the same bundles: all that differ, or for each bundle the first."""
        first = options[0]
        if len(options) == 1:
            return first
        both = _together(options, 0)
        if (
            not self._alternatives
            and first.whole
            and first.fork.count >= max(at.fork.count for at in options)
        ):
            return first._replace(needs=both.needs)
        rows: dict[bytes, dict[bytes, None]] = {}
        block = filled(self.printer.block(both.fork), START + both.text, both.fills)
        for row in block.split(b"\n")[:-1]:
            clauses = rows.setdefault(row[row.index(b"\t") :], {})
            if self._alternatives or not clauses:
                clauses[row + b"\n"] = None
        kept = [row for clauses in rows.values() for row in clauses]
        return Edge(b"", (), Fork(len(kept), block=b"".join(kept)), both.needs, first.whole)


def _settled_text(text: str) -> bytes:
    """A bundle starts as one hole, which each settled part of it interrupts."""
    return EDGE + text.replace("%", "%%").encode() + EDGE if text else b""


def _field(name: bytes) -> bytes:
    return b"%b%%(%b)b%b" % (EDGE, name, EDGE)


def _class_bits(position: int) -> int:
    return (1 << _CLASS_BITS) - 1 << position * _CLASS_BITS


def _together(edges: list[Edge], needs: int) -> Edge:
    count, whole, kept = 0, True, []
    for edge in edges:
        needs |= edge.needs
        whole &= edge.whole
        if edge.fork.count:
            count += edge.fork.count
            kept.append(edge)
    if len(kept) == 1:
        text, fills, fork, _, _ = kept[0]
        return Edge(text, fills, fork, needs, whole)
    return Edge(b"", (), Fork(count, kept), needs, whole)
