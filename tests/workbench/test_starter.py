import gzip

import pytest

import clausefst
from clausefst.workbench.starter import new_grammar
from clausefst.workbench.testing import run_tests

TABLE = """\
amar\tamar\tV;NFIN
amar\tamo\tV;IND;PRS;1;SG
amar\tamas\tV;PRS;IND;SG;2
amar\tama\tV;IMP;POS;2;SG
amar\tno ames\tV;IMP;NEG;2;SG
amar\tnon ames\tV;IMP;NEG;2;SG
casa\tcasas\tN;PL
"""


def started(tmp_path, table, name="table.tsv"):
    (tmp_path / name).write_bytes(table.encode() if isinstance(table, str) else table)
    grammar = clausefst.load(new_grammar("mine", name))
    outcomes = list(run_tests(grammar))
    assert outcomes
    assert [str(at) for at in outcomes if at.problems] == []
    return [row[1:] for row in grammar.table()]


def test_the_plain_starter_is_fully_tested_and_passes_an_audit(run):
    assert run("new", "my lang").out.splitlines()[:2] == [
        "wrote my lang/my lang.cfst: 4 lemma(s), 3 cell(s)",
        "try: clausefst test 'my lang'",
    ]
    assert run("test", "my lang", "--min-coverage", "100").status == 0
    assert run("audit", "my lang").status == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("table.tsv", TABLE),
        ("table.txt", "\ufeff" + TABLE.replace("\n", "\r\n")),
        ("table.csv", "lemma,form,features\n" + TABLE.replace("\t", ",")),
        ("table.gz", gzip.compress(TABLE.encode(), mtime=0)),
    ],
    ids=["plain", "windows", "csv", "packed"],
)
def test_a_table_gives_features_and_only_the_attested_clauses(run, tmp_path, name, content):
    assert sorted(started(tmp_path, content, name)) == [
        ("ama.", "IMP;POS;NOM(2,SG)"),
        ("amas.", "IND;PRS;NOM(2,SG)"),
        ("amo.", "IND;PRS;NOM(1,SG)"),
        ("no ames.", "IMP;NEG;NOM(2,SG)"),
    ]
    (tmp_path / name).unlink()
    assert run("audit", "mine", "--faults").out == "no faults\n"


def test_layered_objects_become_arguments(run, tmp_path):
    table = """\
penda\tninapenda\tV;PRS;NOM(1,SG)
penda\tninakupenda\tV;PRS;NOM(1,SG);ACC(2,SG)
penda\tunanipenda\tV;PRS;NOM(2,SG);ACC(1,SG)
"""
    assert sorted(started(tmp_path, table)) == [
        ("ninakupenda.", "PRS;NOM(1,SG);ACC(2,SG)"),
        ("ninapenda.", "PRS;NOM(1,SG)"),
        ("unanipenda.", "PRS;NOM(2,SG);ACC(1,SG)"),
    ]
    assert run("audit", "mine", "--faults").out == "no faults\n"


def test_a_table_of_nouns_gives_a_grammar_of_words(tmp_path):
    rows = started(tmp_path, "talo\ttalo\tN;NOM;SG\ntalo\ttalot\tN;NOM;PL\n")
    assert rows == [("talo", "N;NOM;SG"), ("talot", "N;NOM;PL")]


def test_forms_with_the_grammars_own_syntax_stay_text(tmp_path):
    assert started(tmp_path, 'a"b#\ta"{b}\\#\tV;PRS;1;SG\n') == [('a"{b}\\#.', "PRS;NOM(1,SG)")]


def test_a_table_in_the_folder_is_not_copied(tmp_path):
    (tmp_path / "mine").mkdir()
    started(tmp_path, TABLE, "mine/verbs.tsv")
    assert sorted(at.name for at in (tmp_path / "mine").iterdir()) == ["mine.cfst", "verbs.tsv"]


@pytest.mark.parametrize("name", ["mine.cfst", "words.tsv"])
def test_nothing_is_overwritten(run, tmp_path, name):
    (tmp_path / "table.tsv").write_text(TABLE)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / name).write_text("precious")
    ran = run("new", "mine", "--words", "table.tsv")
    assert ran == (2, "", f"mine/{name} exists already; name another folder\n")
    assert [at.read_text() for at in (tmp_path / "mine").iterdir()] == ["precious"]


@pytest.mark.parametrize("table", ["", "just words\n", "go\tgoing\tV:N\n", "V;PST\twent\tgo\n"])
def test_a_bad_table_leaves_nothing_behind(run, tmp_path, table):
    (tmp_path / "table.tsv").write_text(table)
    ran = run("new", "mine", "--words", "table.tsv")
    assert (ran.status, ran.err[:9]) == (2, "table.tsv")
    assert not (tmp_path / "mine").exists()


def test_a_folder_named_like_a_shipped_language_is_told_apart(run):
    assert "clausefst test ./eng\n" in run("new", "eng").out


def test_every_real_sample_starts_a_grammar_that_passes(shared, tmp_path):
    samples = [at for at in (shared / "unimorph/samples").iterdir() if "derivations" not in at.name]
    assert samples
    for number, sample in enumerate(samples):
        grammar = clausefst.load(new_grammar(f"g{number}", sample))
        assert {bool(at.problems) for at in run_tests(grammar)} == {False}, sample.name


@pytest.mark.parametrize("name", ["caf\udce9", "a\x01"])
def test_a_folder_name_must_be_text(run, name):
    assert run("new", name) == (2, "", f"{name!r} is not plain UTF-8 text; name another folder\n")
