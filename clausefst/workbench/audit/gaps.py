"""Finds the legal bundles that have no clause."""

from collections.abc import Iterator, Sequence

from clausefst.lexicon.words import Word
from clausefst.memo import Memo
from clausefst.model.formula import bits
from clausefst.model.rewriter import Rewriter
from clausefst.model.tokens import Act
from clausefst.paths import with_short_paths
from clausefst.workbench.audit.findings import AuditCheck, Finding
from clausefst.workbench.reachability.intersection import Intersection
from clausefst.workbench.reachability.traversal import Arrival, Traversal
from clausefst.workbench.reachability.verbs import VerbsByKind
from clausefst.workbench.tracing.citations import cite
from clausefst.workbench.tracing.clauses import Tracer
from clausefst.workbench.tracing.words import Step

_TRIES = 4  # bundles for each place where a path fails


def gap_in_forms(derivation: Sequence[Step]) -> tuple[AuditCheck, str]:
    """Whether a missing form is declared, and its cause."""
    steps = [step for step in derivation if step.leaves_gap]
    meant = next((step for step in steps if not step.lacking), None)
    if steps and not meant:
        return AuditCheck.GAP, steps[0].origin
    cause = meant.origin if meant and meant.branch else "a cell is stated as a gap"
    return AuditCheck.DECLARED_GAP, cause


class Gaps:
    """Every path that fails is found. It is a gap unless `inflect` has another way to go."""

    def __init__(self, tracer: Tracer, by_kind: VerbsByKind) -> None:
        self._tracer, self._by_kind = tracer, by_kind
        compiled = self._compiled = tracer.compiled
        bundles = tracer.grammar.bundles
        self._traversal = Traversal(
            compiled.clause, compiled.tokens, bundles, by_kind.kinds, [Act.ACCEPT]
        )
        self._slots = tracer.slots

    def findings(self) -> Iterator[Finding]:
        yield from self._in_tables()
        yield from self._in_forms()
        if self._tracer.rules.rejects_clauses:
            yield from self._in_rewrites()

    def _in_tables(self) -> Iterator[Finding]:
        reported = set()
        for meant, arrivals in sorted(self._traversal.beyond(Act.GAP, (0, 1)).items()):
            for arrival in sorted(arrivals, key=lambda at: at.kinds & -at.kinds):
                cause = self._compiled.tokens[arrival.origins[0][2]].text
                for values, _, kind in self._traversal.examples([arrival], _TRIES):
                    if cause in reported:
                        break
                    if self._is_gap(verb := next(iter(self._by_kind.verbs(kind))), values):
                        reported.add(cause)
                        check = AuditCheck.DECLARED_GAP if meant else AuditCheck.GAP
                        yield Finding(check, with_short_paths(cause), self._named(verb, values))

    def _in_forms(self) -> Iterator[Finding]:
        groups: dict[tuple[AuditCheck, str], dict[str, str]] = {}
        for number, arrivals in sorted(self._traversal.beyond(Act.SLOT, self._slots).items()):
            cell = self._slots[number].cell
            for verb, values in self._lacking(cell, arrivals):
                key = gap_in_forms(self._tracer.words.form(verb.lemma, cell))
                groups.setdefault(key, {}).setdefault(verb.lemma, self._named(verb, values))
        for (check, cause), examples in groups.items():
            first, *others = examples
            names = ", ".join(others[:8]) + (f" and {len(others) - 8} more" if others[8:] else "")
            yield Finding(check, cause, examples[first] + (f"; also {names}" if others else ""))

    def _lacking(
        self, cell: int, arrivals: Sequence[Arrival[None]]
    ) -> Iterator[tuple[Word, list[int]]]:
        """Each verb that has no form for the cell, and a bundle that therefore has no clause."""
        reaching = 0
        for arrival in arrivals:
            reaching |= arrival.kinds

        def bundles_of(kind: int) -> list[list[int]]:
            own = [arrival for arrival in arrivals if arrival.kinds >> kind & 1]
            return [self._traversal.bundle(at, kind)[0] for at in own[:: len(own) // _TRIES or 1]]

        bundles = Memo(bundles_of)
        for verb, kinds in self._by_kind.members:
            if cell not in verb.forms:
                tried = (values for kind in bits(kinds & reaching) for values in bundles[kind])
                if gap := next((values for values in tried if self._is_gap(verb, values)), None):
                    yield verb, gap

    def _in_rewrites(self) -> Iterator[Finding]:
        written, reported = self._compiled.written, set()
        sounds = Rewriter(written.machine, self._compiled.alphabet, written.entries)
        both = Intersection(self._traversal, self._by_kind, self._slots, sounds, False)
        for end, accepts in both.ends():
            for verb, values in () if accepts else both.examples([end], _TRIES):
                if self._is_gap(verb, values):
                    for trace in self._tracer.traces(verb, values)[:1]:
                        if trace.firings and trace.firings[-1].branch not in reported:
                            reported.add(rule := trace.firings[-1].branch)
                            yield Finding(AuditCheck.GAP, cite(rule), self._named(verb, values))

    def _is_gap(self, verb: Word, values: list[int]) -> bool:
        """Not if another alternative, or another spelling of optional tags, has a clause."""
        if self._tracer.grammar.generator.say(verb, values):
            return False
        return not self._tracer.meanings(verb, self._tracer.features(verb, values))[0]

    def _named(self, verb: Word, values: list[int]) -> str:
        return f"{verb.lemma} {self._tracer.features(verb, values)}"
