"""`clausefst explain`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from clausefst.cli import models
from clausefst.cli.options import add_grammar, add_guessing, load_grammar
from clausefst.workbench.explain import ClauseExplanation, Refusal, explain, explain_clause
from clausefst.workbench.tracing.words import Step

_WIDEST_RESULT = 44


def configure(parser: ArgumentParser) -> None:
    add_grammar(parser, or_model=True)
    parser.add_argument("text", metavar="LEMMA|CLAUSE")
    parser.add_argument("features", metavar="FEATURES", nargs="?", help="needed after a lemma")
    parser.add_argument("--all", action="store_true", help="derive every clause or reading")
    add_guessing(parser)


def run(arguments: Namespace) -> int:
    if model := models.named_model(arguments):
        return models.explain(model, arguments)
    grammar = load_grammar(arguments)
    if arguments.features is None:
        result = explain_clause(grammar, arguments.text, arguments.guess)
    else:
        result = explain(grammar, arguments.text, arguments.features)
    if isinstance(result, Refusal):
        print("\n".join(_refusal(result)))
        return 1
    derived = len(result) if arguments.all else 1
    print("\n\n".join("\n".join(_derivation(each)) for each in result[:derived]))
    if others := result[derived:]:
        print("\nothers (--all derives them):")
        print("\n".join(_columns([(f"{at.lemma} {at.features}", at.clause) for at in others])))
    return 0


def _derivation(explanation: ClauseExplanation) -> Iterator[str]:
    remark = f" ({explanation.remark})" if explanation.remark else ""
    yield f"{explanation.lemma} {explanation.features}{remark}"
    yield f"{explanation.clause}\n"
    yield from _columns(explanation.words)
    yield f"\nfeatures:\n  {explanation.meaning}"
    yield from _section("tables", explanation.pieces)
    yield from _section("words", explanation.forms)
    yield from _section("rewrites", explanation.rewrites)


def _refusal(refusal: Refusal) -> Iterator[str]:
    yield refusal.message
    yield from _section("because", refusal.reasons)
    if refusal.nearest:
        yield "\nnearest:"
        yield from _columns(
            [(clause, f"{lemma} {tags}") for lemma, tags, clause in refusal.nearest]
        )


def _section(heading: str, steps: Sequence[Step]) -> Iterator[str]:
    if steps:
        yield f"\n{heading}:"
        yield from _columns([(step.result, step.origin) for step in steps])


def _columns(rows: Sequence[tuple[str, str]]) -> Iterator[str]:
    width = min(max(cell_len(left) for left, _ in rows), _WIDEST_RESULT)
    for left, right in rows:
        yield f"  {left}{' ' * (width - cell_len(left))}  {right}".rstrip()
