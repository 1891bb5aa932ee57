"""Unlisted words in sentences with phrases."""

import json
from pathlib import Path

import pytest

import clausefst

SHAPES = """
class Small = [abcdefghijklmnopqrstuvwxyzäöü]
class Big = [ABCDEFGHIJKLMNOPQRSTUVWXYZ]
lemmas
  like Small+ "en" -> 0

word class noun
extend form word
  [PL] like Big Small* "aus" -> Big Small* "äuser"
lemmas
  like Big Small+ -> 0
"""


@pytest.fixture(scope="module", params=["sources", "compiled file"])
def german(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("guessing") / "german.cfst"
    path.write_text(f'import "{Path(__file__).with_name("german.cfst")}"\n{SHAPES}', "utf-8")
    grammar = clausefst.load(path)
    if request.param == "sources":
        return grammar
    path.with_suffix(".cfsc").write_bytes(grammar.as_file())
    return clausefst.load(path.with_suffix(".cfsc"))


def test_a_lemma_need_not_begin_its_form(german):
    assert not german.analyze("die Häuser lachen.")
    assert ("lachen", 'PRS;NOM("Haus",PL,DEF)', True) in german.analyze("die Häuser lachen.", True)


def test_a_longer_ending_makes_a_likelier_guess(german):
    [first, *_] = german.analyze("ich liebe die Wuge.", guess=True)
    assert first.features == 'PRS;NOM(1,SG);ACC("Wug",PL,DEF)'


def test_a_verb_is_guessed_among_known_words(german):
    assert german.analyze("Kim zorbt den Hund.", guess=True) == [
        ("zorben", 'PRS;NOM("Kim");ACC("Hund",DEF)', True)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "die Balle lachen.",  # a listed noun, as if it were regular
        "der Hund wollt den Ball.",  # the same for a verb
        "die Bällee lachen.",  # built on a listed form
        "der Wug zorbt den Hund.",  # a guessed verb, and another guess
        "der Hund zorben den Ball.",
    ],
)
def test_no_guess_excuses_a_mistake(german, text):
    assert german.analyze(text, guess=True) == []


def test_a_table_marks_the_rows_with_an_unlisted_noun(run, german):
    where = 'NOM("Haus",PL,DEF);not Q;not NEG'
    ran = run("table", german.sources.path, "lachen", "--where", where, "--format", "jsonl")
    row = json.loads(ran.out)
    assert (row["clause"], row["status"]) == ("die Häuser lachen.", "guess")
    assert "guesses: Haus" in ran.err


def test_an_open_lemma_may_lose_an_ending_as_listed_ones_do(write_grammar):
    grammar = clausefst.load(
        write_grammar("""
        argument ACC = name
        cells NFIN
        form verb
          else -> lemma
        lexicon
          vide
        clause
          else -> verb[NFIN] ACC[ACC]

        word class name
        cells NOM | ACC
        form word
          ACC like ... "a" -> ... "u"
          else             -> lemma
        lemmas
          like [ABCDEFGHIJKLMNOPQRSTUVWXYZ] [abcdefghijklmnopqrstuvwxyz]* "a" -> 0
        open lemmas
        lexicon
          Anna, Olga, Vera
        """)
    )
    assert grammar.analyze("vide Ninu") == [("vide", 'ACC("Nina")', False)]
