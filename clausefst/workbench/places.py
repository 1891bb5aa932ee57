"""Names places in grammar files for reports."""

import os
import re
from contextlib import suppress
from pathlib import Path

from clausefst.errors import Location
from clausefst.model.compiled import Branch

_LONGEST_SOURCE = 100


def short_path(path: str | Path) -> str:
    """Relative to the working folder, if it is inside."""
    return with_short_paths(str(path))


def with_short_paths(message: str) -> str:
    """The same for each path that a message cites."""
    with suppress(OSError):  # the working folder may be gone
        return re.sub(r"(?<![^\s(])" + re.escape(f"{Path.cwd()}{os.sep}"), "", message)
    return message


def place(where: Location) -> str:
    return f"{short_path(where.path)}:{where.line}"


def source(where: Location) -> str:
    text = " ".join(where.source.split())
    return text if len(text) <= _LONGEST_SOURCE else text[: _LONGEST_SOURCE - 1] + "…"


def cite(branch: Branch) -> str:
    return f"{place(branch.where)}: {branch.title}: {source(branch.where)}"
