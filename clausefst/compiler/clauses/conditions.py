"""Conditions in the clause layer, as terms over the bundle and the verb's facts."""

from functools import partial

from clausefst.compiler.arguments import Argument, Arguments, Bindings
from clausefst.compiler.conditions import Conditions
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.selectors import Selectors, selector_tags
from clausefst.compiler.terms import Term, Terms
from clausefst.errors import mistake, suggest
from clausefst.model.tags import Tags
from clausefst.spec import syntax
from clausefst.spec.loader import Spec


class ClauseConditions(Conditions):
    def __init__(self, spec: Spec, declared: Declarations) -> None:
        super().__init__(spec, declared, Terms(declared.inventory.variables))
        self.arguments = Arguments(self.inventory, self.terms)
        self.selectors = Selectors(declared, self.arguments, self.terms)

    def _test(self, node: syntax.Test, bound: Bindings) -> Term:
        terms, feature_of = self.terms, self.declared.feature_of
        match node:
            case syntax.Name():
                return self._fact_or_let(node)
            case syntax.Tag(tag) if tag in feature_of and tag not in bound:
                return terms.where(feature_of[tag], lambda value: tag in value)
            case syntax.Tag():
                return terms.any(there for _, there in self._holders(node, bound))
            case syntax.Having(holder, condition):
                return terms.any(
                    terms.all([there, self._logic(condition, partial(self._has, argument))])
                    for argument, there in self._holders(holder, bound)
                )
            case syntax.Exactly(selector):
                return self._exactly(selector)
            case syntax.Listed(selector):
                return terms.any(
                    terms.all([when, self._listed(cell)])
                    for when, cell in self.selectors.cells(selector, bound)
                )
            case syntax.Quantified():
                return self._quantified(node, bound)
            case syntax.Call(name, operands) if name.text in ("agree", "same"):
                return self._agreement(name, operands, bound)
        arguments = tuple(self.arguments.find(at, bound) for at in node.operands)
        return self._fact_or_let(node.name, arguments)

    def _holders(self, name: syntax.Tag, bound: Bindings) -> list[tuple[Argument, Term]]:
        known = [*bound, *self.arguments.named, *self.inventory.list_cases]
        if name.text in known:
            return self.arguments.called(name, bound)
        fix = suggest(name.text, [*self.declared.feature_of, *known], "tags and arguments here")
        if known and name.text in self.arguments.tags:
            fix = f"it belongs to an argument, so say which: {known[0]}({name.text})"
        raise mistake(name.where, f"no feature or argument is {name.text}", fix)

    def _has(self, argument: Argument, node: syntax.Test) -> Term:
        """One test between the parentheses of `ACC(...)`."""
        where = partial(self.terms.where, argument.variable)
        if isinstance(node, syntax.Name):
            wanted = [set(tags) for tags in self.declared.values(node) if tags]
            return where(lambda value: any(tags <= set(value) for tags in wanted))
        if isinstance(node, syntax.Exactly):
            return where(partial(_is_just, set(selector_tags(node.selector))))
        tag = syntax.text_of(node)
        if tag in self.arguments.tags:
            return where(lambda value: tag in value)
        if tag in self.arguments.named or tag in self.inventory.list_cases:
            return self.arguments.in_case(argument, tag)
        known = [*sorted(self.arguments.tags), *self.inventory.cases]
        hint = suggest(tag, known, "arguments' tags")
        raise mistake(node.where, f"no argument has the tag {tag or 'written here'}", hint)

    def _exactly(self, selector: syntax.Selector) -> Term:
        wanted: dict[int, set[str]] = {}
        for item, tag in zip(selector, selector_tags(selector), strict=True):
            if tag not in self.declared.feature_of:
                hint = suggest(tag, self.declared.feature_of, "features' tags")
                raise mistake(item.where, f"no feature has the tag {tag}", hint)
            wanted.setdefault(self.declared.feature_of[tag], set()).add(tag)
        term = self.terms.all(
            self.terms.where(variable, partial(_is_just, tags)) for variable, tags in wanted.items()
        )
        if term is self.terms.false:
            raise mistake(selector.where, "no value has just these tags", "list all of its tags")
        return term

    def _quantified(self, node: syntax.Quantified, bound: Bindings) -> Term:
        terms = self.terms
        parts = [
            (there, self.condition(node.condition, bound | {node.variable.text: argument}))
            for argument, there in self.arguments.group(node.scope, bound)
        ]
        if node.quantifier.text == "some":
            return terms.any(map(terms.all, parts))
        return terms.all(terms.implies(*part) for part in parts)

    def _agreement(self, name: syntax.Name, operands: syntax.Group, bound: Bindings) -> Term:
        if len(operands) < 3:
            fix = f"write {name.text}(X, Y, person, number)"
            raise mistake(name.where, f"{name.text} takes two arguments and some `tags`", fix)
        first, second = (self.arguments.find(item, bound).variable for item in operands[:2])
        dimensions = [set[str]().union(*self.declared.values(item)) for item in operands[2:]]
        lenient = name.text == "agree"

        def fits(one: Tags, other: Tags) -> bool:
            shown = ((tags.intersection(one), tags.intersection(other)) for tags in dimensions)
            return bool(one and other) and all(
                a == b or (lenient and (a <= b or b <= a)) for a, b in shown
            )

        variables = self.inventory.variables
        masks = tuple(variables[second].mask(partial(fits, one)) for one in variables[first].values)
        return self.terms.related(first, second, masks)


def _is_just(tags: set[str], value: Tags) -> bool:
    return tags == set(value)
