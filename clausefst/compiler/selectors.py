"""The cells that the brackets of `verb[...]` and its like stand for."""

from itertools import product
from math import prod

from clausefst.compiler.arguments import Arguments, Bindings
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.terms import Term, Terms
from clausefst.errors import GrammarError, mistake, suggest
from clausefst.model.cells import Cells
from clausefst.spec import syntax

MAX_SELECTIONS = 50_000


def selector_tags(selector: syntax.Selector) -> list[str]:
    """The tags between brackets, where only tags may stand."""
    return list(map(_tag, selector))


def _tag(item: syntax.Tag | syntax.Name | syntax.Layer) -> str:
    if isinstance(item, syntax.Name):
        raise mistake(item.where, "only tags can stand here", "write the cell's tags")
    if isinstance(item, syntax.Layer):
        return f"{item.case.text}({','.join(selector_tags(item.selector))})"
    return item.text


def find_cell(cells: Cells, selector: syntax.Selector) -> int:
    tags = selector_tags(selector)
    cell = cells.exactly(tags)
    if cell is None:
        raise no_such_cell(cells, selector, tags)
    return cell


def no_such_cell(cells: Cells, selector: syntax.Selector, tags: list[str]) -> GrammarError:
    hint = suggest(";".join(tags), map(cells.name, range(len(cells))), "cells")
    return mistake(selector.where, f"no cell is [{';'.join(tags)}]", hint)


class Selectors:
    """In a clause, features and arguments may stand between the brackets too."""

    def __init__(self, declared: Declarations, arguments: Arguments, terms: Terms) -> None:
        self._declared = declared
        self._arguments = arguments
        self._terms = terms

    def cells(self, selector: syntax.Selector, bound: Bindings) -> list[tuple[Term, int | None]]:
        """The cell that the brackets choose, for each case that they tell apart."""
        cells, features = self._declared.cells, self._declared.features
        in_scope = self._arguments.named | bound
        alone = sum(syntax.text_of(item) in in_scope for item in selector) == 1
        fixed, axes = [], []
        for item in selector:
            if isinstance(item, syntax.Name):
                if item.text not in features:
                    hint = suggest(item.text, features, "features")
                    raise mistake(item.where, f"unknown feature {item.text}", hint)
                axes.append(self._axis(features[item.text], "", flat=True))
            elif isinstance(item, syntax.Tag) and item.text in in_scope:
                variable, case = in_scope[item.text]
                # Beside another argument, one that the cells layer must not lend its tags flat.
                layered = any(tag.startswith(f"{case}(") for tag in cells.known)
                flat = alone or not layered or variable == self._declared.inventory.subject
                axes.append(self._axis(variable, case, flat))
            else:
                fixed.append(_tag(item))
                if not cells.key(fixed) <= cells.known:
                    known = [*sorted(cells.known), *in_scope]
                    hint = suggest(syntax.text_of(item), known, "cells' tags")
                    raise mistake(item.where, f"no cell has the tag {fixed[-1]}", hint)
        if prod(map(len, axes)) > MAX_SELECTIONS:
            raise mistake(selector.where, f"this tells over {MAX_SELECTIONS} cases apart")
        found = [
            (
                self._terms.all(condition for _, condition in choice),
                cells.within(cells.key(fixed).union(*(key for key, _ in choice))),
            )
            for choice in product(*axes)
        ]
        if all(cell is None for _, cell in found):
            written = [syntax.text_of(item) or _tag(item) for item in selector]
            raise no_such_cell(cells, selector, written)
        return found

    def _axis(self, variable: int, case: str, flat: bool) -> list[tuple[frozenset[str], Term]]:
        """A variable's values, grouped by the tags that they lend to a cell."""
        cells = self._declared.cells
        masks: dict[frozenset[str], int] = {}
        for value, tags in enumerate(self._declared.inventory.variables[variable].values):
            layers = (f"{case}({tag})" for tag in tags if case)
            key = cells.key([*(tags if flat else ()), *layers]) & cells.known
            masks[key] = masks.get(key, 0) | 1 << value
        return [(key, self._terms.among(variable, mask)) for key, mask in masks.items()]
