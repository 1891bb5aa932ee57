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


def bundles(tmp_path, *tag_sets):
    """The bundles that give the form of each tag set."""
    forms = [f"ka{letter}" for letter in "bcdfghjk"[: len(tag_sets)]]
    table = "".join(f"ka\t{form}\t{tags}\n" for form, tags in zip(forms, tag_sets, strict=True))
    rows = started(tmp_path, table)
    return [" ".join(bundle for text, bundle in rows if text == f"{form}.") for form in forms]


READINGS = {
    "polypersonal": {
        "V;ARGNO1S+ARGAC3S;PRS": "PRS;NOM(1,SG);ACC(3,SG)",
        "V;ARGAC1S+ARGNO3S;PRS": "PRS;NOM(3,SG);ACC(1,SG)",
        "V;ARGNO1S;PRS": "PRS;NOM(1,SG)",
        "V;FIN;PRS;PL;2": "PRS;NOM(2,PL)",
        "V;ARGAC3S+ARGNO1P;PRS;INCL": "PRS;NOM(1,PL,INCL);ACC(3,SG)",
        "V;ARGAC2P;PRS": "PRS;ACC(2,PL)",
    },
    "ergative": {
        "V;ARGAB3S+ARGER1P;PST": "PST;ABS(3,SG);ERG(1,PL)",
        "V;ARGABS1;ARGABSSG;ARGIO3;ARGIOPL;PST": "PST;ABS(1,SG);DAT(3,PL)",
        "V;PST;SG;2": "PST;ABS(2,SG)",
    },
    "one argument": {"V;ARGAB1S;PST": "PST;ABS(1,SG)", "V;ARGAB3P;PST": "PST;ABS(3,PL)"},
    "speech levels": {
        "V;FIN;DECL;FORM;PST": "PST;FORM;DECL",
        "V;FIN;INT;INFM+POL;PST": "PST;INFM+POL;INT",
        "V;FIN;IMP;2;FORM": "IMP;FORM;NOM(2)",
    },
    "polite address": {
        "V;PRS;2;SG;FORM": "PRS;NOM(2,SG,FORM)",
        "V;PRS;2;SG;INFM": "PRS;NOM(2,SG,INFM)",
        "V;PRS;1;SG": "PRS;NOM(1,SG)",
    },
    "no agreement": {"V;PST;ACT": "PST;ACT", "V;PASS;PRS": "PRS;PASS"},
    "joined tags": {
        "V;PRS;SG+PL;3": "PRS;NOM(3,SG) PRS;NOM(3,PL)",
        "V;PRS;PL;1+EXCL": "PRS;NOM(1,PL,EXCL)",
        "V;PST;SG;1+3": "PST;NOM(SG,1+3)",
    },
    "syncretism": {
        "V;PRS;1;SG": "PRS;NOM(1,SG)",
        "V;PRS;3;SG": "PRS;NOM(3,SG)",
        "V;PST;PL": "PST;NOM(1,PL) PST;NOM(2,PL) PST;NOM(3,PL)",
        "V;IMP;SG": "IMP;NOM(2,SG)",
        "V;PST;IMPRS": "PST;IMPRS",
    },
    "one marked person": {
        "V;PRS;NOM(3,SG)": "PRS;NOM(3,SG)",
        "V;PRS": "PRS;NOM(1,SG) PRS;NOM(2,SG) PRS;NOM(1,PL) PRS;NOM(2,PL) PRS;NOM(3,PL)",
    },
}


@pytest.mark.parametrize("kind", READINGS)
def test_tags_are_read_by_the_schemas_dimensions(run, tmp_path, kind):
    assert bundles(tmp_path, *READINGS[kind]) == list(READINGS[kind].values())
    assert run("audit", "mine", "--faults").out == "no faults\n"


def test_a_gender_is_read_only_where_the_form_shows_it(run, tmp_path):
    bundles(tmp_path, "V;PST;3;PL", "V;FUT;3;PL;MASC", "V;FUT;1;SG", "V;PST;1;SG;FEM")
    assert run("analyze", "mine", "kab").out == "ka\tPST;NOM(3,PL)\n"
    assert run("inflect", "mine", "ka", "PST;NOM(3,PL,MASC)").out == "kab.\n"
    assert run("inflect", "mine", "ka", "PST;NOM(1,SG,MASC)").status == 1


def test_what_the_tags_leave_open_is_said(run, tmp_path):
    tag_sets = ["V;PST;ARGNO1S", "V;PST;3;PL;LGSPEC1", "V;PST", "V;PST;SG", "V;PST;PSS3P"]
    rows = (f"ka\tka{letter}\t{tags}\n" for letter, tags in zip("bcdfg", tag_sets, strict=True))
    (tmp_path / "table.tsv").write_text("".join(rows))
    said = run("new", "mine", "--words", "table.tsv").err.splitlines()
    assert [
        line.removeprefix("check: ").removeprefix("1 tag set(s), such as ") for line in said
    ] == [
        "V;PST;PSS3P, have a case or a possessor, as nouns do, so no clause uses them",
        "cannot tell what these mark, so `tam` has them: LGSPEC1",
        "2 tag set(s), such as V;PST;3;PL;LGSPEC1, do not say which argument agrees; "
        "it is taken to be NOM",
        "V;PST, mark no subject, so their clauses have none",
        "V;PST;SG, lack a person or number that like ones have; it is left unsaid",
    ]
    assert (tmp_path / "mine/mine.cfst").read_text().count("# Check: ") == len(said)
    assert run("analyze", "mine", "kad").out == "ka\tPST\n"


def test_the_tested_verb_has_clauses(tmp_path):
    table = "ka\tkab\tV;NFIN\nka\tkac\tV.PTCP\nd’o\td’ob\tV;PST;ARGNO1S+ARGAC2S\n"
    assert [bundle for _, bundle in started(tmp_path, table)] == ["PST;NOM(1,SG);ACC(2,SG)"]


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
