"""Runs the tests that stand in a grammar's files."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from clausefst.engine.analysis.found import Reading
from clausefst.errors import NoAnswer
from clausefst.grammar import AnyPath, Grammar, load
from clausefst.model.compiled import Branch, Example
from clausefst.model.slots import VERB
from clausefst.text import without_marks
from clausefst.workbench.coverage import branches_of, tested_cell
from clausefst.workbench.notation import hidden_difference, shown
from clausefst.workbench.tracing.citations import cite, place, source
from clausefst.workbench.tracing.clauses import Tracer

_FEW_FAILURES = 40


class Outcome(NamedTuple):
    example: Example
    variant: str
    problems: list[str]  # none if it passed
    rules: list[Branch]  # those involved, if it failed

    def __str__(self) -> str:
        where = self.example.where
        variant = f" (variant {self.variant})" if self.variant else ""
        rules = ["rules:", *(f"  {cite(branch)}" for branch in self.rules)] if self.rules else []
        return "\n    ".join([f"{place(where)}: {source(where)}{variant}", *self.problems, *rules])


def with_variants(language: AnyPath) -> Iterator[tuple[str, Grammar]]:
    """The plain grammar, then each of its variants."""
    plain = load(language)
    yield "", plain
    for variant in plain.variants:
        yield variant, load(language, variant)


def run_tests(grammar: Grammar) -> Iterator[Outcome]:
    """Every test in the files of this grammar, or of its variants if it has some in force."""
    return with_rules(grammar, check_all(grammar))


def check_all(grammar: Grammar) -> list[Outcome]:
    """Without the rules behind the failures, which take longer to find."""
    return [check(grammar, example) for example in grammar.compiled.examples]


def with_rules(grammar: Grammar, outcomes: Sequence[Outcome]) -> Iterator[Outcome]:
    tracer = Tracer(grammar, few=sum(bool(at.problems) for at in outcomes) <= _FEW_FAILURES)
    for at in outcomes:
        yield at._replace(rules=branches_of(tracer, at.example)) if at.problems else at


def tally(outcomes: Sequence[Outcome]) -> str:
    failed = sum(bool(outcome.problems) for outcome in outcomes)
    return f"{len(outcomes) - failed} passed, {failed} failed"


def check(grammar: Grammar, example: Example) -> Outcome:
    problems = []
    if example.forwards:
        problems += _compare(grammar, example)
    if example.kind == "non_clause":
        problems += [
            f"unexpected reading: {at.lemma} {at.features}"
            for at in grammar.analyze(example.subject)
        ]
    elif example.backwards:
        problems += [
            problem for text in example.expected for problem in _backwards(grammar, example, text)
        ]
    return Outcome(example, ",".join(grammar.sources.variants), problems, [])


def _compare(grammar: Grammar, example: Example) -> list[str]:
    expected, reason = list(example.expected), []
    try:
        found = _generate(grammar, example)
    except NoAnswer as failure:
        if not expected and failure.cause != "bad features":
            return []
        found, reason = [], [f"because: {failure}"]
    compiled = grammar.compiled
    if expected and example.kind == "clause" and grammar.generator.has_phrases(example.detail):
        found = found[: len(expected)]  # a sentence has too many word orders to list
    pairs = product(
        [text for text in expected if text not in found],
        [text for text in found if text not in expected],
    )
    problems = [
        *(f"missing:    {shown(compiled, text)}" for text in expected if text not in found),
        *(f"unexpected: {shown(compiled, text)}" for text in found if text not in expected),
        *filter(None, (hidden_difference(one, other) for one, other in pairs)),
        *reason,
    ]
    if found != expected and not problems:
        return [f"in another order: {' | '.join(found)}"]
    return problems


def _generate(grammar: Grammar, example: Example) -> list[str]:
    if example.kind == "clause":
        return grammar.inflect_all(example.subject, example.detail)
    if example.kind == "form":
        return _forms(grammar, example, accepted=False)
    cascade = grammar.vocabulary.maker.conjugator.cascades[example.detail,]
    return [text for text, only in cascade.ranked(example.subject).items() if not only]


def _forms(grammar: Grammar, example: Example, accepted: bool) -> list[str]:
    """With their marks only if the test writes some."""
    if example.word_class == VERB:
        verb = grammar.vocabulary.word(example.subject)
    else:
        verb = grammar.classes.words((example.word_class,), example.subject)[0]
    verb, cell = grammar.word_forms.whole(verb), tested_cell(grammar, example)
    forms = [*verb.forms.get(cell, ()), *(verb.accepted.get(cell, ()) if accepted else ())]
    marked = any(text != without_marks(text) for text in example.expected)
    return forms if marked else list(map(without_marks, forms))


def _backwards(grammar: Grammar, example: Example, text: str) -> list[str]:
    try:
        if example.kind == "form":
            known = text in _forms(grammar, example, accepted=True)
            return [] if known or example.forwards else [f"not a form of {example.subject}: {text}"]
        lemma = grammar.vocabulary.word(example.subject).lemma
    except NoAnswer as failure:
        return [] if example.forwards else [str(failure)]
    bundles, readings = grammar.bundles, list[Reading]()
    wanted = bundles.exact(example.detail)
    with suppress(NoAnswer):
        if grammar.generator.has_phrases(example.detail):
            printed = grammar.generator.canonical(grammar.vocabulary.word(lemma), example.detail)
            if (lemma, printed) in [at[:2] for at in grammar.analyze(text, guess=True)]:
                return []
    for read in (grammar.analyze, grammar.guesses):
        readings += read(text)
        if wanted and (lemma, wanted) in [
            (at.lemma, bundles.exact(at.features)) for at in readings
        ]:
            return []
    found = " | ".join(f"{at.lemma} {at.features}" for at in readings[:6]) or "none"
    return [f"missing reading of {text!r}; found: {found}"]
