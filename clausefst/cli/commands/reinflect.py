"""`clausefst reinflect`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import options, workers
from clausefst.cli.batches import Task, run_batch
from clausefst.cli.queries import GUESS, OK, is_batch, write_answers
from clausefst.engine.answers import Reinflection

_INPUTS = ("source_features", "source_clause", "features")


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("clause", metavar="CLAUSE", nargs="?")
    parser.add_argument("features", metavar="FEATURES", nargs="?", help="those of the result")
    parser.add_argument("--from", dest="source", metavar="FEATURES", help="those of the clause")
    options.add_guessing(parser)
    options.add_queries(parser, "source features, source clause and target features")
    workers.add_jobs(parser)


def run(arguments: Namespace) -> int:
    batch = is_batch(arguments, "clause", "features")
    grammar = options.load_grammar(arguments)
    reinflection = Reinflection(
        grammar.analysis(arguments.guess), grammar.inflection(arguments.all)
    )
    if batch:
        return run_batch(arguments, Task(_INPUTS, "clause", reinflection.answer))
    query = arguments.source or "", arguments.clause, arguments.features
    clauses, guess = reinflection.clauses(*query)
    records = [(*query, clause, GUESS if guess else OK) for clause in clauses]
    return write_answers(arguments, (*_INPUTS, "clause", "status"), records, slice(3, 4))
