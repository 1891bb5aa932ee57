"""Compiles the rows of `form`, `fact` and `lemmas`, as far as they do not depend on the cell."""

from collections.abc import Sequence
from typing import NamedTuple

from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.sounds.mappings import Mapping, Mappings
from clausefst.compiler.sounds.patterns import Patterns, minimal
from clausefst.compiler.sounds.rewrites import Rewrites
from clausefst.errors import Report, mistake, suggest
from clausefst.model.labels import FIRST_MATCH
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node
from clausefst.text import HOLE


class Template(NamedTuple):
    mapping: Mapping  # has a HOLE for each of `holes`
    holes: tuple[syntax.Reference, ...]
    accepted: bool
    match: str  # the symbol that ends its output in the matcher; nothing without a pattern


class WordRule(NamedTuple):
    node: Node
    guard: syntax.Guard | None
    match: str
    templates: list[Template]
    then: tuple[str, ...]
    column: int = 0  # in a row of several, each of which is for one cell


class WordRows:
    def __init__(
        self,
        spec: Spec,
        declared: Declarations,
        patterns: Patterns,
        mappings: Mappings,
        rewrites: Rewrites,
        report: Report,
    ) -> None:
        self._spec = spec
        self._declared = declared
        self._patterns = patterns
        self._mappings = mappings
        self._rewrites = rewrites
        self._report = report
        self._compiled: dict[str, tuple[list[WordRule], int | None]] = {}
        self.matchers: list[Fst] = []

    def __contains__(self, statement: syntax.WordStatement) -> bool:
        return statement.title in self._compiled

    def of(self, statement: syntax.WordStatement) -> tuple[list[WordRule], int | None]:
        """The rules, and the number of the one transducer for all of their patterns."""
        if statement not in self:
            rules: list[WordRule] = []
            branches: list[Fst] = []
            for row in statement.rows:
                with self._report.catching():
                    rules += self._rules(statement, row, branches)
            self._compiled[statement.title] = rules, len(self.matchers) if branches else None
            if branches:
                self.matchers.append(self._matcher(branches, statement))
        return self._compiled[statement.title]

    def _matcher(self, branches: list[Fst], statement: syntax.WordStatement) -> Fst:
        """Patterns that are small apart can be huge together; `optimize` would never stop."""
        with self._report.catching():
            return minimal(fst.union(branches), statement)
        return Fst()

    def _rules(
        self, statement: syntax.WordStatement, row: syntax.WordRow, branches: list[Fst]
    ) -> list[WordRule]:
        guard, pattern = row.guard.condition, row.guard.like
        if pattern:
            self._patterns.refuse_edges(pattern)
            whole_word = not isinstance(statement.source, syntax.Name)
            self._patterns.possible.check(self._patterns.acceptor(pattern), pattern, whole_word)

        def template(
            items: Sequence[syntax.Pattern | syntax.Reference | str], accepted: bool = False
        ) -> Template:
            holes = [at for at in items if isinstance(at, syntax.Reference)]
            for hole in holes:
                if isinstance(hole, syntax.Name) and hole.text != "lemma":
                    self._spec.find(syntax.Form, hole)
            with_holes = [HOLE if isinstance(at, syntax.Reference) else at for at in items]
            mapping = self._mappings.read(pattern, with_holes)
            match = chr(FIRST_MATCH + len(branches)) if pattern else ""
            if pattern:
                transducer = self._mappings.transducer(mapping, greedy=True)
                branches.append(transducer.concat(fst.inserting(match)))
            return Template(mapping, tuple(holes), accepted, match)

        def rule(
            found: list[Template], then: Sequence[syntax.Name] = (), column: int = 0
        ) -> WordRule:
            match = (found[0] if found else template([])).match
            return WordRule(
                row, guard, match, found, self._rewrites.names(then if found else ()), column
            )

        if isinstance(row, syntax.LemmasRow):
            return [rule([template(["inf" if row.cost.text == "never" else row.cost.text])])]
        if isinstance(row, syntax.FactRow):
            return [rule([template([self._value_number(statement, row.value)])])]
        assert isinstance(row, syntax.FormRow) and isinstance(statement, syntax.Form)
        rules = []
        for column, options in enumerate(row.columns):
            doublets = () if isinstance(options, syntax.Nothing) else syntax.alternatives(options)
            found = [template(at.items, accepted) for at, accepted in doublets]
            rules.append(rule(found, row.then + statement.then, column))
        return rules

    def _value_number(self, statement: syntax.WordStatement, outcome: syntax.Name) -> str:
        variable = self._declared.inventory.variables[self._declared.facts[statement.name]]
        names = [value[0] for value in variable.values]
        if outcome.text not in names:
            hint = suggest(outcome.text, names, "values")
            raise mistake(outcome.where, f"{statement.name} has no value {outcome.text}", hint)
        return str(names.index(outcome.text))
