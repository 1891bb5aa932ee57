"""Colours for the grammar language: one list of patterns, for Pygments and for TextMate.

`python -m clausefst.workbench.highlighting` prints the TextMate file that editors/ holds.
"""

import json
from typing import ClassVar

from pygments.lexer import RegexLexer, bygroups
from pygments.token import Token

_STATEMENTS = (
    "adjuncts|argument|arguments|cell synonyms|cells|citation|class|clause|conjugation|decomposed|"
    "derive|drop|fact|feature|form|frame weight|glossary|head|import|kinds|language|lemmas|let|"
    "lexicon|marks|multiword|omissible|optional|order|phrase|prefix|punctuation|read|require|"
    "respell|rewrite|subject|suffix|synonyms|table|tags|tests|typed|understood|universal|usage|variant|"
    "weights|words"
)
_NAMING = (
    "class|derive|fact|feature|form|let|phrase|require|rewrite|table|tags|variant|weights|"
    "word class"
)
_PHRASES = (
    "(?:multiword (?:first|last)|respell (?:tables|lemmas|output)|drop (?:require|weights|phrases)|"
    "open (?:frames|lemmas)|without tests|up to|on request|in (?:this|any) order)"
)
_KEYWORDS = (
    "accept|after|all|and|as|before|each|else|for|from|in|internal|like|never|not|or|reject|"
    "rewrite|some|then|weight|with"
)
_NAME = r'[^\s"#()\[\]{}|&,;:=+*?/^$.<>-]+'  # by exclusion, since \w leaves out combining marks
_END = rf"(?!{_NAME})"

# Each kind of text, as Pygments and TextMate name it.
_KINDS = {
    "comment": (Token.Comment.Single, "comment.line.number-sign"),
    "statement": (Token.Keyword.Declaration, "storage.type"),
    "keyword": (Token.Keyword, "keyword.control"),
    "definition": (Token.Name.Function, "entity.name.function"),
    "builtin": (Token.Name.Builtin, "support.function"),
    "tag": (Token.Name.Constant, "constant.language"),
    "class": (Token.Name.Class, "entity.name.type"),
    "name": (Token.Name, "variable.other"),
    "number": (Token.Number, "constant.numeric"),
    "string": (Token.String.Double, "string.quoted.double"),
    "characters": (Token.String.Regex, "string.regexp"),
    "escape": (Token.String.Escape, "constant.character.escape"),
    "mark": (Token.String.Interpol, "constant.other.placeholder"),
    "operator": (Token.Operator, "keyword.operator"),
    "punctuation": (Token.Punctuation, "punctuation.separator"),
}
# A pattern, and the kind of the whole match or of each group. Python and Oniguruma read them alike.
_PATTERNS: tuple[tuple[str, ...], ...] = (
    (r"#.*", "comment"),
    (rf"{_PHRASES}{_END}", "statement"),
    (rf"^((?:extend +)?(?:{_NAMING}) +)({_NAME})", "statement", "definition"),
    (rf"^(?:extend +)?(?:{_STATEMENTS}){_END}", "statement"),
    (r'^[ \t]+[^"#:>\[\n]+(?=:)', "name"),  # the lemmas of a lexicon row, which may be keywords
    (r"(?<=[ (])\[(?=[^\]\s]*[a-z{\\])(?:[^\]\\\s;]|\\.)+\]", "characters"),
    (rf"(?:{_KEYWORDS}){_END}", "keyword"),
    (r"(?:verb|head|word|listed)(?=\[)|(?:agree|same|empty|front|silent)(?=\()", "builtin"),
    (rf"(?:lemma|tail|none){_END}", "builtin"),
    (rf"-?[0-9]+\.[0-9]+{_END}", "number"),
    (rf"[A-Z][a-z][A-Za-z0-9_]*{_END}", "class"),
    (rf"[A-Z0-9][A-Za-z0-9_]*(?:[.+][A-Z0-9_]+)*{_END}", "tag"),
    (r"<->|<-|->|\.\.\.|[|&=+*?/^$-]|_(?!\w)", "operator"),
    (r"[()\[\],;:]", "punctuation"),
    (_NAME, "name"),
)
_IN_STRINGS = ((r"\\u[0-9a-fA-F]{4}|\\.", "escape"), (r'\{[^{}"\s]+\}', "mark"))
_STRING_END = r'"|$'


def _rule(pattern: str, *kinds: str) -> tuple[str, object]:
    tokens = [_KINDS[kind][0] for kind in kinds]
    return pattern, bygroups(*tokens) if kinds[1:] else tokens[0]  # type: ignore[no-untyped-call]


class GrammarLexer(RegexLexer):
    """Needs no context, so a single line is coloured as it is in its file."""

    name = "clausefst"
    aliases = ("cfst", "clausefst")
    filenames = ("*.cfst",)
    tokens: ClassVar = {
        "root": [
            ('"', Token.String.Double, "string"),
            *(_rule(*each) for each in _PATTERNS),
            (r"(?s:.)", Token.Text),
        ],
        "string": [
            (_STRING_END, Token.String.Double, "#pop"),
            *(_rule(*each) for each in _IN_STRINGS),
            (r'[^"\\{\n]+|.', Token.String.Double),
        ],
    }


def textmate_grammar() -> dict[str, object]:
    def scope(kind: str) -> dict[str, object]:
        return {"name": f"{_KINDS[kind][1]}.cfst"}

    def rule(pattern: str, *kinds: str) -> dict[str, object]:
        captures = {str(group): scope(kind) for group, kind in enumerate(kinds, 1)}
        return {"match": pattern} | ({"captures": captures} if kinds[1:] else scope(kinds[0]))

    inside = [rule(*each) for each in _IN_STRINGS]
    string = scope("string") | {"begin": '"', "end": _STRING_END, "patterns": inside}
    return {
        "name": "clausefst",
        "scopeName": "source.cfst",
        "fileTypes": ["cfst"],
        "patterns": [string, *(rule(*each) for each in _PATTERNS)],
    }


if __name__ == "__main__":
    print(json.dumps(textmate_grammar(), indent=2))
