"""Words Lark's errors in a grammar writer's terms."""

import re
from collections.abc import Callable

from lark import Lark, UnexpectedInput, UnexpectedToken

from clausefst.errors import GrammarError, Location, mistake, suggest
from clausefst.spec.limits import limit_met

_TERMINALS = {
    "STRING": 'a "string"',
    "CHARACTERS": "[characters]",
    "TAG": "a TAG",
    "TAG_CALL": "a TAG",
    "CLASS": "a Class",
    "NAME": "a name",
    "NAME_CALL": "a name",
    "NUMBER": "a number",
    "SHARE": "a share such as 20%",
    "MARK": "a mark",
    "LEMMA": "a lemma",
    "WORD": "a lemma",
    "BUNDLE": "a bundle",
    "_THEN_LAST": "`then`",
    "$END": "the end of the line",
}
_SLIPS = (
    (re.compile("[“”„‘’']"), 'write strings in straight double quotes, "like this"'),
    (re.compile("=>|→|-->"), "write the arrow as ->"),
    (re.compile('"[^"]*$'), 'close the string with "'),
)


def explain(
    error: UnexpectedInput, parser: Lark, rule: str, locate: Callable[[int, int], Location]
) -> GrammarError:
    """`locate` finds a line and column of the parsed text in its file."""
    accepts = error.interactive_parser.accepts() if error.interactive_parser else ()
    expected = sorted({_describe(name, parser) for name in accepts})
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        where = locate(error.token.end_line or 1, error.token.end_column or 1)
        if limit := limit_met(rule, where.source[: where.column - 1], ""):
            return mistake(where, limit.message, limit.fix)
        fix = f"add {_any_of(expected)}; a line that continues this one is indented deeper"
        return mistake(where, "the line ends too early", fix)
    where = locate(error.line, error.column)
    before, rest = where.source[: where.column - 1], where.source[where.column - 1 :]
    word = next(iter(re.findall(r"\w+|\S", rest)), "")
    if rule == "heading" and error.line == 1 and not before.strip():
        keywords = [name.strip("`") for name in expected if name[1].isalpha()]
        fix = f"indent it if it is a row; otherwise {suggest(word, keywords, 'statements')}"
        return mistake(where, f"no statement starts with {word!r}", fix)
    for slip, fix in _SLIPS:
        # Lark may have taken a slip's first character for a token, as in `=>`.
        if slip.match(rest) or slip.match(before[-1:].strip('"') + rest):
            return mistake(where, f"unexpected {word!r}", fix)
    fix = f"write {_any_of(expected)} here"
    if error.line > 1 and not before.strip():
        fix += ", or indent the line like the row above if it is a new row"
    elif limit := limit_met(rule, before, rest):
        return mistake(where, limit.message, limit.fix)
    return mistake(where, f"unexpected {word!r}", fix)


def _describe(terminal: str, parser: Lark) -> str:
    if terminal in _TERMINALS:
        return _TERMINALS[terminal]
    return "`" + parser.get_terminal(terminal).pattern.value.removesuffix(r"\b") + "`"


def _any_of(choices: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(choices[:-1]), *choices[-1:]]))
