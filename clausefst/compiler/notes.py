"""Compiles a grammar again for tracing: each rewrite rule alone, and each table row marked."""

import pickle
from collections.abc import Iterator, Sequence
from functools import cached_property

from clausefst.compiler import bundle_rules
from clausefst.compiler.build import WordLayer
from clausefst.compiler.clause_machine import ClauseMachine
from clausefst.compiler.clause_terms import ClauseTerms
from clausefst.compiler.compiled import Act, Branch, Compiled, Notes, Token
from clausefst.compiler.conditions import ClauseConditions
from clausefst.compiler.terms import JOIN, Term, Terms
from clausefst.errors import Location, Report
from clausefst.features.formula import bits
from clausefst.machines import fst
from clausefst.machines.machine import Machine
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node
from clausefst.words.conjugator import Conjugator
from clausefst.words.entries import Forms

_BRANCHING = ("clause", "table", "order", "require", "form", "fact", "rewrite")
_LEAVE = Token(Act.LEAVE)


class _NotedTerms(ClauseTerms):
    numbers: dict[Location, int]

    def _noted(self, row: Node, variables: int, body: Term) -> Term:
        return self._between(Token(Act.ENTER, "", self.numbers[row.where], variables), body)

    def _fixed_form(self, forms: Forms, verb: Node, cell: int) -> Term:
        opening = Token(Act.FIXED, self._alphabet.text(verb), cell)
        return self._between(opening, super()._fixed_form(forms, verb, cell))

    def _between(self, opening: Token, body: Term) -> Term:
        return self._terms.row(JOIN, [self._terms.emit(opening), body, self._terms.emit(_LEAVE)])

    def whole(self) -> Term:
        terms = self._terms
        orders = bundle_rules.orders(self._conditions, self._report)
        marks = [self._noted(row, 0, terms.empty) for row in self._spec.rows("order")]
        rows = zip((when for when, _ in orders), [*marks, terms.empty], strict=True)
        return terms.pair(JOIN, terms.cases(rows, self._spec.where), self.clause())


class Sources:
    """The definitions behind a compiled grammar, which is known to have no mistakes."""

    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled
        self.spec: Spec = pickle.loads(compiled.spec)
        self.layer = WordLayer(self.spec, Report())
        self.rows = {
            Branch(row.where, statement.kind, statement.name): row
            for statement in self.spec.all(*_BRANCHING)
            for row in statement.rows
        }
        self._terms = Terms(compiled.inventory.variables)
        self._conditions = ClauseConditions(self.spec, self.layer.declared, self._terms)
        required = bundle_rules.requirements(self._conditions, Report())
        self._required = {requirement.where: term for term, requirement in required}
        self._filled = self._conditions.list_is_filled_in_order()

    def notes(self) -> Notes:
        spec, rewrites = self.spec, self.layer.rewrites
        clause, output = spec.get("clause"), spec.get("respell", "output")
        lexicon: dict[str, list[Location]] = {}
        for headwords, items in spec.rows("lexicon"):
            if any(item.kind not in ("frames", "weight") for item in items):
                for word in headwords:
                    lexicon.setdefault(self.layer.alphabet.text(word), []).append(word.where)
        return Notes(
            tuple(self.rows),
            {
                name: tuple(
                    (Branch(row.where, "rewrite", name), fst.flatten(rule)) for row, rule in rules
                )
                for name, rules in rewrites.rules.items()
            },
            rewrites.names(clause.heading.part("then").items if clause else ()),
            rewrites.names(output.heading.items[1:] if output else ()),
            lexicon,
        )

    def clause_machine(self, only: Sequence[int] = ()) -> tuple[Machine, list[Token]]:
        """With marked rows; for every legal bundle, or `only` for the one with these values."""
        terms, where = self._terms, self.spec.where
        clause, legal = self._clause, terms.all([self._filled, *self._required.values()])
        for variable, value in enumerate(only[: self._compiled.inventory.bundle_size]):
            legal = terms.all([terms.among(variable, 1 << value), legal])
        builder = ClauseMachine(terms, self._compiled.inventory.bundle_size, where)
        return fst.flatten(builder.build(clause, legal)), builder.tokens

    @cached_property
    def _clause(self) -> Term:
        alphabet = self.layer.alphabet
        verbs = Conjugator(self._compiled.words, alphabet.symbols)
        noted = _NotedTerms(self._conditions, alphabet, verbs, Report())
        noted.numbers = {branch.where: number for number, branch in enumerate(self.rows)}
        return noted.whole()

    def refused_by(self, where: Location, alone: bool) -> Iterator[dict[int, int]]:
        """Values that break one row of `require`, and if `alone`, no other row."""
        others = [term for at, term in self._required.items() if alone and at != where]
        broken = self._terms.negated(self._required[where])
        return self._solutions(broken, self._terms.all([self._filled, *others]), set())

    def _solutions(
        self, first: Term, rest: Term, hopeless: set[tuple[Term, Term]]
    ) -> Iterator[dict[int, int]]:
        """Settles the variables of `first` first, since it is the likelier to fail."""
        terms = self._terms
        if terms.false in (first, rest) or (first, rest) in hopeless:
            return
        if not first.variables | rest.variables:
            yield {}
            return
        variable, solved = next(bits(first.variables or rest.variables)), False
        for value in bits(terms.everything[variable]):
            left = (terms.narrow(term, variable, 1 << value) for term in (first, rest))
            for solution in self._solutions(next(left), next(left), hopeless):
                solved = True
                yield solution | {variable: value}
        if not solved:
            hopeless.add((first, rest))
