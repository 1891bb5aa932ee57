"""Finds rows that can never win, because an earlier row plainly covers them."""

from clausefst.errors import Report
from clausefst.spec.nodes import Node, Statement


def check_rows(statement: Statement, report: Report) -> None:
    earlier: list[tuple[frozenset[object], Node]] = []
    for row in statement.rows:
        demands = frozenset(_demands(row[0]))
        if winner := next((other for needs, other in earlier if needs <= demands), None):
            report.add(
                row.where,
                f"this row never applies: line {winner.where.line} fits wherever it does",
                "the first fitting row wins, so put the more specific one first, or remove one",
            )
        earlier.append((demands, row))


def _demands(condition: Node) -> list[object]:
    """Things that must all hold, in a form that can be compared."""
    if condition.kind in ("when", "and"):
        return [demand for part in condition for demand in _demands(part)]
    if condition.kind == "having":
        argument = condition[0].text
        return [argument, *((argument, demand) for demand in _demands(condition[1]))]
    if condition.kind == "ELSE":
        return []
    return [condition.text if condition.kind == "TAG" else condition]
