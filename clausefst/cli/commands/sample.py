"""`clausefst sample`"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from clausefst.cli import options
from clausefst.cli.dataset_options import add_destination, sizes
from clausefst.cli.lemmas import table_lemmas
from clausefst.cli.output import note, write_files
from clausefst.datasets.sampling import ROWS, VERBS, sample


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    options.add_selection(parser, "each verb's own frames")
    parser.add_argument("--where", metavar="FEATURES", default="", help="only rows that have these")
    for option, default, what in (("--verbs", VERBS, "verbs"), ("--rows", ROWS, "rows of a task")):
        parser.add_argument(
            option,
            metavar="TRN,DEV,TST",
            type=sizes,
            help=f"the {what} in each split (default: {','.join(map(str, default))})",
        )
    parser.add_argument("--balance", action="store_true", help="a verb's frames get equal shares")
    parser.add_argument(
        "--natural", action="store_true", help="sentences that people might say, with nouns"
    )
    parser.add_argument(
        "--all",
        action=BooleanOptionalAction,
        help="every valid answer, joined by || (default: for analysis)",
    )
    add_destination(parser)


def run(arguments: Namespace) -> int:
    lemma_file = Path(arguments.lemmas) if arguments.lemmas else None
    grammar = options.load_grammar(arguments)
    named, status = table_lemmas(grammar, arguments)
    drawn = sample(
        grammar,
        arguments.seed,
        lemmas=named,
        frames=arguments.frame,
        where=arguments.where,
        verbs=arguments.verbs,
        rows=arguments.rows,
        balance=arguments.balance,
        natural=arguments.natural,
        alternatives=arguments.all,
        lemma_file=lemma_file if lemma_file and lemma_file.is_file() else None,
    )
    inputs = filter(None, [*arguments.words, arguments.frames, arguments.lemmas])
    write_files(arguments.output, drawn.files, map(Path, inputs))
    options.note_guesses(grammar, [lemma for lemmas in drawn.verbs.values() for lemma in lemmas])
    for message in drawn.warnings:
        note(message)
    verbs = "/".join(str(len(lemmas)) for lemmas in drawn.verbs.values())
    rows = sum(map(len, drawn.rows.values()))
    note(f"wrote {rows} rows of {verbs} verbs to {arguments.output}")
    return status
