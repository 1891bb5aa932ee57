import json

import pytest

TWIN = 'lexicon\n  adore: ACC; [NFIN] "love"\n'
BUNDLE = "PRS;NOM(1,SG);ACC(3,PL)"
ROWS = {
    "inf": f"love\t{BUNDLE}\tI love them.\nlove\tPST;NOM(1,SG)\tI loved.\n",
    "reinf": f"{BUNDLE}\tI watch them.\tFUT;NOM(3,PL)\tthey will watch.\n",
    "analysis": f"I love them.\tadore {BUNDLE}\nI watch them.\twatch {BUNDLE}\n",
}


@pytest.fixture
def data(tmp_path):
    for task, text in ROWS.items():
        (tmp_path / "data" / task).mkdir(parents=True)
        for name in ("toy.dev", "other.dev"):
            (tmp_path / "data" / task / name).write_text(text)
    return tmp_path / "data"


def test_figures_and_misses(run, write_grammar, data, tmp_path):
    ran = run(
        "evaluate", write_grammar(TWIN, base=True), "--data", data, "--errors", tmp_path / "e"
    )
    assert ran == (
        0,
        "language\ttask\trows\texact\tedit_distance\tf1\tgold_among_readings\tmean_readings\n"
        "toy\tinflection\t2\t0.5000\t4.000\t\t\t\n"
        "toy\treinflection\t1\t1.0000\t0.000\t\t\t\n"
        "toy\tanalysis\t2\t0.5000\t1.500\t0.8125\t1.0000\t1.50\n",
        "",
    )
    _, unanswered, wrong = (at.split("\t") for at in (tmp_path / "e").read_text().splitlines())
    assert unanswered[:6] == ["toy", "inflection", "2", "love | PST;NOM(1,SG)", "I loved.", ""]
    assert "PST" in unanswered[6]
    assert wrong[4:] == [f"adore {BUNDLE}", f"love {BUNDLE}", ""]


def test_several_grammars_get_a_mean(run, write_grammar, data):
    grammars = write_grammar(TWIN, base=True), write_grammar(name="other.cfst", base=True)
    ran = run("evaluate", *grammars, "--data", data, "--task", "analysis", "--format", "json")
    found = json.loads(ran.out)
    assert found["languages"]["other"]["analysis"]["gold_among_readings"] == 0.5
    assert found["mean"]["analysis"]["gold_among_readings"] == 0.75


def test_a_grammar_answers_its_own_sample(run, toy, tmp_path):
    run("sample", toy, "-o", tmp_path / "data", "--rows", "9,9,9", "--all")
    ran = run("evaluate", toy, "--data", tmp_path / "data", "--split", "tst", "--format", "json")
    assert [each["exact"] for each in json.loads(ran.out)["mean"].values()] == [1.0, 1.0, 1.0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--split", "tst"], "inf/toy.tst; --data is a folder of"),
        (["eng", "--words", "verbs.tsv"], "--words and --frames belong to one language"),
        (["elvish"], "'elvish' is neither a language nor a grammar file"),
    ],
)
def test_refusals(run, toy, data, options, message):
    ran = run("evaluate", toy, "--data", data, *options)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_misses_are_written_in_the_format_that_their_file_names(run, toy, data, tmp_path):
    run("evaluate", toy, "--data", data, "--task", "inflection", "--errors", tmp_path / "e.jsonl")
    assert json.loads((tmp_path / "e.jsonl").read_text())["gold"] == "I loved."
