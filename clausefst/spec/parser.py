"""Parses the text of one grammar file into statements."""

import re
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from clausefst.errors import GrammarError, Location, Problem, Report, mistake
from clausefst.spec import syntax
from clausefst.spec.layout import LineRange, blocks
from clausefst.spec.nodes import BY_RULE, Series
from clausefst.spec.syntax import Statement
from clausefst.spec.syntax_errors import explain
from clausefst.text import FORBIDDEN, describe, nfc

MAX_LINE = 10_000
MAX_NESTING = 60
_FILES_KEPT = 40
_MOST_UNREAD = 10

_ROW_RULES = {
    "order": "order_row",
    "synonyms": "synonym_row",
    "cell": "synonym_row",
    "require": "require_row",
    "clause": "table_row",
    "table": "table_row",
    "rewrite": "rewrite_row",
    "form": "form_row",
    "fact": "fact_row",
    "lemmas": "lemmas_row",
    "lexicon": "lexicon_row",
    "derive": "value_row",
    "understood": "value_row",
    "weights": "weights_row",
    "glossary": "glossary_row",
    "universal": "universal_row",
    "conjugation": "conjugation_row",
    "kinds": "kinds_row",
    "usage": "usage_row",
    "tests": "test_row",
}
_KEYWORD = re.compile(r"\s*(?:extend\s+)?(\w*)")


@cache
def lark_parser() -> Lark:
    return Lark(
        Path(__file__).with_name("syntax.lark").read_text(encoding="utf-8"),
        parser="lalr",
        start=["heading", *dict.fromkeys(_ROW_RULES.values())],
        propagate_positions=True,
    )


def parse(text: str, path: str, report: Report) -> list[Statement]:
    """The statements that parse; the mistakes in the others go to `report`."""
    statements, problems = _parse(text, path)
    for problem in problems:
        report.add(*problem)
    return list(statements)


@lru_cache(_FILES_KEPT)
def _parse(text: str, path: str) -> tuple[tuple[Statement, ...], tuple[Problem, ...]]:
    """Kept, since each variant and each rerun after an edit reads mostly the same files."""
    report = Report()
    source = _Source(path, re.split(r"\r\n?|\n", nfc(text)))
    statements: list[Statement] = []
    for read, block in enumerate(blocks(source.lines)):
        first = block.heading.first
        if read - len(statements) == _MOST_UNREAD:
            where = Location(path, first + 1, 1, source.lines[first][:80])
            fix = "if this is a word table, give it with --words"
            report.add(where, f"after {_MOST_UNREAD} bad statements, the rest is not read", fix)
            break
        keyword = _KEYWORD.match(source.lines[first])
        row_rule = _ROW_RULES.get(keyword[1]) if keyword else None
        rows = []
        for span in block.rows if row_rule else ():
            with report.catching():
                rows.append(source.parse(span, str(row_rule)))
        with report.catching():
            extends, heading = source.parse(block.heading if row_rule else block.whole, "heading")
            statements.append(replace(heading, rows=tuple(rows), extends=bool(extends)))
    try:
        report.raise_any()
    except GrammarError as error:
        return tuple(statements), error.problems
    return tuple(statements), ()


class _Source:
    def __init__(self, path: str, lines: list[str]) -> None:
        self.path = path
        self.lines = lines

    def parse(self, span: LineRange, rule: str) -> Any:
        for number in range(span.first, span.last + 1):
            self._check_line(number)
        text = "\n".join(self.lines[span.first : span.last + 1])
        try:
            tree = lark_parser().parse(text, rule)
        except UnexpectedInput as error:
            raise explain(error, lark_parser(), rule, partial(self._at, span)) from None
        return self._node(tree, span, self._at(span, 1, 1), 0)

    def _at(self, span: LineRange, line: int, column: int) -> Location:
        """Lark counts lines from the start of the span."""
        return Location(self.path, span.first + line, column, self.lines[span.first + line - 1])

    def _check_line(self, number: int) -> None:
        line = self.lines[number]
        if len(line) > MAX_LINE:
            where = Location(self.path, number + 1, 1, line[:80])
            raise mistake(where, f"the line is longer than {MAX_LINE} characters", "break it up")
        if found := FORBIDDEN.search(line):
            where = Location(self.path, number + 1, found.start() + 1, FORBIDDEN.sub("?", line))
            raise mistake(where, f"{describe(found[0])} is not allowed", "remove it")

    def _node(
        self, parsed: Tree[Token] | Token | None, span: LineRange, outer: Location, depth: int
    ) -> object:
        if parsed is None:
            return None
        if isinstance(parsed, Token):
            where = self._at(span, parsed.line or 1, parsed.column or 1)
            return syntax.TERMINALS.get(parsed.type, syntax.Token)(_content(parsed), where=where)
        if depth > MAX_NESTING:
            raise mistake(outer, f"this is nested more than {MAX_NESTING} deep", "name some parts")
        kind, meta = BY_RULE.get(parsed.data.rstrip("_")), parsed.meta
        where = self._at(span, meta.line, meta.column) if kind else outer
        parts = tuple([self._node(child, span, where, depth + 1) for child in parsed.children])
        if kind is None:
            return parts
        return kind(parts, where=where) if issubclass(kind, Series) else kind(*parts, where=where)


def _content(token: Token) -> str:
    if token.type in ("STRING", "CHARACTERS"):
        return token[1:-1]
    if token.type in ("TAG_CALL", "NAME_CALL", "VERB", "HEAD", "WORD_CELL"):
        return token[:-1]
    return " ".join(token.split())
