import pytest

import clausefst
from clausefst import BundleError, GrammarError, NoAnswer
from clausefst.loading.languages import locate

# The plain past is a compound tense, so the cell PST belongs to PST;LGSPEC1.
GRAMMAR = """
    feature tam = IND;(PRS | PST | PST;LGSPEC1) | SBJV;PRS
    feature polarity = none | NEG
    subject NOM = 1,SG | 3,SG,(MASC | FEM)
    argument ACC = 1,SG
    cells NFIN | (PRS | PST);(1 | 3);SG
    form verb
      NFIN      -> lemma
      PRS | PST -> lemma "e", lemma "t", lemma "i", lemma "it"
    lexicon
      kom
      rep: ACC; needs_object
    fact needs_object
    require object "this verb needs an object"
      needs_object -> ACC
    clause
      SBJV            -> "ke" subject negation verb[PRS;NOM] object
      PST;not LGSPEC1 -> subject negation "ha" verb[NFIN] object
      else            -> subject negation verb[tam;NOM] object
    table subject
      NOM(1)   -> "je"
      NOM(FEM) -> "el"
      else     -> "il"
    table negation
      NEG  -> "ne"
      else -> ""
    table object
      ACC  -> "me"
      else -> ""
    glossary
      IND;PRS         "present" "présent"
      IND;PST         "perfect" "passé composé" | "compound past"
      IND;PST;LGSPEC1 "simple past"
    citation "te " | "a"
"""


@pytest.fixture
def grammar(write_grammar):
    return clausefst.load(write_grammar(GRAMMAR))


@pytest.mark.parametrize(
    ("bundle", "clause"),
    [
        ("present;NOM(1,SG)", "je kome"),
        ('"passé composé";NOM(1,SG)', "je ha kom"),
        ("“Passe Compose” ; nom(1,sg)", "je ha kom"),
        ("compound-past; negative; subject(third person, singular, feminine)", "el ne ha kom"),
        ("subjunctive;present;NOM(1,SG);object(1,SG)", "ke je kome me"),
        ("V;PRS;1;SG", "je kome"),
        ("V;PST;1;SG", "je komi"),
        ("v; ind; pst; 3; sg; fem; neg; acc(1,sg)", "el ne komit me"),
        ("V;SBJV;PRS;1;SG", "ke je kome"),
    ],
)
def test_a_bundle_may_have_names_or_the_tags_of_a_word(grammar, bundle, clause):
    assert grammar.inflect("kom", bundle) == clause
    assert not grammar.is_guess("kom", bundle)


def test_the_tense_of_a_cell_is_found_for_a_verb_that_needs_an_object(grammar):
    assert grammar.inflect("rep", "V;IND;PST;1;SG;ACC(1,SG)") == "je repi me"


@pytest.mark.parametrize(
    ("bundle", "message"),
    [
        ("V;PRS;3;SG", r"too little; choose one of IND;PRS;NOM\(3,SG,MASC\) \| "),
        ("V;NFIN", "V;NFIN is no clause"),
        ("perfekt;NOM(1,SG)", r"unknown name perfekt; did you mean perfect \(IND;PST\)"),
        ("present;perfect;NOM(1,SG)", "is no tam"),
    ],
)
def test_refusals(grammar, bundle, message):
    with pytest.raises(NoAnswer, match=message):
        grammar.inflect("kom", bundle)


def test_a_name_in_a_filter_is_that_tense_alone(grammar):
    def clauses(where):
        return {row.clause for row in grammar.table("kom", "none", f"{where};NOM(1)")}

    assert clauses("perfect;not negative") == {"je ha kom"}
    assert clauses("IND;PST;affirmative") == {"je ha kom", "je komi"}
    with pytest.raises(BundleError, match="cannot exclude perfect"):
        clauses("not perfect")


def test_the_source_of_a_reinflection_may_have_names(grammar):
    assert grammar.reinflect("je kome", "perfect;NOM(1,SG)", "present;NOM(1,SG)") == "je ha kom"


def test_a_lemma_may_be_cited_with_a_particle(grammar):
    forms = [grammar.inflect(at, "V;PRS;1;SG") for at in ("Te kom", "te lop", "akom", "alop")]
    assert forms == ["je kome", "je lope", "je kome", "je alope"]


def test_a_glossary_names_only_declared_tags(write_grammar):
    with pytest.raises(GrammarError, match="the grammar has no tag FUTT"):
        clausefst.load(write_grammar('glossary\n  FUTT "future"', base=True))


@pytest.mark.parametrize("name", ["fr", "French", "FRENCH", "francais", "FRA"])
def test_a_language_has_several_names(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).mkdir()
    assert locate(name) == clausefst.languages()["fra"]
    (tmp_path / name / "mine.cfst").touch()
    assert locate(name).name == "mine.cfst"
