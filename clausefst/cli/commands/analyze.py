"""`clausefst analyze`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import models, options, workers
from clausefst.cli.batches import Task, run_batch
from clausefst.cli.queries import GUESS, OK, is_batch, write_answers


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

    answer = grammar.analysis(guess, arguments.all).answer
    return run_batch(arguments, Task(("clause",), "analysis", answer))
