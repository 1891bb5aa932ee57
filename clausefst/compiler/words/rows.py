"""Compiles the rows of `form`, `fact` and `lemmas`, as far as they do not depend on the cell."""

from typing import NamedTuple

from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.sounds.mappings import Mapping, Mappings
from clausefst.compiler.sounds.patterns import Patterns, minimal
from clausefst.compiler.sounds.rewrites import Rewrites
from clausefst.errors import Report, mistake, suggest
from clausefst.model.word_rules import FIRST_MATCH
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node, Statement
from clausefst.text import HOLE


class Template(NamedTuple):
    mapping: Mapping  # has a HOLE for each of `holes`
    holes: tuple[Node, ...]
    accepted: bool
    match: str  # the symbol that ends its output in the matcher; nothing without a pattern


class Rule(NamedTuple):
    node: Node
    guard: Node
    match: str
    templates: list[Template]
    then: tuple[str, ...]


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
        self._compiled: dict[str, tuple[list[Rule], int | None]] = {}
        self.matchers: list[Fst] = []

    def __contains__(self, statement: Statement) -> bool:
        return statement.title in self._compiled

    def of(self, statement: Statement) -> tuple[list[Rule], int | None]:
        """The rules, and the number of the one transducer for all of their patterns."""
        if statement not in self:
            rules: list[Rule] = []
            branches: list[Fst] = []
            for row in statement.rows:
                with self._report.catching():
                    rules.append(self._rule(statement, row, branches))
            self._compiled[statement.title] = rules, len(self.matchers) if branches else None
            if branches:
                self.matchers.append(self._matcher(branches, statement))
        return self._compiled[statement.title]

    def _matcher(self, branches: list[Fst], statement: Statement) -> Fst:
        """Patterns that are small apart can be huge together; `optimize` would never stop."""
        with self._report.catching():
            return minimal(fst.union(branches), statement.heading)
        return Fst()

    def _rule(self, statement: Statement, row: Node, branches: list[Fst]) -> Rule:
        when, outcome = row[0], row[1]
        like = when.part("like")
        pattern = like[0] if like else None
        guard = when.absent() if when[0] is like else when[0]
        if pattern:
            self._patterns.refuse_edges(pattern)

        def template(items: list[Node | str], accepted: bool = False) -> Template:
            holes = [
                at for at in items if isinstance(at, Node) and at.kind in ("NAME", "other_cell")
            ]
            for hole in holes:
                if hole.kind == "NAME" and hole.text != "lemma":
                    self._spec.find("form", hole)
            mapping = self._mappings.read(pattern, [HOLE if at in holes else at for at in items])
            match = chr(FIRST_MATCH + len(branches)) if pattern else ""
            if pattern:
                transducer = self._mappings.transducer(mapping, greedy=True)
                branches.append(transducer.concat(fst.inserting(match)))
            return Template(mapping, tuple(holes), accepted, match)

        if statement.kind != "form":
            found = [template([self._outcome(statement, outcome)])]
        elif outcome[0].kind == "NONE":
            return Rule(row, guard, template([]).match, [], ())
        else:
            found = [template(list(each), accepted) for each, accepted in outcome.alternatives()]
        then = self._rewrites.names([*row.part("then"), *statement.heading.part("then")])
        return Rule(row, guard, found[0].match, found, then)

    def _outcome(self, statement: Statement, outcome: Node) -> str:
        """A cost (infinite for a lemma that is never guessed), or the number of a fact's value."""
        if statement.kind == "lemmas":
            return "inf" if outcome.kind == "NEVER" else outcome.text
        variable = self._declared.inventory.variables[self._declared.facts[statement.name]]
        names = [value[0] for value in variable.values]
        if outcome.text not in names:
            hint = suggest(outcome.text, names, "values")
            raise mistake(outcome.where, f"{statement.name} has no value {outcome.text}", hint)
        return str(names.index(outcome.text))
