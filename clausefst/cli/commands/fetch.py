"""`clausefst fetch`"""

import sys
from argparse import ArgumentParser, Namespace

from clausefst.cli.output import note
from clausefst.loading.downloads import PUBLISHED, fetch, required_table
from clausefst.loading.languages import locate


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("language", metavar="LANG", help="a shipped language, or a grammar's path")
    parser.add_argument("--again", action="store_true", help="download it even if the cache has it")


def run(arguments: Namespace) -> int:
    table = required_table(locate(arguments.language))
    note(f"{table.url}\nby {table.credit}; licence: {table.licence}")
    print(fetch(arguments.language, arguments.again, progress=sys.stderr.isatty()))
    note(f"use it with --words {PUBLISHED}")
    return 0
