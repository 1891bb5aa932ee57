"""Where results go, and in what format."""

import csv
import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from clausefst.atomic import replacing
from clausefst.errors import InputError
from clausefst.readers.files import COMPRESSORS

FORMATS = ("table", "tsv", "jsonl", "csv")
_BATCH = 2000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Record = Sequence[str]


def note(message: str) -> None:
    print(message, file=sys.stderr)


def chosen_format(arguments: Namespace, plain: str = "tsv") -> str:
    """As asked, or else as the output file's name or the terminal suggests."""
    if arguments.format:
        return str(arguments.format)
    if arguments.output:
        named = [
            suffix[1:]
            for suffix in arguments.output.suffixes
            if suffix[1:] in (*FORMATS[1:], "html")
        ]
        return str(named[-1]) if named else plain
    return "table" if sys.stdout.isatty() else plain


@contextmanager
def opened(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears only when it is whole, packed as its name says."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        return
    try:
        with replacing(path) as stream:
            if module := COMPRESSORS.get(path.suffix):
                with import_module(module).open(stream, "wb") as packed:
                    yield packed
            else:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def write_records(stream: BinaryIO, form: str, fields: Record, records: Iterable[Record]) -> None:
    rest = iter(records)
    if form == "csv":
        stream.write(_csv([fields]).encode())
    while batch := list(islice(rest, _BATCH)):
        if form == "table":
            from clausefst.cli.terminal import show_records

            show_records(stream, fields, batch)
        elif form == "csv":
            stream.write(_csv(batch).encode())
        elif form == "jsonl":
            objects = (dict(zip(fields, record, strict=True)) for record in batch)
            stream.write(
                "".join(json.dumps(at, ensure_ascii=False) + "\n" for at in objects).encode()
            )
        else:
            stream.write(("\n".join(map("\t".join, batch)) + "\n").encode())


def _csv(records: Iterable[Record]) -> str:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        ["'" + cell if cell.startswith(_FORMULA_STARTS) else cell for cell in record]
        for record in records
    )
    return text.getvalue()
