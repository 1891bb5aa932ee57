"""`clausefst split`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from clausefst.cli.dataset_options import add_destination, sizes
from clausefst.cli.output import note, write_files, write_results
from clausefst.datasets.overlap import OVERLAPS
from clausefst.datasets.splitting import Sizes, split


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", type=Path, help="rows of lemma, form and tags")
    parser.add_argument(
        "--sizes",
        metavar="LARGE,SMALL,DEV,TEST",
        type=sizes,
        help=f"the rows of each set (default: {','.join(map(str, Sizes()))})",
    )
    add_destination(parser)


def run(arguments: Namespace) -> int:
    made = split(arguments.table, arguments.seed, arguments.sizes)
    write_files(arguments.output, made.files, [arguments.table])
    for message in made.warnings:
        note(message)
    rows = [
        [train, part, *map(str, counts.values())]
        for train, parts in made.overlaps.items()
        for part, counts in parts.items()
    ]
    heading = ["training", "set", *OVERLAPS]
    write_results(Namespace(format=None, output=None), made.overlaps, [heading, *rows])
    return 0
