"""Rewrite rules as transducers."""

from collections.abc import Sequence
from os.path import commonprefix

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.size_limits import charged_to
from clausefst.compiler.sounds import stretches
from clausefst.compiler.sounds.mappings import Mappings
from clausefst.compiler.sounds.patterns import EDGES, Patterns, minimal
from clausefst.errors import Report, mistake
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node

MAX_SOUND_STATES = 20_000
MAX_CONTEXT_STATES = 2_000
_STAGE_STATES = 120  # rules are composed into one stage of a cascade up to this size
_WORTH_TRYING = 50 * _STAGE_STATES  # of the product of two machines' sizes
_SHORTEN = "shorten its contexts, or split it"
_EARLY, _LATE = "\uf8f0", "\uf8f1"  # where a shorter and a longer match end


class Rewrites:
    def __init__(self, spec: Spec, patterns: Patterns, mappings: Mappings, report: Report) -> None:
        self._spec = spec
        self._patterns = patterns
        self._mappings = mappings
        self.rules: dict[str, list[tuple[Node, Fst]]] = {}
        self._stages: dict[str, list[Fst]] = {}
        self._around = pynini.closure(fst.one_of([*patterns.alphabet.symbols, *EDGES.values()]))
        for statement in spec.all(syntax.Rewrite):
            self.rules[statement.name] = []
            for row in statement.rows:
                with report.catching(), charged_to(row.where, "this rule needs", _SHORTEN):
                    self.rules[statement.name].append((row, self._rule(row)))

        self.of_stretches: dict[str, str] = {}  # each copy's opening mark
        for mark in stretches.opening_marks(patterns.alphabet.symbols):
            self._confine(self.names(stretches.cascades(spec)[stretches.opened_by(mark)[1]]), mark)

    def _confine(self, names: Sequence[str], mark: str) -> None:
        """Adds a copy of each for the stretches that a mark opens, under its name and a number."""
        symbols, left = self._patterns.alphabet.symbols, sum(len(self.rules[at]) for at in names)
        for name in names:
            copy = f"{name} {len(self.of_stretches)}"
            self.of_stretches[copy], self.rules[copy] = mark, []
            for row, rule in self.rules[name]:
                left -= 1
                self.rules[copy].append((row, stretches.confined(rule, mark, symbols, not left)))

    def names(self, nodes: Sequence[syntax.Name]) -> tuple[str, ...]:
        return tuple(self._spec.find(syntax.Rewrite, node).name for node in nodes)

    def of_clause(self) -> tuple[str, ...]:
        clause = self._spec.get(syntax.Clause)
        return (*self.of_stretches, *self.names(clause.then if clause else ()))

    def respellings(self) -> dict[str, tuple[str, ...]]:
        """By what they respell."""
        return {each.name: self.names(each.rewrites) for each in self._spec.all(syntax.Respell)}

    def stages(self, names: Sequence[str]) -> list[Fst]:
        """The rules in order, composed as far as that keeps the machines small."""
        for name in set(names) - set(self._stages):
            stages = self._stages[name] = []
            for _, rule in self.rules[name]:
                small = stages and stages[-1].num_states() * rule.num_states() < _WORTH_TRYING
                both = pynini.compose(stages[-1], rule) if small else None
                joined = None if both is None else fst.minimized(both, _WORTH_TRYING)
                if joined is not None and joined.num_states() <= _STAGE_STATES:
                    stages[-1] = joined
                else:
                    stages.append(rule)
        return [stage for name in names for stage in self._stages[name]]

    def composed(self, first: Fst, names: Sequence[str]) -> Fst:
        machine = first
        for row, rule in (each for name in names for each in self.rules[name]):
            fix = "shorten its contexts, or apply it in the word layer"
            with charged_to(row.where, "with this rule the clause's rewrites need", fix):
                both = fst.compose(machine, rule, fst.MAX_DRAFT_STATES)
                machine = fst.optimized(both, MAX_SOUND_STATES)
        return machine

    def trigger(self, row: syntax.RewriteRow | syntax.Reject) -> Fst:
        """The texts in which a rule finds its pattern."""
        acceptor = self._patterns.acceptor
        if isinstance(row, syntax.Reject):
            return self._holding(acceptor(row.pattern), row)
        left, right = self._context(row)
        targets = fst.union(acceptor(pair.pattern) for pair in row.pairs)
        return self._holding(fst.sequence([left, targets, right]), row)

    def _context(self, row: syntax.RewriteRow) -> list[Fst]:
        sides = (row.context.left, row.context.right) if row.context else (None, None)
        return [self._patterns.acceptor(side) if side else fst.literal("") for side in sides]

    def _rule(self, row: syntax.RewriteRow | syntax.Reject) -> Fst:
        patterns = self._patterns
        if isinstance(row, syntax.Reject):
            allowed = pynini.difference(patterns.anything, self.trigger(row))
            return fst.sorted_arcs(allowed.optimize())
        changes = []
        for pair in row.pairs:
            patterns.refuse_edges(pair.pattern)
            changes.append(self._change(pair.pattern, pair.replacement))
        change = fst.optimized(fst.union(changes))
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
            old = self._patterns.alphabet.text(pattern)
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


def _aligned(old: str, new: str) -> Fst:
    """Letters that both sides end in stay paired, so that a verb keeps its own letters."""
    shared = len(commonprefix([old[::-1], new[::-1]]))
    head = fst.chain(fst.labels(old[: len(old) - shared]), fst.labels(new[: len(new) - shared]))
    return head.concat(fst.literal(old[len(old) - shared :]))
