"""Turns the `clause` and its tables into one term."""

from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.arguments import Argument, Bindings, bind
from clausefst.compiler.clauses.conditions import ClauseConditions
from clausefst.compiler.cycles import Cycles
from clausefst.compiler.terms import JOIN, WORDS, Term
from clausefst.errors import Location, Report, mistake
from clausefst.model.compiled import Act, FixedForms, Token
from clausefst.model.entries import Forms
from clausefst.model.slots import VERB, Part, Slot
from clausefst.spec import syntax
from clausefst.spec.nodes import Node
from clausefst.text import TAIL


class ClauseTerms:
    def __init__(
        self, conditions: ClauseConditions, alphabet: Alphabet, fixed: FixedForms, report: Report
    ) -> None:
        self._conditions = conditions
        self._spec = conditions.spec
        self._terms = conditions.terms
        self._alphabet = alphabet
        self._fixed = fixed
        self._report = report
        self._slots = {slot: number for number, slot in enumerate(conditions.declared.slots)}
        self._tables: dict[tuple[str, tuple[Argument, ...]], Term] = {}
        self._cycles = Cycles("a clause is finite; spell it out")

    def clause(self) -> Term:
        statement = self._spec.get(syntax.Clause)
        whole = self._rows(statement, {}) if statement else self._bare_word()
        used = {name for name, _ in self._tables}
        anyone = self._conditions.arguments.all[-1:]
        for table in self._spec.all(syntax.Table):
            if table.name not in used:  # still worth checking
                with self._report.catching():
                    count = len(table.parameters)
                    self._table(table.label, tuple(anyone * count))
        return whole

    def _bare_word(self) -> Term:
        """With no clause layer, a bundle names a cell."""
        terms, declared = self._terms, self._conditions.declared
        needless = self._spec.all(
            syntax.Feature, syntax.Subject, syntax.Argument, syntax.Arguments, syntax.Table
        )
        if needless or not declared.cells:
            fix = "add `clause` with a row such as: else -> verb[NFIN]"
            raise mistake(self._spec.where, "the grammar has no `clause`", fix)
        rows = [
            (terms.among(0, 1 << cell), self._verb(cell, Part.WHOLE))
            for cell in range(len(declared.cells))
        ]
        return terms.cases([*rows, (terms.true, terms.empty)], self._spec.where)

    def _table(self, name: syntax.Token, arguments: tuple[Argument, ...]) -> Term:
        if name.text == "tail" and not self._spec.get(syntax.Table, "tail"):
            return self._text(TAIL)
        statement = self._spec.find(syntax.Table, name)
        if (name.text, arguments) not in self._tables:
            bound = bind(statement, arguments, name)
            with self._cycles.within(name.text, name.where):
                self._tables[name.text, arguments] = self._rows(statement, bound)
        return self._tables[name.text, arguments]

    def _rows(self, statement: syntax.Clause | syntax.Table, bound: Bindings) -> Term:
        rows = []
        tested = 0
        for row in statement.rows:
            condition, body = self._terms.false, self._terms.empty
            with self._report.catching():
                condition = self._conditions.condition(row.guard, bound)
            with self._report.catching():
                body = self._body(row.choices, bound)
            tested |= condition.variables
            rows.append((condition, self._noted(row, condition.variables or tested, body)))
        gap = self._gap(f"no row of `{statement.title}` fits", statement.where)
        return self._terms.cases([*rows, (self._terms.true, gap)], statement.where)

    def _noted(self, row: Node, variables: int, body: Term) -> Term:
        """Where tracing marks the row, and the variables by which it was chosen."""
        return body

    def _body(self, node: syntax.Expression, bound: Bindings) -> Term:
        terms, arguments = self._terms, self._conditions.arguments
        match node:
            case syntax.String():
                return self._text(self._alphabet.text(node))
            case syntax.Nothing():
                return self._gap("a row says `none`", node.where, meant=True)
            case syntax.Name():
                return self._table(node, ())
            case syntax.Call(name, operands):
                return self._table(name, tuple(arguments.find(at, bound) for at in operands))
            case syntax.Each(name, group):
                rows = (
                    [(there, self._table(name, (argument,))), (terms.true, terms.empty)]
                    for argument, there in arguments.group(group, bound)
                )
                return terms.sequence(WORDS, [terms.cases(each, node.where) for each in rows])
            case syntax.Spaced(items) | syntax.Joined(items):
                kind = WORDS if isinstance(node, syntax.Spaced) else JOIN
                return terms.sequence(kind, [self._body(item, bound) for item in items])
            case syntax.Choices(choices):
                options: list[tuple[syntax.Expression, bool]] = syntax.alternatives(choices)
                return self._choice(
                    [(self._body(item, bound), accepted) for item, accepted in options]
                )
        return self._slot(node, bound)

    def _slot(self, node: syntax.Slot | syntax.FixedVerb, bound: Bindings) -> Term:
        terms, verb = self._terms, node.verb
        fixed = (
            self._fixed[self._alphabet.text(verb)] if isinstance(node, syntax.FixedVerb) else None
        )
        conditions: dict[int, list[Term]] = {}
        for condition, cell in self._conditions.selectors.cells(node.selector, bound):
            if cell is not None and (fixed is None or fixed.get(cell)):
                conditions.setdefault(cell, []).append(condition)
        if not conditions:
            raise mistake(verb.where, f"{verb.text} has no such form", "add it to the lexicon")
        rows = [
            (
                terms.any(cases),
                self._verb(cell, Part.HEAD if verb.text == "head" else Part.WHOLE)
                if fixed is None
                else self._fixed_form(fixed[cell], verb, cell),
            )
            for cell, cases in conditions.items()
        ]
        gap = self._gap("no cell fits this slot", node.where)
        return terms.cases([*rows, (terms.true, gap)], node.where)

    def _verb(self, cell: int, part: Part) -> Term:
        return self._terms.emit(Token(Act.SLOT, number=self._slots[Slot(VERB, VERB, cell, part)]))

    def _fixed_form(self, forms: Forms, verb: syntax.Token, cell: int) -> Term:
        return self._choice([(self._text(text), accepted) for text, accepted in forms])

    def _choice(self, options: list[tuple[Term, bool]]) -> Term:
        if len(options) == 1 and not options[0][1]:
            return options[0][0]
        return self._terms.choice(
            [
                (Token(Act.ACCEPT if accepted else Act.CHOICE, number=rank), term)
                for rank, (term, accepted) in enumerate(options)
            ]
        )

    def _text(self, text: str) -> Term:
        return self._terms.emit(Token(Act.TEXT, text)) if text else self._terms.empty

    def _gap(self, reason: str, where: Location, meant: bool = False) -> Term:
        return self._terms.emit(Token(Act.GAP, f"{reason} ({where.path}:{where.line})", meant))
