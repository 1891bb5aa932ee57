"""`clausefst inflect`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import models, options, workers
from clausefst.cli.batches import Task, run_batch
from clausefst.cli.output import note
from clausefst.cli.queries import GUESS, OK, is_batch, write_answers


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser, or_model=True)
    parser.add_argument("lemma", metavar="LEMMA", nargs="?")
    parser.add_argument(
        "features", metavar="FEATURES", nargs="?", help="such as 'IND;PST;NOM(1,SG)'"
    )
    options.add_queries(parser, "lemma and features")
    workers.add_jobs(parser)


def run(arguments: Namespace) -> int:
    batch = is_batch(arguments, "lemma", "features")
    if model := models.named_model(arguments):
        return models.inflect(model, arguments)
    grammar = options.load_grammar(arguments)
    inflection = grammar.inflection(arguments.all)
    if batch:
        return run_batch(arguments, Task(("lemma", "features"), "clause", inflection.answer))
    query = arguments.lemma, arguments.features
    clauses, _ = inflection.clauses(*query)
    if grammar.vocabulary.word(arguments.lemma).defaulted:
        note(f"lexical facts were defaulted for {arguments.lemma}; --frames FILE can state them")
    records = [
        (*query, clause, GUESS if grammar.is_guess(*query, clause) else OK) for clause in clauses
    ]
    return write_answers(arguments, ("lemma", "features", "clause", "status"), records, slice(2, 3))
