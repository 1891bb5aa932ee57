import pickle
import unicodedata

import pytest

import clausefst
from clausefst import NoAnswer, Reading

TAKE = Reading("take", "IND;FUT;NOM(1,SG);ACC(3,SG,MASC)")


@pytest.mark.parametrize(
    "typed",
    [
        "I'll take him.",
        "I’ll take him",
        "  I will  take\u00a0him . ",
        "i'll take him",
        "I'LL TAKE HIM",
    ],
)
def test_analysis_reads_what_people_type(english, typed):
    assert english.analyze(typed) == [TAKE]


def test_decomposed_accents_and_a_space_before_the_question_mark():
    typed = unicodedata.normalize("NFD", "L’a-t-elle écoutée ?")
    best = clausefst.load("fra").analyze(typed)[0]
    assert best == Reading("écouter", "IND;PST;NOM(3,SG,FEM);ACC(3,SG,FEM);Q")


@pytest.mark.parametrize(
    "text",
    [
        "",
        ".",
        "the cats sits",
        "he goed.",
        "he tooks him",
        "they loves us",
        "banana",
        "a\0b",
        "x" * 5000,
    ],
)
def test_a_string_that_is_no_clause_gets_no_reading(english, text):
    assert english.analyze(text) == []
    assert text == "banana" or english.analyze(text, guess=True) == []  # it may be a command


def test_an_unlisted_verb_is_a_marked_guess(english):
    assert english.analyze("she zorbled us", guess=True)[0] == (
        "zorble",
        "IND;PST;NOM(3,SG,FEM);ACC(1,PL)",
        True,
    )
    assert english.analyze("she zorbled us") == []
    assert english.inflect("zorble", "IND;PRS;PROG;NOM(1,PL)") == "we're zorbling."


def test_source_features_choose_between_verbs(english):
    assert (
        english.reinflect("they found it", "IND;FUT;NOM(2)", "IND;PST;NOM(3,PL);ACC(3,SG,NEUT)")
        == "you'll find."
    )
    assert (
        english.reinflect("they found it", "IND;FUT;NOM(2)", "IND;PRS;NOM(3,PL);ACC(3,SG,NEUT)")
        == "you'll found."
    )
    with pytest.raises(NoAnswer, match="it reads as IND;PST"):
        english.reinflect("they took it", "IND;FUT;NOM(2)", "COND;NOM(3,PL)")


def test_unknown_characters_and_shapes_are_explained(english):
    with pytest.raises(NoAnswer, match=r"'л' \(U\+043B, cyrillic small letter el\) is not a char"):
        english.inflect("любить", "IND;PRS;NOM(2)")
    with pytest.raises(NoAnswer, match="no French lemma looks like it"):
        clausefst.load("fra").inflect("maison", "IND;PRS;NOM(1,SG)")


def test_a_grammar_is_immutable_and_survives_pickling_without_its_files(toy):
    grammar = clausefst.load(toy)
    with pytest.raises(AttributeError):
        grammar.language = None
    pickled = pickle.dumps(grammar)
    toy.unlink()
    copy = pickle.loads(pickled)
    assert copy.inflect("have", "PRS;NOM(3,SG,FEM)") == "she has."
    assert copy.analyze("she washes", guess=True)[0] == ("wash", "PRS;NOM(3,SG,FEM)", True)


def test_an_edit_reaches_the_next_load(toy):
    assert clausefst.load(toy).inflect("love", "PRS;NOM(3,PL)") == "they love."
    toy.write_text(toy.read_text("utf-8").replace('"they"', '"folk"'), "utf-8")
    assert clausefst.load(toy).inflect("love", "PRS;NOM(3,PL)") == "folk love."


def test_a_word_table_overrides_cells_and_adds_lemmas(toy, tmp_path):
    table = tmp_path / "words.tsv"
    table.write_text("love\tloveth\tV;SG;3;PRS\nnaïf%\tnaïfs%\tV;PRS;NOM(3,SG)\n", "utf-8")
    grammar = clausefst.load(toy, words=table)
    assert grammar.inflect("love", "PRS;NOM(3,SG,FEM)") == "she loveth."
    assert grammar.inflect("love", "PRS;NOM(1,SG)") == "I love."
    assert grammar.analyze("he naïfs%.") == [Reading("naïf%", "PRS;NOM(3,SG,MASC)")]
    rows = grammar.table(frames="none", where="PRS;NOM(FEM)")
    assert [row.clause for row in rows if "NEG" not in row.features] == [
        "she loveth.",
        "she naïfs%.",
    ]
