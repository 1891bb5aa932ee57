"""Refuses a clause that tables within tables make endlessly long, or endlessly varied."""

from functools import cache
from math import prod

from clausefst.errors import mistake
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node

MAX_PIECES = 1000
MAX_WORDINGS = 100_000


def check_clause_size(spec: Spec) -> None:
    """Takes each table's largest row. No table may use itself."""

    @cache
    def of_table(name: str) -> tuple[int, int]:
        return of_rows(spec.get(syntax.Table, name))

    def of_rows(statement: syntax.Clause | syntax.Table | None) -> tuple[int, int]:
        rows = [of_node(row.choices) for row in statement.rows] if statement else []
        lengths, wordings = zip((1, 1), *rows, strict=True)
        return max(lengths), max(wordings)

    def of_node(node: Node) -> tuple[int, int]:
        """The most pieces in one clause, and the most wordings of one bundle."""
        match node:
            case syntax.Call(syntax.Name("front")) if not spec.get(syntax.Table, "front"):
                return 1, 0
            case (
                syntax.Name(name) | syntax.Call(syntax.Name(name)) | syntax.Each(syntax.Name(name))
            ):
                return of_table(name)
            case syntax.Accepted(item):
                return of_node(item)[0], 0
        if not isinstance(node, syntax.Spaced | syntax.Joined | syntax.Scrambled | syntax.Choices):
            return 1, 1
        lengths, counts = zip(*map(of_node, node), strict=True)
        either = isinstance(node, syntax.Choices)
        length, wordings = (max(lengths), sum(counts)) if either else (sum(lengths), prod(counts))
        if length > MAX_PIECES:
            raise mistake(node.where, f"this can be over {MAX_PIECES} pieces long", "shorten it")
        if wordings > MAX_WORDINGS:
            message = f"this can be worded in over {MAX_WORDINGS} ways"
            raise mistake(node.where, message, "mark the rarer ones with `accept`")
        return length, wordings

    of_rows(spec.get(syntax.Clause))
