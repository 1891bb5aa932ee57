import pynini
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausefst.compiler.fst import literal, strings
from clausefst.learn.rules import induce
from clausefst.learn.transducers import compile_rules

LETTERS = "ab[é"
words = st.text(LETTERS, min_size=1, max_size=8)


def outputs(fst, word):
    return set(strings(pynini.compose(literal(word), fst), 1000))


@pytest.mark.parametrize(
    ("lemma", "form", "shown", "other", "result"),
    [
        ("walk", "walked", "* > *ed", "jump", "jumped"),
        ("Baum", "Bäume", "*a* > *ä*e", "Gast", "Gäste"),
        ("machen", "gemacht", "*en > ge*t", "sagen", "gesagt"),
        ("sulat", "sumulat", "*???? > *um????", "sayaw", "sumayaw"),
        ("machen", "gemacht", "*en > ge*t", "tun", None),
    ],
)
def test_a_rule_carries_over(lemma, form, shown, other, result):
    rule = induce(lemma, form)
    assert (str(rule), rule.apply(other)) == (shown, result)


def test_a_common_ending_is_replaced_whole():
    assert str(induce("kılmak", "kılarak", {"mak"})) == "*mak > *arak"


@given(words, words)
def test_a_rule_fits_its_example_both_ways(lemma, form):
    rule = induce(lemma, form)
    assert rule.apply(lemma) == form
    assert lemma in rule.undo(form)


@given(words, words, st.lists(words, max_size=8))
def test_a_transducer_does_what_its_rule_does(lemma, form, others):
    rule = induce(lemma, form)
    fst = compile_rules([rule], LETTERS)
    for word in [lemma, *others, *(lemma[:1] + other + lemma[1:] for other in others)]:
        assert outputs(fst, word) == {rule.apply(word)} - {None}


def test_a_cell_compiles_to_its_rules(model, rows):
    for tags in {row[2] for row in rows}:
        fst = model.transducer(tags)
        for lemma in {row[0] for row in rows}:
            assert outputs(fst, lemma) == {rule.apply(lemma) for rule in model.rules(tags)} - {None}


def test_the_rule_behind_a_guess_compiles(model):
    explanation = model.explain("zezep", "N;ABL;PL")
    assert outputs(compile_rules([explanation.rule], "zep"), "zezep") == {"zezeplersen"}
