import json
import re
from pathlib import Path

import pytest
from pygments.token import Token

import clausefst
from clausefst.cli.terminal import coloured_error
from clausefst.workbench import highlighting
from clausefst.workbench.highlighting import GrammarLexer, textmate_grammar

ROOT = Path(__file__).parents[2]


def tokens(text):
    found = GrammarLexer().get_tokens(text)
    return " ".join(f"{kind[-1]}:{word.strip()}" for kind, word in found if word.strip())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("extend table être # why", "Declaration:extend table Function:être Single:# why"),
        ("cells V.PTCP|IN+ALL", "Declaration:cells Constant:V.PTCP Operator:| Constant:IN+ALL"),
        ("word class noun", "Declaration:word class Function:noun"),
        ("  a&front(X)", "Name:a Operator:& Builtin:front Punctuation:( Constant:X Punctuation:)"),
        ("  else -> notable", "Keyword:else Operator:-> Name:notable"),
        ('  "#{A}\\""', 'Double:" Double:# Interpol:{A} Escape:\\" Double:"'),
        ("  / [aou] _ Vowel", "Operator:/ Regex:[aou] Operator:_ Class:Vowel"),
        ("  verb[tam]", "Builtin:verb Punctuation:[ Name:tam Punctuation:]"),
        ("  like, give in: none", "Name:like, give in Punctuation:: Builtin:none"),
        ('  "open\n  else', 'Double:" Double:open Keyword:else'),
    ],
)
def test_tokens(text, expected):
    assert tokens(text) == expected


def test_every_keyword_of_the_parser_has_a_colour():
    syntax = (ROOT / "clausefst/spec/syntax.lark").read_text("utf-8")
    keywords = set(re.findall(r": /(\w+)\\b/", syntax))
    coloured = " ".join(pattern for pattern, *_ in highlighting._PATTERNS)
    assert len(keywords) > 50
    assert keywords - set(re.findall("[a-z]+", coloured)) == set()


def test_no_text_of_a_shipped_grammar_is_lost_or_marked_wrong():
    text = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("grammars/*/clause.cfst")))
    kinds, words = zip(*GrammarLexer().get_tokens(text), strict=True)
    assert "".join(words) == text
    assert Token.Error not in kinds


def test_the_textmate_file_is_current():
    path = ROOT / "editors/vscode/syntaxes/cfst.tmLanguage.json"
    assert json.loads(path.read_text("utf-8")) == textmate_grammar()


def test_a_coloured_error_has_the_words_of_the_plain_one(write_grammar):
    path = write_grammar('extend table do\n  FUT -> "[red]書" missing\n', base=True)
    with pytest.raises(clausefst.GrammarError) as raised:
        clausefst.load(path)
    text = coloured_error(raised.value)
    assert text.plain == str(raised.value)
    styles = {text.plain[span.start : span.end]: str(span.style) for span in text.spans}
    assert (styles["[red]書"], styles["^"]) == ("yellow", "bold red")
