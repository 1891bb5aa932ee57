"""A model in place of a grammar, and behind one."""

import csv
import json
import pickle
import subprocess
import sys

import pytest

import clausefst
from clausefst.learn import learn, save_model
from clausefst.workbench.explain import explain

GRAMMAR = """
language "Gaps"
feature tense = PRS | PST | FUT
subject NOM = 3,SG
cells PRS | PST | FUT
form verb
  PRS                -> lemma "s"
  PST like ... "e"   -> lemma "d"
  PST like ... "ust" -> none
clause
  else -> "it" verb[tense]
lexicon
  bake, jump, walk, must: none
  beware: none; [PST] none
  shall: none; [PST] none
"""
PASTS = {"walk": "walkt", "talk": "talked", "bump": "bumped", "camp": "camped", "dump": "dumped"}
PASTS |= {"rake": "roke", "fake": "foke", "take": "toke"}


@pytest.fixture(scope="module")
def nouns(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "nouns.model"
    save_model(model, path)
    return path


@pytest.fixture
def gaps(write_grammar, tmp_path):
    """A grammar with no rule for most pasts, and a model that knows some."""
    rows = [(lemma, form, "V;PST") for lemma, form in PASTS.items()]
    save_model(learn([*rows, ("walk", "walketh", "V;PRS")]), tmp_path / "verbs.json.gz")
    return write_grammar(GRAMMAR), "--words", tmp_path / "verbs.json.gz"


def statuses(text):
    return [tuple(json.loads(line).values())[-2:] for line in text.splitlines()]


def test_learn_counts_the_rows_that_it_leaves_out(run, tmp_path):
    ran = run("learn", "-", "-o", tmp_path / "m.json", stdin="cat\tcats\tN;PL\nox\t-\tN;PL\n")
    assert ran.err.splitlines()[::2] == [
        "<stdin>: skipped 1 row(s)",
        "learned 1 rule(s) from 1 form(s) of 1 lemma(s) in 1 cell(s)",
    ]


def test_learn_never_overwrites_its_table(run, tmp_path):
    table = tmp_path / "table.tsv"
    table.write_text("cat\tcats\tN;PL\n")
    assert run("learn", table, "-o", table).status == 2
    assert table.read_text() == "cat\tcats\tN;PL\n"


def test_inflect_one_word(run, nouns):
    assert run("inflect", nouns, "og", "N;NOM;PL", "--all") == (0, "wa\nogs\n", "")
    status, out, err = run("inflect", nouns, "zezep", "N;LOC;PL")
    assert (status, out) == (0, "zezeplerde\n")
    assert err.startswith("1 guess")


def test_inflect_rows(run, nouns):
    rows = "og\tN;NOM;PL\nzezep\tN;LOC;PL\nog\tLOK\n"
    status, out, err = run("inflect", nouns, "-i", "-", "--format", "jsonl", stdin=rows)
    assert statuses(out) == [("wa", "ok"), ("zezeplerde", "guess"), ("", "bad features")]
    assert status == 1 and "<stdin>:3" in err and "1 answer(s)" in err


def test_analyze(run, nouns):
    assert run("analyze", nouns, "ogs") == (0, "og\tN;NOM;PL\n", "")
    guessed = run("analyze", nouns, "--guess", "-i", "-", stdin="gespunkt\n")
    assert guessed.out == "gespunkt\tspinkon V.PTCP;PST\n"
    refused = run("analyze", nouns, "gespunkt")
    assert refused == (1, "", "the model's table does not have 'gespunkt'; try --guess\n")


@pytest.mark.parametrize("query", [("zezep", "N;LOC;PL"), ("zezeplerde",)])
def test_explain(run, nouns, query):
    heading, form, rule, example, *_ = run("explain", nouns, *query).out.splitlines()
    assert (heading, rule) == ("zezep N;LOC;PL", "rule: * > *lerde")
    assert form.startswith("zezeplerde (a guess, confidence ")
    assert example.startswith("same rule: ")


def test_a_model_takes_no_grammar_options(run, nouns):
    status, _, err = run("inflect", nouns, "og", "N;NOM;PL", "--variant", "x")
    assert status == 2 and "--variant needs a grammar" in err


def test_attested_forms_then_rules_then_guesses(run, gaps):
    queries = ["walk\tPST", "walk\tPRS", "bake\tPST", "jump\tPST", "stomp\tPST"]
    rows = "".join(f"{query};NOM(3,SG)\n" for query in queries)
    status, out, err = run("inflect", *gaps, "-i", "-", "--format", "jsonl", stdin=rows)
    assert statuses(out) == [
        ("it walkt", "ok"),
        ("it walketh", "ok"),
        ("it baked", "ok"),
        ("it jumped", "guess"),
        ("it stomped", "guess"),
    ]
    assert status == 0 and err.startswith("2 answer(s)")


@pytest.mark.parametrize(("lemma", "tense"), [("must", "PST"), ("shall", "PST"), ("jump", "FUT")])
def test_stated_gaps_and_unknown_tags_are_not_filled(run, gaps, lemma, tense):
    ran = run("inflect", *gaps, lemma, f"{tense};NOM(3,SG)")
    assert ran == (1, "", f"{lemma} has no form for {tense}\n")


def test_guesses_in_the_api(gaps):
    grammar = pickle.loads(pickle.dumps(clausefst.load(gaps[0], words=gaps[2])))
    assert grammar.guessed_cells("stomp") == ["PST"]
    assert grammar.is_guess("jump", "PST;NOM(3,SG)")
    assert not grammar.is_guess("jump", "PRS;NOM(3,SG)")
    assert explain(grammar, "jump", "PST;NOM(3,SG)")[0].remark == "a guess"
    assert grammar.analyze("it jumped", guess=True) == [("jump", "PST;NOM(3,SG)", True)]
    assert grammar.analyze("it jumped") == []
    assert grammar.analyze("it walkt") == [("walk", "PST;NOM(3,SG)", False)]


def test_table_and_explain_own_up_to_guesses(run, gaps):
    _, out, err = run("table", *gaps, "jump", "walk")
    assert "jump\tit jumped\tPST;NOM(3,SG)\n" in out
    assert err == "1 form(s) of 1 verb(s) are learned guesses\n"
    out = run("explain", *gaps, "jump", "PST;NOM(3,SG)").out
    assert out.startswith("jump PST;NOM(3,SG) (a guess)\nit jumped\n")


@pytest.mark.parametrize(("command", "field"), [("table", "clause"), ("words", "form")])
def test_rows_with_named_fields_mark_their_guesses(run, gaps, command, field):
    _, out, err = run(command, *gaps, "jump", "walk", "--format", "jsonl")
    rows = list(map(json.loads, out.splitlines()))
    found = {row[field].removeprefix("it "): row["status"] for row in rows}
    assert found == {"jumps": "ok", "jumped": "guess", "walketh": "ok", "walkt": "ok"}
    assert err == "1 form(s) of 1 verb(s) are learned guesses\n"
    out = run(command, *gaps, "jump", "walk", "--format", "csv").out
    assert list(csv.DictReader(out.splitlines())) == rows


@pytest.mark.parametrize("form", ["table", "html"])
def test_a_paradigm_marks_its_guesses(run, gaps, form):
    out = run("table", *gaps, "jump", "walk", "--format", form).out
    assert (out.count("(guess)"), out.count("it jumped (guess)")) == (1, 1)


@pytest.mark.parametrize("command", ["export", "sample"])
def test_files_of_clauses_count_their_guesses(run, gaps, tmp_path, command):
    err = run(command, *gaps, "jump", "walk", "bake", "-o", tmp_path / "out").err
    assert "1 form(s) of 1 verb(s) are learned guesses\n" in err


def test_a_warm_grammar_with_a_model_needs_no_numpy(run, gaps):
    arguments = ["inflect", *map(str, gaps), "jump", "PST;NOM(3,SG)"]
    run(*arguments)
    script = (
        f"import sys, clausefst.cli.main as m; m.main({arguments}); print('numpy' in sys.modules)"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout == "it jumped\nFalse\n"
