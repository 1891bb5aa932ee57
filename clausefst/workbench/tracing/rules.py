"""A loaded grammar's rules, row by row."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from clausefst.errors import Location
from clausefst.grammar import Grammar
from clausefst.loading.cache import cached
from clausefst.memo import Memo
from clausefst.model.compiled import Branch, NotedNetwork, RuleIndex
from clausefst.model.machine import Machine
from clausefst.model.rewriter import MOST_ALTERNATIVES, Rewriter
from clausefst.model.tokens import Token
from clausefst.text import nfc, nfd, without_stretch_marks

if TYPE_CHECKING:
    from clausefst.compiler.tracing import Definitions


class Firing(NamedTuple):
    """A rewrite rule that changed a text."""

    branch: Branch
    before: str
    results: tuple[str, ...]  # none if it rejects the text; the first is used


class Derivation(NamedTuple):
    text: str | None  # None if a rule rejects it
    firings: tuple[Firing, ...] = ()
    accepted: bool = False
    tier: int = 0  # the latest of any rule that it needs


def _continued(before: Derivation, branch: Branch, rule: Rewriter) -> Iterator[Derivation]:
    text, firings, accepted, tier = before
    if text is None:
        yield before
        return
    tiers = rule.by_tier(text)
    if not any(tiers):
        yield before._replace(text=None, firings=(*firings, Firing(branch, text, ())))
    for number, results in enumerate(tiers):
        only = bool(rule.machine.accepted) and number == len(tiers) - 1
        # Two results in the first tier come from pairs that overlap, and only the first is used.
        for each in [(at,) for at in results] if number or not results else [tuple(results)]:
            same = list(map(without_stretch_marks, each)) == [without_stretch_marks(text)]
            fired = () if same else (Firing(branch, text, each),)
            yield Derivation(each[0], firings + fired, accepted or only, max(tier, number))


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

    def rewrite(self, names: Sequence[str], text: str) -> list[Derivation]:
        """One for each choice among the alternatives of these rewrites, preferred first."""
        # Only the copies that apply to clauses, whose names have a space, read whole letters.
        apart = self.compiled.words.decomposed and not any(" " in name for name in names)
        found = [Derivation(nfd(text) if names and apart else text)]
        for branch, rule in (each for name in names for each in self._rewriters[name]):
            found = [after for before in found for after in _continued(before, branch, rule)]
            del found[MOST_ALTERNATIVES:]
        return found

    def firings(self, names: Sequence[str], text: str) -> list[Firing]:
        return list(dict.fromkeys(at for each in self.rewrite(names, text) for at in each.firings))

    def spell(self, text: str) -> Iterator[Derivation]:
        """Those of the clause's rewrites, in the order of `--all`, with the marks erased."""
        erased = dict.fromkeys(map(ord, self.compiled.marks.values()))
        derivations = self.rewrite(self.index.sound_rules, text)
        for sounded in sorted(derivations, key=lambda at: (at.tier, at.text or "")):
            if sounded.text is None:
                yield sounded
                continue
            plain = nfc(sounded.text.translate(erased))
            written, more, *_ = self.rewrite(self.index.output_rules, plain)[0]
            written = written and written.translate(erased)
            yield sounded._replace(text=written, firings=sounded.firings + more)

    def _load_rewrite(self, name: str) -> list[tuple[Branch, Rewriter]]:
        alphabet = self.compiled.alphabet
        return [(branch, Rewriter(rule, alphabet)) for branch, rule in self.index.rewrites[name]]

    def _key(self, part: str) -> object:
        return part, self.grammar.sources.path, self.grammar.sources.variants
