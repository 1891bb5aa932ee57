"""Writes rows for `tests` from what a grammar gives now."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from clausefst.errors import NoAnswer
from clausefst.lexicon.words import Word
from clausefst.model.compiled import Branch
from clausefst.model.slots import VERB
from clausefst.text import without_marks
from clausefst.workbench.notation import quoted, tested_lemma
from clausefst.workbench.tracing.clauses import Tracer


class ClauseTest(NamedTuple):
    row: str
    has_clause: bool


def clause_test(
    tracer: Tracer, verb: Word, values: Sequence[int], branch: Branch
) -> ClauseTest | None:
    """A passing test of this bundle that uses the branch, if there is one."""
    compiled, features = tracer.compiled, tracer.features(verb, values)
    traces = [at for at in tracer.traces(verb, values) if branch in tracer.branches(at)]
    stops = branch in tracer.obstacles(verb, values)
    if not stops and not traces:
        return None
    try:
        said, tried = tracer.meanings(verb, features)
    except NoAnswer:
        return None
    if list(values) not in (tried if stops else said or tried):
        return None
    opening = f"{tested_lemma(verb.lemma)} {features}"
    if stops or any(not trace.accepted for trace in traces):
        clauses = []
        with suppress(NoAnswer):
            clauses = tracer.grammar.generator.clauses(verb, features)
        expected = " | ".join(quoted(compiled, at) for at in clauses) or "none"
        return ClauseTest(f"{opening} -> {expected}", bool(clauses))
    texts = [trace.text for trace in traces if trace.text]
    return ClauseTest(f"{opening} <- {quoted(compiled, texts[0])}", True) if texts else None


def form_test(tracer: Tracer, verb: Word, cell: int) -> str:
    compiled = tracer.compiled
    forms = " | ".join(quoted(compiled, without_marks(form)) for form in verb.forms.get(cell, ()))
    name = compiled.word_class(verb.word_class).rules.cells.name(cell)
    remark = f"  # in word class {verb.word_class}" * (verb.word_class != VERB)
    return f"{tested_lemma(verb.lemma)} [{name}] -> {forms or 'none'}{remark}"


def rewrite_test(tracer: Tracer, branch: Branch, text: str) -> str | None:
    if all(firing.branch != branch for firing in tracer.rules.firings([branch.name], text)):
        return None
    results = tracer.rules.rewrite([branch.name], text)
    produced = dict.fromkeys(at.text for at in results if not at.accepted)
    expected = (
        " | ".join(quoted(tracer.compiled, at) for at in produced if at is not None) or "none"
    )
    return f"rewrite {branch.name} {quoted(tracer.compiled, text)} -> {expected}"
