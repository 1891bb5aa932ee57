"""Conditions in the word layer. The cell is known there, so only facts are left to test."""

from clausefst.compiler.arguments import Bindings
from clausefst.compiler.conditions import Conditions
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.selectors import find_cell
from clausefst.compiler.terms import Term, Terms
from clausefst.errors import mistake, suggest
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node


class CellConditions(Conditions):
    def __init__(self, spec: Spec, declared: Declarations, terms: Terms, cell: int | None) -> None:
        super().__init__(spec, declared, terms)
        self._cell = cell
        self._tags = frozenset() if cell is None else declared.cells.keys[cell]

    def _test(self, node: syntax.Test, bound: Bindings) -> Term:
        match node:
            case syntax.Name():
                return self._fact_or_let(node)
            case syntax.Tag(tag):
                return self._tag(node, tag)
            case syntax.Having(case, inner):
                return self._logic(
                    inner, lambda at: self._tag(at, f"{case.text}({syntax.text_of(at)})")
                )
            case syntax.Exactly(selector):
                return self.terms.constant(find_cell(self.declared.cells, selector) == self._cell)
            case syntax.AmongCells(keys):
                return self.terms.constant(self._tags in keys)
            case syntax.Listed(selector):
                return self._listed(find_cell(self.declared.cells, selector))
        raise mistake(node.where, "a word rule cannot see the clause", "test the cell's tags")

    def _tag(self, node: Node, text: str) -> Term:
        cells = self.declared.cells
        if not cells.key([text]) <= cells.known:
            hint = suggest(syntax.text_of(node), sorted(cells.known), "cells' tags")
            raise mistake(node.where, f"no cell has the tag {text}", hint)
        if text == "V" and self._cell is not None:
            return self.terms.constant(cells.is_verb(self._cell))
        return self.terms.constant(cells.key([text]) <= self._tags)
