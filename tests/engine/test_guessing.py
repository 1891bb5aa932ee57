import pytest

import clausefst
from clausefst import NoAnswer
from clausefst.compiler.analysis import composition
from clausefst.compiler.analysis.reversal import compile_reversal
from clausefst.lexicon.lemmatizer import Lemmatizer


def lemmas_of(grammar, clause):
    return [reading.lemma for reading in grammar.analyze(clause, guess=True)]


def test_a_word_is_either_a_particle_or_an_argument():
    readings = clausefst.load("deu").analyze("zorbelst du daran?", guess=True)
    with_argument = {at.lemma for at in readings if "AT+ESS" in at.features}
    assert "zorbeln" in with_argument
    assert not any(lemma.startswith("daran") for lemma in with_argument)


@pytest.mark.parametrize("limit", ["_LARGE_SHAPES", "_LARGE_STEP", "_LARGEST_MACHINE"])
def test_steps_that_stay_apart_propose_the_same_lemmas(english, monkeypatch, limit):
    compiled = english.compiled
    fused = Lemmatizer(compile_reversal(compiled), compiled.alphabet)
    monkeypatch.setattr(composition, limit, 2)
    apart = Lemmatizer(compile_reversal(compiled), compiled.alphabet)
    cells = range(len(compiled.words.cells))
    for word, lemma in [("zorbled", "zorble"), ("glopping", "glop"), ("frobifies", "frobify")]:
        assert lemma in fused.lemmas(word, cells)
        assert apart.lemmas(word, cells) == fused.lemmas(word, cells)


def test_an_open_pattern_takes_letters_that_the_grammar_never_names(write_grammar):
    grammar = clausefst.load(write_grammar('lemmas\n  like ... "z" -> 0', base=True))
    assert grammar.inflect("quiz", "FUT;NOM(1,SG)") == "I will quiz."
    assert lemmas_of(grammar, "she quizs them.") == ["quiz"]
    assert lemmas_of(grammar, "she qu1zs them.") == lemmas_of(grammar, "she quиzs them.") == []
    with pytest.raises(NoAnswer, match="not a character of Little English, in 'quиz'"):
        grammar.inflect("quиz", "FUT;NOM(1,SG)")


def test_a_rule_that_drops_any_amount_gives_the_shortest_lemmas(write_grammar):
    grammar = write_grammar("""
        language "Clipped"
        feature tense = PRS
        cells PRS
        form verb
          like "b" [ao]+ "x" "a"* -> "b" [ao]+ "z"
        clause
          else -> verb[PRS] + "."
        lemmas
          like "b" [ao]+ "x" "a"* -> 0
    """)
    assert lemmas_of(clausefst.load(grammar), "boz.")[:3] == ["box", "boxa", "boxaa"]


def test_machines_too_large_to_minimize_guess_alike(write_grammar, monkeypatch):
    monkeypatch.setattr(composition, "_LARGEST_DRAFT", 2)
    grammar = clausefst.load(write_grammar('lemmas\n  like "a"+ "sh" -> 0', base=True))
    assert lemmas_of(grammar, "she aashes them.") == ["aash"]
