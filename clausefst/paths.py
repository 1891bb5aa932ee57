"""Paths as messages show them."""

import os
import re
from contextlib import suppress
from pathlib import Path


def short_path(path: str | Path) -> str:
    """Relative to the working folder, if it is inside."""
    return with_short_paths(str(path))


def with_short_paths(message: str) -> str:
    """The same for each path that a message cites."""
    with suppress(OSError):  # the working folder may be gone
        return re.sub(r"(?<![^\s(])" + re.escape(f"{Path.cwd()}{os.sep}"), "", message)
    return message
