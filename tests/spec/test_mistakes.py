"""One grammar for each diagnostic. Each is the reference's example with a few lines added."""

import logging

import pytest
from lark import Lark, logger

import clausefst
from clausefst.spec.parser import lark_parser

# The added text, what the caret must point at, and words of the message or its fix.
MISTAKES = [
    ("tabel x\n", "tabel", "did you mean table?"),
    ('table x\n  NEG => "a"\n', '=> "a"', "write the arrow as ->"),
    ("table x\n  NEG -> “a”\n", "“a”", "straight double quotes"),
    ('table x\n  NEG -> "a\n', '"a', "close the string"),
    ("table x\n  NEG ->\n", "", "ends too early"),
    ('table x\n  NGE -> "a"\n', "NGE", "did you mean NEG?"),
    ('table x\n  SG -> "a"\n', "SG", "NOM(SG)"),
    ('table x\n  NOM(DU) -> "a"\n', "DU", "no argument has the tag DU"),
    ("table x\n  else -> verbz\n", "verbz", "did you mean verbs?"),
    ("table x\n  else -> object_pronoun\n", "object_pronoun", "write object_pronoun(X)"),
    ("table x\n  else -> y\ntable y\n  else -> x\n", "x", "depends on itself (x -> y -> x)"),
    ('let a = not a\ntable x\n  a -> "a"\n', "a", "depends on itself (a -> a)"),
    ("tags t = A | t\n", "t", "depends on itself (t -> t)"),
    ("lexicon\n  go: like go\n", "go", "depends on itself (go -> go)"),
    ("table x\n  else -> verb[PST]\n", "PST", "no cell has the tag PST"),
    ('table x\n  NEG -> "a"\n  NEG;FUT -> "b"\n', "NEG;FUT", "never applies"),
    ('table do\n  else -> "a"\n', "table do", "already defined at toy.cfst:30"),
    ('extend table did\n  else -> "a"\n', "table did", "no `table did` to extend"),
    ('table x\n  else -> "{h}"\n', "{h}", "marks h"),
    ('rewrite r\n  Vowel -> "a"\n', "Vowel", "no `class Vowel`"),
    ('rewrite r\n  "a"+ -> "b"\n', '"a"+', "two lengths"),
    ('rewrite r\n  ^ "a" -> "b"\n', "^", "only in a context"),
    ('rewrite r\n  [a-z] -> "b"\n', "[a-z]", "no ranges"),
    ('rewrite r\n  [^aeiou] -> "b"\n', "[^", "Any - [...]"),
    ("fact kind = plain | odd\nlet odd = NEG\n", "let odd", "odd already names a fact"),
    ("class A = A Sibilant\n", "A Sibilant", "depends on itself (A -> A)"),
    ("form a\n  else -> b\nform b\n  else -> a\n", "a", "depends on itself"),
    ('form a\n  like ... "x" -> ... Sibilant\n', "Sibilant", "not a part of the pattern"),
    ("form a\n  like ... -> ... ...\n", "...", "cannot be repeated"),
    ("lexicon\n  go: DAT\n", "DAT", "unknown case DAT"),
    ('lexicon\n  go: past "went"\n', "past", "no `form past`"),
    ('lexicon\n  have: [PRS;3;SG] "haves"\n', "have", "contradicts"),
    ('lexicon\n  go: [PRS] "a" "b"\n', "[PRS]", "2 forms for 1 cells"),
    ("lexicon\n  go: like com\n", "com", "not in the lexicon"),
    ("feature mood = PRS | IMP\n", "feature mood", "already belongs to tense"),
    ("order\n  else -> NOM tense\n", "NOM tense", "leaves out polarity"),
    ("table x\n  else -> do(verbs then contraction)\n", "then", "end a row or a parenthesis"),
    ('table x\n  else -> "a" = "b"\n', "=", "`then`,"),
    ('table x\n  like ... "a" -> "a"\n', "...", "define a `fact`"),
    ('table x\n  else -> "a"?\n', "?", '("a" | "")'),
    ('table x\n  else -> "a?" ]\n', "]", "unexpected"),
    ("table x\n  else -> be[NFIN]\n", "[", '"be"[...]'),
    ("table x\n  else -> verb [NFIN]\n", "[", "space cannot stand"),
    ("table x\n  else -> verb[NFIN | PRS]\n", "|", "one cell"),
    ("table x\n  else -> object_pronoun(ACC(3,SG))\n", ",", "passed whole"),
    ("table x\n  else -> lemma\n", "lemma", "verb[STEM]"),
    ("table x\n  else -> contraction\n", "contraction", "then NAME"),
    ('table x\n  NEG & FUT -> "a"\n', "&", "write `and`"),
    ('table x\n  tense = FUT -> "a"\n', "=", "the tag alone"),
    ('table x\n  do -> "a"\n', "do", "empty(...)"),
    ("form x(y)\n", "(", "only a `table` and a `let`"),
    ('form x\n  else -> lemma + "s"\n', "+", "without `+`"),
    ("form x\n  else -> do\n", "do", "cannot see the clause"),
    ('rewrite r\n  "a" -> "b" / NEG _\n', "NEG", "sees no tags"),
    ('rewrite r\n  "a" ->\n', "", '"" to delete'),
    ("class V = a | e\n", "a", "quotes or brackets"),
    ("require x\n  NEG\n", "", "needs the message"),
    ("phrase p then contraction\n", "then", "on its table"),
    ("phrase p\nhead N = pronouns\n", "p", "table of its own name"),
    ('phrase p\nhead N = pronouns\ntable p\n  NEG -> "a"\n', "NEG", "only its own features"),
    ('import "nowhere.cfst"\n', '"nowhere', "no such file"),
]


