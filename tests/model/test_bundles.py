import pytest

from clausefst import BundleError, NoAnswer


@pytest.mark.parametrize(
    "bundle",
    [
        "IND;PRS;PERF;NOM(1,SG);NEG;ACC(3,PL);DAT(2)",
        "DAT(2);NEG;ACC(PL,3);PERF;NOM(SG,1);PRS;IND",
        " ind; prs; perf; nom(1, sg); neg; acc(3,pl); dat(2); ",
        "V;IND;PRS;PRF;DECL;NOM(1,SG);NEG;ACC(3,PL);DAT(2)",
        "IND;PRS;PERF;NOM(1,SG,FEM);NEG;ACC(3,PL);DAT(2,PL)",
    ],
)
def test_any_spelling_of_a_bundle_gives_the_same_clause(english, bundle):
    assert english.inflect("give", bundle) == "I haven't given them to you."


@pytest.mark.parametrize(
    ("bundle", "parts"),
    [
        ("IND;PAST;NOM(1,SG)", ["unknown feature 'PAST'", "did you mean PST?", "COND"]),
        ("IND;PRS;PST;NOM(1,SG)", ["IND;PRS;PST is no tam", "IND;FUT"]),
        ("NOM(1,SG)", ["no tam given", "IND;PRS"]),
        ("IND;PRS", ["no subject", "NOM(1,SG)"]),
        ("IND;PRS;NOM(4,SG)", ["unknown tag '4'", "3,SG,FEM"]),
        ("IND;PRS;NOM(1,SG);ERG(2)", ["unknown case", "ERG", "ACC"]),
        ("IND;PRS;NOM(1,SG);ACC(2);ACC(3,PL)", ["ACC stands twice"]),
        ("IND;PRS;NOM(1,SG);NOM(2)", ["NOM stands twice"]),
        ("IND;PRS;NOM(1,SG;ACC", ["cannot read"]),
        ("IND;PRS;NOM(1,SG);ACC", ["ACC takes one of"]),
        ("IND;PRS;NOM(1,SG);DAT(2);COM(2);BEN(2);ON(2)", ["at most 2"]),
        ("IND;" * 500, ["longer than 1000"]),
    ],
)
def test_a_bad_bundle_names_the_fault_and_what_is_legal(english, bundle, parts):
    with pytest.raises(BundleError) as raised:
        english.inflect("love", bundle)
    assert [part for part in parts if part not in str(raised.value)] == []


def test_a_bundle_that_says_too_little_gets_the_choices(english):
    with pytest.raises(NoAnswer, match=r"NOM\(3,SG,MASC\) \(he runs.\).*\(it runs.\)"):
        english.inflect("run", "IND;PRS;NOM(3,SG)")


def test_a_bundle_that_cannot_be_said_gets_the_requirement(english):
    with pytest.raises(NoAnswer, match="cannot say this: an imperative"):
        english.inflect("run", "IMP;NOM(2);Q")
