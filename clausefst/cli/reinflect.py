"""`clausefst reinflect`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import options, workers
from clausefst.cli.batches import Shortcut, Task, run_batch
from clausefst.cli.queries import GUESS, OK, is_batch, write_answers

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

    def clauses(source: str, clause: str, features: str) -> tuple[list[str], str]:
        readings = grammar.readings(clause, source.strip() or None, arguments.guess)
        found = grammar.inflect_readings(readings, features, arguments.all)
        guessed = readings[0].guess or grammar.is_guess(readings[0].lemma, features, found[0])
        return found, GUESS if guessed else OK

    def joined(source: str, clause: str, features: str) -> tuple[str, str]:
        found, status = clauses(source, clause, features)
        return "||".join(found), status

    gate = grammar.parts.gate

    def expect(rows: int) -> None:
        if gate.analysis.opened(rows):
            gate.generation.opened(rows)

    def in_bulk(sources: list[str], texts: list[str], targets: list[str]) -> list[str]:
        readings = gate.printed(texts, True, ("\t", "\v"))
        return gate.inflected(list(map(_best_lemma, readings, sources)), targets)

    if batch:
        shortcut = None if arguments.all else Shortcut(expect, in_bulk, joined)
        return run_batch(arguments, Task(_INPUTS, "clause", joined, shortcut))
    query = arguments.source or "", arguments.clause, arguments.features
    found, status = clauses(*query)
    records = [(*query, clause, status) for clause in found]
    return write_answers(arguments, (*_INPUTS, "clause", "status"), records, slice(3, 4))


def _best_lemma(readings: str, source: str) -> str:
    """Among the printed readings that have just the source features; empty if none has."""
    end = f"{readings}\v".find(f"\t{source}\v")
    return readings[readings.rfind("\v", 0, end) + 1 : end] if end > 0 else ""
