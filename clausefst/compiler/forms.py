"""Compiles `form`, `fact` and `lemmas` into a plan for each cell."""

from dataclasses import dataclass
from math import prod
from typing import NamedTuple

import pywrapfst
from pynini import Fst

from clausefst.compiler.conditions import CellConditions, find_cell
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.patterns import Mapping, Patterns
from clausefst.compiler.rewrites import Rewrites
from clausefst.compiler.terms import Terms, formula
from clausefst.errors import Report, mistake, suggest
from clausefst.features.formula import bits
from clausefst.machines import fst
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node, Statement
from clausefst.text import HOLE, MAX_TEXT
from clausefst.words.rules import FIRST_MATCH, LEMMA, Plan, Result, Row

VERB = "verb"
MAX_DOUBLETS = 10_000


class Template(NamedTuple):
    mapping: Mapping  # has a HOLE for each of `holes`
    holes: tuple[Node, ...]
    accepted: bool
    match: str


@dataclass
class _Rule:
    """A row, as far as it does not depend on the cell."""

    node: Node
    guard: Node
    match: str
    templates: list[Template]
    then: tuple[str, ...]


class Forms:
    def __init__(
        self,
        spec: Spec,
        declared: Declarations,
        patterns: Patterns,
        rewrites: Rewrites,
        report: Report,
    ) -> None:
        self._spec = spec
        self._declared = declared
        self._patterns = patterns
        self._rewrites = rewrites
        self._report = report
        self._terms = Terms(declared.inventory.variables)
        self._conditions = {
            cell: CellConditions(spec, declared, self._terms, cell)
            for cell in (None, *range(len(declared.cells)))
        }
        self._rules: dict[tuple[str, str], tuple[list[_Rule], int | None]] = {}
        self._numbers: dict[Plan, int] = {}
        self._by_cell: dict[tuple[str, str, int | None], int] = {}
        self._open: list[tuple[str, str, int | None]] = []
        self._bounds = {LEMMA: (1, 1)}  # for each plan, the most forms and the most pieces in one
        self.plans: list[Plan] = []
        self.matchers: list[Fst] = []
        self.templates: dict[tuple[int, int], list[Template]] = {}  # by plan and row

        self.fact_plans = {
            declared.facts[each.name]: self._plan(each, None, each.heading)
            for each in spec.all("fact")
        }
        shapes = spec.get("lemmas")
        self.shape_plan = self._plan(shapes, None, shapes.heading) if shapes else None
        self._verb = spec.get("form", VERB) or Statement(
            Node("form", "", (Node("NAME", VERB, (), spec.where),), spec.where), ()
        )
        plans = {
            cell: self._cell_plan(cell, self._verb.heading) for cell in range(len(declared.cells))
        }
        self.cell_plans = {
            cell: plan
            for cell, plan in plans.items()
            if any(row.results for row in self.plans[plan].rows)
        }
        for statement in spec.all("form"):
            if (statement.kind, statement.name) not in self._rules:  # unused, but worth checking
                self._plan(statement, None, statement.heading)

    def _cell_plan(self, cell: int, use: Node) -> int:
        return self._plan(self._spec.get("form", VERB) or self._verb, cell, use)

    def _plan(self, statement: Statement, cell: int | None, use: Node) -> int:
        key = (statement.kind, statement.name, cell)
        if key in self._open:
            circle = " -> ".join(name for _, name, _ in self._open[self._open.index(key) :])
            fix = "derive it from another form or cell"
            raise mistake(use.where, f"{statement.name} depends on itself ({circle})", fix)
        if key not in self._by_cell:
            self._open.append(key)
            try:
                self._by_cell[key] = self._specialise(statement, cell)
            finally:
                self._open.pop()
        return self._by_cell[key]

    def _specialise(self, statement: Statement, cell: int | None) -> int:
        rules, matcher = self._compiled(statement)
        rows, templates, tested, source = [], [], 0, LEMMA
        closed, bounds = False, [(1, 1)]
        for rule in rules:
            with self._report.catching():
                needs = self._conditions[cell].condition(rule.guard, {})
                if needs is self._terms.false or closed:
                    continue
                closed = needs is self._terms.true and not rule.match
                tested |= needs.variables
                for variable in bits(needs.variables):
                    self._check_fact(variable, rule.guard)
                if rule.match and (origin := statement.heading.part("source")):
                    source = self._reference(origin[0], cell)
                results = tuple(self._result(each, cell) for each in rule.templates)
                bounds.append(self._bound(results, source if rule.match else LEMMA, rule.node))
                rows.append(Row(formula(needs), rule.match, results, rule.then, rule.node.where))
                templates.append(rule.templates)
        is_form = statement.kind == "form"
        plan = Plan(
            statement.name if is_form else "",
            cell if is_form and statement.name == VERB else None,
            source,
            matcher,
            tuple(rows),
            tuple(bits(tested)),
        )
        if plan not in self._numbers:
            self._numbers[plan] = len(self.plans)
            self._bounds[len(self.plans)] = max(at[0] for at in bounds), max(at[1] for at in bounds)
            self.templates |= {(len(self.plans), at): each for at, each in enumerate(templates)}
            self.plans.append(plan)
        return self._numbers[plan]

    def _bound(self, results: tuple[Result, ...], source: int, row: Node) -> tuple[int, int]:
        """Doublets multiply, and lengths add up, through the forms that a row draws on."""
        bounds = self._bounds
        forms = bounds[source][0] * sum(
            prod(bounds[hole][0] for hole in result.holes if hole != source) for result in results
        )
        pieces = max((sum(bounds[hole][1] for hole in each.holes) for each in results), default=0)
        if forms > MAX_DOUBLETS:
            fix = "the doublets of its parts multiply; give fewer"
            raise mistake(row.where, f"this row can give over {MAX_DOUBLETS} forms for a cell", fix)
        if pieces > MAX_TEXT:
            raise mistake(row.where, f"this row joins over {MAX_TEXT} pieces", "repeat fewer forms")
        return forms, max(pieces, 1)

    def _check_fact(self, variable: int, use: Node) -> None:
        """Planning the fact now finds any circle through it."""
        if statement := self._spec.get("fact", self._declared.inventory.variables[variable].name):
            self._plan(statement, None, use)

    def _result(self, template: Template, cell: int | None) -> Result:
        text = "" if template.match else "".join(map(str, template.mapping.items))
        holes = tuple(self._reference(hole, cell) for hole in template.holes)
        return Result(text, holes, template.accepted, template.match)

    def _reference(self, node: Node, cell: int | None) -> int:
        if node.kind == "other_cell":
            return self._cell_plan(find_cell(self._declared, node[1]), node)
        return (
            LEMMA if node.text == "lemma" else self._plan(self._spec.find("form", node), cell, node)
        )

    def _compiled(self, statement: Statement) -> tuple[list[_Rule], int | None]:
        """The rows, and one transducer for all of their patterns."""
        key = statement.kind, statement.name
        if key not in self._rules:
            rules: list[_Rule] = []
            branches: list[Fst] = []
            for row in statement.rows:
                with self._report.catching():
                    rules.append(self._rule(statement, row, branches))
            self._rules[key] = rules, len(self.matchers) if branches else None
            if branches:
                self.matchers.append(self._matcher(branches, statement))
        return self._rules[key]

    def _matcher(self, branches: list[Fst], statement: Statement) -> Fst:
        """Patterns that are small apart can be huge together; `optimize` would never stop."""
        whole = fst.union(branches).rmepsilon()
        labels = pywrapfst.EncodeMapper(whole.arc_type(), encode_labels=True)
        with self._report.catching():
            matcher = self._patterns.minimal(whole.encode(labels), statement.heading)
            matcher.decode(labels)
            return matcher
        return Fst()

    def _rule(self, statement: Statement, row: Node, branches: list[Fst]) -> _Rule:
        when, outcome = row[0], row[1]
        like = when.part("like")
        pattern = like[0] if like else None
        guard = when.part() if when[0].kind == "like" else when[0]
        if pattern:
            self._patterns.refuse_edges(pattern)

        def template(items: list[Node | str], accepted: bool = False) -> Template:
            holes = [
                at for at in items if isinstance(at, Node) and at.kind in ("NAME", "other_cell")
            ]
            for hole in holes:
                if hole.kind == "NAME" and hole.text != "lemma":
                    self._spec.find("form", hole)
            mapping = self._patterns.mapping(pattern, [HOLE if at in holes else at for at in items])
            match = chr(FIRST_MATCH + len(branches)) if pattern else ""
            if pattern:
                transducer = self._patterns.transducer(mapping, greedy=True)
                branches.append(transducer.concat(fst.inserting(match)))
            return Template(mapping, tuple(holes), accepted, match)

        if statement.kind != "form":
            found = [template([self._outcome(statement, outcome)])]
        elif outcome[0].kind == "NONE":
            return _Rule(row, guard, template([]).match, [], ())
        else:
            found = [
                template(list(each[0] if only else each), only)
                for each in outcome
                for only in [each.kind == "accepted"]
            ]
        then = self._rewrites.names([*row.part("then"), *statement.heading.part("then")])
        return _Rule(row, guard, found[0].match, found, then)

    def _outcome(self, statement: Statement, outcome: Node) -> str:
        """A cost, or the number of a fact's value."""
        if statement.kind == "lemmas":
            return outcome.text
        variable = self._declared.inventory.variables[self._declared.facts[statement.name]]
        names = [value[0] for value in variable.values]
        if outcome.text not in names:
            hint = suggest(outcome.text, names, "values")
            raise mistake(outcome.where, f"{statement.name} has no value {outcome.text}", hint)
        return str(names.index(outcome.text))
