"""Names the rule by which a row of one grammar differs from that of another."""

from functools import cached_property

from clausefst.errors import BundleError
from clausefst.lexicon.words import Word
from clausefst.model.compiled import Requirement
from clausefst.model.formula import holds
from clausefst.workbench.diff.changes import ChangedRow
from clausefst.workbench.explain import reasons
from clausefst.workbench.tracing.alignment import blame
from clausefst.workbench.tracing.citations import cite, source
from clausefst.workbench.tracing.clauses import Tracer
from clausefst.workbench.tracing.traces import Trace

_NAMES = "AB"


class Causes:
    def __init__(self, first: Tracer, second: Tracer) -> None:
        self._tracers = first, second
        self._known: dict[tuple[object, ...], str] = {}
        self._blocking: tuple[dict[Requirement, str], ...] = {}, {}

    def of(self, change: ChangedRow, verbs: tuple[Word | None, Word | None]) -> str:
        """Rows of a verb that first differ in the same words are traced only once."""
        first, second = verbs
        assert first and second
        one, other = change.clauses
        if one == other:
            return "the bundle prints in another order"
        if not (one and other):
            side, lacking = (1, second) if one else (0, first)
            if refusal := self._refusal(side, lacking, change.features[1 - side]):
                return refusal
        words = zip([*one.split(), ""], [*other.split(), ""], strict=False)
        key = change.lemma, *next((pair for pair in words if pair[0] != pair[1]), ())
        if key not in self._known:
            self._known[key] = self._traced(change, (first, second))
        return self._known[key]

    def _refusal(self, side: int, verb: Word, features: str) -> str | None:
        """Why this grammar has no row at all for the bundle, if so."""
        tracer, opening = self._tracers[side], f"no row in {_NAMES[side]}: "
        values = tracer.grammar.bundles.exact(features)
        if values is None:
            try:
                tracer.grammar.bundles.read(features)
            except BundleError as error:
                return opening + str(error).partition(";")[0]
            return opening + "it writes other optional tags"
        known = tracer.known(verb, values)
        for requirement, cause in self._blocking[side].items():
            if not holds(requirement.formula, known):
                return cause
        for broken in tracer.broken(verb, values):
            cause = opening + cite(tracer.rules.branch_at[broken.where])
            return self._blocking[side].setdefault(broken, cause)
        if tracer.grammar.generator.say(verb, values):
            return None
        why = reasons(tracer, verb, features)
        return opening + (why[0].origin if why else "it writes other optional tags")

    def _traced(self, change: ChangedRow, verbs: tuple[Word, Word]) -> str:
        traces = [self._trace(side, verbs[side], change) for side in (0, 1)]
        used = [self._used(*each) for each in zip(self._tracers, traces, strict=True)]
        own = [
            [at for key, at in used[side].items() if key not in used[1 - side]] for side in (0, 1)
        ]
        blamed = [blame(self._tracers[at], traces[at], traces[1 - at].text or "") for at in (0, 1)]
        # A row that the other grammar lacks altogether is likelier the cause than an effect.
        new = [[at for at in own[side] if at in self._new_rows[side]] for side in (0, 1)]
        for suspects in (new, own):
            for side in (1, 0):
                if suspects[side]:
                    cause = blamed[side] if blamed[side] in suspects[side] else suspects[side][0]
                    return f"{_NAMES[side]}: {cause}"
        return f"B: {blamed[1]}"

    @cached_property
    def _new_rows(self) -> list[set[str]]:
        rows = [
            {cite(at): (at.title, source(at.where)) for at in tracer.rules.index.branches}
            for tracer in self._tracers
        ]
        said = [set(each.values()) for each in rows]
        return [
            {at for at, key in rows[side].items() if key not in said[1 - side]} for side in (0, 1)
        ]

    def _trace(self, side: int, verb: Word, change: ChangedRow) -> Trace:
        tracer, wanted = self._tracers[side], change.clauses[side].split("||")
        values = tracer.grammar.bundles.exact(change.features[side] or change.features[1 - side])
        said = [trace for trace in tracer.traces(verb, values or ()) if trace.text]
        return next((trace for trace in said if trace.text in wanted), said[0])

    @staticmethod
    def _used(tracer: Tracer, trace: Trace) -> dict[object, str]:
        """What a trace draws on, by what it says and not by where it stands."""
        used: dict[object, str] = {(at.title, source(at.where)): cite(at) for at in trace.rows}
        for step in tracer.steps(trace):
            key = (step.branch.title, source(step.branch.where)) if step.branch else step.result
            used[key] = step.origin
        return used
