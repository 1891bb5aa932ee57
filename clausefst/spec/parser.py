"""Parses the text of one grammar file into statements."""

import re
from functools import cache, lru_cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from clausefst.errors import GrammarError, Location, Problem, Report, mistake, suggest
from clausefst.spec.layout import Span, blocks
from clausefst.spec.nodes import ABSENT, Node, Statement
from clausefst.text import FORBIDDEN, describe, nfc

MAX_LINE = 10_000
MAX_NESTING = 60
_FILES_KEPT = 40

ROW_RULES = {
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
    "weights": "weights_row",
    "tests": "test_row",
}
_TERMINALS = {
    "STRING": 'a "string"',
    "CHARACTERS": "[characters]",
    "TAG": "a TAG",
    "TAG_CALL": "a TAG",
    "CLASS": "a Class",
    "NAME": "a name",
    "NAME_CALL": "a name",
    "NUMBER": "a number",
    "MARK": "a mark",
    "LEMMA": "a lemma",
    "WORD": "a lemma",
    "BUNDLE": "a bundle",
    "$END": "the end of the line",
}
_SLIPS = (
    (re.compile("[“”„‘’']"), 'write strings in straight double quotes, "like this"'),
    (re.compile("=>|→|-->"), "write the arrow as ->"),
    (re.compile('"[^"]*$'), 'close the string with "'),
)
_KEYWORD = re.compile(r"\s*(?:extend\s+)?(\w*)")


@cache
def lark_parser() -> Lark:
    return Lark(
        Path(__file__).with_name("syntax.lark").read_text(encoding="utf-8"),
        parser="lalr",
        start=["heading", *dict.fromkeys(ROW_RULES.values())],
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
    statements = []
    for block in blocks(source.lines):
        keyword = _KEYWORD.match(source.lines[block.heading.first])
        row_rule = ROW_RULES.get(keyword[1]) if keyword else None
        rows = []
        for span in block.rows if row_rule else ():
            with report.catching():
                rows.append(source.parse(span, str(row_rule)))
        with report.catching():
            extends, heading = source.parse(block.heading if row_rule else block.whole, "heading")
            statements.append(Statement(heading, tuple(rows), bool(extends)))
    try:
        report.raise_any()
    except GrammarError as error:
        return tuple(statements), error.problems
    return tuple(statements), ()


class _Source:
    def __init__(self, path: str, lines: list[str]) -> None:
        self.path = path
        self.lines = lines

    def parse(self, span: Span, rule: str) -> Node:
        for number in range(span.first, span.last + 1):
            self._check_line(number)
        text = "\n".join(self.lines[span.first : span.last + 1])
        try:
            tree = lark_parser().parse(text, rule)
        except UnexpectedInput as error:
            raise self._explain(error, span, rule) from None
        return self._node(tree, span.first, self._at(span.first, 1), 0)

    def _at(self, line: int, column: int) -> Location:
        return Location(self.path, line + 1, column, self.lines[line])

    def _check_line(self, number: int) -> None:
        line = self.lines[number]
        if len(line) > MAX_LINE:
            where = Location(self.path, number + 1, 1, line[:80])
            raise mistake(where, f"the line is longer than {MAX_LINE} characters", "break it up")
        if found := FORBIDDEN.search(line):
            where = Location(self.path, number + 1, found.start() + 1, FORBIDDEN.sub("?", line))
            raise mistake(where, f"{describe(found[0])} is not allowed", "remove it")

    def _node(
        self, parsed: Tree[Token] | Token | None, offset: int, outer: Location, depth: int
    ) -> Node:
        if parsed is None:
            return Node(ABSENT, "", (), outer)
        if isinstance(parsed, Token):
            where = self._at(offset + (parsed.line or 1) - 1, parsed.column or 1)
            return Node(parsed.type, _content(parsed), (), where)
        if depth > MAX_NESTING:
            raise mistake(outer, f"this is nested more than {MAX_NESTING} deep", "name some parts")
        meta = parsed.meta
        where = outer if meta.empty else self._at(offset + meta.line - 1, meta.column)
        items = tuple(self._node(child, offset, where, depth + 1) for child in parsed.children)
        return Node(str(parsed.data).rstrip("_"), "", items, where)

    def _explain(self, error: UnexpectedInput, span: Span, rule: str) -> GrammarError:
        token = error.token if isinstance(error, UnexpectedToken) else None
        accepts = error.interactive_parser.accepts() if error.interactive_parser else ()
        expected = sorted({_describe_terminal(name) for name in accepts})
        if token is not None and token.type == "$END":
            where = self._at(span.first + (token.end_line or 1) - 1, token.end_column or 1)
            fix = f"add {_any_of(expected)}; a line that continues this one is indented deeper"
            return mistake(where, "the line ends too early", fix)
        where = self._at(span.first + error.line - 1, error.column)
        rest = where.source[where.column - 1 :]
        word = next(iter(re.findall(r"\w+|\S", rest)), "")
        if rule == "heading" and not where.source[: where.column - 1].strip():
            keywords = [name.strip("`") for name in expected if name[1].isalpha()]
            if where.line == span.first + 1:
                fix = f"indent it if it is a row; otherwise {suggest(word, keywords, 'statements')}"
                return mistake(where, f"no statement starts with {word!r}", fix)
        near = where.source[max(where.column - 2, 0) :]
        for slip, fix in _SLIPS:
            if slip.match(rest) or (slip.match(near) and near[0] != '"'):
                return mistake(where, f"unexpected {word!r}", fix)
        fix = f"write {_any_of(expected)} here"
        if where.line > span.first + 1 and not where.source[: where.column - 1].strip():
            fix += ", or indent the line like the row above if it is a new row"
        return mistake(where, f"unexpected {word!r}", fix)


def _content(token: Token) -> str:
    if token.type in ("STRING", "CHARACTERS"):
        return token[1:-1]
    if token.type in ("TAG_CALL", "NAME_CALL", "VERB", "HEAD"):
        return token[:-1]
    return " ".join(token.split())


def _describe_terminal(name: str) -> str:
    if name in _TERMINALS:
        return _TERMINALS[name]
    return "`" + lark_parser().get_terminal(name).pattern.value.removesuffix(r"\b") + "`"


def _any_of(choices: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(choices[:-1]), *choices[-1:]]))
