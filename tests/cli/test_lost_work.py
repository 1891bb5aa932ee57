"""No command spoils what it reads, replaces a data set, or drops good lemmas with a bad one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROWS = "love\tPRS;NOM(1,SG)\nlove\tNONSENSE\n"
ANSWERS = "love\tPRS;NOM(1,SG)\tI love.\nlove\tNONSENSE\t\n"


@pytest.fixture(autouse=True)
def files(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("f").write_text(ROWS)
    Path("hard").hardlink_to("f")
    Path("soft").symlink_to("f")


def shell(line, **streams):
    return subprocess.run(
        ["sh", "-c", f'exec "$0" -m clausefst {line}', sys.executable],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **streams},
    )


@pytest.fixture
def unread_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize(
    "line",
    [
        "inflect toy.cfst -i - --errors f < f",
        "inflect toy.cfst -i /dev/stdin -o soft < hard",
        "analyze toy.cfst -i f >> hard",
        "inflect toy.cfst -i - < f >> f 2>&1",
        "learn - -o f < f",
        "table toy.cfst --lemmas f -o hard",
        "inflect toy.cfst -i - --errors f < /dev/null >> f",
    ],
)
def test_an_input_is_never_written(line):
    done = shell(line)
    assert (done.returncode, Path("f").read_text()) == (2, ROWS)
    assert "is an input" in done.stderr or "both go to" in done.stderr or "2>&1" in line


def test_a_file_of_a_scored_folder_is_an_input_but_a_report_is_not(run):
    for folder in ("gold", "guessed"):
        Path(folder).mkdir()
        Path(folder, "toy.dev").write_text("love\tPRS;NOM(1,SG)\tI love.\n")
    score = "score", "inflection", "gold", "guessed", "-o"
    for path in ("gold/toy.dev", "guessed/toy.dev"):
        assert "is an input" in run(*score, path).err
    assert [run(*score, "guessed/scores.tsv").status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("redirection", ["", "2>&-", "2>/dev/full", ">&- <&- 2>&-"])
def test_the_output_is_written_without_standard_error(unread_pipe, redirection):
    done = shell(f"inflect toy.cfst -i f -o out {redirection}", stderr=unread_pipe)
    assert (done.returncode, done.stdout, Path("out").read_text()) == (1, "", ANSWERS)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("table toy.cfst >&-", "Bad file descriptor"),
        ("table toy.cfst >/dev/full", "No space left on device"),
        ("--help >/dev/full", "No space left on device"),
        ("inflect toy.cfst -i - <&-", "Bad file descriptor"),
    ],
)
def test_an_unusable_stream_is_an_error(line, cause):
    done = shell(line)
    assert (done.returncode, done.stderr.rpartition(": ")[2]) == (2, f"{cause}\n")


def test_a_closed_pipe_is_an_error_if_it_costs_another_output(unread_pipe):
    done = shell("inflect toy.cfst -i f --errors log", stdout=unread_pipe)
    assert (done.returncode, "log was not written" in done.stderr) == (2, True)
    done = shell("inflect toy.cfst -i f -o out --errors /dev/stdout", stdout=unread_pipe)
    assert (done.returncode, "cannot write /dev/stdout" in done.stderr) == (2, True)


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [("sample", "toy.cfst", "--rows", "4,2,2"), ("split", "t.tsv", "--sizes", "8,4,4,4")],
)
def test_a_data_set_is_never_replaced(run, command):
    rows = (f"{stem}\t{stem}{n}\tV;PRS;{n}\n" for stem in "abcdefghijkl" for n in "123")
    Path("t.tsv").write_text("".join(rows))
    assert [run(*command, "-o", "data").status for _ in range(2)] == [0, 0]
    before = contents("data")
    status, _, err = run(*command, "-o", "data", "--seed", 1)
    assert (status, "exists already" in err, contents("data")) == (2, True, before)


@pytest.mark.parametrize("command", [["words"], ["table"], ["table", "--count"]])
def test_a_refused_lemma_leaves_the_others(run, command):
    status, out, err = run(*command, "toy.cfst", "люблю", "love", "愛")
    assert (status, out) == (1, run(*command, "toy.cfst", "love").out)
    assert ("люблю" in err, "愛" in err) == (True, True)
    assert run(*command, "toy.cfst", "люблю", "愛", "-o", "f").status == 1
    assert Path("f").read_text() == ROWS


def test_a_lemma_without_frames_or_rows_leaves_the_others(run):
    status, out, err = run("table", "toy.cfst", "blick", "love")
    assert (status, out) == (1, run("table", "toy.cfst", "love").out)
    assert "no frames are known for blick" in err
    Path("t.tsv").write_text("love\tloves\tV;PRS;3;SG\n")
    status, _, err = run("words", "toy.cfst", "blick", "love", "--check", "t.tsv")
    assert (status, "no row for blick" in err, "1 of 1 cells agree" in err) == (1, True, True)


def test_a_refused_lemma_leaves_a_sample(run):
    sample = "sample", "toy.cfst", "kick", "love", "watch", "--frame", "none", "--rows", "2,2,2"
    assert run(*sample, "-o", "data").status == 0
    before = contents("data")
    assert run(*sample, "愛", "-o", "data").status == 1
    assert contents("data") == before
