"""Whatever a lemma or a clause holds, it stays text or is refused."""

import csv
import html
import io
import json
import random
import re

import pytest

import clausefst

SHE = "PRS;NOM(3,SG,FEM)"
KEPT = [
    "[x]",
    "a\\b",
    "[bold red]x[/]",
    "{A}",
    "%(lemma)s",
    "%s",
    "<b>&amp;",
    "=1+x",
    'a"b',
    "[BOS]",
]
REFUSED = [
    "a\0b",
    "a\ue000",
    "a\ue001b",
    "a\U000f0000",
    "\x1b[31mx",
    "\x9b31mx",
    "a\udcff",
    "a" * 1001,
]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "odd.tsv"
    path.write_text("".join(f"{at}\t{at}z\tV;PRS;3;SG\n" for at in KEPT), encoding="utf-8")
    return path


def test_odd_lemmas_stay_text_in_both_directions(toy, table):
    grammar = clausefst.load(toy, words=table)
    for lemma in KEPT:
        assert grammar.inflect(lemma, SHE) == f"she {lemma}z."
        assert grammar.analyze(f"she {lemma}z.") == [(lemma, SHE, False)]
        assert (lemma, f"she {lemma}z.", SHE) in grammar.table(lemma, "none")


@pytest.mark.parametrize("command", [("words",), ("table", "--frame", "none")])
def test_odd_lemmas_stay_text_in_every_format(run, toy, table, command):
    def written(form):
        status, out, _ = run(command[0], toy, *command[1:], "--words", table, "--format", form)
        assert status == 0
        return out

    assert {json.loads(line)["lemma"] for line in written("jsonl").splitlines()} == set(KEPT)
    cells = {row["lemma"] for row in csv.DictReader(io.StringIO(written("csv")))}
    assert cells == set(KEPT) - {"=1+x"} | {"'=1+x"}
    shown = written("table")
    assert [lemma for lemma in KEPT if f"{lemma}z" not in shown] == []
    if command[0] == "table":
        page = written("html")
        assert "<b>&" not in page
        assert [lemma for lemma in KEPT if f"{lemma}z" not in html.unescape(page)] == []


@pytest.mark.parametrize("lemma", ['a"b', "a\\b", "<b>&amp;"])
def test_odd_lemmas_stay_inside_their_dot_labels(run, toy, table, lemma):
    status, out, _ = run("draw", toy, lemma, "--frame", "none", "--words", table, "--format", "dot")
    outside_strings = re.sub(r'"(\\.|[^"\\\n])*"', "", out)
    assert (status, out[:7]) == (0, "digraph")
    assert not set('"\\<&') & set(outside_strings)


@pytest.mark.parametrize("text", REFUSED, ids=lambda text: ascii(text[:8]))
def test_control_and_private_characters_are_refused(toy, text):
    grammar = clausefst.load(toy)
    with pytest.raises(clausefst.NoAnswer, match=r"not allowed|longer than"):
        grammar.inflect(text, SHE)
    assert grammar.analyze(f"she {text}s.", guess=True) == []


def test_random_queries_are_answered_or_refused(toy, capfd):
    grammar, rng = clausefst.load(toy), random.Random(0)
    pieces = [
        *KEPT,
        *REFUSED[:-1],
        *"();,. \t\n?İß\u0301\u202e",
        "she ",
        "love",
        "s",
        "NOM(",
        "1,SG",
    ]
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 4)))
        assert all(at.lemma.isprintable() for at in grammar.analyze(f"she {text}s.", guess=True))
        for query in [(text, SHE), ("love", text), ("love", f"PRS;{text}")]:
            try:
                assert grammar.inflect(*query).isprintable()
            except clausefst.NoAnswer as refusal:
                assert str(refusal).isprintable()
    assert capfd.readouterr().err == ""


def test_a_grammar_runs_no_code(write_grammar, tmp_path):
    code = f"__import__('pathlib').Path('{tmp_path}/ran').touch()"
    grammar = clausefst.load(write_grammar(f'lexicon\n  run: none; [NFIN] "{code}"', base=True))
    assert grammar.inflect("run", "PRS;NOM(1,SG)") == f"I {code}."
    with pytest.raises(clausefst.GrammarError):
        clausefst.load(write_grammar(code, base=True))
    assert not (tmp_path / "ran").exists()