@pytest.mark.parametrize(("text", "place", "words"), MISTAKES)
def test_a_mistake_is_located_and_explained(write_grammar, text, place, words):
    path = write_grammar(text, base=True)
    with pytest.raises(clausefst.GrammarError) as raised:
        clausefst.load(path)
    where, message, fix = raised.value.problems[0]
    assert where.source == path.read_text("utf-8").split("\n")[where.line - 1]
    assert where.source[where.column - 1 :].startswith(place)
    assert words in f"{message} {fix}"


def test_several_mistakes_are_shown_at_once_with_their_lines(write_grammar, run):
    path = write_grammar(
        'table x\n  NGE -> "a"\n  else -> nothing\nlexicon\n  go: DAT\n', base=True
    )
    ran = run("inflect", path, "love", "PRS;NOM(1,SG)")
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.count(f"{path}:") == 3
    assert '      NGE -> "a"\n      ^\n    fix: did you mean NEG?' in ran.err


def test_a_clause_without_its_verb_is_refused_with_an_example(write_grammar):
    path = write_grammar('extend table verbs\n  FUT;NEG -> "never"\n', base=True)
    with pytest.raises(clausefst.GrammarError, match=r"clause for FUT;NEG.* has no verb\[...\]"):
        clausefst.load(path)


def test_an_unknown_variant_or_language_names_the_known_ones(run):
    assert "did you mean mrl2022?" in run("analyze", "eng", "--variant", "mrl", "I go").err
    assert "did you mean eng?" in run("analyze", "engl", "I go").err


def test_the_syntax_has_no_silent_conflicts(caplog):
    parser = lark_parser()
    with caplog.at_level(logging.DEBUG, logger.name):
        Lark(parser.source_grammar, parser="lalr", start=parser.options.start, debug=True)
    assert [record.getMessage() for record in caplog.records if "conflict" in record.msg] == []


def test_a_line_that_begins_with_a_bar_continues_a_heading(write_grammar):
    text = 'fact size = small\n  | large\n  like "w" ... -> large\nweights sizes\n  large -> 1\n'
    assert clausefst.load(write_grammar(text, base=True)).analyze("I love him.")
