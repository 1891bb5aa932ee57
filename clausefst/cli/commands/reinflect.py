"""`clausefst reinflect`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import options, workers
from clausefst.cli.batches import Shortcut, Task, run_batch
from clausefst.cli.queries import GUESS, OK, is_batch, write_answers
from clausefst.engine.bulk.drafts import Draft, shifted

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

    analysis, generation = grammar.parts.analysis_gate, grammar.parts.generation_gate

    def expect(rows: int) -> None:
        if analysis.opened(rows):
            generation.opened(rows)

    def draft(lines: list[str], columns: list[int], echo: int) -> Draft | None:
        analyzer, generator = analysis.opened(len(lines)), generation.opened(len(lines))
        if analyzer is None or generator is None:
            return None
        source, clause, target = columns
        lemmas = analyzer.lemmas(lines, clause, source)
        with_lemmas = list(map("\t".join, zip(lemmas, lines, strict=True)))
        return generator.clauses(with_lemmas, 0, target + 1, shifted(echo))

    if batch:
        shortcut = None if arguments.all else Shortcut(expect, draft)
        return run_batch(arguments, Task(_INPUTS, "clause", joined, shortcut))
    query = arguments.source or "", arguments.clause, arguments.features
    found, status = clauses(*query)
    records = [(*query, clause, status) for clause in found]
    return write_answers(arguments, (*_INPUTS, "clause", "status"), records, slice(3, 4))
