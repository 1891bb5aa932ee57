"""Rewrite rules as transducers."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from os.path import commonprefix
from typing import NamedTuple

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.size_limits import charged_to
from clausefst.compiler.sounds import decomposition, stretches
from clausefst.compiler.sounds.mappings import Mappings
from clausefst.compiler.sounds.patterns import EDGES, Patterns, minimal
from clausefst.errors import Report, mistake
from clausefst.model.machine import Machine
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node

MAX_SOUND_STATES = 20_000
MAX_CONTEXT_STATES = 2_000
_STAGE_STATES = 120  # rules are composed into one stage of a cascade up to this size
_WORTH_TRYING = 50 * _STAGE_STATES  # of the product of two machines' sizes
_SHORTEN = "shorten its contexts, or split it"
_EARLY, _LATE = "\uf8f0", "\uf8f1"  # where a shorter and a longer match end


class Rule(NamedTuple):
    row: Node
    tiers: tuple[Fst, ...]  # with the first of its alternatives, with the first two, and so on
    accepted: Fst | None = None  # with all, if some are only understood

    @property
    def whole(self) -> Fst:
        return self.tiers[-1] if self.accepted is None else self.accepted

    @property
    def is_optional(self) -> bool:
        return self.whole is not self.tiers[0]

    def changed(self, change: Callable[[Fst], Fst]) -> "Rule":
        accepted = None if self.accepted is None else change(self.accepted)
        return Rule(self.row, tuple(map(change, self.tiers)), accepted)

    def flat(self) -> Machine:
        if self.accepted is None:
            return fst.tiered(self.tiers)
        return fst.tiered([*self.tiers, self.accepted], accepts=True)


class Rewrites:
    def __init__(self, spec: Spec, patterns: Patterns, mappings: Mappings, report: Report) -> None:
        self._spec = spec
        self._patterns = patterns
        self._mappings = mappings
        self.rules: dict[str, list[Rule]] = {}
        self._stages: dict[str, list[Rule]] = {}
        self._around = pynini.closure(fst.one_of([*patterns.alphabet.symbols, *EDGES.values()]))
        for statement in spec.all(syntax.Rewrite):
            self.rules[statement.name] = []
            for row in statement.rows:
                with report.catching(), charged_to(row.where, "this rule needs", _SHORTEN):
                    self.rules[statement.name].append(self._rule(row))

        if patterns.alphabet.decomposed:
            self._lift()
        self.of_stretches: dict[str, str] = {}  # each copy's opening mark
        for mark in stretches.opening_marks(patterns.alphabet.symbols):
            self._confine(self.names(stretches.cascades(spec)[stretches.opened_by(mark)[1]]), mark)

    def _lift(self) -> None:
        """Adds a copy that reads and writes whole letters, of each rewrite that sees clauses."""
        spec = self._spec
        cascades = [*stretches.cascades(spec), *(at.then for at in spec.all(syntax.Clause))]
        cascades += [at.rewrites for at in spec.all(syntax.Respell) if at.name == "output"]
        lift = partial(decomposition.on_letters, symbols=self._patterns.alphabet.symbols)
        for name in sorted({at.text for names in cascades for at in names} & self.rules.keys()):
            self.rules[f"{name} whole"] = [rule.changed(lift) for rule in self.rules[name]]

    def _confine(self, names: Sequence[str], mark: str) -> None:
        """Adds a copy of each for the stretches that a mark opens, under its name and a number."""
        symbols, left = self._patterns.alphabet.symbols, sum(len(self.rules[at]) for at in names)
        for name in names:
            copy = f"{name} {len(self.of_stretches)}"
            self.of_stretches[copy], self.rules[copy] = mark, []
            for rule in self.of(self._on_letters([name])):
                left -= 1
                confine = partial(stretches.confined, mark=mark, symbols=symbols, is_last=not left)
                self.rules[copy].append(rule.changed(confine))

    def _on_letters(self, names: Sequence[str]) -> tuple[str, ...]:
        """In a decomposed grammar, the names of their copies for whole letters."""
        decomposed = self._patterns.alphabet.decomposed
        return tuple(f"{name} whole" if decomposed else name for name in names)

    def telling_letters(self) -> set[str]:
        """Those that the alphabet must have, for the clause's rules to see their parts."""
        names = self.of_clause() + self.respellings().get("output", ())
        if not self._patterns.alphabet.decomposed or not names:
            return set()
        rules = [rule.whole for rule in self.of({name.split()[0] for name in names})]
        return decomposition.telling_letters(rules, self._patterns.alphabet.symbols)

    def names(self, nodes: Sequence[syntax.Name]) -> tuple[str, ...]:
        return tuple(self._spec.find(syntax.Rewrite, node).name for node in nodes)

    def of_clause(self) -> tuple[str, ...]:
        clause = self._spec.get(syntax.Clause)
        return (*self.of_stretches, *self._on_letters(self.names(clause.then if clause else ())))

    def clause_alternatives(self) -> int:
        """The number of tiers that are produced."""
        return max((len(rule.tiers) for rule in self.of(self.of_clause())), default=1)

    def clause_tiers(self) -> list[Fst]:
        """Those that are produced, and then one more if a rule has `accept`."""
        names = self.of_clause()
        accepts = any(rule.accepted is not None for rule in self.of(names))
        tiers = [*range(self.clause_alternatives()), *[None] * accepts]
        return [self.composed(self._patterns.anything, names, tier) for tier in tiers]

    def respellings(self, section: Spec | None = None) -> dict[str, tuple[str, ...]]:
        """By what they respell. A word class has its own."""
        statements = (section or self._spec).all(syntax.Respell)
        if section and (output := section.get(syntax.Respell, "output")):
            fix = "move it above `word class`, or into another file"
            raise mistake(output.where, "`respell output` cannot belong to a word class", fix)
        found = {each.name: self.names(each.rewrites) for each in statements}
        for rule in self.of(name for names in found.values() for name in names):
            if rule.is_optional:
                fix = "give alternatives in a rewrite that `then` applies"
                raise mistake(rule.row.where, "a rule for `respell` has one result", fix)
        return {
            what: self._on_letters(names) if what == "output" else names
            for what, names in found.items()
        }

    def of(self, names: Iterable[str]) -> list[Rule]:
        return [rule for name in names for rule in self.rules[name]]

    def stages(self, names: Sequence[str]) -> list[Rule]:
        """The rules in order, composed as far as that keeps the machines small."""
        for name in set(names) - set(self._stages):
            stages = self._stages[name] = []
            for rule in self.rules[name]:
                joined = _joined(stages[-1], rule) if stages else None
                if joined is None:
                    stages.append(rule)
                else:
                    stages[-1] = joined
        return [stage for name in names for stage in self._stages[name]]

    def composed(self, first: Fst, names: Sequence[str], tier: int | None = 0) -> Fst:
        """With this tier of each rule, or its last; None takes in what is only understood."""
        machine = first
        for rule in self.of(names):
            fix = "shorten its contexts, or apply it in the word layer"
            own = rule.whole if tier is None else rule.tiers[: tier + 1][-1]
            with charged_to(rule.row.where, "with this rule the clause's rewrites need", fix):
                both = fst.compose(machine, own, fst.MAX_DRAFT_STATES)
                machine = fst.optimized(both, MAX_SOUND_STATES)
        return machine

    def trigger(self, row: syntax.RewriteRow | syntax.Reject) -> Fst:
        """The texts in which a rule finds its pattern."""
        texts = self._trigger(row)
        if self._patterns.alphabet.decomposed:
            apart = decomposition.decomposer(self._patterns.alphabet.symbols)
            return minimal(fst.compose(apart, texts).project("input"), row)
        return texts

    def _trigger(self, row: syntax.RewriteRow | syntax.Reject) -> Fst:
        acceptor = self._patterns.acceptor
        if isinstance(row, syntax.Reject):
            return self._holding(acceptor(row.pattern), row)
        left, right = self._context(row)
        targets = fst.union(acceptor(pair.pattern) for pair in row.pairs)
        return self._holding(fst.sequence([left, targets, right]), row)

    def _context(self, row: syntax.RewriteRow) -> list[Fst]:
        sides = (row.context.left, row.context.right) if row.context else (None, None)
        return [self._patterns.acceptor(side) if side else fst.literal("") for side in sides]

    def _rule(self, row: syntax.RewriteRow | syntax.Reject) -> Rule:
        if isinstance(row, syntax.Reject):
            self._patterns.possible.check(self._patterns.acceptor(row.pattern), row.pattern)
            allowed = pynini.difference(self._patterns.anything, self._trigger(row))
            return Rule(row, (fst.sorted_arcs(allowed.optimize()),))
        produced: list[list[Fst]] = []  # for each pair
        accepted: list[Fst] = []
        for pair in row.pairs:
            self._patterns.refuse_edges(pair.pattern)
            left, right = self._context(row)
            sought = fst.sequence([left, self._patterns.acceptor(pair.pattern), right])
            self._patterns.possible.check(sought, pair)
            own: list[Fst] = []
            for replacement, only in syntax.alternatives(pair.replacements):
                (accepted if only else own).append(self._change(pair.pattern, replacement.items))
            produced.append(own or [self._patterns.acceptor(pair.pattern)])
        tiers = [
            [change for own in produced for change in own[: tier + 1]]
            for tier in range(max(map(len, produced)))
        ]
        return Rule(
            row,
            tuple(self._everywhere(row, changes) for changes in tiers),
            self._everywhere(row, tiers[-1] + accepted) if accepted else None,
        )

    def _everywhere(self, row: syntax.RewriteRow, changes: list[Fst]) -> Fst:
        patterns, change = self._patterns, fst.optimized(fst.union(changes))
        left, right = self._context(row)
        target = minimal(pynini.project(change, "input"), row)
        # cdrewrite builds these with no limit.
        before, after, *own = (
            minimal(fst.sequence([self._around, sought]), row, MAX_CONTEXT_STATES).num_states()
            for sought in (left, pynini.reverse(right), target, pynini.reverse(target))
        )
        if before * after * max(own) > fst.MAX_DRAFT_STATES:
            raise fst.TooLarge(f"{fst.MAX_DRAFT_STATES} states")
        self._refuse_two_lengths(row, target, right)
        rule = pynini.cdrewrite(change, left, right, patterns.anything)
        return fst.sorted_arcs(fst.optimized(rule, MAX_SOUND_STATES))

    def _change(self, pattern: syntax.Pattern, replacement: Sequence[syntax.Pattern]) -> Fst:
        mapping = self._mappings.read(pattern, replacement)
        if isinstance(pattern, syntax.String) and all(
            isinstance(item, str) for item in mapping.items
        ):
            old = self._patterns.text(pattern)
            return _aligned(old, "".join(map(str, mapping.items)))
        return self._mappings.transducer(mapping)

    def _holding(self, pattern: Fst, row: Node) -> Fst:
        anything = self._patterns.anything
        start, end = (fst.one_of(EDGES[edge]) for edge in "^$")
        around = self._around
        unwrap = fst.sequence([pynini.cross(start, ""), anything, pynini.cross(end, "")])
        texts = pynini.compose(fst.sequence([around, pattern, around]), unwrap).project("output")
        return minimal(texts, row)

    def _refuse_two_lengths(self, row: Node, target: Fst, right: Fst) -> None:
        """cdrewrite would give both results, since it does not prefer the longer match."""
        symbol, anything = self._patterns.any_symbol, self._patterns.anything
        if fst.is_empty(pynini.intersect(target, fst.sequence([target, symbol, anything]))):
            return
        rest = pynini.closure(fst.union([symbol, fst.one_of(EDGES["$"])]))

        def ending_at(mark: str, other: str) -> Fst:
            marked = fst.optimized(fst.sequence([target, fst.literal(mark), right, rest]))
            fst.add_arcs(marked, [(at, ord(other), ord(other), at) for at in marked.states()])
            return fst.sorted_arcs(marked)

        apart = [anything, fst.literal(_EARLY), symbol, anything, fst.literal(_LATE), anything]
        whole = fst.sequence([*apart, fst.literal(EDGES["$"])])
        both = fst.compose(ending_at(_EARLY, _LATE), ending_at(_LATE, _EARLY), fst.MAX_DRAFT_STATES)
        if not fst.is_empty(pynini.intersect(whole, both.arcsort("ilabel"))):
            raise mistake(
                row.where,
                "this rule can match two lengths at one place",
                "give the longer case a rule of its own first, or add a right context",
            )


def _joined(first: Rule, second: Rule) -> Rule | None:
    size = first.whole.num_states() * second.whole.num_states()
    if first.is_optional or second.is_optional or size >= _WORTH_TRYING:
        return None
    both = fst.minimized(pynini.compose(first.whole, second.whole), _WORTH_TRYING)
    return None if both is None or both.num_states() > _STAGE_STATES else Rule(first.row, (both,))


def _aligned(old: str, new: str) -> Fst:
    """Letters that both sides end in stay paired, so that a verb keeps its own letters."""
    shared = len(commonprefix([old[::-1], new[::-1]]))
    head = fst.chain(fst.labels(old[: len(old) - shared]), fst.labels(new[: len(new) - shared]))
    return head.concat(fst.literal(old[len(old) - shared :]))
