"""Text that lacks some of the marks which `typed ""` names."""

from itertools import product
from pathlib import Path

import pytest

import clausefst

ARABIC = r"""
feature voice = ACT | PASS
feature polarity = none | NEG
subject NOM = 3,(MASC | FEM)
cells voice
form verb
  ACT like C1 "\u064E" C2 "\u064E" C3 "\u064E" -> C1 "\u064E" C2 "\u064E" C3
  PASS like C1 "\u064E" C2 "\u064E" C3 "\u064E" -> C1 "\u064F" C2 "\u0650" C3
class C = [كتبدرس]
table ending
  NOM(FEM) -> "\u064Eت\u0652"
  else -> "\u064E"
clause
  NEG -> "مَا" verb[voice] + ending
  else -> verb[voice] + ending
punctuation ... ""
lexicon
  كَتَبَ, دَرَسَ
typed "" for [\u064E\u064F\u0650\u0652]
"""


def read(grammar, text):
    return [f"{at.lemma} {at.features}" for at in grammar.analyze(text)]


def test_any_subset_of_the_right_marks_is_read(write_grammar):
    grammar = clausefst.load(write_grammar(ARABIC))
    for row in grammar.table():
        choices = [(at, "") if "\u064e" <= at <= "\u0652" else (at,) for at in row.clause]
        for text in map("".join, product(*choices)):
            assert f"{row.lemma} {row.features}" in read(grammar, text)
    assert len(read(grammar, "كتب")) == 2
    assert read(grammar, "كُتب") == ["كَتَبَ PASS;NOM(3,MASC)"]
    for wrong in ("كِتب", "كُتَب", "كتبُ", "مُا كتب", "كََتب"):
        assert read(grammar, wrong) == []
    assert grammar.inflect("كتب", "PASS;NOM(3,MASC)") == "كُتِبَ"


SPANISH = r"""
cells PST | PRS
form verb
  PST like ... "ar" -> ... "ó"
  PRS like ... "ar" -> ... "o"
lexicon
  cantar, síbár, sibár, "{0}ar"
typed "" for [\u0301]
"""


def test_the_exact_reading_is_first_and_a_word_may_have_many_marks(write_grammar):
    grammar = clausefst.load(write_grammar(SPANISH.replace("{0}", "tá" * 60)))
    assert read(grammar, "canto") == ["cantar PRS", "cantar PST"]
    assert read(grammar, "cantó") == ["cantar PST"]
    assert read(grammar, "tatá" * 30 + "ó") == ["tá" * 60 + "ar PST"]
    with pytest.raises(clausefst.NoAnswer, match="may be síbár or sibár"):
        grammar.inflect("sibar", "PRS")


def test_sentences_with_phrases(write_grammar):
    german = (Path(__file__).parent / "phrases/german.cfst").read_text("utf-8")
    grammar = clausefst.load(write_grammar('typed "" for [\\u0308]\n' + german))
    proper = "Tom schenkt den Katzen die Bälle."
    assert read(grammar, proper.replace("ä", "a")) == read(grammar, proper) != []
    assert read(grammar, proper.replace("Katzen", "Kätzen")) == []


def test_a_letter_with_its_mark_is_refused(write_grammar):
    with pytest.raises(clausefst.GrammarError, match="name the mark alone"):
        clausefst.load(write_grammar('cells PRS\nform verb\n  else -> lemma\ntyped "" for [é]'))
