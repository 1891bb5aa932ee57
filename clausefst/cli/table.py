"""`clausefst table`"""

import shutil
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from clausefst.cli import options
from clausefst.cli.output import FORMATS, chosen_format, note, opened, write_records
from clausefst.errors import InputError, NoAnswer
from clausefst.readers.files import COMPRESSORS
from clausefst.runtime.tables import Row, Table

_NAMED = 20


def configure(parser: ArgumentParser) -> None:
    options.add_grammar(parser)
    options.add_selection(parser, "each verb's own frames")
    parser.add_argument("--where", metavar="FEATURES", default="", help="only rows that have these")
    parser.add_argument("--all", action="store_true", help="add the alternative clauses")
    parser.add_argument("--count", action="store_true", help="print the number of rows instead")
    options.add_output(parser, (*FORMATS, "html"))


def run(arguments: Namespace) -> int:
    grammar = options.load_grammar(arguments)
    lemmas = options.selected_lemmas(arguments)
    table = grammar.table(lemmas, arguments.frame, arguments.where, arguments.all)
    _report(table)
    if arguments.count:
        print(table.count())
        return 0
    if next(table.chunks(), None) is None:
        raise NoAnswer(
            "the table has no rows: no verb has a clause that fits the frames and filter"
        )
    form = chosen_format(arguments)
    if arguments.output:
        _check_room(table, arguments.output)
    with opened(arguments.output) as stream:
        if form == "tsv":
            stream.writelines(_chunks(table, arguments))
        elif form in ("table", "html"):
            from clausefst.cli.paradigm import show_paradigm

            show_paradigm(stream, grammar, table, form)
        else:
            write_records(stream, form, Row._fields, table)
    return 0


def _report(table: Table) -> None:
    frameless, defaulted = table.doubts()
    if frameless:
        note(
            f"skipped {len(frameless)} verb(s) with no frames; --frame or --frames gives them some"
        )
    if defaulted:
        more = f" and {len(defaulted) - _NAMED} more" if len(defaulted) > _NAMED else ""
        note(f"lexical facts were defaulted for {', '.join(defaulted[:_NAMED])}{more}")


def _chunks(table: Table, arguments: Namespace) -> Iterator[bytes]:
    if not sys.stderr.isatty() or (sys.stdout.isatty() and not arguments.output):
        return table.chunks()
    from clausefst.cli.terminal import with_progress

    return with_progress(table.chunks(), table.count(), lambda chunk: chunk.count(b"\n"))


def _check_room(table: Table, path: Path) -> None:
    if (
        path.suffix in COMPRESSORS
        or (path.exists() and not path.is_file())
        or not path.parent.is_dir()
    ):
        return
    free = shutil.disk_usage(path.parent).free
    if table.size_bound() > free and (size := table.size()) > free:
        raise InputError(
            f"the table needs about {size / 1e9:.1f} GB, "
            f"but the disk of {path} has {free / 1e9:.1f} GB free; "
            "name fewer verbs or frames, filter with --where, or write a .gz file"
        )
