import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from html import unescape
from uuid import uuid4

import pytest

import clausefst
from clausefst.workbench import paradigm, paradigm_page

WHERE = ("--where", "NOM(SG);ACC(3,PL)")
HEBREW = """
    language "<b>Hebrew</b> & co"
    feature polarity = none | NEG
    subject NOM = 1,SG | 3,SG
    cells PST
    form verb
      else -> lemma
    lexicon
      כָּתַב: none
    clause
      NEG    -> "לא" verb[PST] + "."
      NOM(1) -> verb[PST] + "." | "<script>[red]$x" verb[PST]
      else   -> none
"""


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def test_tenses_are_blocks_and_polarities_are_columns(run, toy):
    assert run("table", toy, "love", *WHERE, "--format", "table").out.splitlines() == [
        "love  ACC(3,PL)",
        "─" * 59,
        "              affirmative           NEG",
        "PRS  present",
        "  1,SG        I love them.          I do not love them.",
        "  3,SG,MASC   he loves them.        he does not love them.",
        "  3,SG,FEM    she loves them.       she does not love them.",
        "FUT  future",
        "  1,SG        I will love them.     I won't love them.",
        "  3,SG,MASC   he will love them.    he won't love them.",
        "  3,SG,FEM    she will love them.   she won't love them.",
        "",
    ]


def test_right_to_left_clauses_are_isolated_and_gaps_are_shown(run, write_grammar):
    out = run("table", write_grammar(HEBREW), "--format", "table").out
    assert out.replace("\u2067", "<").replace("\u2069", ">").splitlines()[2:5] == [
        "         affirmative       NEG",
        "  1,SG          <כָּתַב.>   <לא כָּתַב.>",
        "  3,SG             —   <לא כָּתַב.>",
    ]


@pytest.mark.parametrize("at_once", [1, 20, 10_000])
def test_every_row_is_shown_once_however_the_table_is_cut(toy, monkeypatch, at_once):
    monkeypatch.setattr(paradigm, "_ROWS_AT_ONCE", at_once)
    grammar = clausefst.load(toy)
    table = grammar.table(frames=["ACC", "none"])
    shown = [
        (
            each.lemma,
            clause,
            {block.title, f"NOM({subject})", column, each.title} - {"affirmative", ""},
        )
        for each in paradigm.paradigms(grammar, table)
        for block in each.blocks
        for subject, row in block.rows.items()
        for column, clauses in row.items()
        for clause in clauses
    ]
    rows = [
        (lemma, clause + " (guess)" * ("ACC" not in features), set(features.split(";")))
        for lemma, clause, features in table
    ]
    assert len(rows) == 240
    assert sorted(shown, key=lambda at: at[:2]) == sorted(rows, key=lambda at: at[:2])


def test_a_grammar_of_words_has_one_column(run, write_grammar):
    path = write_grammar(
        'cells SG | PL\nform verb\n  PL -> lemma "s"\n  else -> lemma\nlexicon\n  cat'
    )
    lines = run("table", path, "--format", "table").out.splitlines()
    assert lines[2:] == ["       clause", "  SG   cat", "  PL   cats", ""]


def test_a_table_too_large_for_a_page_is_refused(run, toy, tmp_path, monkeypatch):
    monkeypatch.setattr(paradigm_page, "MAX_CLAUSES", 100)
    ran = run("table", toy, "-o", tmp_path / "page.html")
    assert (ran.status, ran.err.split(";")[0]) == (
        2,
        "a page holds at most 100 clauses, and this table has more",
    )
    assert not (tmp_path / "page.html").exists()


def in_chromium(page, probe):
    """The value of a script that is run at the end of the page."""
    page.write_text(
        page.read_text("utf-8")
        + f"<script>document.body.textContent = JSON.stringify((() => {{{probe}}})())</script>",
        "utf-8",
    )
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom" + " no-sandbox" * (os.geteuid() == 0)
    profile = f"--user-data-dir={page.parent / 'profile'}"
    command = ["chromium", profile, *(f"--{at}" for at in flags.split()), page.as_uri()]
    dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    return json.loads(unescape(re.search("<body>(.*)</body>", dom, re.S)[1]))


