"""`clausefst pairs`"""

from argparse import ArgumentParser, Namespace

from clausefst.cli import options
from clausefst.cli.output import chosen_format, note, opened, write_records
from clausefst.datasets.pairs import COUNT, PHENOMENA, Pair, pairs

_SHOWN = 3  # the fields that a terminal has room for


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    parser.add_argument(
        "-n", "--count", metavar="N", type=int, default=COUNT, help=f"default: {COUNT} pairs"
    )
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="default: 0")
    parser.add_argument(
        "--phenomenon",
        metavar="NAME",
        action="append",
        help=f"{', '.join(PHENOMENA)}; repeatable (default: all that the grammar has)",
    )
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    form, grammar = chosen_format(arguments), options.load_grammar(arguments)
    width = _SHOWN if form == "table" else None
    with opened(arguments.output) as stream:
        rows, warnings = pairs(grammar, arguments.count, arguments.seed, arguments.phenomenon)
        for message in warnings:
            note(message)
        write_records(stream, form, Pair._fields[:width], [row[:width] for row in rows])
    return 0
