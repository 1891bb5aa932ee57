"""Word classes whose lemmas are respelt, and unlisted words after a proclitic."""

import pytest

import clausefst

GRAMMAR = """
feature tense = PRS
subject NOM = 3,(MASC | FEM) | noun_phrase
argument IN = 3,MASC | noun_phrase
cells MASC | FEM
form verb
  FEM  -> lemma "a"
  else -> lemma
lexicon
  gar
clause
  else -> subject verb[NOM] place
table subject
  NOM(noun_phrase) -> NOM
  else             -> "hu"
table place
  IN(noun_phrase) -> "be" + IN
  IN              -> "bo"
  else            -> ""

phrase noun_phrase
head N = noun | numeral
feature gender = none | FEM
derive agreement
  N(female) -> 3,FEM
  else      -> 3,MASC
require gender "it is masculine"
  FEM -> N(female)
table noun_phrase
  N -> N[SG]

word class noun
cells N;SG
fact female
rewrite plain
  [éá] -> "h"
form word then plain
  like "tochnit" -> lemma | accept "tchnit"
  else           -> lemma
respell lemmas with plain
lemmas
  like [klmnor]+ -> 0
lexicon
  moré, tochnit
  morá: female

word class numeral
lemmas
  like [123]+ -> 0
open lemmas
"""


@pytest.fixture(scope="module")
def grammar(tmp_path_factory):
    path = tmp_path_factory.mktemp("respelt") / "grammar.cfst"
    path.write_text(GRAMMAR, "utf-8")
    return clausefst.load(path)


@pytest.mark.parametrize(
    ("subject", "sentence"),
    [
        ('"morh"', "morh gar"),
        ('"morh",FEM', "morh gara"),
        ('"morá"', "morh gara"),
        ('"tchnit"', "tochnit gar"),
    ],
)
def test_a_lemma_names_the_first_word_that_fits(grammar, subject, sentence):
    assert grammar.inflect("gar", f"PRS;NOM({subject})") == sentence


def test_analysis_gives_the_respelt_lemma(grammar):
    assert 'PRS;NOM("morh",FEM)' in [at.features for at in grammar.analyze("morh gara")]


def test_an_unlisted_word_may_follow_a_proclitic(grammar):
    assert grammar.analyze("morh gar be12")[0].features == 'PRS;NOM("morh");IN("12")'
    assert not grammar.analyze("morh gar bekol")
    assert grammar.analyze("morh gar bekol", guess=True)[0].features == 'PRS;NOM("morh");IN("kol")'
