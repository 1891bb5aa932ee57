"""`clausefst inflect`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import models, options, workers
from clausefst.cli.batches import Shortcut, Task, run_batch
from clausefst.cli.output import note
from clausefst.cli.queries import GUESS, OK, is_batch, write_answers
from clausefst.engine.bulk.drafts import Draft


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
    inflect, inflect_all = grammar.inflect, grammar.inflect_all

    def status(lemma: str, features: str, clause: str = "") -> str:
        return GUESS if grammar.is_guess(lemma, features, clause) else OK

    if batch:

        def best(lemma: str, features: str) -> tuple[str, str]:
            return inflect(lemma, features), status(lemma, features)

        def every(lemma: str, features: str) -> tuple[str, str]:
            return "||".join(inflect_all(lemma, features)), status(lemma, features)

        gate = grammar.parts.generation_gate

        def draft(lines: list[str], columns: list[int], echo: int) -> Draft | None:
            bulk = gate.opened(len(lines))
            return bulk.clauses(lines, columns[0], columns[1], echo) if bulk else None

        shortcut = None if arguments.all else Shortcut(gate.opened, draft)
        answer = every if arguments.all else best
        return run_batch(arguments, Task(("lemma", "features"), "clause", answer, shortcut))
    query = arguments.lemma, arguments.features
    clauses = inflect_all(*query) if arguments.all else [inflect(*query)]
    if grammar.parts.vocabulary.verbs[arguments.lemma].defaulted:
        note(f"lexical facts were defaulted for {arguments.lemma}; --frames FILE can state them")
    records = [(*query, clause, status(*query, clause)) for clause in clauses]
    return write_answers(arguments, ("lemma", "features", "clause", "status"), records, slice(2, 3))
