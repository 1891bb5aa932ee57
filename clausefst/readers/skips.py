"""Counts the rows that a reader leaves out, so that none goes unmentioned."""

from collections.abc import Iterable
from typing import NamedTuple


class Skipped(NamedTuple):
    """The rows of one file that were left out for one reason."""

    path: str
    reason: str
    rows: int
    line: int  # of the first
    example: str


class Skips:
    def __init__(self) -> None:
        self._firsts: dict[tuple[str, str], tuple[int, str]] = {}
        self._counts: dict[tuple[str, str], int] = {}

    def add(self, path: str, reason: str, line: int, example: str) -> None:
        self._firsts.setdefault((path, reason), (line, example[:80]))
        self._counts[path, reason] = self._counts.get((path, reason), 0) + 1

    def all(self) -> tuple[Skipped, ...]:
        return tuple(Skipped(*key, rows, *self._firsts[key]) for key, rows in self._counts.items())


def summary(skipped: Iterable[Skipped]) -> str:
    """A line for each file, and under it one for each reason; empty if nothing was skipped."""
    by_path: dict[str, list[Skipped]] = {}
    for each in skipped:
        by_path.setdefault(each.path, []).append(each)
    lines = []
    for path, reasons in by_path.items():
        lines.append(f"{path}: skipped {sum(each.rows for each in reasons)} row(s)")
        lines += [
            f"  {each.rows} {each.reason} (first at line {each.line}: {each.example!r})"
            for each in sorted(reasons, key=lambda each: -each.rows)
        ]
    return "\n".join(lines)
