"""Tables whose filter names words, or tags on request."""

from itertools import product
from pathlib import Path

import pytest

import clausefst

GERMAN = Path(__file__).with_name("german.cfst")
PRONOUNS = ["1,SG", "1,PL", "3,SG,MASC", "3,SG,FEM", "3,SG,NEUT", "3,PL"]


@pytest.fixture(scope="module")
def german():
    return clausefst.load(GERMAN)


def test_the_rows_are_what_inflect_gives_for_every_bundle(german):
    table = german.table("lieben", where='MOD("wollen");ACC("Hund",DEF)')
    bundles = [
        f'PRS;NOM({subject}){polarity}{question};MOD("wollen");ACC("Hund",DEF)'
        for polarity, question, subject in product(["", ";NEG"], ["", ";Q"], PRONOUNS)
    ]
    assert [row.clause for row in table] == [german.inflect("lieben", at) for at in bundles]
    assert all(("lieben", row.features, False) in german.analyze(row.clause) for row in table)
    assert table.count() == 24
    assert table.rows_at([5, 1]) == [list(table)[5], list(table)[1]]


def test_only_verbs_with_an_object_have_a_passive(german):
    table = german.table(where='PASS;NOM("Katze",DEF);not NEG;not Q;not DAT(3);not DAT(PL)')
    assert [row.clause for row in table] == [
        "die Katze wird angelacht.",
        "die Katze wird geliebt.",
        "die Katze wird mir geschenkt.",
    ]
    assert [*table.shard(1, 2), *table.shard(2, 2)] == list(table)
    assert german.table("lieben", "ACC", "PASS").count() == 24
    assert german.table("lachen", where="PASS").count() == 0


def test_excluding_a_tag_on_request_leaves_the_pronoun_clauses(german):
    assert list(german.table("lieben", where="not PASS")) == list(german.table("lieben"))


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ('ACC("Hunde",PL)', "is a form of Hund"),
        ('ACC("Hund",DEF', "closing parenthesis"),
        ('not ACC("Hund",DEF)', "cannot exclude"),
        ("PRED", "name its words"),
        ('ACC("Tom");ACC("Tom")', "stands twice"),
    ],
)
def test_a_bad_filter_is_refused_at_once(german, where, message):
    with pytest.raises(clausefst.NoAnswer, match=message):
        german.table([], where=where)


def test_the_paradigm_names_the_words(run):
    where = 'NOM("Ball",DEF);PRED("rot");not Q'
    lines = run("table", GERMAN, "sein", "--where", where, "--format", "table").out.splitlines()
    assert lines[0] == 'sein  PRED("rot")'
    assert lines[4] == '  "Ball",DEF   der Ball ist rot.   der Ball ist nicht rot.'
    page = run("table", GERMAN, "sein", "--where", where, "--format", "html").out
    assert "<span>PRED(&quot;rot&quot;)</span>" in page
