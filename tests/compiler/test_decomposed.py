"""Patterns that see the parts of letters, and patterns that can never match."""

import pytest

import clausefst
from clausefst.workbench.notation import hidden_difference

KOREAN = """
feature tense = PRS | PST
subject NOM = 1 | 3
cells PRS | PST | STEM
class Vowel = [ᅡᅢᅣᅤᅥᅦᅧᅨᅩᅪᅫᅬᅭᅮᅯᅰᅱᅲᅳᅴᅵ]
form stem
  like ... "다" -> ...
form verb then contraction
  STEM                          -> stem
  PRS like ... Vowel "다"       -> stem "ᆸ니다"
  PRS                           -> stem "습니다"
  PST like ... [ᅡᅩ] (Any - Vowel)? "다" -> stem "{+}았다"
  PST                           -> stem "{+}었다"
marks +
rewrite contraction
  "ᅡ{+}아" -> "ᅡ", "ᅩ{+}아" -> "ᅪ"
  "{+}" -> ""
lemmas
  like ... "다" -> 0
lexicon
  가다, 먹다, 받다, 보다
feature mood = none | COND
table who
  NOM(1) -> "저"
  else   -> "학생"
clause then linking
  COND;PST -> (who + "{+}은" verb[STEM] + "{+}을까") + "."
  COND     -> (who + "{+}은" verb[STEM] + "{+}으면") + "."
  else     -> (who + "{+}은" verb[tense]) + "."
rewrite linking
  "{+}은" -> "는" / Vowel _
  "{+}으" -> "" / Vowel _
"""


def test_hangul_in_forms_and_clauses_both_ways(write_grammar):
    grammar = clausefst.load(write_grammar("decomposed\n" + KOREAN))
    for lemma, features, clause in [
        ("가다", "PRS;NOM(1)", "저는 갑니다."),
        ("가다", "PST;NOM(3)", "학생은 갔다."),
        ("보다", "PST;NOM(1)", "저는 봤다."),
        ("받다", "PST;NOM(1)", "저는 받았다."),
        ("먹다", "PRS;NOM(1);COND", "저는 먹으면."),
        ("보다", "PRS;NOM(1);COND", "저는 보면."),
        ("뛰다", "PRS;NOM(1);COND", "저는 뛰면."),
        ("뛰다", "PST;NOM(1);COND", "저는 뛸까."),
        ("먹다", "PST;NOM(1);COND", "저는 먹을까."),
        ("뛰다", "PRS;NOM(1)", "저는 뜁니다."),
        ("웃다", "PST;NOM(1)", "저는 웃었다."),
    ]:
        assert grammar.inflect(lemma, features) == clause
        assert (lemma, features) in [at[:2] for at in grammar.analyze(clause, guess=True)]
    assert grammar.analyze("저는 보으면.") == []
    assert all(grammar.inflect(at.lemma, at.features) == at.clause for at in grammar.table())


def test_the_audit_finds_just_the_dead_rule(write_grammar, run):
    ran = run("audit", write_grammar("decomposed\n" + KOREAN + '  "x" -> "y"\n'), "--faults")
    assert '"x" -> "y"' in ran.out
    assert "Vowel _" not in ran.out


def test_a_tone_changes_across_words(write_grammar):
    grammar = clausefst.load(
        write_grammar(r"""
            decomposed
            feature tense = PRS | FUT
            cells STEM
            form verb
              else -> lemma
            clause then sandhi
              FUT  -> verb[STEM] "hǎo"
              else -> verb[STEM] "le"
            rewrite sandhi
              "\u030C" -> "\u0301" / _ (Any - " ")* " " (Any - " ")* "\u030C"
            lexicon
              mǎi, xiě, lǚ
        """)
    )
    said = [grammar.inflect(at, "FUT") for at in ("mǎi", "xiě", "lǚ", "zǒu", "kàn")]
    assert said == ["mái hǎo", "xié hǎo", "lǘ hǎo", "zóu hǎo", "kàn hǎo"]
    assert grammar.inflect("xiě", "PRS") == "xiě le"


HEAD = "cells PRS\nform verb\n"


@pytest.mark.parametrize(
    ("source", "fix"),
    [
        (KOREAN, "decomposed"),
        (HEAD + '  like ... [ae] "\\u0301" -> lemma', "decomposed"),
        (HEAD + '  like "a" - [ab] -> lemma', "no text fits"),
        (HEAD + '  else -> lemma\nrewrite r\n  "a" -> "b" / $ _', "no text fits"),
        (HEAD + '  else -> lemma\nrewrite r\n  reject "a" ^', "no text fits"),
    ],
)
def test_a_pattern_that_can_never_match(write_grammar, source, fix):
    with pytest.raises(clausefst.GrammarError, match=f"(?s)can never match.*{fix}"):
        clausefst.load(write_grammar(source))


def test_a_mark_that_the_grammar_adds_can_be_matched(write_grammar):
    source = HEAD + '  else -> lemma "\\u0301" then r\nrewrite r\n  "a\\u0301" -> "o"'
    assert clausefst.load(write_grammar(source)).inflect("ba", "PRS") == "bo"


def test_a_failing_test_shows_what_the_eye_misses(write_grammar, run):
    ran = run("test", write_grammar(HEAD + '  else -> lemma "a"\ntests\n  b [PRS] -> "b\u0430"'))
    assert "U+0430 expected, U+0061 found" in ran.out
    assert "nothing expected, U+200C found" in hidden_difference("ab", "a\u200cb")
    assert hidden_difference("cat", "cot") == ""


def test_a_clause_rewrite_takes_an_accent_off(write_grammar):
    text = """
        decomposed
        feature mood = IND
        cells IND
        form verb
          else -> lemma
        clause then plain
          else -> "é" verb[IND]
        rewrite plain
          "\\u0301" -> ""
        """
    assert clausefst.load(write_grammar(text)).inflect("cấm", "IND") == "e câm"
