"""Conditions in the clause layer, as terms over the bundle and the verb's facts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from clausefst.compiler.arguments import Argument, Bindings, Operand
from clausefst.compiler.clauses.silence import Silence, Wordings
from clausefst.compiler.conditions import Conditions
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.scopes import Scope, Scopes
from clausefst.compiler.selectors import Selectors, selector_tags
from clausefst.compiler.terms import Term
from clausefst.errors import mistake, suggest
from clausefst.model.tags import Tags
from clausefst.spec import syntax
from clausefst.spec.loader import Spec


class ClauseConditions(Conditions):
    def __init__(self, scope: Scope, others: dict[str, "ClauseConditions"]) -> None:
        """`others` gathers those of all the scopes of one grammar."""
        super().__init__(scope.spec, scope.scopes.declared, scope.terms)
        self.scope, self.arguments, self.selectors = scope, scope.arguments, Selectors(scope)
        self._fact_values, self._others = scope.fact_values, others
        # What an expression gives; `ClauseTerms` sets it.
        self.operand: Callable[[syntax.Expression, Bindings], Operand] = self.arguments.find
        self._silence = Silence(self.terms)
        self._consulted: list[Term] = []
        others[scope.name] = self

    @classmethod
    def of(cls, spec: Spec, declared: Declarations, live: bool = False) -> "ClauseConditions":
        """Those of the clause: for the clause machine, or if `live` for the sentence network."""
        return cls(Scopes(spec, declared, live).clause, {})

    def of_phrase(self, name: str) -> "ClauseConditions":
        return self._others.get(name) or ClauseConditions(
            self.scope.scopes.phrases[name], self._others
        )

    @contextmanager
    def consulting(self) -> Iterator[list[Term]]:
        """Gathers what `empty` looks at meanwhile."""
        outer = self._consulted, self._lets
        self._consulted, self._lets = [], {}
        try:
            yield self._consulted
        finally:
            self._consulted, self._lets = outer

    def _test(self, node: syntax.Test, bound: Bindings) -> Term:
        terms, feature_of = self.terms, self.scope.feature_of
        match node:
            case syntax.String():
                fix = f'say whose lemma it is: MOD("{node.text}")'
                raise mistake(node.where, "a string is no condition", fix)
            case syntax.Name(name) if name in bound:
                fix = f"test whether it says anything: not empty({name})"
                raise mistake(node.where, f"{name} is text, and no condition", fix)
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
        assert isinstance(node, syntax.Call)
        given = tuple(self.operand(at, bound) for at in node.operands)
        if node.name.text != "empty" or self.spec.get(syntax.Let, "empty"):
            return self._fact_or_let(node.name, given)
        if len(given) != 1 or not isinstance(given[0], Term):
            fix = "write empty(pronoun(ACC)); for an absent argument, write not ACC"
            raise mistake(node.where, "`empty` takes one table, or what a row may give", fix)
        self._consulted.append(given[0])
        silent = self._silence.of(given[0], Wordings.PREFERRED)
        return self._silence.within(silent, dict.fromkeys(self.scope.moved.values(), 1))

    def _holders(self, name: syntax.Tag, bound: Bindings) -> list[tuple[Argument, Term]]:
        arguments = self.arguments
        known = [*bound, *arguments.named, *arguments.list_cases, *arguments.repeated]
        if name.text in known:
            return self.arguments.called(name, bound)
        fix = suggest(name.text, [*self.scope.feature_of, *known], "tags and arguments here")
        if known and name.text in self.arguments.tags:
            fix = f"it belongs to an argument, so say which: {known[0]}({name.text})"
        elif "tag" in self.scope.scopes.clause.spec.kinds_of(name.text):
            fix = f"a phrase sees only its own features; add one, and hand it down: X[{name.text}]"
        raise mistake(name.where, f"no feature or argument is {name.text}", fix)

    def _has(self, argument: Argument, node: syntax.Test) -> Term:
        """One test between the parentheses of `ACC(...)`."""
        where, text = partial(self.terms.where, argument.variable), syntax.text_of(node)
        values, scopes = self.scope.variables[argument.variable].values, self.scope.scopes
        if isinstance(node, syntax.Exactly):
            return where(partial(_is_just, set(selector_tags(node.selector))))
        if isinstance(node, syntax.Tag) and any(text in value for value in values):
            return where(lambda value: text in value)
        if isinstance(node, syntax.Tag) and self._is_tabled_case(text):
            return self.arguments.in_case(argument, text)
        if (found := self._of_filler(argument, node)) is not None:
            return found
        if text in self.arguments.named or text in self.arguments.repeated:
            return self.arguments.in_case(argument, text)
        # A rule may serve several arguments, of which only some can be like this.
        if isinstance(node, syntax.Having | syntax.String) and scopes.phrases:
            return self.terms.false
        if text in self.arguments.tags or text in scopes.names:
            return self.terms.false
        if isinstance(node, syntax.Name):
            if not self.spec.get(syntax.Tags, text) and not self.spec.get(syntax.Feature, text):
                hint = suggest(
                    text, [*self.spec.names(syntax.Tags), *sorted(scopes.names)], "names"
                )
                raise mistake(node.where, f"no `tags {text}` is defined, nor such a fact", hint)
            wanted = [set(tags) for tags in self.declared.values(node) if tags]
            return where(lambda value: any(tags <= set(value) for tags in wanted))
        known = [*sorted(filter(None, self.arguments.tags)), *self.inventory.cases]
        hint = suggest(text, known, "arguments' tags")
        raise mistake(node.where, f"no argument has the tag {text or 'written here'}", hint)

    def _is_tabled_case(self, name: str) -> bool:
        named = self.arguments.named.get(name)
        tabled = name in self.arguments.list_cases or (named and named in self.arguments.all)
        return bool(tabled)

    def _of_filler(self, argument: Argument, node: syntax.Test) -> Term | None:
        """A test of the word or the phrase in a place; None if none of its fillers knows it."""
        scope, place = self.scope, self.scope.places[argument.variable]
        parts = []
        for filler in place.fillers:
            if isinstance(node, syntax.Name) and node.text == filler:
                test: Term | None = self.terms.true
            elif filler in scope.scopes.phrases:
                test = self.of_phrase(filler).from_outside(node)
                test = test and scope.lifted(place, filler, test)
            elif isinstance(node, syntax.String):
                test = scope.has_lemma(place, node.text)
            elif fact := scope.scopes.classes[filler].fact_values.get(syntax.text_of(node)):
                test = self.terms.among(scope.copy(place, filler, fact[0]), 1 << fact[1])
            else:
                test = None
            if test is not None:
                parts.append(self.terms.all([scope.is_filled_by(place, filler), test]))
        return self.terms.any(parts) if parts else None

    def from_outside(self, node: syntax.Test) -> Term | None:
        """A test that a rule elsewhere makes of this phrase, or else of its head."""
        scope, arguments = self.scope, self.arguments
        name = syntax.text_of(node.argument if isinstance(node, syntax.Having) else node)
        own = name in scope.feature_of or name in arguments.named or name in arguments.repeated
        let = self.spec.get(syntax.Let, name)
        if isinstance(node, syntax.Quantified) or (let and let.section):
            return self._test(node, {})
        if own and not isinstance(node, syntax.String):
            return self._test(node, {})
        test = scope.head and self._of_filler(scope.head, node)
        return (
            test
            and scope.head
            and self.terms.all([self.terms.where(scope.head.variable, bool), test])
        )

    def _exactly(self, selector: syntax.Selector) -> Term:
        wanted: dict[int, set[str]] = {}
        for item, tag in zip(selector, selector_tags(selector), strict=True):
            if tag not in self.scope.feature_of:
                hint = suggest(tag, self.scope.feature_of, "features' tags")
                raise mistake(item.where, f"no feature has the tag {tag}", hint)
            wanted.setdefault(self.scope.feature_of[tag], set()).add(tag)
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

    def _agreement(
        self, name: syntax.Name, operands: tuple[syntax.Expression, ...], bound: Bindings
    ) -> Term:
        names = [at for at in operands[2:] if isinstance(at, syntax.Name | syntax.Tag)]
        if not names or len(names) < len(operands) - 2:
            fix = f"write {name.text}(X, Y, person, number)"
            raise mistake(name.where, f"{name.text} takes two arguments and some `tags`", fix)
        first, second = (self.arguments.find(item, bound).variable for item in operands[:2])
        dimensions = [set[str]().union(*self.declared.values(item)) for item in names]
        lenient = name.text == "agree"

        def fits(one: Tags, other: Tags) -> bool:
            shown = ((tags.intersection(one), tags.intersection(other)) for tags in dimensions)
            return bool(one and other) and all(
                a == b or (lenient and (a <= b or b <= a)) for a, b in shown
            )

        variables = self.scope.variables
        masks = tuple(variables[second].mask(partial(fits, one)) for one in variables[first].values)
        return self.terms.related(first, second, masks)


def _is_just(tags: set[str], value: Tags) -> bool:
    return tags == set(value)
