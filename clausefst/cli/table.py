"""`clausefst table`"""

import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from clausefst.cli import options, workers
from clausefst.cli.output import FORMATS, chosen_format, converted, heading, note, opened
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
    parser.add_argument("--shard", metavar="K/N", type=_shard, help="only the Kth of N parts")
    options.add_output(parser, (*FORMATS, "html"))
    workers.add_jobs(parser)


def _shard(text: str) -> tuple[int, int]:
    number, _, shards = text.partition("/")
    if not number.isdecimal() or not shards.isdecimal():
        raise ArgumentTypeError("write it like 3/10")
    return int(number), int(shards)


def run(arguments: Namespace) -> int:
    grammar = options.load_grammar(arguments)
    lemmas = options.selected_lemmas(arguments)
    table = grammar.table(lemmas, arguments.frame, arguments.where, arguments.all)
    if arguments.shard:
        table = table.shard(*arguments.shard)
    _report(table)
    if grammar.parts.essence.models:
        guessed = [len(grammar.guessed_cells(lemma)) for lemma in lemmas or grammar.lemmas()]
        if any(guessed):
            note(f"{sum(guessed)} form(s) of {sum(map(bool, guessed))} verb(s) are learned guesses")
    if arguments.count:
        with opened(arguments.output) as stream:
            stream.write(b"%d\n" % table.count())
        return 0
    if not arguments.shard and next(table.chunks(), None) is None:
        raise NoAnswer(
            "the table has no rows: no verb has a clause that fits the frames and filter"
        )
    form = chosen_format(arguments)
    if arguments.output:
        _check_room(table, arguments.output)
    with opened(arguments.output) as stream:
        if form in ("table", "html"):
            from clausefst.cli.paradigm import show_paradigm

            show_paradigm(stream, grammar, table, form)
        else:
            stream.write(heading(form, Row._fields))
            stream.writelines(_chunks(table, form, arguments))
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


def _chunks(table: Table, form: str, arguments: Namespace) -> Iterable[bytes | memoryview]:
    convert, jobs = partial(converted, form, Row._fields), arguments.jobs
    chunks: Iterable[bytes | memoryview] = convert(table.chunks())
    if jobs > 1:
        chunks = workers.chunks_of(lambda task: convert(table.piece(task)), table.pieces(), jobs)
    if not sys.stderr.isatty() or (sys.stdout.isatty() and not arguments.output):
        return chunks
    from clausefst.cli.terminal import with_progress

    return with_progress(chunks, table.count(), lambda chunk: bytes(chunk).count(b"\n"))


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
