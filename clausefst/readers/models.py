"""Tells a learned model from a word table or a grammar, without loading it."""

import os
import re
from contextlib import closing

from clausefst.readers.files import Held, Source, format_suffix, stream_lines


def is_model(source: Source) -> bool:
    """By its name or its first line. A pipe is judged by name alone, as a look would drain it."""
    if format_suffix(source) == ".json":
        return True
    if not isinstance(source, Held) and not os.path.isfile(source):  # noqa: PTH113
        return False
    lines = (line for _, lines in stream_lines(source) for line in lines if line.strip())
    with closing(lines):
        return bool(re.match(r'\s*{\s*("|$)', next(lines, "")))
