"""`clausefst inflect`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import options, workers
from clausefst.cli.batches import Task, run_batch
from clausefst.cli.output import note
from clausefst.cli.queries import OK, is_batch, write_answers


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("lemma", metavar="LEMMA", nargs="?")
    parser.add_argument(
        "features", metavar="FEATURES", nargs="?", help="such as 'IND;PST;NOM(1,SG)'"
    )
    options.add_queries(parser, "lemma and features")
    workers.add_jobs(parser)


def run(arguments: Namespace) -> int:
    batch = is_batch(arguments, "lemma", "features")
    grammar = options.load_grammar(arguments)
    inflect, inflect_all = grammar.inflect, grammar.inflect_all
    if batch:

        def best(lemma: str, features: str) -> tuple[str, str]:
            return inflect(lemma, features), OK

        def every(lemma: str, features: str) -> tuple[str, str]:
            return "||".join(inflect_all(lemma, features)), OK

        return run_batch(
            arguments, Task(("lemma", "features"), "clause", every if arguments.all else best)
        )
    query = arguments.lemma, arguments.features
    clauses = inflect_all(*query) if arguments.all else [inflect(*query)]
    if grammar.parts.vocabulary.verbs[arguments.lemma].defaulted:
        note(f"lexical facts were defaulted for {arguments.lemma}; --frames FILE can state them")
    records = [(*query, clause, OK) for clause in clauses]
    return write_answers(arguments, ("lemma", "features", "clause", "status"), records, slice(2, 3))
