"""Refuses a clause that tables within tables make endlessly long, or endlessly varied."""

from functools import cache
from math import prod

from clausefst.errors import mistake
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node, Statement

MAX_PIECES = 1000
MAX_WORDINGS = 100_000


def check_clause_size(spec: Spec) -> None:
    """Takes each table's largest row. No table may use itself."""

    @cache
    def of_table(name: str) -> tuple[int, int]:
        return of_rows(spec.get("table", name))

    def of_rows(statement: Statement | None) -> tuple[int, int]:
        rows = [of_node(row[1]) for row in statement.rows] if statement else []
        lengths, wordings = zip((1, 1), *rows, strict=True)
        return max(lengths), max(wordings)

    def of_node(node: Node) -> tuple[int, int]:
        """The most pieces in one clause, and the most wordings of one bundle."""
        if node.kind in ("NAME", "call", "each"):
            return of_table(node.text or node[0].text)
        if node.kind == "accepted":
            return of_node(node[0])[0], 0
        if node.kind not in ("spaced", "joined", "choices"):
            return 1, 1
        lengths, counts = zip(*map(of_node, node), strict=True)
        either = node.kind == "choices"
        length, wordings = (max(lengths), sum(counts)) if either else (sum(lengths), prod(counts))
        if length > MAX_PIECES:
            raise mistake(node.where, f"this can be over {MAX_PIECES} pieces long", "shorten it")
        if wordings > MAX_WORDINGS:
            message = f"this can be worded in over {MAX_WORDINGS} ways"
            raise mistake(node.where, message, "mark the rarer ones with `accept`")
        return length, wordings

    of_rows(spec.get("clause"))
