import pytest

import clausefst
from clausefst import BundleError
from clausefst.model.cells import Cells
from clausefst.model.tags import split_bundle, split_layer

GRAMMAR = """
language "Filters"
feature tense = PRS | PST
feature aspect = none | PROG | PRF
feature polarity = none | NEG
feature mode = none | Q
subject NOM = none | 1 | 2 | 2,FORM
argument ACC = 1 | 1,RFLX
arguments COM, BEN = 1 | 2 as phrases up to 1 in any order
cells NFIN
form verb
  else -> lemma
lexicon
  go: none | ACC | COM | BEN
clause
  else -> verb[NFIN]
"""
SYNONYMS = "synonyms\n  POS -> none\n  DECL -> none\n  INFM -> none\n  IND -> none\n  V -> none\n"
NOUNS = """
language "Nouns"
cells N;(NOM | ABL);(SG | PL);PSS2P? | V;PST;1;SG
form verb
  ABL;PL;PSS2P -> lemma "lerinizden"
  else         -> lemma
"""


@pytest.fixture(params=["", SYNONYMS], ids=["bare", "synonyms"])
def grammar(request, write_grammar):
    return clausefst.load(write_grammar(GRAMMAR + request.param))


SELECTIONS = {
    "POS": lambda row: "NEG" not in row,
    "not NEG": lambda row: "NEG" not in row,
    "pst; !neg": lambda row: "NEG" not in row and "PST" in row,
    "not POS": lambda row: "NEG" in row,
    "DECL": lambda row: "Q" not in row,
    "INT;FIN": lambda row: "Q" in row,
    "not aspect": lambda row: "PROG" not in row and "PRF" not in row,
    "NOM": lambda row: "NOM" in row,
    "not NOM": lambda row: "NOM" not in row,
    "not ACC;!COM": lambda row: "ACC" not in row and "COM" not in row,
    "BEN": lambda row: "BEN" in row,
    "NOM(not 2)": lambda row: "NOM(1)" in row,
    "NOM(2,INFM)": lambda row: "NOM(2)" in row,
    "not COM(2)": lambda row: "COM(2)" not in row,
    "ACC(!RFLX)": lambda row: "ACC(1)" in row,
    "not RFLX": lambda row: "RFLX" not in row,
}


def test_a_filter_keeps_just_its_rows(grammar):
    rows = [row.features for row in grammar.table("go")]
    for where, fits in SELECTIONS.items():
        kept = [row.features for row in grammar.table("go", where=where)]
        assert kept, where
        assert kept == list(filter(fits, rows)), where


@pytest.mark.parametrize(
    "where", ["IND", "INFM", "NOM(1,POS)", "not PSST", "NOM(not 4)", "POS;NEG", "!", "not", "!!Q"]
)
def test_a_filter_that_would_be_ignored_is_refused(grammar, where):
    with pytest.raises(BundleError):
        grammar.table("go", where=where)


@pytest.mark.parametrize("tags", ["POS;NEG", "DECL;Q", "INT;DECL"])
def test_a_tag_and_its_opposite_are_an_error(grammar, tags):
    with pytest.raises(BundleError, match="exclude each other"):
        grammar.inflect("go", f"PRS;{tags}")


def test_opposites_inside_an_argument(write_grammar):
    with pytest.raises(BundleError, match="INFM and FORM exclude each other"):
        clausefst.load(write_grammar(GRAMMAR + SYNONYMS)).inflect("go", "PRS;NOM(2,INFM,FORM)")


def test_the_schemas_tags_need_no_synonyms(grammar):
    exact = grammar.bundles.exact
    assert exact("FIN;PRS;POS;INT") == exact("PRS;Q") != exact("PRS;DECL") == exact("PRS")


def test_nested_tags_are_split_at_the_outer_level(write_grammar):
    assert split_bundle("N;ABL(PL;PSS(2,PL))") == ["N", "ABL(PL;PSS(2,PL))"]
    assert split_layer("ABL(PL;PSS(2,PL))") == ("ABL", ("PL", "PSS(2,PL)"))
    nouns = clausefst.load(write_grammar(NOUNS))
    assert nouns.inflect("ev", "N;ABL(PL;PSS(2,PL))") == "evlerinizden"
    assert nouns.inflect("ev", "V;FIN;PST;NOM(1,SG)") == "ev"


@pytest.mark.parametrize(
    "cell", [("ABL", "PL", "PSS2P"), ("ABL", "PL", "PSS(2,PL)"), ("ABL(PL)", "PSS(2,PL)")]
)
def test_a_nested_row_fills_its_cell_in_any_layering(cell):
    cells = Cells([("N", *cell[:-1]), ("N", *cell)], ())
    rows = ["N;ABL(PL)", "N;ABL(PL;PSS(2,PL))", "N;ABL(PSS(PL,2),PL)", "N;ABL(SG;PSS(2,PL))"]
    assert list(map(cells.of_table, rows)) == [0, 1, 1, None]


def test_the_schemas_tags_in_a_table():
    cells = Cells([("PST",), ("PST", "NEG"), ("PST", "Q"), ("NFIN",)], ())
    rows = ["V;FIN;PST;POS;DECL", "V;PST;INT", "V;PST;POS;NEG", "V;FIN"]
    assert list(map(cells.of_table, rows)) == [0, 2, None, None]
    own = Cells([("PST",), ("PST", "FIN"), ("PST", "INT"), ("PST", "Q")], ())
    assert [own.of_table(f"V;PST;{tag}") for tag in ("FIN", "INT", "Q")] == [1, 2, 3]


def test_a_grammars_own_tags_are_never_opposites():
    cells = Cells([("PST", "N"), ("ADJ", "POS", "NEG")], ())
    assert [cells.of_table(tags) for tags in ("V;FIN;PST;N", "ADJ;POS;NEG")] == [0, 1]


def test_a_synonym_that_fills_in_a_default_does_not_narrow_a_filter(write_grammar):
    grammar = clausefst.load(write_grammar(GRAMMAR + "synonyms\n  PROG -> PROG;PST\n"))
    rows = [row.features for row in grammar.table("go")]
    kept = [row.features for row in grammar.table("go", where="PROG")]
    assert kept == [row for row in rows if "PROG" in row]
