"""Compiles `form`, `fact` and `lemmas` into a plan for each cell."""

from math import prod
from typing import NamedTuple

from clausefst.compiler.cycles import Cycles
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.terms import Terms, formula
from clausefst.compiler.words.cell_choice import columns, related_cell
from clausefst.compiler.words.conditions import CellConditions
from clausefst.compiler.words.rows import Template, WordRows, WordRule
from clausefst.errors import Location, Report, mistake
from clausefst.model.formula import bits
from clausefst.model.word_rules import LEMMA, Plan, PlanRow, Result
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node
from clausefst.text import MAX_TEXT

MAX_DOUBLETS = 10_000


class _Bound(NamedTuple):
    forms: int  # the most that a plan gives for a cell
    pieces: int  # the most that one of them joins


class Planner:
    def __init__(self, spec: Spec, declared: Declarations, rows: WordRows, report: Report) -> None:
        self._spec = spec
        self._declared = declared
        self._rows = rows
        self._report = report
        self._terms = Terms(declared.inventory.variables)
        self._conditions = {
            cell: CellConditions(spec, declared, self._terms, cell)
            for cell in (None, *range(len(declared.cells)))
        }
        root = "word" if spec.section else "verb"
        self._verb = spec.get(syntax.Form, root) or syntax.Form(
            syntax.Name(root, where=spec.where), None, (), where=spec.where
        )
        self._numbers: dict[Plan, int] = {}
        self._by_cell: dict[tuple[str, str, int | None], int] = {}
        self._cycles = Cycles("derive it from another form or cell")
        self._columns: dict[Location, dict[int, int]] = {}  # of each row of several, by cell
        self._bounds = {LEMMA: _Bound(1, 1)}  # by plan
        self._checks_only = False
        self.plans: list[Plan] = []
        self.templates: dict[tuple[int, int], list[Template]] = {}  # by plan and row

        self.fact_plans = {
            declared.facts[each.name]: self._plan(each, None, each)
            for each in spec.all(syntax.Fact)
        }
        shapes = spec.get(syntax.Lemmas)
        self.shape_plan = self._plan(shapes, None, shapes) if shapes else None
        plans = {cell: self._cell_plan(cell, self._verb) for cell in range(len(declared.cells))}
        self.cell_plans = {
            cell: plan
            for cell, plan in plans.items()
            if any(row.results for row in self.plans[plan].rows)
        }
        self._checks_only = True
        for statement in spec.all(syntax.Form):
            if statement not in rows:  # unused, but worth checking
                self._plan(statement, None, statement)

    def _cell_plan(self, cell: int, use: Node) -> int:
        return self._plan(self._verb, cell, use)

    def _plan(self, statement: syntax.WordStatement, cell: int | None, use: Node) -> int:
        key = (statement.kind, statement.name, cell)
        if key not in self._by_cell:
            with self._cycles.within(statement.name, use.where, key):
                self._by_cell[key] = self._specialise(statement, cell)
        return self._by_cell[key]

    def _specialise(self, statement: syntax.WordStatement, cell: int | None) -> int:
        rules, matcher = self._rows.of(statement)
        rows, templates, tested, source = [], [], 0, LEMMA
        closed, bounds = False, [_Bound(1, 1)]
        for rule in rules:
            with self._report.catching():
                needs = self._conditions[cell].condition(rule.guard, {})
                if needs is self._terms.false or closed or not self._is_for(rule, cell):
                    continue
                closed = needs is self._terms.true and not rule.match
                tested |= needs.variables
                for variable in bits(needs.variables):
                    self._check_fact(variable, rule.guard or rule.node)
                if rule.match and statement.source:
                    source = self._reference(statement.source, cell)
                results = tuple(self._result(each, cell) for each in rule.templates)
                bounds.append(self._bound(results, source if rule.match else LEMMA, rule.node))
                rows.append(
                    PlanRow(formula(needs), rule.match, results, rule.then, rule.node.where)
                )
                templates.append(rule.templates)
        is_form = isinstance(statement, syntax.Form)
        plan = Plan(
            statement.name if is_form else "",
            cell if statement is self._verb else None,
            source,
            matcher,
            tuple(rows),
            tuple(bits(tested)),
        )
        if plan not in self._numbers:
            self._numbers[plan] = len(self.plans)
            self._bounds[len(self.plans)] = _Bound(*map(max, zip(*bounds, strict=True)))
            self.templates |= {(len(self.plans), at): each for at, each in enumerate(templates)}
            self.plans.append(plan)
        return self._numbers[plan]

    def _is_for(self, rule: WordRule, cell: int | None) -> bool:
        row, cells = rule.node, self._declared.cells
        if not isinstance(row, syntax.FormRow) or len(row.columns) == 1:
            return True
        if row.where not in self._columns:
            fitting = [
                at
                for at in range(len(cells))
                if self._conditions[at].condition(rule.guard, {}) is not self._terms.false
            ]
            self._columns[row.where] = columns(row, cells, fitting)
        return cell is not None and self._columns[row.where][cell] == rule.column

    def _bound(self, results: tuple[Result, ...], source: int, row: Node) -> _Bound:
        """Doublets multiply, and lengths add up, through the forms that a row draws on."""
        bounds = self._bounds
        forms = bounds[source].forms * sum(
            prod(bounds[hole].forms for hole in result.holes if hole != source)
            for result in results
        )
        pieces = max(
            (sum(bounds[hole].pieces for hole in each.holes) for each in results), default=0
        )
        if forms > MAX_DOUBLETS:
            fix = "the doublets of its parts multiply; give fewer"
            raise mistake(row.where, f"this row can give over {MAX_DOUBLETS} forms for a cell", fix)
        if pieces > MAX_TEXT:
            raise mistake(row.where, f"this row joins over {MAX_TEXT} pieces", "repeat fewer forms")
        return _Bound(forms, max(pieces, 1))

    def _check_fact(self, variable: int, use: Node) -> None:
        """Planning the fact now finds any circle through it."""
        if statement := self._spec.get(
            syntax.Fact, self._declared.inventory.variables[variable].name
        ):
            self._plan(statement, None, use)

    def _result(self, template: Template, cell: int | None) -> Result:
        text = "" if template.match else "".join(map(str, template.mapping.items))
        holes = tuple(self._reference(hole, cell) for hole in template.holes)
        return Result(text, holes, template.accepted, template.match)

    def _reference(self, node: syntax.Reference, cell: int | None) -> int:
        if isinstance(node, syntax.OtherCell):
            other = related_cell(self._declared, node.selector, cell)
            if other is None and self._checks_only:
                return LEMMA
            if other is None:
                message = "a fact is the same in every cell, so it has no cell to take tags from"
                raise mistake(node.where, message, "write all the tags of the cell")
            return self._cell_plan(other, node)
        return (
            LEMMA
            if node.text == "lemma"
            else self._plan(self._spec.find(syntax.Form, node), cell, node)
        )
