"""Finds rows that can never win, because an earlier row plainly covers them."""

from clausefst.errors import Report
from clausefst.spec import syntax
from clausefst.spec.nodes import Node


def check_rows(statement: syntax.FirstFit[syntax.GuardedRow], report: Report) -> None:
    earlier: list[tuple[frozenset[object], Node]] = []
    for row in statement.rows:
        demands = frozenset(_demands(row.guard))
        if winner := next((other for needs, other in earlier if needs <= demands), None):
            report.add(
                row.where,
                f"this row never applies: line {winner.where.line} fits wherever it does",
                "the first fitting row wins, so put the more specific one first, or remove one",
            )
        earlier.append((demands, row))


def _demands(guard: syntax.Guard | syntax.When | None) -> list[object]:
    """Things that must all hold, in a form that can be compared."""
    match guard:
        case None | syntax.Else():
            return []
        case syntax.When(condition, like):
            return [*_demands(condition), *([like] if like else [])]
        case syntax.And(parts):
            return [demand for part in parts for demand in _demands(part)]
        case syntax.Having(argument, condition):
            return [argument, *((argument, demand) for demand in _demands(condition))]
    return [guard]
