"""Compiles a grammar again for tracing: each rewrite rule alone, and each table row marked."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from clausefst.compiler import fst
from clausefst.compiler.arguments import Bindings
from clausefst.compiler.clauses import bundle_rules
from clausefst.compiler.clauses.conditions import ClauseConditions
from clausefst.compiler.clauses.machine import ClauseMachine
from clausefst.compiler.clauses.tables import ClauseTerms
from clausefst.compiler.single_words import definitions_of
from clausefst.compiler.terms import CASES, CHOICE, EMIT, JOIN, Term, solutions
from clausefst.compiler.words.layer import WordLayer
from clausefst.errors import Location, Report
from clausefst.model.compiled import Act, Branch, Compiled, RuleIndex, Token
from clausefst.model.entries import Forms
from clausefst.model.machine import Machine
from clausefst.spec import syntax
from clausefst.spec.nodes import Node

_BRANCHING = (
    syntax.Clause,
    syntax.Table,
    syntax.Order,
    syntax.Require,
    syntax.Form,
    syntax.Fact,
    syntax.Rewrite,
)
_LEAVE = Token(Act.LEAVE)


class _NotedTerms(ClauseTerms):
    numbers: dict[Location, int]

    def _noted(self, row: Node, variables: int, body: Term) -> Term:
        return self._between(Token(Act.ENTER, "", self.numbers[row.where], variables), body)

    def _rows(self, statement: syntax.Clause | syntax.Table, bound: Bindings) -> Term:
        with self._conditions.consulting() as consulted:
            body = super()._rows(statement, bound)
        return self._after(consulted, body)

    def _after(self, consulted: list[Term], body: Term) -> Term:
        """A row that decides an `empty` counts as used."""
        terms = self._terms

        @cache
        def unsaid(term: Term) -> Term:
            if term.kind == CASES:
                bodies = map(unsaid, term.items[1::2])
                return terms.cases(zip(term.items[::2], bodies, strict=True), term.data)
            if term.kind == EMIT:
                return terms.empty if term.data.writes else term
            parts = term.items[:1] if term.kind == CHOICE else term.items
            return terms.sequence(JOIN, list(map(unsaid, parts)))

        return terms.sequence(JOIN, [*map(unsaid, dict.fromkeys(consulted)), body])

    def _fixed_form(self, forms: Forms, verb: syntax.Token, cell: int) -> Term:
        opening = Token(Act.FIXED, self._alphabet.text(verb), cell)
        return self._between(opening, super()._fixed_form(forms, verb, cell))

    def _between(self, opening: Token, body: Term) -> Term:
        return self._terms.sequence(
            JOIN, [self._terms.emit(opening), body, self._terms.emit(_LEAVE)]
        )

    def whole(self) -> Term:
        terms = self._terms
        with self._conditions.consulting() as consulted:
            orders = bundle_rules.orders(self._conditions, self._report)
            bundle_rules.requirements(self._conditions, self._report)
            bundle_rules.weights(self._conditions, self._report)
        marks = [self._noted(row, 0, terms.empty) for row in self._spec.rows(syntax.Order)]
        rows = zip((when for when, _ in orders), [*marks, terms.empty], strict=True)
        return terms.pair(
            JOIN, terms.cases(rows, self._spec.where), self._after(consulted, self.clause())
        )


class Definitions:
    """The definitions behind a compiled grammar, which is known to have no mistakes."""

    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled
        self.spec = definitions_of(compiled.files)
        self.layer = WordLayer(self.spec, Report(), compiled.alphabet)
        self.rows = {
            Branch(row.where, statement.kind, statement.name): row
            for statement in self.spec.all(*_BRANCHING)
            for row in statement.rows
        }
        self._conditions = ClauseConditions.of(self.spec, self.layer.declared)
        self._terms = self._conditions.terms
        ClauseTerms(self._conditions, self.layer.alphabet, compiled.fixed, Report())
        required = bundle_rules.requirements(self._conditions, Report())
        self._required = {requirement.where: term for term, requirement in required}
        self._filled = self._conditions.arguments.list_is_filled_in_order()

    def index(self) -> RuleIndex:
        spec, rewrites = self.spec, self.layer.rewrites
        lexicon: dict[str, list[Location]] = {}
        for row in spec.rows(syntax.Lexicon):
            if any(not isinstance(item, syntax.Frames | syntax.Weight) for item in row.items):
                for word in row.headwords:
                    lexicon.setdefault(self.layer.alphabet.text(word), []).append(word.where)
        return RuleIndex(
            tuple(self.rows),
            {
                name: tuple(
                    (Branch(row.where, "rewrite", name.split()[0]), fst.flatten(rule))
                    for row, rule in rules
                )
                for name, rules in rewrites.rules.items()
            },
            rewrites.of_clause(),
            rewrites.respellings().get("output", ()),
            lexicon,
            self.layer.lexicon.by_row,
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
        noted = _NotedTerms(self._conditions, self.layer.alphabet, self._compiled.fixed, Report())
        noted.numbers = {branch.where: number for number, branch in enumerate(self.rows)}
        return noted.whole()

    def refused_by(self, where: Location, alone: bool) -> Iterator[dict[int, int]]:
        """Values that break one row of `require`, and if `alone`, no other row."""
        others = [term for at, term in self._required.items() if alone and at != where]
        broken = self._terms.negated(self._required[where])
        return solutions(self._terms, broken, self._terms.all([self._filled, *others]), set())
