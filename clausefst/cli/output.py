"""Where results go, and in what format."""

import csv
import io
import json
import os
import re
import stat
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from importlib import import_module
from importlib.util import find_spec
from itertools import chain, islice
from json.encoder import encode_basestring as _quoted
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from clausefst.atomic import is_stream, replacing
from clausefst.cli.process import discard
from clausefst.errors import InputError
from clausefst.paths import with_short_paths
from clausefst.readers.files import COMPRESSORS, format_suffix

FORMATS = ("table", "tsv", "jsonl", "csv")
RESULT_FORMATS = ("table", "tsv", "csv", "json")
_NAMED_FORMATS = (
    *("csv", "json", "jsonl", "html", "conllu", "xls", "xlsx", "ods", "parquet"),
    *("att", "far", "foma-script", "svg", "png", "pdf"),
)
_SHORT_SUFFIXES = {"htm": "html", "foma": "foma-script"}
_BATCH = 2000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_FORMULAS = [re.compile(b"(%b)(?=[-=+@])" % edge) for edge in (b"\t", b"\n")]
_UNWRITTEN_PACKINGS = (".zip", ".zst", ".7z", ".lz4", ".tar", ".tgz")

Record = Sequence[str]


def note(message: str) -> None:
    print(with_short_paths(message), file=sys.stderr)


def can_draw_on(stream: TextIO) -> bool:
    """On a terminal, unless Rich is missing, as it may be where only compiled files run."""
    return stream.isatty() and find_spec("rich") is not None


def shows_progress(arguments: Namespace) -> bool:
    """On a terminal, unless the output goes there too."""
    return can_draw_on(sys.stderr) and bool(arguments.output or not sys.stdout.isatty())


def chosen_format(arguments: Namespace) -> str:
    """As asked, or else as the output file's name or the terminal suggests."""
    if arguments.format:
        return str(arguments.format)
    if not arguments.output:
        return "table" if can_draw_on(sys.stdout) else "tsv"
    return named_format(arguments.output, arguments.formats) or "tsv"


def named_format(path: Path, formats: Sequence[str]) -> str | None:
    """The format that a file's name promises, if any. It must be one of these."""
    suffix = format_suffix(path)[1:]
    named = _SHORT_SUFFIXES.get(suffix, suffix)
    if named not in _NAMED_FORMATS:
        return None
    if named not in formats:
        raise InputError(
            f"cannot write {path}: this command writes no {named}; "
            f"its formats are {', '.join(formats)}"
        )
    return named


