"""`clausefst analyze`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import models, options, workers
from clausefst.cli.batches import Shortcut, Task, run_batch
from clausefst.cli.queries import GUESS, OK, is_batch, write_answers
from clausefst.engine.analyzer import Reading
from clausefst.engine.bulk.drafts import Draft


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser, or_model=True)
    parser.add_argument("clause", metavar="CLAUSE", nargs="?")
    options.add_guessing(parser)
    options.add_queries(parser, "clauses")
    workers.add_jobs(parser)


def run(arguments: Namespace) -> int:
    batch = is_batch(arguments, "clause")
    if model := models.named_model(arguments):
        return models.analyze(model, arguments)
    grammar, guess = options.load_grammar(arguments), arguments.guess
    if not batch:
        records = [
            (arguments.clause, lemma, features, GUESS if guessed else OK)
            for lemma, features, guessed in grammar.readings(arguments.clause, None, guess)
        ]
        fields = ("clause", "lemma", "features", "status")
        return write_answers(arguments, fields, records, slice(1, 3))

    def printed(readings: list[Reading]) -> tuple[str, str]:
        shown = readings if arguments.all else readings[:1]
        return "||".join([f"{at[0]} {at[1]}" for at in shown]), GUESS if shown[0].guess else OK

    def answer(clause: str) -> tuple[str, str]:
        return printed(grammar.readings(clause, None, guess))

    gate = grammar.parts.analysis_gate

    def draft(lines: list[str], columns: list[int], echo: int) -> Draft | None:
        bulk = gate.opened(len(lines))
        return bulk.readings(lines, columns[0], echo) if bulk else None

    shortcut = None if arguments.all else Shortcut(gate.opened, draft)
    return run_batch(arguments, Task(("clause",), "analysis", answer, shortcut))
