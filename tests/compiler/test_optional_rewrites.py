"""Rewrites with alternatives give the same answers wherever they are used."""

from pathlib import Path

import pynini
import pytest

import clausefst
from clausefst.export.transducer import whole_transducer
from clausefst.workbench.tracing.clauses import Tracer

ITALIAN = """
feature tense = PRS | PST
subject NOM = 1,SG
argument ACC = 3,SG,(MASC | FEM | NEUT)
require object "it has an object"
  ACC
cells PRS | PST
form verb
  PRS like ... "are" -> ... "o"
  else -> "ho " lemma
lemmas
  like ... "are" -> 0
lexicon
  amare, portare: ACC
table object
  ACC(MASC) -> "lo"
  ACC(FEM) -> "la"
  else -> "lo{kept}"
marks kept
clause then elision
  else -> (object verb[tense]) + "."
rewrite elision
  "lo " -> "l'" | accept "lo " / _ [ah]
  "la " -> "la " | "l'" | "ll'" / _ "a"
  "mo" -> accept "mmo"
"""
MASC, FEM, NEUT = (f"PRS;NOM(1,SG);ACC(3,SG,{at})" for at in ("MASC", "FEM", "NEUT"))


@pytest.fixture
def italian(write_grammar):
    return clausefst.load(write_grammar(ITALIAN))


def test_alternatives_come_in_the_order_written(italian):
    assert italian.inflect("amare", FEM) == "la amo."
    assert italian.inflect_all("amare", FEM) == ["la amo.", "l'amo.", "ll'amo."]
    assert italian.inflect_all("amare", MASC) == ["l'amo."]


def test_tables_and_traces_agree_with_inflect(italian):
    preferred, every = list(italian.table()), list(italian.table(alternatives=True))
    assert len(preferred) == 12
    tracer = Tracer(italian)
    for row in preferred:
        clauses = italian.inflect_all(row.lemma, row.features)
        assert row.clause == clauses[0]
        assert [at.clause for at in every if at._replace(clause=row.clause) == row] == clauses
        verb = italian.vocabulary.word(row.lemma)
        traces = tracer.traces(verb, tracer.meanings(verb, row.features)[0][0])
        assert [at.text for at in traces if not at.accepted] == clauses


def test_what_is_only_accepted_ranks_last(italian):
    def read(text, **options):
        return [at.features for at in italian.analyze(text, **options)]

    assert read("lo porto.") == [MASC, NEUT]
    assert read("lo amo.") == read("lo abito.", guess=True) == [NEUT, MASC]
    assert read("l'amo.") == read("l'ammo.") == [MASC, FEM]
    assert read("l'porto.") == []


def test_export_has_what_is_produced(italian):
    texts = pynini.project(whole_transducer(italian), "output").optimize()
    found = set(texts.paths(output_token_type="utf8").ostrings())
    assert found == {row.clause for row in italian.table(alternatives=True)}


WORDS = """
cells N;(SG | PL)
form verb then spelling
  PL -> lemma "s"
  else -> lemma
lemmas
  like ... -> 0
rewrite spelling
  "iz" -> "iz" | "is"
  "our" -> accept "or"
  reject "izs"
"""


def test_a_form_takes_alternatives_as_doublets(write_grammar):
    grammar = clausefst.load(write_grammar(WORDS + "lexicon\n  colourizer, quiz\n"))
    assert grammar.inflect_all("colourizer", "N;SG") == ["colourizer", "colouriser"]
    assert grammar.inflect_all("quiz", "N;PL") == ["quiss"]
    assert [at.lemma for at in grammar.analyze("colorisers")] == ["colourizer"]
    with pytest.raises(clausefst.NoAnswer, match="over 10000 alternatives"):
        grammar.inflect_all("iza" * 40, "N;SG")


def test_a_respelling_has_no_alternatives(write_grammar):
    with pytest.raises(clausefst.GrammarError, match="has one result"):
        clausefst.load(write_grammar(WORDS + "respell lemmas with spelling\n"))


def test_sentences_with_phrases(write_grammar):
    german = (Path(__file__).parents[1] / "engine/phrases/german.cfst").read_text("utf-8")
    grammar = clausefst.load(
        write_grammar(german.replace('-> "vom "', '-> "vom " | "von dem " | accept "von\'m "'))
    )
    bundle = 'PRS;PASS;NOM("Katze",DEF);AGT("Hund",DEF)'
    said = [f"die Katze wird {by} Hund geliebt." for by in ("vom", "von dem", "von'm")]
    assert grammar.inflect("lieben", bundle) == said[0]
    assert grammar.inflect_all("lieben", bundle) == said[:2]
    assert {tuple(grammar.analyze(text)) for text in said} == {(("lieben", bundle, False),)}
