"""`clausefst learn`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from clausefst.cli.output import named_format, note, opened
from clausefst.errors import InputError
from clausefst.learn import learn
from clausefst.learn.storage import model_bytes
from clausefst.readers.files import source_name
from clausefst.readers.skips import Skips, summary
from clausefst.readers.unimorph import read_table


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", help="rows of lemma, form and tags, or -")
    parser.add_argument(
        "-o", "--output", metavar="MODEL", type=Path, required=True, help="the JSON file to write"
    )


def run(arguments: Namespace) -> int:
    named_format(arguments.output, ["json"])
    table, skips = arguments.table, Skips()
    rows = list(read_table(table, skips))
    if skipped := skips.all():
        note(summary(skipped))
    with opened(arguments.output) as stream:  # first, so that a bad path costs no training
        try:
            model = learn(rows)
        except InputError as error:
            raise InputError(f"{source_name(table)}: {error}") from None
        stream.write(model_bytes(model))
    examples = model.knowledge.examples
    lemmas, _, _, cells, rules = (len(set(column)) for column in zip(*examples, strict=True))
    forms = f"{len(examples)} form(s) of {lemmas} lemma(s) in {cells} cell(s)"
    note(f"learned {rules} rule(s) from {forms}")
    return 0
