"""Scripts without spaces: the clause's rewrites delete them."""

import pytest

import clausefst

JAPANESE = """
language "Japanese"
feature tense = PRS | PST
tags pronouns = (1 | 2),(SG | PL) | 3,(SG | PL),(MASC | FEM)
subject NOM = pronouns | noun | name
argument ACC, DAT = pronouns | noun | name
arguments COM, ABL, BEN = pronouns as phrases up to 3 in this order
adjuncts COM, ABL, BEN
punctuation ... "。"
cells PRS | PST
form verb
  PRS like ... "む" -> ... "みます"
  PST like ... "む" -> ... "みました"
lemmas
  like ... "む" -> 0
lexicon
  読む, 頼む: ACC | ACC,DAT
clause then unspaced
  else -> marked(NOM, "は") oblique(each phrases) marked(DAT, "に") marked(ACC, "を")
    verb[tense] "。"
rewrite unspaced
  " " -> ""
table oblique(X)
  X(COM) -> marked(X, "と")
  X(ABL) -> marked(X, "から")
  else   -> marked(X, "のために")
table marked(X, particle)
  not X          -> ""
  X(noun | name) -> X particle
  X(PL)          -> pronoun(X) + "たち" particle
  else           -> pronoun(X) particle
table pronoun(X)
  X(1)    -> "私"
  X(2)    -> "あなた"
  X(MASC) -> "彼"
  else    -> "彼女"
word class noun
lexicon
  本, 先生
word class name
lemmas
  like [トムマリ]+ -> 0
open lemmas
"""


@pytest.fixture(scope="module")
def japanese(tmp_path_factory):
    path = tmp_path_factory.mktemp("unspaced") / "jpn.cfst"
    path.write_text(JAPANESE, "utf-8")
    return path


@pytest.mark.parametrize(
    ("bundle", "text"),
    [
        ("PST;NOM(1,SG);ACC(3,SG,FEM);COM(2,PL)", "私はあなたたちと彼女を頼みました。"),
        ('PRS;NOM("先生");ACC("本");DAT(1,SG)', "先生は私に本を頼みます。"),
        ('PRS;NOM("トム");ACC("本");DAT("マリ")', "トムはマリに本を頼みます。"),
    ],
)
def test_both_directions_and_typed_spaces(japanese, bundle, text):
    grammar = clausefst.load(japanese)
    assert grammar.inflect("頼む", bundle) == text
    for typed in (text, text.replace("は", "は "), text.replace("を", "を\u3000")[:-1]):
        assert [at.features for at in grammar.analyze(typed)] == [bundle]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("私は犬を読みます", "does not know '犬',"),
        ("私は彼を飲みます", "does not know '飲みます', in '私は彼を飲みます'; --guess"),
        ("私は彼女は読みます", "stops fitting at 'は読みます'"),
        ("私は彼女を", "ends too early"),
    ],
)
def test_a_refusal_names_the_word(japanese, run, text, why):
    assert why in run("analyze", japanese, text).err


def test_a_guess_swallows_no_other_word(japanese):
    grammar = clausefst.load(japanese)
    assert [at.lemma for at in grammar.analyze("私は彼を飲みます", guess=True)] == ["飲む"]
    assert not grammar.analyze("私は犬を読みます", guess=True)


def test_explain_glosses_word_by_word(japanese, run):
    glosses = run("explain", japanese, "私は彼女を読みます。").out.split("\n\n")[1]
    words = [line.split()[0] for line in glosses.splitlines()]
    assert words == ["私", "は", "彼女", "を", "読みます", "。"]
    assert "私は彼女を読みます" in run("explain", japanese, "私は彼女は読みます").out
