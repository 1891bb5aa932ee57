"""What one cell of a word table holds: forms, or a marker for none."""

import pytest

from clausefst.readers.skips import Skips
from clausefst.readers.unimorph import read_table


@pytest.fixture
def forms(tmp_path):
    def read(lemma, field, skips=None):
        path = tmp_path / "words.tsv"
        path.write_text(f"lemma\tform\ttags\n{lemma}\t{field}\tV;PST\n", "utf-8")
        return [row.form for row in read_table(path, skips)]

    return read


@pytest.mark.parametrize(
    "marker",
    ["NA", "NULL", "null", "nan", "NaN", "n/a", "N/A", "None", "none", "<NA>", "\\N", "#REF!"],
)
@pytest.mark.parametrize("lemma", ["go", "name", "nullify"])
def test_a_missing_value_is_no_form(forms, lemma, marker):
    skips = Skips()
    assert forms(lemma, marker, skips) == []
    assert [each.reason for each in skips.all()] == ["with no form"]


@pytest.mark.parametrize(
    ("lemma", "form"),
    [("wa", "na"), ("nan", "nan"), ("nan", "nans"), ("nullen", "null"), ("null", "nulled")],
)
def test_a_word_that_looks_like_a_marker_is_kept(forms, lemma, form):
    assert forms(lemma, form) == [form]


def test_a_missing_value_is_no_lemma(forms):
    assert forms("NA", "went") == forms("nan", "went") == []


@pytest.mark.parametrize(
    "field",
    [
        *(f"dreamed{between}dreamt" for between in ("; ", ";", "||", " | ", "|", " ~ ", " or ")),
        "['dreamed', 'dreamt']",
        'c("dreamed", "dreamt")',
        "{dreamed,dreamt}",
        "dreamed, NA, dreamt",
    ],
)
def test_doublets_in_one_field(forms, field):
    assert forms("dream", field) == ["dreamed", "dreamt"]


def test_a_bar_between_morphs_makes_no_doublets(forms):
    assert forms("dream", "dream|ed") == []


def test_cells_that_could_be_parsed_in_many_ways(forms, tmp_path):
    assert forms("go", "went" + "," * 900 + "!") == ["went"]
    path = tmp_path / "words.mlex"
    path.write_text(f"va\tv\taller\t{'P' * 300}{'3' * 300}{'s' * 300}\n", "utf-8")
    assert list(read_table(path)) == [("aller", "va", "V;IND;PRS;3;SG")]


def test_the_semicolon_of_an_entity_is_text(forms):
    assert forms("go", "went&nbsp;on") == ["went&nbsp;on"]
