"""`clausefst learn`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from clausefst.cli.output import note, opened
from clausefst.errors import InputError
from clausefst.learn import learn
from clausefst.learn.storage import model_bytes
from clausefst.readers.unimorph import read_table


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", type=Path, help="rows of lemma, form and tags")
    parser.add_argument(
        "-o", "--output", metavar="MODEL", type=Path, required=True, help="the JSON file to write"
    )


def run(arguments: Namespace) -> int:
    table, output = arguments.table, arguments.output
    rows = list(read_table(table))
    with opened(output) as stream:
        try:
            model = learn(rows)
        except InputError as error:
            raise InputError(f"{table}: {error}") from None
        stream.write(model_bytes(model))
    examples = model.knowledge.examples
    lemmas, _, _, cells, rules = (len(set(column)) for column in zip(*examples, strict=True))
    note(f"learned {rules} rules from {len(examples)} forms of {lemmas} lemmas in {cells} cells")
    return 0
