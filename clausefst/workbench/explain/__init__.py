"""Explains how a clause is derived, or why there is none."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from clausefst.errors import BundleError, NoAnswer
from clausefst.grammar import Grammar
from clausefst.lexicon.words import Word
from clausefst.model.formula import variables_of
from clausefst.model.trees import read_tree
from clausefst.paths import with_short_paths
from clausefst.text import TAIL
from clausefst.workbench.explain.corrections import Suggestion
from clausefst.workbench.explain.nearest import nearest_bundles, nearest_clauses
from clausefst.workbench.notation import quoted
from clausefst.workbench.tracing.alignment import glossed_words
from clausefst.workbench.tracing.citations import cite
from clausefst.workbench.tracing.clauses import Tracer
from clausefst.workbench.tracing.traces import Trace
from clausefst.workbench.tracing.words import Step, firing_step

_BUNDLES_SHOWN = 3


class ClauseExplanation(NamedTuple):
    """One clause of one verb and bundle."""

    lemma: str
    features: str
    clause: str
    remark: str
    words: list[tuple[str, str]]  # each with its gloss
    pieces: list[Step]  # the table rows, indented as they call each other
    forms: list[Step]  # facts, and the word layer
    rewrites: list[Step]
    meaning: str  # the features, by their names


class Refusal(NamedTuple):
    """Why there is no clause, or no reading."""

    message: str
    reasons: list[Step]
    nearest: list[Suggestion]


def explain(grammar: Grammar, lemma: str, features: str) -> list[ClauseExplanation] | Refusal:
    """Each clause, preferred first. A malformed bundle raises BundleError."""
    tracer = Tracer(grammar, few=True)
    try:
        verb = grammar.vocabulary.word(lemma)
        features = grammar.generator.bundle(verb, features)
    except BundleError:
        raise
    except NoAnswer as failure:
        return Refusal(str(failure), [], [])
    try:
        clauses = grammar.inflect_all(lemma, features)
    except BundleError:
        raise
    except NoAnswer as failure:
        if grammar.generator.has_phrases(features):
            return Refusal(str(failure), reasons(tracer, verb, features), [])
        near = islice(nearest_bundles(tracer, verb, features), _BUNDLES_SHOWN)
        return Refusal(str(failure), reasons(tracer, verb, features), list(near))
    if grammar.generator.has_phrases(features):
        traces = tracer.sentences.said(verb, features, len(clauses))
    else:
        traces = tracer.traces(verb, tracer.meanings(verb, features)[0][0])
    by_text = {trace.text: trace for trace in reversed(traces) if not trace.accepted}
    found = []
    for rank, clause in enumerate(clauses):
        guess = grammar.is_guess(lemma, features, clause)
        remarks = ["a guess"] * guess + ["an alternative"] * bool(rank)
        found.append(_explanation(tracer, by_text[clause], remarks))
    return found


def explain_clause(
    grammar: Grammar, clause: str, guess: bool = False
) -> list[ClauseExplanation] | Refusal:
    """Each reading, best first."""
    tracer = Tracer(grammar, few=True)
    try:
        readings = grammar.readings(clause, guess=guess)
    except NoAnswer as failure:
        is_lemma = clause in grammar.vocabulary.numbers
        message = f"{clause} is a lemma; give its features after it" if is_lemma else str(failure)
        return Refusal(message, [], nearest_clauses(tracer, clause))
    found = []
    for reading in readings:
        verb = grammar.vocabulary.word(reading.lemma)
        values = grammar.bundles.exact(reading.features)
        traces = tracer.traces(verb, values) if values else []
        for trace in tracer.read(verb, reading.features, traces, clause)[:1]:
            remarks = ["a guess"] * reading.guess + ["understood, never produced"] * trace.accepted
            found.append(_explanation(tracer, trace, remarks))
    return found


def reasons(tracer: Tracer, verb: Word, features: str) -> list[Step]:
    """What blocks the likeliest meaning of a bundle."""
    if tracer.grammar.generator.has_phrases(features):
        sentences = tracer.sentences
        failures = sentences.fail(verb, features)
        broken = [Step("refused by", cite(branch)) for branch in sentences.broken(verb, features)]
        return broken or _obstacles(tracer, failures[:1])
    said, tried = tracer.meanings(verb, features)
    if said:
        return []
    values = min(tried, key=lambda each: len(tracer.broken(verb, each)))
    steps: list[Step] = []
    size = tracer.compiled.inventory.bundle_size
    for unmet in tracer.broken(verb, values):
        steps.append(Step(unmet.message, cite(tracer.rules.branch_at[unmet.where])))
        for fact in sorted(at for at in variables_of(unmet.formula) if at >= size):
            steps += tracer.words.fact(verb.lemma, fact)[-1:]
    return list(dict.fromkeys(steps)) or _obstacles(tracer, tracer.traces(verb, values))


def _obstacles(tracer: Tracer, traces: Sequence[Trace]) -> list[Step]:
    steps: list[Step] = []
    for trace in traces:
        if trace.accepted:
            steps += [Step(f"{trace.text} is only understood", "`accept`")] * bool(trace.text)
        elif trace.gap:
            gap = with_short_paths(trace.gap.text)
            steps += [Step("no clause", gap), *(Step("by way of", cite(at)) for at in trace.rows)]
        elif trace.missing is not None:
            words = tracer.form(trace.missing)
            steps += sorted(words, key=lambda step: not step.leaves_gap)
        else:
            steps += [firing_step(tracer.rules, firing) for firing in reversed(trace.firings)]
    return list(dict.fromkeys(steps))


def _explanation(tracer: Tracer, trace: Trace, remarks: list[str]) -> ClauseExplanation:
    steps = tracer.steps(trace)
    rewrites = [firing_step(tracer.rules, firing) for firing in trace.firings]
    features = trace.features or tracer.features(trace.verb, trace.values)
    inventory = tracer.compiled.inventory
    subject = "" if inventory.subject is None else inventory.variables[inventory.subject].name
    return ClauseExplanation(
        trace.verb.lemma,
        features,
        trace.text or "",
        "; ".join(remarks),
        glossed_words(tracer, trace),
        list(_piece_steps(tracer, trace)),
        [step for step in steps if step not in rewrites],
        rewrites,
        inventory.glossary.described(read_tree(features), subject),
    )


def _piece_steps(tracer: Tracer, trace: Trace) -> Iterator[Step]:
    """Each row that writes something, with all that it writes."""
    open_rows: Sequence[object] = ()
    for at, piece in enumerate(trace.pieces):
        if not piece.text.strip():
            open_rows = open_rows[: len(piece.rows)]
            continue
        for depth, row in enumerate(piece.rows):
            if piece.rows[: depth + 1] != open_rows[: depth + 1]:
                text = ""
                for later in trace.pieces[at:]:
                    if later.rows[: depth + 1] != piece.rows[: depth + 1]:
                        break
                    text += later.text.replace(TAIL, trace.tail)
                result = "  " * depth + quoted(tracer.compiled, text.strip())
                yield Step(result, cite(row), row, row.where)
        open_rows = piece.rows