PROBE = """
    const set = (field, value) => {
      field.value = value;
      field.dispatchEvent(new Event("input", {bubbles: true}));
      const shown = [...document.querySelectorAll("main p")].filter(p => !p.closest("[hidden]"));
      const count = document.querySelector("output").textContent;
      return [count, ...shown.slice(0, 2).map(p => p.textContent)];
    };
    const type = text => set(document.querySelector("input"), text);
    const choose = (name, text) => {
      const menu = [...document.querySelectorAll("select")].find(
        menu => menu.parentNode.firstChild.data.trim() === name);
      return set(menu, [...menu.options].find(option => option.text === text).value);
    };
"""


@needs("chromium")
def test_the_page_filters_by_words_tags_and_menus(run, toy, tmp_path):
    assert run("table", toy, "-o", tmp_path / "page.html").status == 0
    steps = """return [type("Won’t HAVE her"), type("NEG;PRS NOM(3, PL);ACC(1)"), type("zzz"),
        type(""), choose("verb", "watch"), choose("tense", "FUT"), choose("subject", "3,PL"),
        choose("ACC", "3,SG,FEM")]"""
    assert in_chromium(tmp_path / "page.html", PROBE + steps) == [
        ["4 of 192 clauses", "I won't have her.", "he won't have her."],
        ["3 of 192 clauses", "they do not have me.", "they do not love me."],
        ["0 of 192 clauses"],
        ["192 clauses", "I have me.", "I do not have me."],
        ["64 of 192 clauses", "I watch me.", "I do not watch me."],
        ["32 of 192 clauses", "I will watch me.", "I won't watch me."],
        ["8 of 192 clauses", "they will watch me.", "they won't watch me."],
        ["2 of 192 clauses", "they will watch her.", "they won't watch her."],
    ]


@needs("chromium")
def test_the_page_runs_right_to_left_and_keeps_text_as_text(run, write_grammar, tmp_path):
    assert run("table", write_grammar(HEBREW), "--all", "-o", tmp_path / "page.html").status == 0
    steps = """return [document.querySelector("h1 span").textContent, type("כתב"),
        getComputedStyle(document.querySelector("main p")).direction,
        document.querySelectorAll("[src], [href], main script, b").length]"""
    assert in_chromium(tmp_path / "page.html", PROBE + steps) == [
        "<b>Hebrew</b> & co",
        ["4 clauses", "כָּתַב.", "<script>[red]$x כָּתַב"],
        "rtl",
        0,
    ]


@pytest.fixture
def terminal():
    """Runs the command line in a tmux of its own, 50 columns by 12."""
    # A new socket each time: a killed server listens on the old one for a moment longer.
    tmux = ["tmux", "-u", "-f", os.devnull, "-L", f"clausefst-test-{uuid4().hex}"]

    class Terminal:
        def start(self, *arguments):
            command = shlex.join([sys.executable, "-m", "clausefst", *map(str, arguments)])
            shell = f"unset PAGER LESS COLUMNS LINES NO_COLOR; {command}; echo status $?; sleep 60"
            subprocess.run([*tmux, "new-session", "-d", "-x50", "-y12", shell], check=True)

        def press(self, key):
            subprocess.run([*tmux, "send-keys", key], check=True)

        def screen_with(self, text):
            for _ in range(600):
                screen = subprocess.check_output([*tmux, "capture-pane", "-p"]).decode()
                if text in screen:
                    return screen.rstrip().splitlines()
                time.sleep(0.1)
            raise AssertionError(screen)

    yield Terminal()
    subprocess.run([*tmux, "kill-server"], check=False)


@needs("tmux")
@needs("less")
def test_a_long_table_is_paged_and_a_wide_one_stacked(terminal, toy):
    terminal.start("table", toy, "love", *WHERE)
    assert terminal.screen_with("\n:")[2:] == [
        "PRS  affirmative",
        "  1,SG        I love them.",
        "  3,SG,MASC   he loves them.",
        "  3,SG,FEM    she loves them.",
        "PRS  NEG",
        "  1,SG        I do not love them.",
        "  3,SG,MASC   he does not love them.",
        "  3,SG,FEM    she does not love them.",
        "FUT  affirmative",
        ":",
    ]
    terminal.press("q")
    assert terminal.screen_with("status")[-1] == "status 0"


@needs("tmux")
def test_right_to_left_columns_line_up_in_a_terminal(terminal, write_grammar):
    terminal.start("table", write_grammar(HEBREW))
    screen = terminal.screen_with("status 0")
    assert screen[3:5] == [
        "  1,SG          \u2067כָּתַב.\u2069   \u2067לא כָּתַב.\u2069",
        "  3,SG             —   \u2067לא כָּתַב.\u2069",
    ]