@contextmanager
def opened(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears only when it is whole, packed as its name says."""
    if path is None or str(path) == "-":
        with _explaining_errors(None):
            yield sys.stdout.buffer
            sys.stdout.flush()
        return
    suffix = path.suffix.lower()
    if suffix in _UNWRITTEN_PACKINGS:
        raise InputError(f"cannot write {path}: to compress, end it in {', '.join(COMPRESSORS)}")
    with _explaining_errors(path), replacing(path) as stream, _packing(stream, suffix) as packed:
        yield packed


@contextmanager
def _explaining_errors(path: Path | None) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        if path is None or is_stream(path):
            raise
        raise InputError(f"{path} was not written, as a pipe was closed before the end") from None
    except OSError as error:
        name = error.filename or path or "to standard output"
        raise InputError(f"cannot write {name}: {error.strerror}") from None


def _packing(stream: BinaryIO, suffix: str) -> AbstractContextManager[BinaryIO]:
    """Quick settings, as tables are large; no name or time, so that the bytes are repeatable."""
    if suffix not in COMPRESSORS:
        return nullcontext(stream)
    library = import_module(COMPRESSORS[suffix])
    if suffix == ".gz":
        packed = library.GzipFile("", "wb", compresslevel=3, fileobj=stream, mtime=0)
    else:
        packed = library.open(stream, "wb", **({"preset": 1} if suffix == ".xz" else {}))
    return cast(BinaryIO, packed)


def heading(form: str, fields: Record) -> bytes:
    return _csv([fields]).encode() if form == "csv" else b""


def converted(form: str, fields: Record, chunks: Iterable[bytes]) -> Iterable[bytes]:
    """As `write_records` has them, for whole lines of TSV that hold no control characters."""
    if form == "csv":
        return map(_csv_chunk, filter(None, chunks))
    if form == "jsonl":
        line = _jsonl_line(fields, '"%b"').encode()
        return (_jsonl_chunk(chunk, line, len(fields)) for chunk in chunks)
    return chunks


def _jsonl_line(fields: Record, hole: str) -> str:
    """A format for one record, with a hole for each value."""
    pairs = (f"{_quoted(field).replace('%', '%%')}: {hole}" for field in fields)
    return "{" + ", ".join(pairs) + "}\n"


def _jsonl_chunk(chunk: bytes, line: bytes, width: int) -> bytes:
    escaped = chunk.replace(b"\\", b"\\\\").replace(b'"', b'\\"')
    cells = escaped.replace(b"\n", b"\t").split(b"\t")
    cells.pop()
    return (line * (len(cells) // width)) % tuple(cells)


def _csv_chunk(chunk: bytes) -> bytes:
    """Every cell is quoted, so that none has to be looked at."""
    text = b"\n" + chunk.replace(b'"', b'""')
    for formula in _FORMULAS:
        text = formula.sub(rb"\1'", text)
    return text.replace(b"\t", b'","').replace(b"\n", b'"\n"')[2:-1]


def write_records(stream: BinaryIO, form: str, fields: Record, records: Iterable[Record]) -> None:
    rest = iter(records)
    stream.write(heading(form, fields))
    while batch := list(islice(rest, _BATCH)):
        if form == "table":
            from clausefst.cli.terminal import show_records

            show_records(stream, fields, batch)
        else:
            stream.write(encoded(form, fields, batch))


def encoded(form: str, fields: Record, records: Sequence[Record]) -> bytes:
    """As lines of CSV, JSONL or TSV."""
    if form == "csv":
        return _csv(records).encode()
    if form == "jsonl":
        cells = tuple(map(_quoted, chain.from_iterable(records)))
        return (_jsonl_line(fields, "%s") * len(records) % cells).encode()
    return "\n".join([*map("\t".join, records), ""]).encode()


def _csv(records: Iterable[Record]) -> str:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        ["'" + cell if cell.startswith(_FORMULA_STARTS) else cell for cell in record]
        for record in records
    )
    return text.getvalue()


def identity(file: Path | TextIO) -> tuple[int, int] | None:
    """The same for every name, link and redirection of a regular file; None for all else."""
    with suppress(OSError, ValueError):
        found = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
        if stat.S_ISREG(found.st_mode):
            return found.st_dev, found.st_ino
    return None


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Standard output and standard error count as outputs, and `-` as standard input."""
    sources = {identity(sys.stdin if str(at) == "-" else at): at for at in inputs if at}
    sources.pop(None, None)
    if identity(sys.stderr) in sources:
        discard(sys.stderr)  # even this message would spoil the file
        raise InputError("standard error goes to an input")
    if source := sources.get(identity(sys.stdout)):
        name = "the file on standard input" if str(source) == "-" else source
        raise InputError(f"{name} is an input; send standard output somewhere else")
    for path in outputs:
        if path and str(path) != "-" and identity(path) in sources:
            raise InputError(f"{path} is an input; write the output somewhere else")


def write_files(folder: Path, files: dict[str, bytes], inputs: Iterable[Path]) -> None:
    """None appears until all are written. A file that is there must have its content already."""
    contents = {folder / name: content for name, content in files.items()}
    refuse_overwriting(contents, inputs)
    present = [path for path in contents if os.path.lexists(path)]
    for path in present:
        if not path.is_file() or path.read_bytes() != contents.pop(path):
            raise InputError(f"{path} exists already; remove that data set, or name another folder")
    with ExitStack() as drafts:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            stream = drafts.enter_context(opened(path))
            stream.write(content)
            stream.flush()


def write_results(arguments: Namespace, data: object, rows: Sequence[Record]) -> None:
    """Figures: `data` as JSON, or `rows`, of which the first is the heading."""
    form = chosen_format(arguments)
    with opened(arguments.output) as stream:
        if form == "json":
            stream.write(json.dumps(data, ensure_ascii=False, indent=2).encode() + b"\n")
        else:
            write_records(stream, form, rows[0], rows if form == "tsv" else rows[1:])
