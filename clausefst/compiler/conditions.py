"""Conditions, resolved against the bundle or against one cell of the word layer."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from clausefst.compiler.declarations import Declarations
from clausefst.compiler.terms import Term, Terms
from clausefst.errors import GrammarError, mistake, suggest
from clausefst.features.inventory import Kind
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node

MAX_SELECTIONS = 50_000


class Argument(NamedTuple):
    variable: int
    case: str = ""  # nothing for a place in the list, whose case is the variable before it


Bindings = dict[str, Argument]


def selector_tags(selector: Node) -> list[str]:
    """The tags between brackets, where only tags may stand."""
    tags = []
    for item in selector:
        if item.kind == "NAME":
            raise mistake(item.where, "only tags can stand here", "write the cell's tags")
        layered = item.kind == "layered"
        tags.append(f"{item[0].text}({','.join(selector_tags(item[1]))})" if layered else item.text)
    return tags


def _is_just(tags: set[str], value: tuple[str, ...]) -> bool:
    return tags == set(value)


class _Conditions:
    """What both layers share: connectives, facts and `let`."""

    def __init__(self, spec: Spec, declared: Declarations, terms: Terms) -> None:
        self.spec = spec
        self.declared = declared
        self.inventory = declared.inventory
        self.terms = terms
        self._open: list[str] = []
        self._lets: dict[tuple[str, tuple[Argument, ...]], Term] = {}

    def condition(self, node: Node, bound: Bindings) -> Term:
        return self._logic(node, lambda test: self._test(test, bound))

    def _test(self, node: Node, bound: Bindings) -> Term:
        raise NotImplementedError

    def _logic(self, node: Node, test: Callable[[Node], Term]) -> Term:
        if node.kind == "ELSE" or not node:
            return self.terms.true
        if node.kind not in ("and", "or", "not"):
            return test(node)
        parts = [self._logic(item, test) for item in node]
        if node.kind == "not":
            return self.terms.negated(parts[0])
        return self.terms.all(parts) if node.kind == "and" else self.terms.any(parts)

    def _named(self, name: Node, arguments: tuple[Argument, ...] = ()) -> Term:
        if name.text in self.declared.fact_values and not arguments:
            variable, value = self.declared.fact_values[name.text]
            return self.terms.among(variable, 1 << value)
        statement = self.spec.get("let", name.text)
        if statement is None:
            known = [*self.declared.fact_values, *(each.name for each in self.spec.all("let"))]
            hint = suggest(name.text, known, "facts and `let` names")
            raise mistake(name.where, f"unknown condition {name.text}", hint)
        if name.text in self._open:
            raise mistake(name.where, f"{name.text} is defined by itself", "spell it out")
        if (name.text, arguments) not in self._lets:
            self._open.append(name.text)
            try:
                term = self.condition(
                    statement.heading[-1], bind(statement.heading, arguments, name)
                )
            finally:
                self._open.pop()
            self._lets[name.text, arguments] = term
        return self._lets[name.text, arguments]

    def _listed(self, cell: int | None) -> Term:
        if cell is None:
            return self.terms.false
        return self.terms.among(self.inventory.first_listed + cell, 0b10)


def bind(heading: Node, arguments: tuple[Argument, ...], use: Node) -> Bindings:
    names = [parameter.text for parameter in heading.part("parameters")]
    if len(names) != len(arguments):
        wanted = f"{use.text}({', '.join(names)})" if names else use.text
        raise mistake(use.where, f"{use.text} takes {len(names)} argument(s)", f"write {wanted}")
    return dict(zip(names, arguments, strict=True))


def find_cell(declared: Declarations, selector: Node) -> int:
    tags = selector_tags(selector)
    cell = declared.cells.exactly(tags)
    if cell is None:
        raise no_such_cell(declared, selector, tags)
    return cell


def no_such_cell(declared: Declarations, selector: Node, tags: list[str]) -> GrammarError:
    cells = declared.cells
    hint = suggest(";".join(tags), map(cells.name, range(len(cells))), "cells")
    return mistake(selector.where, f"no cell is [{';'.join(tags)}]", hint)


class CellConditions(_Conditions):
    """In the word layer the cell is known, so only facts are left to test."""

    def __init__(self, spec: Spec, declared: Declarations, terms: Terms, cell: int | None) -> None:
        super().__init__(spec, declared, terms)
        self._cell = cell
        self._tags = frozenset() if cell is None else declared.cells.keys[cell]

    def _test(self, node: Node, bound: Bindings) -> Term:
        match node.kind:
            case "NAME":
                return self._named(node)
            case "TAG":
                return self._tag(node, node.text)
            case "having":
                return self._logic(
                    node[1], lambda tag: self._tag(tag, f"{node[0].text}({tag.text})")
                )
            case "exactly":
                return self.terms.constant(find_cell(self.declared, node[0]) == self._cell)
            case "listed":
                return self._listed(find_cell(self.declared, node[0]))
        raise mistake(node.where, "a word rule cannot see the clause", "test the cell's tags")

    def _tag(self, node: Node, text: str) -> Term:
        cells = self.declared.cells
        if not cells.key([text]) <= cells.known:
            hint = suggest(node.text, sorted(cells.known), "cells' tags")
            raise mistake(node.where, f"no cell has the tag {text}", hint)
        if text == "V" and self._cell is not None:
            return self.terms.constant(cells.is_verb(self._cell))
        return self.terms.constant(cells.key([text]) <= self._tags)


class ClauseConditions(_Conditions):
    def __init__(self, spec: Spec, declared: Declarations, terms: Terms) -> None:
        super().__init__(spec, declared, terms)
        inventory = self.inventory
        self.variables = inventory.variables
        self.named = {
            variable.name: Argument(index, variable.name)
            for index, variable in enumerate(self.variables)
            if variable.kind is Kind.ARGUMENT
        }
        self.members = [Argument(place + 1) for place in inventory.places]
        self._argument_tags = inventory.optional.union(
            *(tags for each in self.everyone() for tags in self.variables[each.variable].values)
        )

    def everyone(self) -> list[Argument]:
        return [*self.named.values(), *self.members]

    def present(self, argument: Argument) -> Term:
        return self._where(argument.variable, bool)

    def argument(self, node: Node, bound: Bindings) -> Argument:
        if found := bound.get(node.text) or self.named.get(node.text):
            return found
        if node.text in self.inventory.list_cases:
            fix = f"range over it: `each {node.text}`, or `some X in {node.text} (...)`"
            raise mistake(node.where, f"{node.text} has no fixed place in the list", fix)
        hint = suggest(node.text, [*bound, *self.named], "arguments here")
        raise mistake(node.where, f"unknown argument {node.text}", hint)

    def group(self, node: Node, bound: Bindings) -> Iterator[tuple[Argument, Term]]:
        """Each argument that may be in a group, and the condition on which it is."""
        if node.kind == "beside":
            anchor = self.argument(node[1], bound)
            at = self.members.index(anchor) if anchor in self.members else -1
            chosen = (
                self.members[: max(at, 0)] if node[0].kind == "BEFORE" else self.members[at + 1 :]
            )
            yield from ((member, self.present(member)) for member in chosen)
            return
        for item in node:
            if item.text == self.inventory.list_name:
                yield from ((member, self.present(member)) for member in self.members)
            elif item.text in self.inventory.list_cases and item.text not in self.named | bound:
                yield from ((member, self._in_case(member, item.text)) for member in self.members)
            else:
                argument = self.argument(item, bound)
                yield argument, self.present(argument)

    def instances(self, heading: Node) -> list[tuple[Bindings, Term]]:
        """The bindings of a heading's `for X in group`, each with the condition for it to count."""
        over = heading.part("over")
        if not over:
            return [({}, self.terms.true)]
        return [({over[0].text: argument}, there) for argument, there in self.group(over[1], {})]

    def selections(self, selector: Node, bound: Bindings) -> list[tuple[Term, int | None]]:
        """The cell that a slot's brackets choose, for each case that they tell apart."""
        cells, fixed, axes = self.declared.cells, [], []
        for item in selector:
            if item.kind == "NAME":
                if item.text not in self.declared.features:
                    hint = suggest(item.text, self.declared.features, "features")
                    raise mistake(item.where, f"unknown feature {item.text}", hint)
                axes.append(self._axis(self.declared.features[item.text], "", True))
            elif item.text in bound or (item.text in self.named):
                argument = self.argument(item, bound)
                # Beside another argument, one that the cells layer must not lend its tags flat.
                layered = any(tag.startswith(f"{argument.case}(") for tag in cells.known)
                alone = sum(at.text in bound or at.text in self.named for at in selector) == 1
                flat = alone or not layered or argument.variable == self.inventory.subject
                axes.append(self._axis(argument.variable, argument.case, flat))
            else:
                fixed += selector_tags(Node("selector", "", (item,), item.where))
                if not cells.key(fixed) <= cells.known:
                    hint = suggest(item.text, [*sorted(cells.known), *self.named], "cells' tags")
                    raise mistake(item.where, f"no cell has the tag {fixed[-1]}", hint)
        if prod(map(len, axes)) > MAX_SELECTIONS:
            raise mistake(selector.where, f"this tells over {MAX_SELECTIONS} cases apart")
        found = [
            (
                self.terms.all(condition for _, condition in choice),
                cells.within(cells.key(fixed).union(*(key for key, _ in choice))),
            )
            for choice in product(*axes)
        ]
        if all(cell is None for _, cell in found):
            raise no_such_cell(self.declared, selector, [item.text for item in selector])
        return found

    def _axis(self, variable: int, case: str, flat: bool) -> list[tuple[frozenset[str], Term]]:
        cells = self.declared.cells
        masks: dict[frozenset[str], int] = {}
        for value, tags in enumerate(self.variables[variable].values):
            layers = (f"{case}({tag})" for tag in tags if case)
            key = cells.key([*(tags if flat else ()), *layers]) & cells.known
            masks[key] = masks.get(key, 0) | 1 << value
        return [(key, self.terms.among(variable, mask)) for key, mask in masks.items()]

    def _where(self, variable: int, test: Callable[[tuple[str, ...]], object]) -> Term:
        return self.terms.among(variable, self.variables[variable].mask(test))

    def _test(self, node: Node, bound: Bindings) -> Term:
        terms = self.terms
        match node.kind:
            case "NAME":
                return self._named(node)
            case "TAG" if node.text in self.declared.feature_of and node.text not in bound:
                return self._where(self.declared.feature_of[node.text], lambda v: node.text in v)
            case "TAG":
                return terms.any(there for _, there in self._holders(node, bound))
            case "having":
                return terms.any(
                    terms.all([there, self._having(argument, node[1])])
                    for argument, there in self._holders(node[0], bound)
                )
            case "exactly":
                return self._exactly(node[0])
            case "listed":
                return terms.any(
                    terms.all([when, self._listed(cell)])
                    for when, cell in self.selections(node[0], bound)
                )
            case "quantified":
                quantifier, name, scope, body = node
                parts = [
                    (there, self.condition(body, bound | {name.text: argument}))
                    for argument, there in self.group(scope, bound)
                ]
                if quantifier.kind == "SOME":
                    return terms.any(map(terms.all, parts))
                return terms.all(terms.implies(*part) for part in parts)
        if node[0].text in ("agree", "same"):
            return self._agreement(node, bound)
        return self._named(node[0], tuple(self.argument(item, bound) for item in node[1]))

    def _holders(self, name: Node, bound: Bindings) -> Iterator[tuple[Argument, Term]]:
        known = [*bound, *self.named, *self.inventory.list_cases]
        if name.text in known:
            return self.group(Node("group", "", (name,), name.where), bound)
        fix = suggest(name.text, [*self.declared.feature_of, *known], "tags and arguments here")
        if name.text in self._argument_tags:
            fix = f"it belongs to an argument, so say which: {known[0]}({name.text})"
        raise mistake(name.where, f"no feature or argument is {name.text}", fix)

    def _having(self, argument: Argument, inner: Node) -> Term:
        def test(node: Node) -> Term:
            if node.kind == "NAME":
                wanted = [set(tags) for tags in self.declared.values(node) if tags]
                return self._where(argument.variable, lambda v: any(w <= set(v) for w in wanted))
            if node.kind == "exactly":
                exact = set(selector_tags(node[0]))
                return self._where(argument.variable, partial(_is_just, exact))
            if node.text in self._argument_tags:
                return self._where(argument.variable, lambda value: node.text in value)
            if node.text in self.named or node.text in self.inventory.list_cases:
                return self._in_case(argument, node.text)
            known = [*sorted(self._argument_tags), *self.inventory.cases]
            hint = suggest(node.text, known, "arguments' tags")
            raise mistake(
                node.where, f"no argument has the tag {node.text or 'written here'}", hint
            )

        return self._logic(inner, test)

    def _in_case(self, argument: Argument, case: str) -> Term:
        if argument.case:
            return self.terms.constant(argument.case == case)
        return self._where(argument.variable - 1, lambda value: case in value)

    def _exactly(self, selector: Node) -> Term:
        wanted: dict[int, set[str]] = {}
        for item, tag in zip(selector, selector_tags(selector), strict=True):
            if tag not in self.declared.feature_of:
                hint = suggest(tag, self.declared.feature_of, "features' tags")
                raise mistake(item.where, f"no feature has the tag {tag}", hint)
            wanted.setdefault(self.declared.feature_of[tag], set()).add(tag)
        term = self.terms.all(
            self._where(variable, partial(_is_just, tags)) for variable, tags in wanted.items()
        )
        if term is self.terms.false:
            raise mistake(selector.where, "no value has just these tags", "list all of its tags")
        return term

    def _agreement(self, call: Node, bound: Bindings) -> Term:
        name, operands = call[0], call[1].items
        if len(operands) < 3:
            fix = f"write {name.text}(X, Y, person, number)"
            raise mistake(name.where, f"{name.text} takes two arguments and some `tags`", fix)
        first, second = (self.argument(item, bound).variable for item in operands[:2])
        dimensions = [set(sum(self.declared.values(item), ())) for item in operands[2:]]

        def fits(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
            shown = ((tags.intersection(one), tags.intersection(other)) for tags in dimensions)
            lenient = name.text == "agree"
            return bool(one and other) and all(
                a == b or (lenient and (a <= b or b <= a)) for a, b in shown
            )

        masks = tuple(
            self.variables[second].mask(partial(fits, one)) for one in self.variables[first].values
        )
        return self.terms.related(first, second, masks)

    def list_is_filled_in_order(self) -> Term:
        terms = self.terms
        rules = []
        for at, member in enumerate(self.members):
            there, has_case = self.present(member), self._where(member.variable - 1, bool)
            rules += [terms.implies(there, has_case), terms.implies(has_case, there)]
            if at:
                rules.append(terms.implies(there, self.present(self.members[at - 1])))
        return terms.all(rules)
