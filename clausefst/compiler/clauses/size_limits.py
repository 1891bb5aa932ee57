"""Refuses a clause that tables within tables make endlessly long, or endlessly varied."""

from collections.abc import Callable
from functools import cache
from math import inf, prod

from clausefst.errors import mistake
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node

MAX_PIECES = 1000
MAX_WORDINGS = 100_000


_Size = tuple[int, int]  # the most pieces in one clause, and the most wordings of one bundle
_Operand = _Size | str  # or the name of a table that has parameters


def check_clause_size(spec: Spec) -> None:
    """Takes each table's largest row. No table may use itself.

    The wordings of a sentence with phrases are made one by one, up to a limit of their own.
    """
    if spec.section:
        _check(spec, spec.get(syntax.Table, spec.section.text), lambda _: True, inf)
        return
    clause, phrasal = spec.get(syntax.Clause), _phrasal_tags(spec)
    _check(spec, clause, lambda row: syntax.text_of(row.guard) not in phrasal, MAX_WORDINGS)
    _check(spec, clause, lambda row: syntax.text_of(row.guard) in phrasal, inf)


def _phrasal_tags(spec: Spec) -> set[str]:
    """Those that `derive` gives every sentence with phrases, to tell it from a pronoun clause."""
    fixed = (at.rows[0] for at in spec.all(syntax.Derive) if at.rows)
    tags = {syntax.text_of(row.values) for row in fixed if isinstance(row.guard, syntax.Else)}
    return tags - {""}


def _check(
    spec: Spec,
    root: syntax.Clause | syntax.Table | None,
    counts_row: Callable[[syntax.TableRow], bool],
    most_wordings: float,
) -> None:
    @cache
    def of_table(name: str, operands: tuple[_Operand, ...]) -> _Size:
        table = spec.get(syntax.Table, name)
        names = (at.text for at in table.parameters) if table else ()
        return of_rows(table, dict(zip(names, operands, strict=False)))

    def of_rows(
        statement: syntax.Clause | syntax.Table | None, bound: dict[str, _Operand]
    ) -> _Size:
        rows = [of_node(row.choices, bound) for row in statement.rows] if statement else []
        lengths, wordings = zip((1, 1), *rows, strict=True)
        return max(lengths), max(wordings)

    def of_operand(node: Node, bound: dict[str, _Operand]) -> _Operand:
        if not isinstance(node, syntax.Name):
            return of_node(node, bound)
        table = spec.get(syntax.Table, node.text)
        return bound.get(node.text) or (
            node.text if table and table.parameters else of_node(node, bound)
        )

    def of_node(node: Node, bound: dict[str, _Operand]) -> _Size:
        match node:
            case syntax.Call(syntax.Name("front")) if not spec.get(syntax.Table, "front"):
                return 1, 0
            case syntax.Name(name):
                return size if isinstance(size := bound.get(name), tuple) else of_table(name, ())
            case syntax.Call(syntax.Name(name), operands) | syntax.Each(
                syntax.Name(name), _, operands
            ):
                argument = [(1, 1)] * isinstance(node, syntax.Each)
                given = (of_operand(at, bound) for at in operands)
                return of_table(str(bound.get(name, name)), (*argument, *given))
            case syntax.Accepted(item):
                return of_node(item, bound)[0], 0
            case syntax.Rewritten(choices):
                return of_node(choices, bound)
        if not isinstance(node, syntax.Spaced | syntax.Joined | syntax.Scrambled | syntax.Choices):
            return 1, 1
        lengths, counts = zip(*(of_node(at, bound) for at in node), strict=True)
        either = isinstance(node, syntax.Choices)
        length, wordings = (max(lengths), sum(counts)) if either else (sum(lengths), prod(counts))
        # Only a sentence with phrases says these, and it has its own limit on wordings.
        if either and any(isinstance(at, syntax.Tag | syntax.Inflected) for at in node):
            wordings = max(counts)
        if length > MAX_PIECES:
            raise mistake(node.where, f"this can be over {MAX_PIECES} pieces long", "shorten it")
        if wordings > most_wordings:
            message = f"this can be worded in over {MAX_WORDINGS} ways"
            raise mistake(node.where, message, "mark the rarer ones with `accept`")
        return length, wordings

    for row in filter(counts_row, root.rows) if root else ():
        of_node(row.choices, {})
