import pytest

NOUNS = """
extend table subject_pronoun
  NOM(noun_phrase) -> NOM

extend table object_pronoun(X)
  X(noun_phrase) -> X

lexicon
  call: ACC

phrase noun_phrase

head N = noun
feature number = SG | PL
feature definiteness = none | DEF | PROXM
argument ADJ = adjective
argument OBL = noun_phrase

derive agreement
  PL        -> 3,PL
  N(female) -> 3,SG,FEM
  else      -> 3,SG,MASC

require article "a singular noun needs an article"
  SG -> DEF or PROXM

table noun_phrase
  N and OBL -> article ADJ N[number] "near" OBL
  N         -> article ADJ N[number]
  else      -> none

table article
  DEF      -> "the"
  PROXM;SG -> "this"
  PROXM    -> "these"
  else     -> ""

word class noun

cells N;(SG | PL)
fact female
form word
  PL   -> lemma "s"
  else -> lemma
lexicon
  dog, cat
  woman: female; [PL] "women"

word class adjective

lexicon
  old
"""


@pytest.fixture
def with_nouns(write_grammar, toy):
    """Writes the reference's grammar, with nouns and some more statements."""
    base = toy.read_text("utf-8").replace("= pronouns\n", "= pronouns | noun_phrase\n")
    base = base.replace("= 1,SG | 3", "= 1,(SG | PL) | 3")
    ours = 'extend table subject_pronoun\n  NOM(1,PL) -> "we"\n'
    ours += 'extend table object_pronoun(X)\n  X(1,PL) -> "us"\n'
    return lambda text="": write_grammar(f"{base}\n{text}\n{ours}{NOUNS}")
