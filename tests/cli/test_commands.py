import json
import shutil
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import pytest

TAKE = "IND;FUT;NOM(1,SG);ACC(3,SG,MASC)"


def test_one_item_each(run):
    assert run("inflect", "eng", "take", TAKE) == (0, "I'll take him.\n", "")
    assert run("analyze", "eng", "I'll take him") == (0, f"take\t{TAKE}\n", "")
    target = "IND;PRS;NOM(1,PL);ACC(2);NEG"
    assert run("reinflect", "eng", "I'll take him", target) == (0, "we don't take you.\n", "")


def test_all_adds_the_alternatives(run):
    assert (
        run("inflect", "eng", "--all", "dream", "IND;PST;NOM(1,SG)").out
        == "I dreamed.\nI dreamt.\n"
    )
    ran = run("inflect", "eng", "--all", "-i", "-", stdin="dream\tIND;PST;NOM(1,SG)\n")
    assert ran.out == "dream\tIND;PST;NOM(1,SG)\tI dreamed.||I dreamt.\n"


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["analyze", "eng", "the blorf sat"], 1, "does not know 'blorf'"),
        (["analyze", "eng", "me love he"], 1, "no English clause"),
        (["analyze", "eng", "я тебя люблю"], 1, "not a character of English"),
        (
            ["analyze", "eng", "--no-guess", "she zorbled us"],
            1,
            "--guess would read it with zorble",
        ),
        (["inflect", "eng", "go", "IMP;NOM(1,SG)"], 1, "cannot say"),
        (["inflect", "eng", "go", "IND;NOW"], 2, "unknown feature"),
        (["inflect", "eng", "go"], 2, "LEMMA and FEATURES, or -i FILE"),
        (["inflect", "eng", "-i", "nowhere.tsv"], 2, "cannot read nowhere.tsv"),
        (["table", "eng", "love", "--frame", "ERG"], 2, "unknown case ERG"),
        (["table", "eng", "zorble"], 2, "--frame"),
        (["table", "eng", "love", "--where", "IMP;Q"], 1, "no rows"),
    ],
)
def test_failures_say_why_and_print_nothing(run, arguments, status, words):
    ran = run(*arguments)
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err


def test_a_guess_is_counted_and_marked(run):
    rows = "she zorbled us\nI go\n"
    ran = run("analyze", "eng", "--guess", "--format", "jsonl", "-i", "-", stdin=rows)
    assert [json.loads(line)["status"] for line in ran.out.splitlines()] == ["guess", "ok"]
    assert "1 answer(s) rest on a guessed verb" in ran.err


def test_rows_are_echoed_and_a_failed_one_keeps_its_place(run):
    ran = run("inflect", "eng", "-i", "-", stdin=f"go\tPAST\tgold\ntake\t{TAKE}\tgold\n")
    assert (ran.status, ran.out) == (1, f"go\tPAST\tgold\t\ntake\t{TAKE}\tgold\tI'll take him.\n")
    assert ran.err.startswith("<stdin>:1: unknown feature 'PAST'")


def test_after_twenty_failures_only_counts_are_shown(run, tmp_path):
    log = tmp_path / "errors.txt"
    ran = run("analyze", "eng", "-i", "-", "--errors", log, stdin="the blorf sat.\n" * 30)
    assert ran.err.count("<stdin>:") == 20
    assert "30\tunknown word" in ran.err
    assert len(log.read_text("utf-8").splitlines()) == 30


def test_a_file_in_another_order_is_refused_with_the_likely_one(run):
    row = f"take\tI'll take him.\t{TAKE}"
    ran = run("inflect", "eng", "-i", "-", stdin=row)
    assert (ran.status, ran.out) == (2, "")
    assert "--columns 1,3" in ran.err
    assert (
        run("inflect", "eng", "-i", "-", "--columns", "1,3", stdin=row).out
        == f"{row}\tI'll take him.\n"
    )
    assert "--columns 2" in run("analyze", "eng", "-i", "-", stdin=row).err


def test_reinflection_rows(run):
    row = f"{TAKE}\tI'll take him.\tIND;PST;NOM(2);ACC(1,PL)"
    assert run("reinflect", "eng", "-i", "-", stdin=row) == (0, f"{row}\tyou took us.\n", "")


def test_table_takes_verbs_from_a_word_table_and_reports_those_it_skips(run, toy, tmp_path):
    words, out = tmp_path / "words.tsv", tmp_path / "out.tsv"
    words.write_text("love\tlove\tV;NFIN\nwash\twash\tV;NFIN\n", "utf-8")
    assert "skipped 1 verb(s)" in run("table", toy, "--words", words).err
    assert run("table", toy, "--words", words, "--frame", "ACC", "--count").out == "128\n"
    assert run("table", toy, "--words", words, "--frame", "ACC", "-o", out) == (0, "", "")
    rows = out.read_text("utf-8").splitlines()
    assert len(rows) == 128
    assert "wash\tshe washes me.\tPRS;NOM(3,SG,FEM);ACC(1,SG)" in rows


def test_table_names_verbs_whose_facts_were_defaulted(run):
    ran = run("table", "fra", "zorbler", "aimer", "--frame", "none", "--count")
    assert ran.err.splitlines()[0] == "lexical facts were defaulted for zorbler"


def test_a_table_too_large_for_the_disk_is_refused(run, toy, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(1000))
    ran = run("table", toy, "-o", tmp_path / "out.tsv")
    assert ran.status == 2
    assert "GB free" in ran.err
    assert not (tmp_path / "out.tsv").exists()


def test_a_warm_command_imports_nothing_heavy(run):
    run("analyze", "eng", "I go")
    code = (
        "import sys; from clausefst.cli.main import main; main(['analyze', 'eng', 'I go']);"
        "print({'pynini', 'lark', 'rich', 'numpy'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ran.stdout == "go\tIND;PRS;NOM(1,SG)\nset()\n"


def test_a_character_that_nobody_typed_is_not_blamed(run, toy):
    assert "is no Little English clause" in run("analyze", toy, "love").err
    assert "U+20AC" in run("analyze", toy, "Lov€").err


def test_a_model_is_no_grammar(run):
    ran = run("table", Path(__file__).parents[1] / "learn" / "version1.json")
    assert (ran.status, "is a learned model" in ran.err) == (2, True)
