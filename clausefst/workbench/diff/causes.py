"""Names the rule by which a row of one grammar differs from that of another."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from clausefst.errors import BundleError, NoAnswer
from clausefst.lexicon.words import Word
from clausefst.model.compiled import Branch, Requirement
from clausefst.model.formula import holds
from clausefst.workbench.diff.changes import ChangedRow
from clausefst.workbench.explain import reasons
from clausefst.workbench.tracing.alignment import blame
from clausefst.workbench.tracing.citations import cite, source
from clausefst.workbench.tracing.clauses import Tracer
from clausefst.workbench.tracing.traces import Trace, TracedForm
from clausefst.workbench.tracing.words import Step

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

    def of_form(self, forms: tuple[TracedForm | None, TracedForm | None]) -> str:
        first, second = forms
        if not (first and second):
            return f"only {_NAMES[not first]} lists the word, or has its cell"
        steps = self._tracers[0].form(first), self._tracers[1].form(second)
        used = [self._drawn_on(each) for each in steps]
        return (
            self._suspect(used, ["", ""])
            or f"B: {steps[1][-1].origin if steps[1] else 'the lemma'}"
        )

    def of_sentence(self, change: ChangedRow) -> str:
        traces: list[Trace] = []
        for side, tracer in enumerate(self._tracers):
            features, opening = change.features[side], f"no sentence in {_NAMES[side]}: "
            try:
                verb = tracer.words.word(change.lemma)
                wordings = tracer.grammar.inflect_all(change.lemma, features)
            except NoAnswer as failure:
                with suppress(NoAnswer):
                    for why in reasons(tracer, tracer.words.word(change.lemma), features):
                        return opening + why.origin
                is_word = failure.cause == "not a lemma"
                return opening + ("it lacks a word" if is_word else str(failure).partition(";")[0])
            rank = wordings.index(change.clauses[side]) if change.clauses[side] else 0
            traces += tracer.sentences.said(verb, features, rank + 1)[-1:]
        return self._between(traces)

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
        return self._between([self._trace(side, verbs[side], change) for side in (0, 1)])

    def _between(self, traces: list[Trace]) -> str:
        pairs = zip(self._tracers, traces, strict=True)
        used = [self._drawn_on(tracer.steps(trace), trace.rows) for tracer, trace in pairs]
        blamed = [blame(self._tracers[at], traces[at], traces[1 - at].text or "") for at in (0, 1)]
        return self._suspect(used, blamed) or f"B: {blamed[1]}"

    def _suspect(self, used: list[dict[object, str]], blamed: list[str]) -> str:
        """A rule that only one side uses, if there is any."""
        own = [
            [at for key, at in used[side].items() if key not in used[1 - side]] for side in (0, 1)
        ]
        # A row that the other grammar lacks altogether is likelier the cause than an effect.
        new = [[at for at in own[side] if at in self._new_rows[side]] for side in (0, 1)]
        for suspects in (new, own):
            for side in (1, 0):
                if suspects[side]:
                    cause = blamed[side] if blamed[side] in suspects[side] else suspects[side][0]
                    return f"{_NAMES[side]}: {cause}"
        return ""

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
    def _drawn_on(steps: Iterable[Step], rows: Iterable[Branch] = ()) -> dict[object, str]:
        """What a trace draws on, by what it says and not by where it stands."""
        used: dict[object, str] = {(at.title, source(at.where)): cite(at) for at in rows}
        for step in steps:
            key = (step.branch.title, source(step.branch.where)) if step.branch else step.result
            used[key] = step.origin
        return used
