"""Patterns as acceptors, and a pattern with its replacement as a transducer."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

import pynini
from pynini import Fst

from clausefst.compiler.alphabet import Alphabet
from clausefst.errors import mistake
from clausefst.machines import fst
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node
from clausefst.text import CUT, OTHER, TICK

MAX_EXPANSION = 20_000
MAX_PATTERN_STATES = 50_000
EDGES = {"START": "\uf8fe", "END": "\uf8ff"}  # the labels that cdrewrite gives [BOS] and [EOS]

Item = str | int | Fst  # of a replacement: text, a part of the pattern, or any string of a set


class Mapping(NamedTuple):
    """The parts of a pattern, and the items that replace them."""

    parts: tuple[Node, ...]
    items: tuple[Item, ...]


class Patterns:
    def __init__(self, spec: Spec, alphabet: Alphabet) -> None:
        self._spec = spec
        self.alphabet = alphabet
        self.any_symbol = fst.one_of(alphabet.symbols)
        self.anything = pynini.closure(self.any_symbol).optimize()
        self._acceptors: dict[Node, Fst] = {}
        self._open: list[str] = []
        symbols = fst.labels(alphabet.symbols)
        self._filters = {
            (keeps, ticks): fst.substituting(
                ([symbol], [symbol] * keeps + [ord(TICK)] * ticks) for symbol in symbols
            )
            for keeps, ticks in product((False, True), repeat=2)
        }

    def acceptor(self, node: Node) -> Fst:
        """Minimal and shared, so never to be changed in place."""
        if node not in self._acceptors:
            self._acceptors[node] = self.minimal(self._build(node), node)
        return self._acceptors[node]

    def refuse_edges(self, pattern: Node) -> None:
        edges = pynini.closure(fst.union([self.any_symbol, fst.one_of(EDGES.values())]))
        with_edge = fst.sequence([edges, fst.one_of(EDGES.values()), edges]).optimize()
        if not fst.is_empty(pynini.intersect(self.acceptor(pattern), with_edge)):
            raise mistake(
                pattern.where,
                "^ and $ stand only in a context or a `reject`",
                "remove it; `like` matches the whole word anyway",
            )

    def mapping(self, pattern: Node | None, template: Sequence[Node | str | Fst]) -> Mapping:
        """Match the items of a template to the parts of the pattern that they repeat."""
        parts = tuple(pattern) if pattern and pattern.kind == "sequence" else (pattern,)
        present = tuple(part for part in parts if part)
        items: list[Item] = []
        for item in template:
            if not isinstance(item, Node):
                items.append(item)
            elif item.kind == "STRING":
                items.append(self.alphabet.text(item))
            else:
                earlier = sum(isinstance(at, int) and present[at] == item for at in items)
                items.append(self._part(item, present, earlier, template))
        return Mapping(present, tuple(items))

    def transducer(self, mapping: Mapping, greedy: bool = False) -> Fst:
        """With `greedy`, the output also shows the length of each part, if that can vary."""
        parts = mapping.parts
        fixed = self._parts_to_spell_out(mapping)
        choices = [self._spell_out(parts[at]) for at in fixed]
        if prod(map(len, choices)) > MAX_EXPANSION:
            raise mistake(parts[0].where, "the parts that move or repeat have too many values")
        ticks = greedy and sum(not self._has_one_length(part) for part in parts) > 1
        branches = []
        for texts in product(*choices):
            spelt = {parts[at]: text for at, text in zip(fixed, texts, strict=True)}
            known = {
                at: spelt[part]
                for at, part in enumerate(parts)
                if at in fixed or (part in spelt and _is_numbered(part))
            } | dict(zip(fixed, texts, strict=True))
            branches.append(self._aligned(mapping, known, ticks))
        return fst.union(branches).optimize()

    def _aligned(self, mapping: Mapping, known: dict[int, str], ticks: bool) -> Fst:
        pieces: list[Fst] = []
        read = 0

        def consume(end: int, keeps: bool) -> None:
            nonlocal read
            for at in range(read, end):
                text = fst.literal(known[at]) if at in known else self.acceptor(mapping.parts[at])
                pieces.append(pynini.compose(text, self._filters[keeps, ticks]))
                pieces.extend([fst.inserting(CUT)] * ticks)
            read = end

        # Text is written after what it replaces has been read, which keeps wrong guesses short.
        copies = [at for at in mapping.items if isinstance(at, int) and at not in known]
        stops = iter([*copies, len(mapping.parts)])
        consume(next(stops), keeps=False)
        for item in mapping.items:
            if isinstance(item, Fst):
                pieces.append(pynini.cross(fst.literal(""), item))
            elif isinstance(item, str) or item in known:
                pieces.append(fst.inserting(item if isinstance(item, str) else known[item]))
            else:
                consume(item + 1, keeps=True)
                consume(next(stops), keeps=False)
        return fst.sequence(pieces)

    def _parts_to_spell_out(self, mapping: Mapping) -> list[int]:
        """A transducer copies in order and once; other parts get a branch for each value."""
        parts = mapping.parts
        used = [item for item in mapping.items if isinstance(item, int)]
        fixed = {at for at in used if used.count(at) > 1}
        fixed |= {
            parts.index(part) for part in parts if _is_numbered(part) and parts.count(part) > 1
        }
        last = -1
        for position, at in enumerate(used):
            overtakes = any(
                later < at and not self.is_finite(parts[later]) for later in used[position:]
            )
            if at < last or overtakes:
                fixed.add(at)
            elif at not in fixed:
                last = at
        return sorted(fixed)

    def is_finite(self, node: Node) -> bool:
        return fst.is_finite(self.acceptor(node))

    def _has_one_length(self, node: Node) -> bool:
        ticks = pynini.compose(self.acceptor(node), self._filters[False, True])
        lengths = ticks.project("output").optimize()
        return fst.is_finite(lengths) and len(fst.strings(lengths, 2)) < 2

    def _spell_out(self, part: Node) -> list[str]:
        if not self.is_finite(part):
            raise mistake(
                part.where,
                "a part of unbounded length cannot be repeated or moved",
                "use a class with a finite set of values",
            )
        texts = fst.strings(self.acceptor(part), MAX_EXPANSION + 1)
        return [text for text in texts if OTHER not in text]

    def _part(
        self, item: Node, parts: tuple[Node, ...], earlier: int, template: Sequence[object]
    ) -> int:
        places = [at for at, part in enumerate(parts) if part == item]
        if not places:
            raise mistake(
                item.where,
                "this is not a part of the pattern on the left",
                'repeat a part exactly as it stands there, or write a "string"',
            )
        if len(places) == 1 or _is_numbered(item):
            return places[0]
        if sum(isinstance(each, Node) and each == item for each in template) != len(places):
            raise mistake(
                item.where,
                "the pattern has this part more than once; which is meant?",
                "number the uses of a class (C1, C2), or repeat each of them",
            )
        return places[earlier]

    def _build(self, node: Node) -> Fst:
        if node.kind == "CLASS":
            return self._class(node)
        inner = [self.acceptor(item) for item in node]
        match node.kind:
            case "STRING":
                return fst.literal(self.alphabet.text(node))
            case "CHARACTERS":
                return fst.one_of(self.alphabet.text(node))
            case "DOTS":
                return self.anything
            case "START" | "END":
                return fst.literal(EDGES[node.kind])
            case "either":
                return fst.union(inner)
            case "sequence":
                return fst.sequence(inner)
            case "minus":
                return pynini.difference(inner[0], inner[1])
            case "perhaps":
                return pynini.closure(inner[0], 0, 1)
        return pynini.closure(inner[0], int(node.kind == "plus"))

    def _class(self, node: Node) -> Fst:
        plain = node.text.rstrip("0123456789")
        statement = self._spec.get("class", node.text) or self._spec.get("class", plain)
        if statement is None and plain == "Any":
            return self.any_symbol
        statement = statement or self._spec.find("class", node)
        if statement.name in self._open:
            raise mistake(node.where, f"{node.text} is defined by itself", "repeat with * or +")
        self._open.append(statement.name)
        try:
            return self.acceptor(statement.heading[1])
        finally:
            self._open.pop()

    @staticmethod
    def minimal(machine: Fst, node: Node, limit: int = MAX_PATTERN_STATES) -> Fst:
        """The minimal acceptor, or a mistake at `node` as soon as it grows past the limit."""
        bounded = pynini.determinize(pynini.rmepsilon(machine), nstate=limit)
        if bounded.num_states() >= limit - 1:
            fix = "count fewer characters after a repetition, or split the rule"
            raise mistake(node.where, f"this pattern needs over {limit} states", fix)
        return fst.sorted_arcs(pynini.minimize(bounded))


def _is_numbered(part: Node) -> bool:
    return part.kind == "CLASS" and part.text[-1].isdigit()
