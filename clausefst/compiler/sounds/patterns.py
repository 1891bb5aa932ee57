"""Patterns as acceptors."""

import re
from typing import assert_never

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.cycles import Cycles
from clausefst.compiler.size_limits import charged_to
from clausefst.compiler.sounds.possible import PossibleTexts
from clausefst.errors import mistake
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node
from clausefst.text import nfd

MAX_PATTERN_STATES = 50_000
EDGES = {"^": "\uf8fe", "$": "\uf8ff"}  # the labels that cdrewrite gives [BOS] and [EOS]
_FIX = "count fewer characters after a repetition, or split the rule"
_AS_IN_A_REGEX = re.compile(r"^\^.|\w-\w")


class Patterns:
    def __init__(self, spec: Spec, alphabet: Alphabet) -> None:
        self._spec = spec
        self.alphabet = alphabet
        self.any_symbol = fst.one_of(alphabet.symbols)
        self.anything = pynini.closure(self.any_symbol).optimize()
        self._acceptors: dict[syntax.Pattern, Fst] = {}
        self.possible = PossibleTexts(spec, alphabet, EDGES)
        self._cycles = Cycles("repeat with * or +")

    def acceptor(self, node: syntax.Pattern) -> Fst:
        """Minimal and shared, so never to be changed in place."""
        if node not in self._acceptors:
            with charged_to(node.where, "this pattern needs", _FIX):
                self._acceptors[node] = minimal(self._build(node), node)
        return self._acceptors[node]

    def text(self, node: syntax.String) -> str:
        return self.alphabet.as_matched(self.alphabet.text(node))

    def refuse_edges(self, pattern: syntax.Pattern) -> None:
        edges = pynini.closure(fst.union([self.any_symbol, fst.one_of(EDGES.values())]))
        with_edge = fst.sequence([edges, fst.one_of(EDGES.values()), edges]).optimize()
        if not fst.is_empty(pynini.intersect(self.acceptor(pattern), with_edge)):
            raise mistake(
                pattern.where,
                "^ and $ stand only in a context or a `reject`",
                "remove it; `like` matches the whole word anyway",
            )

    def is_finite(self, node: syntax.Pattern) -> bool:
        return fst.is_finite(self.acceptor(node))

    def _build(self, node: syntax.Pattern) -> Fst:
        match node:
            case syntax.ClassName():
                return self._class(node)
            case syntax.String():
                return fst.literal(self.text(node))
            case syntax.Characters(text):
                if _AS_IN_A_REGEX.search(text):
                    fix = "list each character, or use `Any - [...]`; write \\- and \\^ for those"
                    raise mistake(node.where, "brackets have no ranges and no ^", fix)
                if self.alphabet.decomposed:
                    return fst.union(fst.literal(nfd(at)) for at in self.alphabet.text(node))
                return fst.one_of(self.alphabet.text(node))
            case syntax.Dots():
                return self.anything
            case syntax.Edge(edge):
                return fst.literal(EDGES[edge])
            case syntax.Either(parts):
                return fst.union([self.acceptor(part) for part in parts])
            case syntax.Sequence(parts):
                return fst.sequence([self.acceptor(part) for part in parts])
            case syntax.Minus(left, right):
                kept, removed = self.acceptor(left), self.acceptor(right)
                fst.check_product(kept, removed, fst.MAX_DRAFT_STATES)
                return pynini.difference(kept, removed)
            case syntax.Perhaps(pattern):
                return pynini.closure(self.acceptor(pattern), 0, 1)
            case syntax.Star(pattern) | syntax.Plus(pattern):
                return pynini.closure(self.acceptor(pattern), int(isinstance(node, syntax.Plus)))
        assert_never(node)

    def _class(self, node: syntax.ClassName) -> Fst:
        plain = node.text.rstrip("0123456789")
        statement = self._spec.get(syntax.Class, node.text) or self._spec.get(syntax.Class, plain)
        if statement is None and plain == "Any":
            return self.any_symbol
        statement = statement or self._spec.find(syntax.Class, node)
        with self._cycles.within(statement.name, node.where):
            return self.acceptor(statement.pattern)


def minimal(machine: Fst, node: Node, limit: int = MAX_PATTERN_STATES) -> Fst:
    """The minimal machine, or a mistake at `node` as soon as it grows past the limit."""
    with charged_to(node.where, "this pattern needs", _FIX):
        return fst.sorted_arcs(fst.optimized(machine, limit))
