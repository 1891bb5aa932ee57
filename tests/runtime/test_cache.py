import errno
import os
import subprocess
import sys

import pytest

import clausefst
from clausefst.runtime import cache

SHE = "PRS;NOM(3,SG,FEM)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUSEFST_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_part_is_built_once_for_its_inputs(folder):
    assert cache.cached("part", 1, lambda: "first") == "first"
    assert cache.cached("part", 1, lambda: "second") == "first"
    assert cache.cached("part", 2, lambda: "third") == "third"
    assert len(list(folder.iterdir())) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-3],
        lambda content: content.replace(b"first", b"f1rst"),
        lambda content: bytes(len(content)),
    ],
)
def test_a_damaged_part_is_rebuilt(folder, damage):
    cache.cached("part", 1, lambda: "first")
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cache.cached("part", 1, lambda: "second") == "second"
    assert cache.cached("part", 1, lambda: "third") == "second"


def test_a_part_of_another_release_is_rebuilt(monkeypatch):
    cache.cached("part", 1, lambda: "first")
    monkeypatch.setattr(cache, "compiler_digest", lambda: "newer")
    assert cache.cached("part", 1, lambda: "second") == "second"


def test_an_edit_of_the_same_size_and_time_is_seen(write_grammar, tmp_path):
    grammar = write_grammar('import "more.cfst"\nwords "t.tsv"', base=True)
    more = write_grammar('lexicon\n  do: none; [PRS;3;SG] "does"', "more.cfst")
    table = tmp_path / "t.tsv"
    table.write_text("go\tgoes\tV;PRS;3;SG")
    assert clausefst.load(grammar).analyze("she goes.")[0].lemma == "go"
    for path, lemma in [(more, "do"), (table, "go")]:
        before = path.stat()
        path.write_text(path.read_text().replace("oes", "oez"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert clausefst.load(grammar).inflect(lemma, SHE) == f"she {lemma}ez."
        assert clausefst.load(grammar).analyze(f"she {lemma}ez.") == [(lemma, SHE, False)]


def test_a_read_only_cache_is_read_and_left_alone(monkeypatch):
    def refuse(path):
        raise OSError(errno.EROFS, "Read-only file system")

    cache.cached("part", 1, lambda: "first")
    monkeypatch.setattr(cache, "replacing", refuse)  # permissions would not stop root
    assert cache.cached("part", 2, lambda: "second") == "second"
    assert cache.cached("part", 1, lambda: "third") == "first"


def test_a_cache_that_cannot_exist_is_no_error(run, toy, folder):
    folder.write_text("a file")
    assert run("inflect", toy, "love", SHE) == (0, "she loves.\n", "")


def test_only_our_own_disused_files_are_cleared(folder):
    cache.cached("old", 1, lambda: "first")
    (folder / "notes.txt").touch()
    (folder / f".{'a' * 32}.{'b' * 12}.part").touch()
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    cache.cached("new", 1, lambda: "second")
    assert sorted(len(path.name) for path in folder.iterdir()) == [len("notes.txt"), 32]


def test_concurrent_first_runs(toy, folder):
    command = [sys.executable, "-m", "clausefst", "analyze", toy, "she loves."]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert [run.communicate()[0] for run in runs] == [f"love\t{SHE}\n"] * 3
    assert not list(folder.glob(".*"))
