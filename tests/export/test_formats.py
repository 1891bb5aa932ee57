"""foma, HFST and plain Pynini load our exports and return our readings."""

import re
import shutil
import subprocess
from pathlib import Path

import pynini
import pytest

import clausefst
from clausefst.compiler import fst
from clausefst.export.tags import Tags
from clausefst.export.transducer import whole_transducer

LEMMAS = ["put", "give up"]
CLAUSES = ["he'd put it.", "didn't they give us up?", "I put you.", "he puts him!"]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def tool(folder, *command, stdin=""):
    return subprocess.run(
        command, input=stdin, cwd=folder, capture_output=True, encoding="utf-8", check=True
    ).stdout


@pytest.fixture
def export(run, tmp_path):
    def write(form, name):
        ran = run(
            "export", "eng", *LEMMAS, "--frame", "ACC", "--format", form, "-o", tmp_path / name
        )
        assert ran == (0, "", "")

    return write


@pytest.fixture(scope="module")
def tags():
    return Tags(clausefst.load("eng").compiled.inventory)


@pytest.fixture(scope="module")
def ours():
    english = clausefst.load("eng")
    found = {(clause, *at[:2]) for clause in CLAUSES[:3] for at in english.analyze(clause, True)}
    assert len(found) == 5
    return found


def readings(output, tags):
    rows = (line.split("\t") for line in output.splitlines() if line and "+?" not in line)
    return {(row[0], *tags.reading(tags.labels(row[1]))) for row in rows}


@needs("foma")
@pytest.mark.parametrize(("form", "load"), [("att", "read att x"), ("foma-script", "source x")])
def test_foma(export, tmp_path, tags, ours, form, load):
    export(form, "x")
    tool(tmp_path, "foma", "-e", load, "-e", "save stack x.bin", "-s")
    assert (
        readings(tool(tmp_path, "flookup", "x.bin", stdin="\n".join(CLAUSES) + "\n"), tags) == ours
    )


@needs("hfst-txt2fst")
def test_hfst(export, tmp_path, tags, ours):
    export("att", "x")
    tool(tmp_path, "hfst-txt2fst", "x", "-o", "x.hfst")
    tool(tmp_path, "hfst-invert", "x.hfst", "-o", "inverse.hfst")
    tool(tmp_path, "hfst-fst2fst", "-O", "inverse.hfst", "-o", "x.ol")
    output = tool(tmp_path, "hfst-optimized-lookup", "x.ol", stdin="\n".join(CLAUSES) + "\n")
    assert readings(output, tags) == ours


@needs("foma")
def test_the_documented_way_to_generate_in_foma(run, tmp_path):
    run("export", "eng", "take", "--frame", "ACC", "-o", tmp_path / "eng.att")
    page = (Path(__file__).parents[2] / "docs/export.md").read_text("utf-8")
    (tmp_path / "script").write_text(page.split("```")[-2], "utf-8")
    assert tool(tmp_path, "foma", "-f", "script").splitlines()[-1] == "I'll take him."


def test_pynini(export, tmp_path, tags, ours):
    export("far", "x.far")
    analyze = pynini.Far(str(tmp_path / "x.far"))["analyze"]
    found = set()
    for clause in CLAUSES:
        paths = pynini.compose(fst.literal(clause), analyze).paths()
        while not paths.done():
            names = (analyze.output_symbols().find(label) for label in paths.olabels() if label)
            found.add((clause, *tags.reading(tags.labels("".join(names)))))
            paths.next()
    assert found == ours


@needs("foma")
def test_a_foma_script_runs_from_any_folder(run, toy, tmp_path, monkeypatch):
    (folder := tmp_path / "my #1 é").mkdir()
    monkeypatch.chdir(folder)
    assert run("export", toy, "-o", "toy.foma").status == 0
    (tmp_path / "toy.foma.att").write_text("0\t1\ta\tb\n1\n")
    commands = "foma", "-e", f"source {folder}/toy.foma", "-e", "apply up I love her.", "-s"
    assert "love[ACC(3,SG,FEM)]" in tool(tmp_path, *commands).replace("[PRS]", "")
    (folder / "toy.foma.att").unlink()
    assert "1 path" not in tool(tmp_path, *commands)


@pytest.mark.parametrize(
    ("more", "frames", "clauses"),
    [
        ("", None, {"I sleep.", "I love her.", "I go.", "I go her."}),
        ("", ["ACC"], {"I sleep her.", "I love her.", "I go her."}),
        (
            "open frames\n",
            None,
            {"I sleep.", "I sleep her.", "I love.", "I love her.", "I go.", "I go her."},
        ),
    ],
)
def test_each_verb_has_its_own_frames(write_grammar, more, frames, clauses):
    grammar = clausefst.load(write_grammar(f"lexicon\n  sleep: none\n  go\n{more}", base=True))
    every = set(fst.strings(whole_transducer(grammar, None, frames), 10_000))
    assert {at for at in every if re.fullmatch(r"I (sleep|love|go)( her)?\.", at)} == clauses
    assert frames or all(map(grammar.analyze, every))
