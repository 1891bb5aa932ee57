"""Cites the rows of grammar files in reports."""

from clausefst.errors import Location
from clausefst.model.compiled import Branch
from clausefst.paths import short_path

_LONGEST_SOURCE = 100


def place(where: Location) -> str:
    return f"{short_path(where.path)}:{where.line}"


def source(where: Location) -> str:
    text = " ".join(where.source.split())
    return text if len(text) <= _LONGEST_SOURCE else text[: _LONGEST_SOURCE - 1] + "…"


def cite(branch: Branch) -> str:
    return f"{place(branch.where)}: {branch.title}: {source(branch.where)}"
