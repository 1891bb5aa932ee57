"""Reads the rows of a batch, and checks that their columns are in the expected order."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from importlib import import_module
from io import BufferedIOBase
from itertools import chain
from pathlib import Path
from typing import cast

from clausefst.errors import InputError
from clausefst.readers.files import COMPRESSORS, decode

_CHUNK_BYTES = 1 << 16
_SAMPLE = 50
_BUNDLE = re.compile(r"[A-Z0-9_.+]+[;(][\w.+;,() ]*|(?i:[a-z0-9_.+;]*[a-z]\([\w.+;,() ]*)")

Lines = tuple[int, list[str]]  # the number of the first, and their texts


def read_lines(name: str) -> Iterator[Lines]:
    """A file, or standard input for `-`, a stretch at a time."""
    number = 1
    module = COMPRESSORS.get(Path(name).suffix)
    opener = import_module(module).open if module else open
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else opener(name, "rb") as stream:
            while content := cast(BufferedIOBase, stream).read1(_CHUNK_BYTES):
                content += b"" if content.endswith(b"\n") else stream.readline()
                text = decode(content, name, number).replace("\r\n", "\n").replace("\r", "\n")
                lines = text.removesuffix("\n").split("\n")
                yield number, lines
                number += len(lines)
    except (OSError, EOFError) as error:
        raise InputError(
            f"cannot read {name}: {getattr(error, 'strerror', None) or error}"
        ) from None


def read_columns(text: str | None, kinds: Sequence[str]) -> list[int]:
    """`--columns 1,3` as indices; by default the first ones."""
    if text is None:
        return list(range(len(kinds)))
    numbers = text.replace(",", " ").split()
    if len(numbers) != len(kinds) or not all(at.isdecimal() and int(at) > 0 for at in numbers):
        raise InputError(
            f"--columns takes {len(kinds)} number(s) from 1 up, for {', '.join(kinds)}"
        )
    return [int(number) - 1 for number in numbers]


def in_order(batches: Iterator[Lines], kinds: Sequence[str], name: str) -> Iterator[Lines]:
    """Refuses a file whose first rows clearly have these kinds of column in another order."""
    first = next(batches, None)
    if first is None:
        return batches
    rows = [line.split("\t") for line in first[1][:_SAMPLE] if line.strip()]
    seen = [
        Counter(_kind(row[at].strip()) for row in rows if at < len(row)).most_common(1)[0][0]
        for at in range(max(map(len, rows), default=0))
    ]
    likely: list[int] = []
    for kind in kinds:
        likely += [at for at, found in enumerate(seen) if found == kind and at not in likely][:1]
    if len(likely) == len(kinds) and likely != list(range(len(kinds))):
        raise InputError(
            f"{name} seems to have the columns {', '.join(seen)}, but this command reads "
            f"{', '.join(kinds)}; add --columns {','.join(str(at + 1) for at in likely)}"
        )
    return chain([first], batches)


def _kind(field: str) -> str:
    if _BUNDLE.fullmatch(field):
        return "features"
    return "clause" if field.endswith((".", "?", "!")) else "lemma"
