"""Patterns as acceptors."""

import re

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.cycles import Cycles
from clausefst.compiler.size_limits import charged_to
from clausefst.errors import mistake
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node

MAX_PATTERN_STATES = 50_000
EDGES = {"START": "\uf8fe", "END": "\uf8ff"}  # the labels that cdrewrite gives [BOS] and [EOS]
_FIX = "count fewer characters after a repetition, or split the rule"
_AS_IN_A_REGEX = re.compile(r"^\^.|\w-\w")


class Patterns:
    def __init__(self, spec: Spec, alphabet: Alphabet) -> None:
        self._spec = spec
        self.alphabet = alphabet
        self.any_symbol = fst.one_of(alphabet.symbols)
        self.anything = pynini.closure(self.any_symbol).optimize()
        self._acceptors: dict[Node, Fst] = {}
        self._cycles = Cycles("repeat with * or +")

    def acceptor(self, node: Node) -> Fst:
        """Minimal and shared, so never to be changed in place."""
        if node not in self._acceptors:
            with charged_to(node.where, "this pattern needs", _FIX):
                self._acceptors[node] = minimal(self._build(node), node)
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

    def is_finite(self, node: Node) -> bool:
        return fst.is_finite(self.acceptor(node))

    def _build(self, node: Node) -> Fst:
        if node.kind == "CLASS":
            return self._class(node)
        inner = [self.acceptor(item) for item in node]
        match node.kind:
            case "STRING":
                return fst.literal(self.alphabet.text(node))
            case "CHARACTERS":
                if _AS_IN_A_REGEX.search(node.text):
                    fix = "list each character, or use `Any - [...]`; write \\- and \\^ for those"
                    raise mistake(node.where, "brackets have no ranges and no ^", fix)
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
                fst.check_product(inner[0], inner[1], fst.MAX_DRAFT_STATES)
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
        with self._cycles.within(statement.name, node.where):
            return self.acceptor(statement.heading[1])


def minimal(machine: Fst, node: Node, limit: int = MAX_PATTERN_STATES) -> Fst:
    """The minimal machine, or a mistake at `node` as soon as it grows past the limit."""
    with charged_to(node.where, "this pattern needs", _FIX):
        return fst.sorted_arcs(fst.optimized(machine, limit))
