"""Compiles everything below the clause."""

from collections.abc import Iterable
from copy import copy

from clausefst.compiler import fst
from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.sounds.mappings import Mappings
from clausefst.compiler.sounds.patterns import Patterns
from clausefst.compiler.sounds.rewrites import Rewrites
from clausefst.compiler.words.lexicon import LexiconRows
from clausefst.compiler.words.realization import Planner
from clausefst.compiler.words.rows import WordRows
from clausefst.errors import Report
from clausefst.model.word_rules import WordRules
from clausefst.spec import syntax
from clausefst.spec.loader import Spec


class WordLayer:
    """Its mistakes are left in `report`. `letters` join those that the grammar names."""

    def __init__(self, spec: Spec, report: Report, letters: Iterable[str] = ()) -> None:
        with report.catching():
            self.alphabet = Alphabet(spec, report, letters)
            self.declared = Declarations(spec, report)
        report.raise_any()  # every later name would be wrong
        self.patterns = Patterns(spec, self.alphabet)
        for statement in spec.all(syntax.Class):
            with report.catching():
                self.patterns.acceptor(statement.label)
        self.mappings = Mappings(self.patterns)
        self.rewrites = Rewrites(spec, self.patterns, self.mappings, report)
        self._compile_words(spec, report)

    def of_class(self, section: Spec, report: Report) -> "WordLayer":
        """For another word class, with the same sounds."""
        layer = copy(self)
        layer.declared = Declarations(section, report)
        layer._compile_words(section, report)
        return layer

    def _compile_words(self, spec: Spec, report: Report) -> None:
        self.rows = WordRows(
            spec, self.declared, self.patterns, self.mappings, self.rewrites, report
        )
        self.planner = Planner(spec, self.declared, self.rows, report)
        self.lexicon = LexiconRows(spec, self.declared, self.alphabet, report)

    def rules(self, more_cascades: set[tuple[str, ...]]) -> WordRules:
        planner = self.planner
        cascades = more_cascades | {row.then for plan in planner.plans for row in plan.rows}
        names = {name for cascade in cascades for name in cascade}
        stages = {name: [at.flat() for at in self.rewrites.stages([name])] for name in names}
        return WordRules(
            self.declared.cells,
            tuple(planner.plans),
            tuple(map(fst.flatten, self.rows.matchers)),
            {each: tuple(stage for name in each for stage in stages[name]) for each in cascades},
            planner.cell_plans,
            planner.fact_plans,
            planner.shape_plan,
            self.declared.inventory.first_listed,
            self.lexicon.entries,
            self.lexicon.kinship,
            self.alphabet.decomposed,
        )
