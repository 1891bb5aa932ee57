"""`clausefst table`"""

import shutil
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from clausefst.atomic import is_stream
from clausefst.cli import options, workers
from clausefst.cli.lemmas import table_lemmas
from clausefst.cli.output import (
    FORMATS,
    chosen_format,
    converted,
    heading,
    note,
    opened,
    shows_progress,
)
from clausefst.cli.queries import GUESS, OK
from clausefst.engine.tables.table import Row, Table
from clausefst.errors import InputError, NoAnswer
from clausefst.grammar import Grammar
from clausefst.readers.files import COMPRESSORS
from clausefst.selection import why_no_verbs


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
    lemmas, status = table_lemmas(grammar, arguments)
    table = grammar.table(lemmas, arguments.frame, arguments.where, arguments.all)
    if arguments.shard:
        table = table.shard(*arguments.shard)
    _report(table)
    options.note_guesses(grammar, lemmas)
    if arguments.count:
        with opened(arguments.output) as stream:
            stream.write(b"%d\n" % table.count())
        return status
    if lack := why_no_verbs([grammar], lemmas):
        raise NoAnswer(lack)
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
            marked = options.marks_guesses(grammar, lemmas, form) or (
                form != "tsv" and bool(table.guessed)
            )
            stream.writelines(_chunks(grammar, table, form, marked, arguments))
    return status


def _report(table: Table) -> None:
    frameless, defaulted = table.doubts()
    if frameless:
        note(
            f"skipped {len(frameless)} verb(s) with no frames; --frame or --frames gives them some"
        )
    if table.guessed:
        note(f"the forms of unlisted words are guesses: {options.abridged(table.guessed)}")
    if defaulted:
        note(f"lexical facts were defaulted for {options.abridged(defaulted)}")


def _chunks(
    grammar: Grammar, table: Table, form: str, marked: bool, arguments: Namespace
) -> Iterator[bytes | memoryview]:
    jobs = arguments.jobs
    fields = (*Row._fields, "status") if marked else Row._fields

    def convert(rows: Iterable[bytes]) -> Iterable[bytes]:
        return converted(form, fields, map(partial(_marked, grammar), rows) if marked else rows)

    chunks: Iterable[bytes | memoryview] = convert(table.chunks())
    if jobs > 1:
        chunks = workers.chunks_of(lambda task: convert(table.piece(task)), table.pieces(), jobs)
    if shows_progress(arguments):
        from clausefst.cli.terminal import with_progress

        chunks = with_progress(chunks, table.count(), lambda chunk: bytes(chunk).count(b"\n"))
    yield heading(form, fields)
    yield from chunks


def _marked(grammar: Grammar, chunk: bytes) -> bytes:
    lines = []
    for line in chunk.decode().split("\n")[:-1]:
        lemma, clause, features = line.split("\t")
        lines.append(f"{line}\t{GUESS if grammar.is_guess(lemma, features, clause) else OK}\n")
    return "".join(lines).encode()


def _check_room(table: Table, path: Path) -> None:
    if (
        path.suffix in COMPRESSORS
        or str(path) == "-"
        or is_stream(path)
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
