import json

import pytest

import clausefst
from clausefst.workbench.word_table import word_rows

WORDS = """
    typed "e" for "é"
    cells V.PTCP on request
    extend form verb
      V.PTCP -> lemma "ing"
    lemmas
      like Any Any Any+ -> 0
    lexicon
      be: none; [PRS;3;SG] "is" | accept "'s"
      sauté: ACC

    word class noun

    cells N;(SG | PL)
    form word
      PL   -> lemma "s"
      else -> lemma
    lexicon
      love, Turk

    word class conjunction

    lexicon
      and
"""


@pytest.fixture(params=["source", "compiled"])
def path(request, write_grammar, run, tmp_path):
    source = write_grammar(WORDS, base=True)
    if request.param == "source":
        return source
    assert run("compile", source, "-o", tmp_path / "toy.cfsc").status == 0
    return tmp_path / "toy.cfsc"


def read(grammar, word, guess=False):
    return [f"{at.lemma} {at.features}" for at in grammar.analyze_word(word, guess)]


def test_a_word_of_any_class_has_its_lemma_and_tags(path):
    grammar = clausefst.load(path)
    assert read(grammar, "loves") == ["love N;PL", "love V;PRS;3;SG"]
    assert read(grammar, "is") == read(grammar, "'s") == ["be V;PRS;3;SG"]
    assert read(grammar, "watching") == ["watch V.PTCP"]
    assert read(grammar, "and") == ["and CONJ"]
    assert grammar.forms("watch")["V.PTCP"] == ["watching"]


def test_a_word_may_be_typed_as_in_a_text(path):
    grammar = clausefst.load(path)
    for typed in "sautés", "saute\u0301s", "sautes", "Sautés", "SAUTÉS", " “sautés,” ":
        assert read(grammar, typed) == ["sauté V;PRS;3;SG"]
    assert read(grammar, "TURKS") == ["Turk N;PL"]
    for junk in "", "...", "turks", "lov", "lovess", "bes", "\x00", "a" * 5000:
        assert read(grammar, junk) == []


def test_guesses_are_asked_for_and_marked(path):
    grammar = clausefst.load(path)
    assert read(grammar, "blushes") == []
    assert grammar.analyze_word("blushes", guess=True)[0] == ("blush", "V;PRS;3;SG", True)
    assert read(grammar, "haves", guess=True) == []


def test_the_command(run, path):
    assert run("analyze", path, "--word", "has") == (0, "have\tV;PRS;3;SG\n", "")
    assert run("analyze", path, "--word", "-i", "-", "--all", stdin="loves\nxyz\nHas\n") == (
        1,
        "loves\tlove N;PL||love V;PRS;3;SG\nxyz\t\nHas\thave V;PRS;3;SG\n",
        "<stdin>:2: the Little English grammar lists no word with the form 'xyz'\n",
    )
    record = json.loads(run("analyze", path, "--word", "has", "--format", "jsonl").out)
    assert record == {"form": "has", "lemma": "have", "features": "V;PRS;3;SG", "status": "ok"}


def test_a_table_adds_words_and_overrides_cells_on_request(write_grammar):
    table = write_grammar("love\tloving\tV.PTCP\nox\toxen\tN;PL\n", "table.tsv")
    grammar = clausefst.load(write_grammar(WORDS, base=True), words=table)
    found = [read(grammar, word) for word in ("loving", "loveing", "watching", "oxen")]
    assert found == [["love V.PTCP"], [], ["watch V.PTCP"], ["ox N;PL"]]


def test_a_grammar_of_words_reads_its_own(run, write_grammar):
    path = write_grammar('cells N;PL\nform verb\n  else -> lemma "s"\nlexicon\n  cat')
    assert run("analyze", path, "--word", "cats").out == "cat\tN;PL\n"
    assert read(clausefst.load(path), "cats") == ["cat N;PL"]


def test_every_form_that_words_prints_is_read(language):
    grammar = clausefst.load(language)
    for name in grammar.word_classes:
        lemmas = grammar.lemmas(name)
        for row in word_rows(grammar, lemmas[:: len(lemmas) // 12 or 1], [name]):
            assert f"{row.lemma} {row.tags}" in read(grammar, row.form)
