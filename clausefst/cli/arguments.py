"""What every command's arguments must satisfy before it runs."""

import os
from argparse import Namespace
from pathlib import Path

from clausefst.cli.output import refuse_overwriting
from clausefst.errors import InputError
from clausefst.runtime.languages import languages

_TEXTS = ("lemma", "clause", "text", "features", "source", "where")
_READ = ("input", "words", "frames", "lemmas", "check", "gold", "predictions", "train", "table")
_WRITTEN = ("output", "errors")


def checked(arguments: Namespace) -> Namespace:
    """With its texts in UTF-8, whatever the locale. Refuses to write over a file that it needs."""
    for name in _TEXTS:
        if value := getattr(arguments, name, None):
            texts = list(map(_decoded, _values(arguments, name)))
            setattr(arguments, name, texts if isinstance(value, list) else texts[0])
    for name in _READ:
        if "" in _values(arguments, name):
            raise InputError(f"--{name} needs a file's name, but it is empty")
    written = written_files(arguments)
    read = [Path(at) for name in _READ for at in _values(arguments, name) if at != "-"]
    if written:
        read += [Path(at) for at in _values(arguments, "language") if at not in languages()]
    refuse_overwriting(written, read)
    if len(set(map(os.path.realpath, written))) < len(written):
        raise InputError(f"-o and --errors both name {written[0]}; give each a file of its own")
    return arguments


def written_files(arguments: Namespace) -> list[Path]:
    return [Path(at) for name in _WRITTEN for at in _values(arguments, name)]


def _values(arguments: Namespace, name: str) -> list[str]:
    value = getattr(arguments, name, None)
    return [str(at) for at in (value if isinstance(value, list) else [value]) if at is not None]


def _decoded(text: str) -> str:
    """Python keeps the bytes that the locale cannot read as surrogates."""
    try:
        return text.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise InputError(f"{text!r} is not UTF-8 text; set the terminal to UTF-8") from None
