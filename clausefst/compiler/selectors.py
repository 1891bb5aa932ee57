"""The cells that the brackets of `verb[...]` and its like stand for."""

from itertools import product
from math import prod
from operator import methodcaller
from statistics import multimode

from clausefst.compiler.arguments import Argument, Bindings
from clausefst.compiler.scopes import PlaceDraft, Scope
from clausefst.compiler.terms import Term
from clausefst.errors import GrammarError, mistake, suggest
from clausefst.model.cells import Cells
from clausefst.model.inventory import Kind
from clausefst.model.slots import VERB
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
    cell = cells.exactly([*tags, *cells.implied])
    if cell is None:
        raise no_such_cell(cells, selector, tags)
    return cell


def stated_cells(cells: Cells, item: syntax.StatedCells) -> dict[int, syntax.Doublet]:
    selector, doublets, tags = item.selector, item.doublets, selector_tags(item.selector)
    exact = cells.exactly([*tags, *cells.implied])
    if exact is not None and len(doublets) == 1:
        return {exact: doublets[0]}
    chosen = [cell for cell, key in enumerate(cells.keys) if cells.key(tags) <= key]
    if not chosen:
        raise no_such_cell(cells, selector, tags)
    if len(doublets) not in (1, len(chosen)):
        raise mistake(
            item.where,
            f"{len(doublets)} forms for {len(chosen)} cells",
            f"give one form, or `none`, for each of {' '.join(map(cells.name, chosen))}",
        )
    return dict(zip(chosen, doublets * (len(chosen) // len(doublets)), strict=True))


def no_such_cell(cells: Cells, selector: syntax.Selector, tags: list[str]) -> GrammarError:
    hint = suggest(";".join(tags), map(cells.name, range(len(cells))), "cells")
    return mistake(selector.where, f"no cell is [{';'.join(tags)}]", hint)


class Selectors:
    """In a clause, features and arguments may stand between the brackets too."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._terms = scope, scope.terms

    def cells(
        self, selector: syntax.Selector, bound: Bindings, word_class: str = VERB
    ) -> list[tuple[Term, int | None]]:
        """The cell that the brackets choose, for each case that they tell apart."""
        cells, features = self._scope.scopes.classes[word_class].cells, self._scope.features
        in_scope = self._in_scope(bound)
        if word_class != VERB:
            in_scope = {name: at for name, at in in_scope.items() if name not in cells.known}
        alone = sum(syntax.text_of(item) in in_scope for item in selector) == 1
        fixed, axes = [], []
        for item in selector:
            if isinstance(item, syntax.Name):
                if item.text not in features:
                    hint = suggest(item.text, features, "features")
                    raise mistake(item.where, f"unknown feature {item.text}", hint)
                axes.append(self._axis(cells, features[item.text], "", flat=True))
            elif isinstance(item, syntax.Tag) and item.text in in_scope:
                variable, case = in_scope[item.text]
                # Beside another argument, one that the cells layer must not lend its tags flat.
                layered = any(tag.startswith(f"{case}(") for tag in cells.known)
                flat = (
                    alone
                    or not layered
                    or variable == self._scope.scopes.declared.inventory.subject
                )
                axes.append(self._axis(cells, variable, case, flat))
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
                cells.within(cells.key(fixed).union(cells.implied, *(key for key, _ in choice))),
            )
            for choice in product(*axes)
        ]
        if all(cell is None for _, cell in found):
            written = [syntax.text_of(item) or _tag(item) for item in selector]
            raise no_such_cell(cells, selector, written)
        return found

    def passed(
        self, selector: syntax.Selector, bound: Bindings, place: PlaceDraft, phrase: str
    ) -> Term:
        """That the phrase in a place has the tags that the brackets give it."""
        scope, inner, in_scope = (
            self._scope,
            self._scope.scopes.phrases[phrase],
            self._in_scope(bound),
        )
        handed = {name: at.variable for name, at in in_scope.items()} | scope.features
        if scope.variables[place.variable].kind is Kind.MEMBER:
            handed[place.name] = place.variable - 1  # the case that it has in the list
        parts = []
        for item in selector:
            tag = syntax.text_of(item)
            if isinstance(item, syntax.Tag) and tag in inner.feature_of and tag not in bound:
                copy = scope.copy(place, phrase, inner.feature_of[tag])
                parts.append(self._terms.where(copy, methodcaller("__contains__", tag)))
            elif tag in handed:
                own = handed[tag]
                tags = set[str]().union(*scope.variables[own].values) & inner.feature_of.keys()
                features = sorted(inner.feature_of[at] for at in tags)
                # A list may name a few cases that the phrase has apart from its labels.
                is_case = scope.variables[own].kind is Kind.CASE
                for feature in multimode(features)[:1] if is_case else dict.fromkeys(features):
                    parts.append(self._alike(own, scope.copy(place, phrase, feature)))
            else:
                known = [*inner.feature_of, *handed]
                hint = suggest(tag, known, "tags, features and arguments here")
                raise mistake(item.where, f"{phrase} has no tag {tag}", hint)
        return self._terms.all(parts)

    def _alike(self, own: int, copy: int) -> Term:
        """Of the tags that two variables share, the second has those of the first, if it can."""
        ours, theirs = self._scope.variables[own], self._scope.variables[copy]
        shared = set[str]().union(*ours.values) & set[str]().union(*theirs.values)
        masks = tuple(
            theirs.mask(lambda other: shared & set(other) == shared & set(value))  # noqa: B023
            or theirs.everything
            for value in ours.values
        )
        return self._terms.related(own, copy, masks)

    def _in_scope(self, bound: Bindings) -> dict[str, Argument]:
        given = {name: at for name, at in bound.items() if isinstance(at, Argument)}
        return self._scope.arguments.named | given

    def _axis(
        self, cells: Cells, variable: int, case: str, flat: bool
    ) -> list[tuple[frozenset[str], Term]]:
        """A variable's values, grouped by the tags that they lend to a cell."""
        masks: dict[frozenset[str], int] = {}
        for value, tags in enumerate(self._scope.variables[variable].values):
            layers = (f"{case}({tag})" for tag in tags if case)
            key = cells.key([*(tags if flat else ()), *layers]) & cells.known
            masks[key] = masks.get(key, 0) | 1 << value
        return [(key, self._terms.among(variable, mask)) for key, mask in masks.items()]
