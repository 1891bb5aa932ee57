"""Turns the `clause` and its tables into one term."""

from collections.abc import Callable
from dataclasses import replace

from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.arguments import Argument, Bindings, Operand, bind
from clausefst.compiler.clauses.conditions import ClauseConditions
from clausefst.compiler.clauses.stretches import Stretches
from clausefst.compiler.cycles import Cycles
from clausefst.compiler.terms import JOIN, WORDS, Term
from clausefst.errors import GrammarError, Location, Report, mistake
from clausefst.model.compiled import Act, FixedForms, Token
from clausefst.model.entries import Forms
from clausefst.model.slots import VERB, Part, Slot
from clausefst.spec import syntax
from clausefst.spec.nodes import Node
from clausefst.text import TAIL


class ClauseTerms:
    """For the clause machine, which leaves out what only a sentence with phrases can say."""

    def __init__(
        self,
        conditions: ClauseConditions,
        alphabet: Alphabet,
        fixed: FixedForms | None,
        report: Report,
    ) -> None:
        """Without `fixed`, it only serves the conditions, to tell what is `empty`."""
        self._conditions, self._scope = conditions, conditions.scope
        self._spec = conditions.spec
        self._terms = conditions.terms
        self._alphabet = alphabet
        self._fixed = fixed
        self._report = report
        self._slots = {slot: number for number, slot in enumerate(conditions.declared.slots)}
        self._tables: dict[tuple[str, tuple[Operand, ...]], Term] = {}
        self._cycles = Cycles("a clause is finite; spell it out")
        self._left_out = self._terms.emit(Token(Act.GAP, "no pronoun clause is worded so", True))
        self.stretches = Stretches(self._scope)
        self.used: set[Location] = set()  # the tables
        conditions.operand = self._operand

    def clause(self) -> Term:
        statement = self._spec.get(syntax.Clause)
        return self._rows(statement, {}) if statement else self._bare_word()

    def check_unused(self, used: set[Location]) -> None:
        """Those that take text are checked only where they are used."""
        anyone = (self._conditions.arguments.all or [*self._conditions.arguments.named.values()])[
            -1:
        ]
        for table in self._spec.all(syntax.Table):
            is_own = bool(table.section) == bool(self._spec.section)
            takes_text = any(isinstance(at, syntax.Name) for at in table.parameters)
            if is_own and not takes_text and table.where not in used:
                with self._report.catching():
                    self._table(table.label, tuple(anyone * len(table.parameters)))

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
            (
                terms.among(0, 1 << cell),
                self._verb(cell, Part.WHOLE, syntax.Name(VERB, where=self._spec.where)),
            )
            for cell in range(len(declared.cells))
        ]
        return terms.cases([*rows, (terms.true, terms.empty)], self._spec.where)

    def _table(self, name: syntax.Token, operands: tuple[Operand, ...]) -> Term:
        if name.text == "tail" and not self._spec.get(syntax.Table, "tail"):
            return self._tail(name)
        statement = self._spec.find(syntax.Table, name)
        self.used.add(statement.where)
        if (name.text, operands) not in self._tables:
            bound = bind(statement, operands, name)
            tables = tuple(at for at in operands if isinstance(at, syntax.Name))
            with self._cycles.within(name.text, name.where, (name.text, tables)):
                body = self._rows(statement, bound)
            self._tables[name.text, operands] = self._rewritten(body, statement.then)
        return self._tables[name.text, operands]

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
        if rows and all(body is self._left_out for _, body in rows):
            return self._left_out
        gap = self._gap(f"no row of `{statement.title}` fits", statement.where)
        return self._terms.cases([*rows, (self._terms.true, gap)], statement.where)

    def _noted(self, row: Node, variables: int, body: Term) -> Term:
        """Where tracing marks the row, and the variables by which it was chosen."""
        return body

    def _body(self, node: syntax.Expression, bound: Bindings) -> Term:
        match node:
            case syntax.String():
                return self._text(self._alphabet.text(node))
            case syntax.Nothing():
                return self._gap("a row says `none`", node.where, meant=True)
            case syntax.Name(name) if isinstance(given := bound.get(name), Term):
                return given
            case syntax.Call(syntax.Name("front" | "silent" as name), operands) if not (
                name in bound or self._spec.get(syntax.Table, name)
            ):
                return self._built_in(node, operands[0], bound)
            case syntax.Name() | syntax.Call() | syntax.Each():
                return self._sequence(WORDS, self._calls(node, bound, self._table))
            case syntax.Tag(_) | syntax.Inflected(_):
                return self._sequence(WORDS, self._fillers(node, bound))
            case syntax.Spaced(items) | syntax.Joined(items):
                kind = WORDS if isinstance(node, syntax.Spaced) else JOIN
                return self._sequence(kind, [self._body(item, bound) for item in items])
            case syntax.Rewritten(choices, (name,)) if self._spec.get(syntax.Table, "then"):
                return self._body(_ending_in_tables(choices, "then", name), bound)
            case syntax.Rewritten(choices, names):
                return self._rewritten(self._body(choices, bound), names)
            case syntax.Scrambled(items):
                return self._scrambled([at for item in items for at in self._parts(item, bound)])
            case syntax.Choices(choices):
                options: list[tuple[syntax.Expression, bool]] = syntax.alternatives(choices)
                return self._choice(
                    [(self._body(item, bound), accepted) for item, accepted in options]
                )
        return self._slot(node, bound)

    def _rewritten(self, term: Term, names: tuple[syntax.Name, ...]) -> Term:
        return term if term is self._left_out else self.stretches.marked(term, names)

    def _parts(self, node: syntax.Expression, bound: Bindings) -> list[Term]:
        """One for each argument that it ranges over."""
        if isinstance(node, syntax.Each):
            return self._calls(node, bound, self._table)
        if isinstance(node, syntax.Tag | syntax.Inflected):
            return self._fillers(node, bound)
        return [self._body(node, bound)]

    def _calls(
        self,
        node: syntax.Name | syntax.Call | syntax.Each,
        bound: Bindings,
        call: Callable[[syntax.Token, tuple[Operand, ...]], Term],
        otherwise: Term | None = None,
    ) -> list[Term]:
        """`otherwise` is for an absent argument, which by default gives nothing."""
        terms, name = self._terms, node if isinstance(node, syntax.Name) else node.name
        if isinstance(given := bound.get(name.text), syntax.Name):
            name = replace(given, where=name.where)
        elif given:
            fix = f"write {name.text} alone, or give it the name of a table that has parameters"
            raise mistake(name.where, f"{name.text} is text here, and takes nothing", fix)
        written = () if isinstance(node, syntax.Name) else node.operands
        operands = tuple(self._operand(at, bound) for at in written)
        if isinstance(node, syntax.Each):
            absent = terms.true, otherwise or terms.empty
            return [
                terms.cases([(there, call(name, (argument, *operands))), absent], node.where)
                for argument, there in self._conditions.arguments.group(node.group, bound)
            ]
        return [call(name, operands)]

    def _operand(self, node: syntax.Expression, bound: Bindings) -> Operand:
        if isinstance(node, syntax.Tag):
            return self._conditions.arguments.find(node, bound)
        if isinstance(node, syntax.Name):
            table = self._spec.get(syntax.Table, node.text)
            if node.text in bound or (table and table.parameters):
                return bound.get(node.text, node)
        return self._body(node, bound)

    def _built_in(self, node: syntax.Call, operand: syntax.Expression, bound: Bindings) -> Term:
        alone = len(node.operands) == 1
        if node.name.text == "silent":
            if not alone or not isinstance(operand, syntax.String):
                raise mistake(node.where, "`silent` takes a verb's lemma", 'write silent("be")')
            return self._silent(self._alphabet.text(operand), node)
        if not alone or not isinstance(operand, syntax.Name | syntax.Call | syntax.Each):
            fix = "give the part a table, and use it in both places: front(object(ACC))"
            raise mistake(node.where, "`front` takes one table", fix)
        if (operand if isinstance(operand, syntax.Name) else operand.name).text in bound:
            raise mistake(node.where, "`front` cannot move a parameter", "name the table itself")
        options = self._calls(operand, bound, self._front, self._left_out)
        return self._choice([(option, False) for option in options])

    def _fillers(self, node: syntax.Tag | syntax.Inflected, bound: Bindings) -> list[Term]:
        """The word or the phrase in each place of a name."""
        terms, scope = self._terms, self._scope
        name = node if isinstance(node, syntax.Tag) else node.argument
        no_tags = syntax.Selector((), where=node.where)
        selector = no_tags if isinstance(node, syntax.Tag) else node.selector
        found = []
        for argument, there in scope.arguments.called(name, bound):
            place = scope.places[argument.variable]
            rows, errors = [], []
            for filler in place.fillers:
                try:
                    body = self._filler(argument, filler, selector, bound)
                except GrammarError as error:  # the brackets may be meant for another filler
                    errors.append(error)
                    body = self._gap(f"a {filler} cannot stand here", node.where)
                rows.append((scope.is_filled_by(place, filler), body))
            if errors and len(errors) == len(rows):
                raise errors[0]
            pronoun = self._gap(f"a rule takes the pronoun {name.text} for a word", node.where)
            rows = [(terms.negated(there), terms.empty), *rows, (terms.true, pronoun)]
            found.append(terms.cases(rows, node.where))
        return found

    def _filler(
        self, argument: Argument, filler: str, selector: syntax.Selector, bound: Bindings
    ) -> Term:
        terms, selectors = self._terms, self._conditions.selectors
        if filler in self._scope.scopes.phrases:
            when = selectors.passed(selector, bound, self._scope.places[argument.variable], filler)
            rows = [(when, self._phrase(argument, filler))]
        elif len(self._scope.scopes.classes[filler].cells) == 1:
            return self._word(argument, filler, 0)
        else:
            cells = _by_cell(selectors.cells(selector, bound, filler))
            rows = [
                (terms.any(at), self._word(argument, filler, cell)) for cell, at in cells.items()
            ]
        is_required = filler in self._scope.scopes.phrases  # only `require` can forbid it a tag
        gap = self._gap(f"the {filler} cannot have these tags", selector.where, is_required)
        return terms.cases([*rows, (terms.true, gap)], selector.where)

    def _word(self, argument: Argument, word_class: str, cell: int) -> Term:
        return self._left_out

    def _phrase(self, argument: Argument, phrase: str) -> Term:
        return self._left_out

    def _front(self, name: syntax.Token, operands: tuple[Operand, ...]) -> Term:
        return self._left_out

    def _silent(self, lemma: str, node: syntax.Call) -> Term:
        return self._left_out

    def _scrambled(self, parts: list[Term]) -> Term:
        return self._sequence(WORDS, parts)

    def _tail(self, name: syntax.Token) -> Term:
        return self._text(TAIL)

    def _sequence(self, kind: str, parts: list[Term]) -> Term:
        return self._left_out if self._left_out in parts else self._terms.sequence(kind, parts)

    def _slot(self, node: syntax.Slot | syntax.FixedVerb, bound: Bindings) -> Term:
        terms, verb = self._terms, node.verb
        fixed = None
        if isinstance(node, syntax.FixedVerb):
            if self._fixed is None:
                return self._text(self._alphabet.text(verb))
            fixed = self._fixed[self._alphabet.text(verb)]
        cells = _by_cell(self._conditions.selectors.cells(node.selector, bound))
        conditions = {cell: at for cell, at in cells.items() if fixed is None or fixed.get(cell)}
        if not conditions:
            raise mistake(verb.where, f"{verb.text} has no such form", "add it to the lexicon")
        rows = [
            (
                terms.any(cases),
                self._verb(cell, Part.HEAD if verb.text == "head" else Part.WHOLE, node)
                if fixed is None
                else self._fixed_form(fixed[cell], verb, cell),
            )
            for cell, cases in conditions.items()
        ]
        gap = self._gap("no cell fits this slot", node.where)
        return terms.cases([*rows, (terms.true, gap)], node.where)

    def _verb(self, cell: int, part: Part, node: Node) -> Term:
        return self._terms.emit(Token(Act.SLOT, number=self._slots[Slot(VERB, cell, part)]))

    def _fixed_form(self, forms: Forms, verb: syntax.Token, cell: int) -> Term:
        return self._choice([(self._text(text), accepted) for text, accepted in forms])

    def _choice(self, options: list[tuple[Term, bool]]) -> Term:
        options = [at for at in options if at[0] is not self._left_out] or [(self._left_out, False)]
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


def _ending_in_tables(choices: syntax.Choices, first: str, second: syntax.Name) -> syntax.Choices:
    options: list[tuple[syntax.Expression, bool]] = syntax.alternatives(choices)
    last, accepted = options[-1]
    longer = syntax.Spaced((last, replace(second, text=first), second), where=last.where)
    marked = syntax.Accepted(longer, where=last.where) if accepted else longer
    return replace(choices, items=(*choices.items[:-1], marked))


def _by_cell(chosen: list[tuple[Term, int | None]]) -> dict[int, list[Term]]:
    conditions: dict[int, list[Term]] = {}
    for condition, cell in chosen:
        if cell is not None:
            conditions.setdefault(cell, []).append(condition)
    return conditions
