"""The characters and marks of a grammar, and the reading of its strings."""

import re
from collections.abc import Iterable

from clausefst.errors import Report, mistake, suggest
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.text import (
    FIRST_MARK,
    FORBIDDEN,
    MAX_MARKS,
    OTHER,
    TAIL,
    describe,
    is_stretch_mark,
    nfd,
)

_SPECIAL = re.compile(r"\\u([0-9a-fA-F]{4})|\\(.)|\{([^{}]*)\}|([{}])")
_SPELLING_KINDS = (
    *(syntax.Class, syntax.Rewrite, syntax.Clause, syntax.Table, syntax.Form, syntax.Fact),
    *(syntax.Lemmas, syntax.Lexicon, syntax.Punctuation, syntax.Typed, syntax.Clitic),
)


class Alphabet:
    def __init__(self, spec: Spec, report: Report, letters: Iterable[str] = ()) -> None:
        self.marks: dict[str, str] = {}
        for mark in (mark for statement in spec.all(syntax.Marks) for mark in statement.marks):
            if len(self.marks) >= MAX_MARKS:
                raise mistake(mark.where, f"a grammar has at most {MAX_MARKS} marks")
            self.marks.setdefault(mark.text, chr(FIRST_MARK + len(self.marks)))
        self.marks |= {f"then {ord(at)}": at for at in sorted(filter(is_stretch_mark, letters))}
        seen = {" ", OTHER, TAIL, *self.marks.values(), *letters}
        sections = () if spec.get(syntax.DropPhrases) else spec.sections
        statements = (at for each in (spec, *sections) for at in each.all(*_SPELLING_KINDS))
        for statement in {id(at): at for at in statements}.values():
            for node in statement.find(syntax.String, syntax.Characters, syntax.Lemma):
                with report.catching():
                    seen.update(self.text(node))
        self.decomposed = spec.get(syntax.Decomposed) is not None
        self.symbols = "".join(sorted(seen.union(*map(self.as_matched, seen))))

    def as_matched(self, text: str) -> str:
        """As patterns see it."""
        return nfd(text) if self.decomposed else text

    def text(self, node: syntax.Token) -> str:
        """What a string stands for, with its escapes and marks read."""

        def read(found: re.Match[str]) -> str:
            code, escaped, mark, brace = found.groups()
            where = node.where._replace(column=node.where.column + 1 + found.start())
            if brace:
                raise mistake(where, "a lone brace", f"close the mark, or write \\{brace}")
            if escaped and escaped.isalnum():
                raise mistake(where, f"unknown escape \\{escaped}", "write \\\\ for a backslash")
            if mark is None:
                character = escaped or chr(int(code, 16))
                if FORBIDDEN.match(character) or character in "\t\n\r":
                    raise mistake(where, f"{describe(character)} is not allowed", "remove it")
                return character
            if mark not in self.marks:
                fix = f"declare it with `marks {mark}`; {suggest(mark, self.marks, 'marks')}"
                raise mistake(where, f"unknown mark {{{mark}}}", fix)
            return self.marks[mark]

        if "\t" in node.text:
            raise mistake(node.where, "a tab cannot stand in a string", "write a space")
        return _SPECIAL.sub(read, node.text)
