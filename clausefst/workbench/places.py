"""Names places in grammar files for reports."""

from pathlib import Path

from clausefst.compiler.compiled import Branch
from clausefst.errors import Location

_LONGEST_SOURCE = 100


def short_path(path: str | Path) -> str:
    """Relative to the working folder, if it is inside."""
    here, whole = Path.cwd(), Path(path)
    return str(whole.relative_to(here) if whole.is_relative_to(here) else whole)


def with_short_paths(message: str) -> str:
    """For the compiler's messages, which cite their places in brackets."""
    return message.replace(f"({Path.cwd()}/", "(")


def place(where: Location) -> str:
    return f"{short_path(where.path)}:{where.line}"


def source(where: Location) -> str:
    text = " ".join(where.source.split())
    return text if len(text) <= _LONGEST_SOURCE else text[: _LONGEST_SOURCE - 1] + "…"


def cite(branch: Branch) -> str:
    return f"{place(branch.where)}: {branch.title}: {source(branch.where)}"
