"""`clausefst reinflect`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import options
from clausefst.cli.queries import GUESS, OK, Task, is_batch, run_batch, write_answers

_INPUTS = ("source_features", "source_clause", "features")


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("clause", metavar="CLAUSE", nargs="?")
    parser.add_argument("features", metavar="FEATURES", nargs="?", help="those of the result")
    parser.add_argument("--from", dest="source", metavar="FEATURES", help="those of the clause")
    options.add_guessing(parser)
    options.add_queries(parser, "source features, source clause and target features")


def run(arguments: Namespace) -> int:
    batch = is_batch(arguments, "clause", "features")
    grammar = options.load_grammar(arguments)

    def clauses(source: str, clause: str, features: str) -> tuple[list[str], str]:
        readings = grammar.readings(clause, source.strip() or None, arguments.guess)
        found = grammar.inflect_readings(readings, features, arguments.all)
        return found, GUESS if readings[0].guess else OK

    def joined(source: str, clause: str, features: str) -> tuple[str, str]:
        found, status = clauses(source, clause, features)
        return "||".join(found), status

    if batch:
        return run_batch(arguments, Task(_INPUTS, "clause", joined))
    query = arguments.source or "", arguments.clause, arguments.features
    found, status = clauses(*query)
    records = [(*query, clause, status) for clause in found]
    return write_answers(arguments, (*_INPUTS, "clause", "status"), records, slice(3, 4))
