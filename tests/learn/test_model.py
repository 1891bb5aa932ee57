import pickle
import unicodedata

import pytest

from clausefst.errors import BundleError, InputError, NoAnswer
from clausefst.learn import learn


@pytest.mark.parametrize(
    ("lemma", "tags", "form"),
    [
        ("zazap", "N;LOC;PL", "zazaplarda"),
        ("zezep", "N;LOC;PL", "zezeplerde"),
        ("zezep", " pl; loc;n", "zezeplerde"),
        ("zezep", "N;ABL;PL", "zezeplersen"),  # a cell that the table lacks
        ("zazap", "N;ABL;PL", "zazaplarsan"),
        ("sprinkon", "V.PTCP;PST", "gesprunkt"),
    ],
)
def test_an_unseen_lemma(model, lemma, tags, form):
    found = model.inflect(lemma, tags)
    assert (found.form, found.guess) == (form, True)
    assert 0.5 < found.confidence < 1


def test_attested_forms_are_never_overruled(model):
    assert model.inflect_all("og", "N;NOM;PL") == [("wa", 1, False), ("ogs", 1, False)]


def test_confidences_are_chances(model):
    chances = [each.confidence for each in model.inflect_all("zezep", "N;ABL;PL")]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) <= 1


def test_a_new_tag_lowers_confidence_and_is_named(model):
    explanation = model.explain("zezep", "N;COM;PL")
    assert explanation.unknown_tags == ["COM"]
    assert explanation.inflection.confidence < 0.5


def test_an_explanation_gives_examples(model, rows):
    explanation = model.explain("zezep", "N;LOC;PL")
    assert "rule: * > *lerde" in str(explanation)
    assert explanation.examples
    assert all(row in rows and row.form.endswith("lerde") for row in explanation.examples)


def test_an_unseen_cell_is_explained_by_analogy(model, rows):
    first, second, source = model.explain("zezep", "N;ABL;PL").analogy
    assert first in rows and second in rows
    assert source.form == model.inflect("zezep", source.tags).form


@pytest.mark.parametrize(
    ("form", "best"),
    [("zezeplerde", ("zezep", "N;LOC;PL")), ("getrumt", ("trimon", "V.PTCP;PST"))],
)
def test_every_reading_gives_the_form_back(model, form, best):
    readings = model.analyze(form)
    assert readings[0][:2] == best
    assert {model.inflect(each.lemma, each.features).form for each in readings} == {form}


def test_analysis_without_guesses(model):
    assert model.analyze("ogs", guess=False) == [("og", "N;NOM;PL", 1, False)]
    assert model.analyze("zezeplerde", guess=False) == model.analyze("") == []


def test_suffixes_that_end_inside_a_syllable_block():
    pairs = [("가다", "갑니다"), ("오다", "옵니다"), ("보다", "봅니다"), ("자다", "잡니다")]
    model = learn((*pair, "V;POL") for pair in pairs)
    assert model.inflect("주다", "V;POL").form == "줍니다"


def test_one_row_is_enough_and_spelling_is_normalised():
    model = learn([("café", "cafés", "N;PL")])
    assert model.inflect(unicodedata.normalize("NFD", "café"), "N;PL") == ("cafés", 1, False)
    assert model.inflect("thé", "N;PL").form == "thés"
    assert model.inflect("thé", "N;SG").guess


def test_a_model_can_be_pickled(model):
    assert pickle.loads(pickle.dumps(model)).inflect("zazap", "N;LOC;SG").form == "zazapda"


def test_bad_queries(model):
    with pytest.raises(BundleError, match="did you mean LOC"):
        model.inflect("zazap", "LOK")
    with pytest.raises(NoAnswer, match="empty"):
        model.inflect(" ", "N;LOC;SG")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([], "no rows"),
        ([("a", "b", "N"), ("a", "b", "")], "row 2 needs"),
        ([("a\0", "b", "N")], "row 1: .* not allowed"),
        ([("cat", "N;PL", "cats")], "third column"),
        ([("N;PL", "cats", "cat")], "third column"),
    ],
)
def test_bad_tables(table, message):
    with pytest.raises(InputError, match=message):
        learn(table)
