"""Word classes in a grammar of single words."""

import pytest

import clausefst

WORDS = """
cells V;(NFIN | PST)
form verb
  PST  -> lemma "ed"
  else -> lemma
lexicon
  clean, fish

word class noun
cells N;(SG | PL)
form word
  PL   -> word[SG] "s"
  else -> lemma
lemmas
  like Any+ -> 0
lexicon
  cat, light
  fish: [PL] "fish"
  cod: like nothing; [PL] none

word class adjective
cells ADJ;(SG | PL);CMPR?
form stem
  else -> lemma
form word from stem
  CMPR like ... "y" -> ... "ier"
  CMPR              -> stem "er"
  else              -> stem
lexicon
  clean, light, dry
"""
MORPHEMES = """
feature part = N | ADJ
feature degree = none | CMPR
require own_class "it is of another class"
  N   -> noun and not CMPR
  ADJ -> adjective
clause
  CMPR -> verb[STEM] + "er"
  else -> verb[STEM]

word class noun, adjective
cells STEM
fact doubles
form word
  doubles like ... "t" -> ... "tt"
  else                 -> lemma

word class noun
lexicon
  cat, light

word class adjective
lexicon
  light
  fat: doubles
"""


def loaded(tmp_path, text, **more):
    (tmp_path / "words.cfst").write_text(text)
    return clausefst.load(tmp_path / "words.cfst", **more)


def test_a_lemma_has_the_cells_of_the_classes_that_list_it(tmp_path):
    grammar = loaded(tmp_path, WORDS)
    assert grammar.forms("fish") == {
        "V;NFIN": ["fish"],
        "V;PST": ["fished"],
        "N;SG": ["fish"],
        "N;PL": ["fish"],
    }
    assert grammar.forms("cod") == {"N;SG": ["cod"]}
    assert grammar.inflect("dry", "ADJ;PL;CMPR") == "drier"
    assert {at.features for at in grammar.analyze("light")} == {"N;SG", "ADJ;SG", "ADJ;PL"}
    assert not grammar.analyze("cleans")


def test_an_unlisted_lemma_is_of_the_classes_whose_shapes_it_has(tmp_path):
    grammar = loaded(tmp_path, WORDS)
    assert grammar.forms("zorb") == {"N;SG": ["zorb"], "N;PL": ["zorbs"]}
    assert ("zorb", "N;PL") in [at[:2] for at in grammar.analyze("zorbs", guess=True)]
    assert [at[:2] for at in grammar.analyze("zorbed", guess=True)] == [("zorbed", "N;SG")]


def test_a_frames_file_states_a_class(tmp_path):
    (tmp_path / "more.tsv").write_text("cat\tverb\nzorb\tadjective, not noun\n")
    grammar = loaded(tmp_path, WORDS, frames=tmp_path / "more.tsv")
    assert grammar.inflect("cat", "V;PST") == "cated"
    assert [at[:2] for at in grammar.analyze("zorber")] == [
        ("zorb", "ADJ;SG;CMPR"),
        ("zorb", "ADJ;PL;CMPR"),
    ]


def test_a_clause_of_morphemes_tests_the_class(tmp_path):
    grammar = loaded(tmp_path, MORPHEMES)
    assert grammar.inflect("fat", "ADJ;CMPR") == "fatter"
    assert {at.features for at in grammar.analyze("light")} == {"N", "ADJ"}
    with pytest.raises(clausefst.NoAnswer, match="another class"):
        grammar.inflect("cat", "ADJ")


def test_two_classes_cannot_define_a_name_differently(tmp_path):
    with pytest.raises(clausefst.GrammarError, match="`form stem` differs"):
        loaded(tmp_path, WORDS + 'word class noun\nform stem\n  else -> "x"\n')
