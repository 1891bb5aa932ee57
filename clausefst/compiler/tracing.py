"""Compiles a grammar again for tracing: each rewrite rule alone, and each table row marked."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from clausefst.compiler import fst
from clausefst.compiler.arguments import Bindings
from clausefst.compiler.clauses import bundle_rules
from clausefst.compiler.clauses.conditions import ClauseConditions
from clausefst.compiler.clauses.machine import ClauseMachine
from clausefst.compiler.clauses.tables import ClauseTerms
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.phrases.network import compile_network
from clausefst.compiler.phrases.tables import PhraseTerms
from clausefst.compiler.single_words import definitions_of
from clausefst.compiler.terms import CASES, CHOICE, EMIT, JOIN, Term, solutions
from clausefst.compiler.words.layer import WordLayer
from clausefst.compiler.words.lexicon import LexiconRows
from clausefst.errors import Location, Report
from clausefst.model.compiled import Act, Branch, Compiled, NotedNetwork, RuleIndex, Token
from clausefst.model.entries import Forms
from clausefst.model.machine import Machine
from clausefst.model.slots import VERB
from clausefst.spec import syntax
from clausefst.spec.nodes import Node

_BRANCHING = (
    syntax.Clause,
    syntax.Table,
    syntax.Order,
    syntax.Require,
    syntax.Derive,
    syntax.Understood,
    syntax.Form,
    syntax.Fact,
    syntax.Rewrite,
)
_LEAVE = Token(Act.LEAVE)


class _NotedTerms(ClauseTerms):
    numbers: dict[Location, int]

    def _noted(self, row: Node, variables: int, body: Term) -> Term:
        if body is self._left_out:
            return body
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
        return self._terms.sequence(JOIN, [self._mark(opening), body, self._mark(_LEAVE)])

    def _mark(self, token: Token) -> Term:
        return self._terms.emit(token)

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


class _NotedPhrases(_NotedTerms, PhraseTerms):
    marks: dict[Token, int]

    def _mark(self, token: Token) -> Term:
        return self._terms.emit(
            Token(token.act, "", self.marks.setdefault(token, len(self.marks)) + 1)
        )

    def _after(self, consulted: list[Term], body: Term) -> Term:
        for moved in self._scope.moved.values():  # `empty` asks about a part wherever it stands
            consulted = [self._terms.narrow(term, moved, 1) for term in consulted]
        return super()._after(consulted, body)

    def root(self) -> Term:
        """The rows that say nothing are marked after the words."""
        terms, parts = self._terms, [super().root()]
        statements: list[syntax.Derive | syntax.Understood | syntax.Order]
        statements = self._spec.all(syntax.Derive, syntax.Understood, syntax.Order)
        for statement in statements:
            rows = [
                (self._conditions.condition(row.guard, {}), self._noted(row, 0, terms.empty))
                for row in statement.rows
            ]
            parts.append(terms.cases([*rows, (terms.true, terms.empty)], statement.where))
        return terms.sequence(JOIN, parts)


class Definitions:
    """The definitions behind a compiled grammar, which is known to have no mistakes."""

    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled
        self.spec = definitions_of(compiled.files)
        self.layer = WordLayer(self.spec, Report(), compiled.alphabet)
        sections = self.spec.sections if compiled.network else ()
        self.rows = {
            Branch(row.where, statement.kind, statement.name): row
            for spec in (self.spec, *sections)
            for statement in spec.all(*_BRANCHING)
            if statement.section or not spec.section  # a class's default rule is in no file
            for row in statement.rows
        }
        self._numbers = {branch.where: number for number, branch in enumerate(self.rows)}
        self._conditions = ClauseConditions.of(self.spec, self.layer.declared)
        self._terms = self._conditions.terms
        ClauseTerms(self._conditions, self.layer.alphabet, compiled.fixed, Report())
        required = bundle_rules.requirements(self._conditions, Report())
        self._required = {requirement.where: term for term, requirement in required}
        self._filled = self._conditions.arguments.list_is_filled_in_order()

    def index(self) -> RuleIndex:
        rewrites, alphabet = self.layer.rewrites, self.layer.alphabet
        lexicon: dict[str, dict[str, list[Location]]] = {}
        stated = {VERB: self.layer.lexicon.by_row}
        for name in (VERB, *self._compiled.classes):
            spec, own = self.spec.classes.get(name, self.spec), lexicon.setdefault(name, {})
            if spec.section:
                stated[name] = LexiconRows(
                    spec, Declarations(spec, Report()), alphabet, Report()
                ).by_row
            for row in spec.rows(syntax.Lexicon):
                if any(not isinstance(item, syntax.Frames | syntax.Weight) for item in row.items):
                    for word in row.headwords:
                        own.setdefault(alphabet.text(word), []).append(word.where)
        sound_rules, output_rules = rewrites.of_clause(), rewrites.respellings().get("output", ())
        return RuleIndex(
            tuple(self.rows),
            {
                name: tuple(
                    (Branch(rule.row.where, "rewrite", name.split()[0]), rule.flat())
                    for rule in rules
                )
                for name, rules in rewrites.rules.items()
            },
            sound_rules,
            output_rules,
            lexicon,
            stated,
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
        noted.numbers = self._numbers
        return noted.whole()

    def network(self) -> NotedNetwork:
        spec, marks = self.spec, dict[Token, int]()

        def noted(*given: Any) -> PhraseTerms:
            terms = _NotedPhrases(*given)
            terms.numbers, terms.marks = self._numbers, marks
            return terms

        network, _ = compile_network(
            spec, self.layer.declared, self.layer.alphabet, self._compiled.fixed, Report(), noted
        )
        branches, required = list(self.rows), {}
        for phrase in network.phrases:
            rows = spec.phrases.get(phrase.name, spec).rows(syntax.Require)
            built_in: list[Branch | None] = [None] * (len(phrase.requirements) - len(rows))
            required[phrase.name] = built_in + [branches[self._numbers[at.where]] for at in rows]
        return NotedNetwork(network, tuple(marks), required)

    def refused_by(self, where: Location, alone: bool) -> Iterator[dict[int, int]]:
        """A pronoun clause's values that break one row of `require`, and if `alone`, no other."""
        others = [term for at, term in self._required.items() if alone and at != where]
        broken = self._terms.negated(self._required.get(where, self._terms.true))
        return solutions(self._terms, broken, self._terms.all([self._filled, *others]), set())
