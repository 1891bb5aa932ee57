"""`clausefst analyze`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import options
from clausefst.cli.queries import GUESS, OK, Task, is_batch, run_batch, write_answers


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument("clause", metavar="CLAUSE", nargs="?")
    options.add_guessing(parser)
    options.add_queries(parser, "clauses")


def run(arguments: Namespace) -> int:
    batch = is_batch(arguments, "clause")
    readings, guess = options.load_grammar(arguments).readings, arguments.guess

    def best(clause: str) -> tuple[str, str]:
        lemma, features, guessed = readings(clause, None, guess)[0]
        return f"{lemma} {features}", GUESS if guessed else OK

    def every(clause: str) -> tuple[str, str]:
        found = readings(clause, None, guess)
        return "||".join(f"{at.lemma} {at.features}" for at in found), GUESS if found[
            0
        ].guess else OK

    if batch:
        return run_batch(arguments, Task(("clause",), "analysis", every if arguments.all else best))
    records = [
        (arguments.clause, lemma, features, GUESS if guessed else OK)
        for lemma, features, guessed in readings(arguments.clause, None, guess)
    ]
    return write_answers(arguments, ("clause", "lemma", "features", "status"), records, slice(1, 3))
