"""Bytes, text and lines from the files that users name."""

import hashlib
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from clausefst.errors import InputError

COMPRESSORS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}
MAX_LINE_BYTES = 1 << 20
_CHUNK_BYTES = 1 << 16

Lines = tuple[int, list[str]]  # the number of the first, and their texts


class Held(NamedTuple):
    """A file that has been read already, as a pipe can be only once."""

    path: Path
    content: bytes

    def __str__(self) -> str:
        return str(self.path)


Source = str | Path | Held  # the string "-" is standard input


def source_name(source: Source) -> str:
    return "<stdin>" if source == "-" else str(source)


def format_suffix(source: Source) -> str:
    """The suffix that names the format: `.csv` for `Verbs.CSV.gz`."""
    path = Path(str(source).lower())
    return Path(path.stem).suffix if path.suffix in COMPRESSORS else path.suffix


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_char_device():
            raise InputError(f"cannot read {path}: it is a device, not a file")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from None


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def decode(content: bytes, path: Path | str, first_line: int = 1) -> str:
    try:
        return content.decode("utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + first_line
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8") from None


def read_text(path: Source) -> str:
    """The file's text, unpacked if its name ends in .gz, .xz or .bz2."""
    return decode(b"".join(_chunks(path)), source_name(path))


def stream_lines(source: Source) -> Iterator[Lines]:
    """The lines, a stretch at a time, unpacked like `read_text` and with any line ending."""
    name, number, rest = source_name(source), 1, b""
    for chunk in _chunks(source):
        content = rest + chunk
        # A last CR waits, since the next chunk may begin with its LF.
        end = max(content.rfind(b"\n"), content.rfind(b"\r", 0, -1)) + 1
        rest = content[end:]
        if end:
            lines = _lines(decode(content[:end], name, number))
            yield number, lines
            number += len(lines)
        if len(rest) > MAX_LINE_BYTES:
            raise InputError(f"{name}:{number}: the line is longer than {MAX_LINE_BYTES} bytes")
    if rest:
        yield number, _lines(decode(rest, name, number))


def _lines(text: str) -> list[str]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\n").split("\n")


def _chunks(source: Source) -> Iterator[bytes]:
    path = Path(str(source))
    try:
        with ExitStack() as stack:
            stream: io.BufferedIOBase
            if isinstance(source, Held):
                stream = io.BytesIO(source.content)
            elif source == "-":
                stream = sys.stdin.buffer  # type: ignore[assignment]
            else:
                stream = stack.enter_context(path.open("rb"))
            if module := COMPRESSORS.get(path.suffix.lower()):
                stream = stack.enter_context(import_module(module).open(stream))
            while chunk := stream.read1(_CHUNK_BYTES):
                yield chunk
    except Exception as error:  # each compressor has errors of its own
        raise _unreadable(source, error) from None


def _unreadable(source: Source, error: Exception) -> InputError:
    cause = getattr(error, "strerror", None) or error
    return InputError(f"cannot read {source_name(source)}: {cause}")
