"""`clausefst inflect`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import models, options, structure, workers
from clausefst.cli.batches import Task, run_batch
from clausefst.cli.output import note
from clausefst.cli.queries import GUESS, OK, is_batch, write_answers

_FIELDS = ("lemma", "features", "clause", "status")


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser, or_model=True)
    parser.add_argument("lemma", metavar="LEMMA", nargs="?")
    parser.add_argument(
        "features", metavar="FEATURES", nargs="?", help="such as 'IND;PST;NOM(1,SG)', or JSON"
    )
    options.add_queries(parser, "lemma and features", structure.WITH_CONLLU)
    structure.add_structure(parser)
    workers.add_jobs(parser)


def run(arguments: Namespace) -> int:
    batch = is_batch(arguments, "lemma", "features")
    if form := structure.structured_format(arguments):
        return _describe(arguments, form, batch)
    if model := models.named_model(arguments):
        return models.inflect(model, arguments)
    grammar = options.load_grammar(arguments)
    inflection = grammar.inflection(arguments.all)
    if batch:
        return run_batch(arguments, Task(_FIELDS[:2], "clause", inflection.answer))
    query = arguments.lemma, arguments.features
    clauses, _ = inflection.clauses(*query)
    if grammar.vocabulary.word(arguments.lemma).defaulted:
        note(f"lexical facts were defaulted for {arguments.lemma}; --frames FILE can state them")
    records = [
        (*query, clause, GUESS if grammar.is_guess(*query, clause) else OK) for clause in clauses
    ]
    return write_answers(arguments, _FIELDS, records, slice(2, 3))


def _describe(arguments: Namespace, form: str, batch: bool) -> int:
    grammar = options.load_grammar(arguments)

    def describe(lemma: str, features: str) -> structure.Described:
        return [(at.text, at) for at in grammar.generated(lemma, features, arguments.all)]

    if batch:
        answer = grammar.inflection(arguments.all).answer
        return run_batch(arguments, Task(_FIELDS[:2], "clause", answer, describe))
    query = arguments.lemma, arguments.features
    found = [((*query, text), clause) for text, clause in describe(*query)]
    return structure.write_clauses(arguments, form, _FIELDS, found)
