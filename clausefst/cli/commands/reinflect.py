"""`clausefst reinflect`"""

from argparse import ArgumentParser, Namespace
from functools import partial

from clausefst.cli import options, workers
from clausefst.cli.batches import Task, run_batch
from clausefst.cli.queries import GUESS, OK, is_batch, write_answers
from clausefst.engine.answers import Answer

_INPUTS = ("source_features", "source_clause", "features")


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("clause", metavar="CLAUSE", nargs="?")
    parser.add_argument("features", metavar="FEATURES", nargs="?", help="those of the result")
    parser.add_argument("--from", dest="source", metavar="FEATURES", help="those of the clause")
    parser.add_argument(
        "--keep",
        action="store_true",
        help="change only what FEATURES names, and leave the rest as it was written; "
        "with -i, FEATURES is the change for every clause",
    )
    options.add_guessing(parser)
    options.add_queries(parser, "source features, source clause and target features")
    workers.add_jobs(parser)


def run(arguments: Namespace) -> int:
    change = None
    if arguments.keep and arguments.input and arguments.features is None:
        change, arguments.clause = arguments.clause, None  # the only text is no clause
    batch = is_batch(arguments, "clause", "features")
    grammar = options.load_grammar(arguments)
    reinflection = grammar.reinflection(arguments.guess, arguments.all, arguments.keep)
    if change is not None:
        grammar.changes.requests[change]  # a bad one is refused now, and not in every row

        def changed(clause: str) -> Answer:
            return reinflection.answer(arguments.source or "", clause, change)

        return run_batch(arguments, Task(_INPUTS[1:2], "clause", changed))
    if batch and arguments.keep:
        answer = partial(reinflection.answer, arguments.source or "")
        return run_batch(arguments, Task(_INPUTS[1:], "clause", answer))
    if batch:
        return run_batch(arguments, Task(_INPUTS, "clause", reinflection.answer))
    query = arguments.source or "", arguments.clause, arguments.features
    clauses, guess = reinflection.clauses(*query)
    records = [(*query, clause, GUESS if guess else OK) for clause in clauses]
    return write_answers(arguments, (*_INPUTS, "clause", "status"), records, slice(3, 4))
