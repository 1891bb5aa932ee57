"""Runs the tests that stand in a grammar's files."""

from collections.abc import Iterator
from typing import NamedTuple

from clausefst.compiler.compiled import Example
from clausefst.errors import NoAnswer
from clausefst.runtime.grammar import AnyPath, Grammar, load
from clausefst.text import without_marks


class Outcome(NamedTuple):
    example: Example
    variant: str
    problems: list[str]

    def __str__(self) -> str:
        where = self.example.where
        return "\n    ".join([f"{where}: {where.source.strip()}", *self.problems])


def with_variants(language: AnyPath) -> Iterator[tuple[str, Grammar]]:
    """The plain grammar, then each of its variants."""
    plain = load(language)
    yield "", plain
    for variant in plain.variants:
        yield variant, load(language, variant)


def run_tests(grammar: Grammar) -> Iterator[Outcome]:
    variant = ",".join(grammar.parts.essence.recipe.variants)
    for example in grammar.parts.compiled.examples:
        yield Outcome(example, variant, check(grammar, example))


def check(grammar: Grammar, example: Example) -> list[str]:
    """What is wrong; nothing if the test passes."""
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
    return problems


def _compare(grammar: Grammar, example: Example) -> list[str]:
    expected, reason = list(example.expected), []
    try:
        found = _generate(grammar, example)
    except NoAnswer as failure:
        if not expected and failure.cause != "bad features":
            return []
        found, reason = [], [f"because: {failure}"]
    marks = {ord(symbol): f"{{{name}}}" for name, symbol in grammar.parts.compiled.marks.items()}
    problems = [
        *(f"missing:    {text.translate(marks)}" for text in expected if text not in found),
        *(f"unexpected: {text.translate(marks)}" for text in found if text not in expected),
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
    result = grammar.parts.vocabulary.maker.conjugator.cascades[example.detail,].apply(
        example.subject
    )
    return [] if result is None else [result]


def _forms(grammar: Grammar, example: Example, accepted: bool) -> list[str]:
    """With their marks only if the test writes some."""
    compiled = grammar.parts.compiled
    verb = grammar.parts.vocabulary.verbs[example.subject]
    cell = next(
        at
        for at in range(len(compiled.words.cells))
        if compiled.words.cells.name(at) == example.detail
    )
    forms = [*verb.forms.get(cell, ()), *(verb.accepted.get(cell, ()) if accepted else ())]
    marked = any(text != without_marks(text) for text in example.expected)
    return forms if marked else list(map(without_marks, forms))


def _backwards(grammar: Grammar, example: Example, text: str) -> list[str]:
    try:
        if example.kind == "form":
            known = text in _forms(grammar, example, accepted=True)
            return [] if known or example.forwards else [f"not a form of {example.subject}: {text}"]
        lemma = grammar.parts.vocabulary.verbs[example.subject].lemma
    except NoAnswer as failure:
        return [] if example.forwards else [str(failure)]
    bundles, readings = grammar.parts.bundles, grammar.analyze(text)
    wanted = bundles.exact(example.detail)
    if wanted and any(
        at.lemma == lemma and bundles.exact(at.features) == wanted for at in readings
    ):
        return []
    found = " | ".join(f"{at.lemma} {at.features}" for at in readings[:6]) or "none"
    return [f"missing reading of {text!r}; found: {found}"]
