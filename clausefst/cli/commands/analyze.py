"""`clausefst analyze`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import models, options, structure, workers
from clausefst.cli.batches import Task, run_batch
from clausefst.cli.queries import GUESS, OK, is_batch, write_answers
from clausefst.engine.analysis.found import Reading
from clausefst.errors import InputError


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser, or_model=True)
    parser.add_argument("clause", metavar="CLAUSE", nargs="?")
    parser.add_argument(
        "--word", action="store_true", help="read single words of any class, not clauses"
    )
    options.add_guessing(parser)
    options.add_queries(parser, "clauses", structure.WITH_CONLLU)
    structure.add_structure(parser)
    workers.add_jobs(parser)


def run(arguments: Namespace) -> int:
    batch = is_batch(arguments, "clause")
    if form := structure.structured_format(arguments):
        return _describe(arguments, form, batch)
    if model := models.named_model(arguments):
        return models.analyze(model, arguments)
    grammar, guess = options.load_grammar(arguments), arguments.guess
    if arguments.word and not grammar.is_of_words:
        words = grammar.word_analysis(guess, arguments.all)
        if batch:
            return run_batch(arguments, Task(("form",), "analysis", words.answer))
        return _write(arguments, "form", words.readings(arguments.clause))
    if not batch:
        return _write(arguments, "clause", grammar.readings(arguments.clause, None, guess))
    answer = grammar.analysis(guess, arguments.all).answer
    return run_batch(arguments, Task(("clause",), "analysis", answer))


def _describe(arguments: Namespace, form: str, batch: bool) -> int:
    if arguments.word:
        raise InputError("--word gives no spans or roles; leave it out, or choose another format")
    grammar, guess = options.load_grammar(arguments), arguments.guess

    def describe(text: str) -> structure.Described:
        found = grammar.parse_all(text, guess) if arguments.all else [grammar.parse(text, guess)]
        return [(f"{clause.lemma} {clause.features}", clause) for clause in found]

    if batch:
        answer = grammar.analysis(guess, arguments.all).answer
        return run_batch(arguments, Task(("clause",), "analysis", answer, describe))
    found = [((at.text, at.lemma, at.features), at) for _, at in describe(arguments.clause)]
    fields = ("clause", "lemma", "features", "status")
    return structure.write_clauses(arguments, form, fields, found)


def _write(arguments: Namespace, field: str, readings: list[Reading]) -> int:
    records = [(arguments.clause, *at[:2], GUESS if at.guess else OK) for at in readings]
    return write_answers(arguments, (field, "lemma", "features", "status"), records, slice(1, 3))
