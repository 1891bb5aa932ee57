"""Bytes and text from the files that users name."""

import hashlib
from importlib import import_module
from pathlib import Path

from clausefst.errors import InputError

COMPRESSORS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def decode(content: bytes, path: Path | str, first_line: int = 1) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + first_line
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8") from None


def read_text(path: Path) -> str:
    """The file's text, unpacked if its name ends in .gz, .xz or .bz2."""
    content = read_bytes(path)
    if module := COMPRESSORS.get(path.suffix):
        try:
            content = import_module(module).decompress(content)
        except Exception as error:  # each library has errors of its own
            raise InputError(f"cannot unpack {path}: {error}") from None
    return decode(content, path)
