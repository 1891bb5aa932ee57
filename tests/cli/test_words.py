from pathlib import Path

import pytest

import clausefst
from clausefst.workbench.word_table import compare, word_rows

ODD_VERBS = """
cells STEM internal
lexicon
  dream: none; [PRS;3;SG] "dreams" | "dreameth" | accept "dreamz"
  must: none; [PRS;3;SG] none
"""


@pytest.fixture
def grammar(write_grammar):
    return write_grammar(ODD_VERBS, base=True)


def test_words_are_a_unimorph_table(run, grammar):
    assert run("words", grammar, "dream", "must", "blush") == (
        0,
        "dream\tdream\tV;NFIN\ndream\tdreams\tV;PRS;3;SG\ndream\tdreameth\tV;PRS;3;SG\n"
        "must\tmust\tV;NFIN\nblush\tblush\tV;NFIN\nblush\tblushes\tV;PRS;3;SG\n",
        "the forms of 1 unlisted lemma(s) are guesses: blush\n",
    )


def test_a_grammar_with_only_internal_cells_has_no_words(run, write_grammar):
    stems = write_grammar("cells STEM internal\nform verb\n  else -> lemma")
    assert run("words", stems, "go") == (
        2,
        "",
        "every cell of this grammar is internal; `table` lists what it generates\n",
    )


def test_a_grammar_agrees_with_its_own_words(run, grammar, tmp_path):
    path = tmp_path / "words.csv"
    assert run("words", grammar, "-o", path) == (0, "", "")
    assert run("words", grammar, "--check", path) == (0, "", "9 of 9 cells agree (100.00%)\n")


def test_disagreements_are_grouped_by_kind_and_change(run, grammar, tmp_path):
    rows = ["must musts", "dream dreamz", "love loves", "love loveth", "try tries", "go goes"]
    rows += ["have -", "cry cries", "watch watches"]
    path = tmp_path / "table.tsv"
    path.write_text("".join(row.replace(" ", "\t") + "\tV;3;SG;PRS\n" for row in rows))
    status, out, err = run("words", grammar, "--check", path)
    assert status == 1
    assert out.replace("\tV;PRS;3;SG", "").splitlines() == [
        "other form\ty>ie\ttry\ttries\ttrys",
        "other form\ty>ie\tcry\tcries\tcrys",
        "other form\t∅>e\tgo\tgoes\tgos",
        "extra doublet\ts>th\tlove\tloves||loveth\tloves",
        "only accepted\ts>z\tdream\tdreamz\tdreams||dreameth",
        "gap in rules\t\tmust\tmusts\t",
        "gap in table\t\thave\t\thas",
    ]
    assert "1 of 8 cells agree (12.50%)\n  3 other form, in 3 word(s): y>ie 2, ∅>e 1\n" in err
    assert run("words", grammar, "watch", "--check", path).status == 0
    assert run("words", grammar, "nap", "--check", path) == (1, "", f"{path} has no row for nap\n")


@pytest.mark.parametrize(
    ("language", "row"),
    [
        ("tur", ("gelmek", "geliyor muydun", "V;IND;PST;PROG;SG;2;Q")),
        ("swa", ("soma", "hatukusoma", "V;IND;PST;NEG;1;PL")),
    ],
)
def test_whole_words_come_through_the_clause_layer(language, row):
    assert row in word_rows(clausefst.load(language), [row[0]])


@pytest.mark.parametrize(
    ("language", "sample", "cells", "disagreements"),
    [
        ("fra", "2023-columns.fra", 100, 0),
        ("fra", "v2-flat-extract.fra", 215, 1),
        ("spa", "v3-flat-reordered.spa", 150, 0),
        ("swa", "crlf.swc.sm", 72, 0),
        ("tur", "v2-question-marks.tur", 120, 1),
        ("heb", "v4-half-layered.heb.args", 130, 0),
    ],
)
def test_real_samples(shared, language, sample, cells, disagreements):
    found = compare(clausefst.load(language), shared / f"unimorph/samples/{sample}.tsv")
    assert (found.cells, len(found.disagreements)) == (cells, disagreements)


@pytest.mark.parametrize("option", ["--words", "--check"])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read ../my.tsv: "),
        (b"go\tgoes\tV;PRS;3;SG\ncat\tcats\tN;PL\n", "../my.tsv: skipped 1 row"),
        (b"cat\tcats\tN;PL\n", "no row of ../my.tsv is a cell"),
        (b"go\tgo\tV;NFIN\ngoes\n", "../my.tsv:2: expected the columns"),
        (b"caf\xe9\n", "../my.tsv:1: this is not UTF-8"),
    ],
)
def test_messages_name_a_table_as_it_was_typed(run, toy, monkeypatch, option, content, message):
    if content:
        toy.with_name("my.tsv").write_bytes(content)
    run("words", toy, option, toy.with_name("my.tsv"))  # the cache must not keep this name
    toy.with_name("below").mkdir()
    monkeypatch.chdir(toy.with_name("below"))
    assert run("words", toy, option, "../my.tsv").err.startswith(message)


def test_tables_of_one_name_in_two_folders_stay_apart(run, toy, monkeypatch):
    for form in ("goes", "goeth"):
        toy.with_name(form).mkdir()
        monkeypatch.chdir(toy.with_name(form))
        Path("my.tsv").write_text(f"go\t{form}\tV;PRS;3;SG\n")
        assert f"go\t{form}\t" in run("words", toy, "--words", "my.tsv").out


def test_a_capital_that_the_forms_lack_is_no_part_of_the_lemma(toy, tmp_path):
    path = tmp_path / "table.tsv"
    path.write_text("Love\tloveth\tV;PRS;3;SG\nlove\tluv\tV;NFIN\nXerox\tXeroxes\tV;PRS;3;SG\n")
    grammar = clausefst.load(toy, words=path)
    assert grammar.lemmas() == ["Xerox", "love"]
    assert grammar.forms("love") == {"NFIN": ["luv"], "PRS;3;SG": ["loveth"]}


def test_a_noun_is_not_tagged_as_a_verb(run, write_grammar):
    nouns = write_grammar('language "Nouns"\ncells\n  N;PL\nform verb\n  else -> lemma "s"\n')
    assert run("words", nouns, "cat").out == "cat\tcats\tN;PL\n"
