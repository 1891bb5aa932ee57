import json
import re

import pytest

import clausefst
from clausefst.workbench.conjugation import conjugate
from clausefst.workbench.summary import summarize

NAMED = """
    glossary
      FUT "future" "<will>"
    conjugation
      FUT -> 3,SG | 1,SG
      NFIN
"""
NOUNS = """
    word class noun

    cells N;PSS1S?;(SG | PL);(NOM | GEN)
    form word
      PSS1S -> "my " lemma
      else  -> lemma, lemma "'s", lemma "s", lemma "s'"
    lexicon
      dog
"""


@pytest.fixture(autouse=True)
def screen(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")


def clauses(grammar, lemma, where=""):
    sections = conjugate(grammar, lemma, where)
    return [row.clause for at in sections for rows in at.rows.values() for row in rows]


def test_a_grammar_with_no_glossary_has_the_names_of_the_schema(run, toy, tmp_path):
    expected = """\
watch  Little English

           present       future
1sg        I watch       I will watch
3sg masc   he watches    he will watch
3sg fem    she watches   she will watch
3pl        they watch    they will watch

             non-finite forms
infinitive   watch
"""
    assert run("conjugate", toy, "watch") == (0, expected, "")
    run("compile", toy, "-o", tmp_path / "toy.cfsc")
    assert run("conjugate", tmp_path / "toy.cfsc", "watch").out == expected


def test_the_grammar_chooses_tenses_and_persons(run, write_grammar):
    path = write_grammar(NAMED, base=True)
    assert run("conjugate", path, "love").out.splitlines()[2:6] == [
        "      <will>",
        "      future",
        "3sg   he/she will love",
        "1sg   I will love",
    ]
    grammar = clausefst.load(path)
    assert [at.tags for at in conjugate(grammar, "love", every=True)] == ["PRS", "FUT", ""]
    assert clauses(grammar, "love", "present;NOM(1)") == ["I love."]
    assert clauses(grammar, "love", "NOM(PL)") == ["they will love."]
    assert clauses(grammar, "love", "negative;NOM(FEM);ACC(PL)") == ["she won't love them."]


def test_other_formats(run, write_grammar, tmp_path):
    path = write_grammar(NAMED, base=True)
    assert run("conjugate", path, "love", "-o", tmp_path / "love.html") == (0, "", "")
    page = (tmp_path / "love.html").read_text("utf-8")
    assert "<bdi>&lt;will&gt;</bdi> <span>future</span>" in page
    assert "<p>she will love.</p>" in page
    first = run("conjugate", path, "love", "--format", "jsonl").out.splitlines()[0]
    assert json.loads(first) == {
        "lemma": "love",
        "section": "future",
        "own_name": "<will>",
        "row": "3sg",
        "form": "he will love.",
        "features": "FUT;NOM(3,SG,MASC)",
    }


def test_a_noun_is_declined(run, write_grammar):
    path = write_grammar(NOUNS, base=True)
    assert run("conjugate", path, "dog").out.splitlines()[2:] == [
        "             singular   plural",
        "nominative   dog        dogs",
        "genitive     dog's      dogs'",
    ]
    assert clauses(clausefst.load(path), "dog", "my;singular;not genitive") == ["my dog"]
    assert run("conjugate", "eng", "") == (1, "", "the lemma is empty\n")
    assert run("conjugate", path, "dog", "--where", "XYZ").status == 2


def test_guesses_and_mistakes(run, toy):
    assert "blorf is not listed" in run("conjugate", toy, "blorf").err
    assert run("conjugate", toy, "has")[:2] == (1, "")
    assert run("conjugate", toy, "love", "--where", "PST")[:2] == (2, "")
    assert run("conjugate", toy, "love", "--where", "ACC(2)")[:2] == (2, "")


@pytest.mark.parametrize(
    ("language", "lemma", "where", "first"),
    [
        ("fra", "se souvenir", "passé composé", "je me suis souvenu."),
        ("fra", "aimer", "présent;ACC(3,SG,FEM)", "je l'aime."),
        ("deu", "beeilen", "Präteritum", "ich beeilte mich."),
        ("spa", "llover", "presente", "llueve."),
        ("eng", "to eat", 'past;ACC("bone",INDF);question', "did I eat a bone?"),
        ("tur", "gelmek", "potential;negative;aorist", "gelemem."),
    ],
)
def test_objects_and_reflexives(language, lemma, where, first):
    assert clauses(clausefst.load(language), lemma, where)[0] == first


def test_a_shipped_conjugation_fits_about_one_screen(run, language):
    lemma = summarize(clausefst.load(language)).example[0]
    ran = run("conjugate", language, lemma, "--class", "verb")
    assert ran.status == 0
    assert 10 < len(ran.out.splitlines()) < 56


@pytest.mark.parametrize("name", clausefst.languages())
def test_every_shipped_tag_has_a_name(name):
    summary = summarize(clausefst.load(name))
    parts = [summary.features, summary.subject, summary.arguments, *summary.on_request]
    parts += [part for phrase in summary.phrases.values() for part in phrase]
    shown = [summary.cells, [at.cells for at in summary.classes.values()], parts]
    tags = set(re.findall(r"\b[A-Z][A-Z0-9_.+]*\b", str(shown)))
    assert tags - summary.glossary.keys() == set()
