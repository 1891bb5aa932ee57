"""A loaded grammar's rules, row by row."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from clausefst.errors import Location
from clausefst.grammar import Grammar
from clausefst.loading.cache import cached
from clausefst.memo import Memo
from clausefst.model.compiled import Branch, NotedNetwork, RuleIndex
from clausefst.model.machine import Machine
from clausefst.model.rewriter import Rewriter
from clausefst.model.tokens import Token
from clausefst.text import nfc, without_stretch_marks

if TYPE_CHECKING:
    from clausefst.compiler.tracing import Definitions


class Firing(NamedTuple):
    """A rewrite rule that changed a text."""

    branch: Branch
    before: str
    results: tuple[str, ...]  # none if it rejects the text; the first is used


class Rules:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.compiled = grammar.compiled
        self.variant = ",".join(grammar.sources.variants)
        self._rewriters: Memo[str, list[tuple[Branch, Rewriter]]] = Memo(self._load_rewrite)

    @cached_property
    def sources(self) -> "Definitions":
        from clausefst.compiler.tracing import Definitions

        return Definitions(self.compiled)

    @cached_property
    def index(self) -> RuleIndex:
        return cached(self._key("index"), self.compiled.sources, lambda: self.sources.index())

    @cached_property
    def machine(self) -> tuple[Machine, list[Token]]:
        """The clause machine with its rows marked."""
        return cached(
            self._key("marked clause"),
            self.compiled.sources,
            lambda: self.sources.clause_machine(),
        )

    @cached_property
    def network(self) -> NotedNetwork:
        key = self._key("marked network")
        return cached(key, self.compiled.sources, lambda: self.sources.network())

    @cached_property
    def branch_at(self) -> dict[Location, Branch]:
        return {branch.where: branch for branch in self.index.branches}

    @property
    def rejects_clauses(self) -> bool:
        """Whether the clause's rewrites have a `reject`, the one rule that is an acceptor."""
        names = self.index.sound_rules + self.index.output_rules
        rules = (rule for name in names for _, rule in self.index.rewrites[name.split()[0]])
        return any(rule.inputs == rule.outputs for rule in rules)

    def rewrite(self, names: Iterable[str], text: str) -> tuple[str | None, list[Firing]]:
        """The text after these rewrites, or None if one rejects it, and the rules that fired."""
        firings = []
        for name in names:
            for branch, rule in self._rewriters[name]:
                results = rule.apply(text)
                if list(map(without_stretch_marks, results)) != [without_stretch_marks(text)]:
                    firings.append(Firing(branch, text, tuple(results)))
                if not results:
                    return None, firings
                text = results[0]
        return text, firings

    def spell(self, text: str) -> tuple[str | None, list[Firing]]:
        """The same for the clause's rewrites, with the marks erased."""
        erased = dict.fromkeys(map(ord, self.compiled.marks.values()))
        sounded, firings = self.rewrite(self.index.sound_rules, text)
        if sounded is None:
            return None, firings
        written, more = self.rewrite(self.index.output_rules, nfc(sounded.translate(erased)))
        return written and written.translate(erased), firings + more

    def _load_rewrite(self, name: str) -> list[tuple[Branch, Rewriter]]:
        alphabet = self.compiled.alphabet
        return [(branch, Rewriter(rule, alphabet)) for branch, rule in self.index.rewrites[name]]

    def _key(self, part: str) -> object:
        return part, self.grammar.sources.path, self.grammar.sources.variants
