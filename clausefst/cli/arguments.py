"""What every command's arguments must satisfy before it runs."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from clausefst.atomic import is_stream
from clausefst.cli.output import identity, refuse_overwriting
from clausefst.errors import InputError
from clausefst.loading.languages import languages

_TEXTS = ("lemma", "clause", "text", "features", "source", "where")
_READ = ("input", "words", "frames", "lemmas", "check", "gold", "predictions", "train", "table")
_GRAMMARS = ("language", "languages", "others", "first", "second")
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
    refuse_overwriting(written_files(arguments), _read_files(arguments))
    if errors := getattr(arguments, "errors", None):
        _refuse_sharing(arguments.output, errors)
    return arguments


def _read_files(arguments: Namespace) -> list[Path]:
    read = [Path(at) for name in _READ for at in _values(arguments, name)]
    grammars = [at for name in _GRAMMARS for at in _values(arguments, name)]
    read += [Path(at) for at in grammars if identity(Path(at)) and at not in languages()]
    if "predictions" in arguments and arguments.gold.is_dir():
        from clausefst.datasets.folders import data_files

        folders = arguments.gold, arguments.predictions, arguments.train
        read += data_files(arguments.task, filter(None, folders), arguments.split)
    return read


def _refuse_sharing(output: Path | None, errors: Path) -> None:
    """One would take the other's place."""
    if output and os.path.realpath(output) == os.path.realpath(errors):
        raise InputError(f"-o and --errors both name {output}; give each a file of its own")
    answers = identity(output if output and str(output) != "-" else sys.stdout)
    if answers and answers == identity(errors) and not is_stream(errors):
        raise InputError(f"the output and --errors both go to {errors}; give each its own file")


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
