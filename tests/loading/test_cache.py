import errno
import os
import subprocess
import sys

import pytest

import clausefst
from clausefst.loading import cache
from clausefst.model.file_format import seal, unseal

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
        lambda content: content[:-9] + bytes([content[-9] ^ 1]) + content[-8:],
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
    def refuse(path, mode):
        raise OSError(errno.EROFS, "Read-only file system")

    cache.cached("part", 1, lambda: "first")
    monkeypatch.setattr(cache, "replacing", refuse)  # permissions would not stop root
    assert cache.cached("part", 2, lambda: "second") == "second"
    assert cache.cached("part", 1, lambda: "third") == "first"


def test_a_cache_that_cannot_exist_is_no_error(run, toy, folder):
    folder.write_text("a file")
    assert run("inflect", toy, "love", SHE)[:2] == (0, "she loves.\n")


def test_only_our_own_disused_files_are_cleared(folder):
    cache.cached("old", 1, lambda: "first")
    (folder / "notes.txt").touch()
    (folder / f".{'a' * 32}.{'b' * 12}.part").touch()
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    cache.cached("new", 1, lambda: "second")
    assert sorted(len(path.name) for path in folder.iterdir()) == [len("notes.txt"), 32]


def test_concurrent_first_runs(toy, folder):
    command = [sys.executable, "-m", "clausefst", "analyze", toy, "she loves.", "--guess"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert [run.communicate()[0] for run in runs] == [f"love\t{SHE}\n"] * 3
    assert not list(folder.glob(".*"))


@pytest.mark.parametrize("link", ["entry.cfst", "more.cfst", "lib", "t.tsv"])
def test_a_retargeted_link_is_followed(write_grammar, tmp_path, link):
    """In the two folders, only the files that hold the form differ."""
    for name in ("old", "new"):
        write_grammar('import "verbs.cfst"', f"{name}/entry.cfst", base=True)
        write_grammar('import "verbs.cfst"', f"{name}/more.cfst")
        for file in ("verbs.cfst", "lib/verbs.cfst"):
            write_grammar(f'lexicon\n  do: none; [PRS;3;SG] "do{name}"', f"{name}/{file}")
        write_grammar(f"do\tdo{name}\tV;PRS;3;SG\n", f"{name}/t.tsv")
    uses = {"more.cfst": 'import "more.cfst"', "lib": 'import "lib/verbs.cfst"'}
    if link != "entry.cfst":
        write_grammar(uses.get(link, 'words "t.tsv"'), "entry.cfst", base=True)
    for name in ("old", "new", "old"):
        (tmp_path / link).unlink(missing_ok=True)
        (tmp_path / link).symlink_to(tmp_path / name / link)
        grammar = clausefst.load(tmp_path / "entry.cfst")
        assert grammar.inflect("do", SHE) == f"she do{name}."
        assert grammar.analyze(f"she do{name}.")[0].lemma == "do"


def test_a_part_of_another_version_of_a_library_is_rebuilt(tmp_path, monkeypatch):
    (tmp_path / "site" / "somelib").mkdir(parents=True)
    (tmp_path / "site" / "somelib" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(cache, "_LIBRARIES", ("somelib",))
    monkeypatch.setattr(cache, "compiler_digest", cache.compiler_digest.__wrapped__)
    (metadata := tmp_path / "site" / "somelib-1.0.dist-info").mkdir()
    cache.cached("part", 1, lambda: "first")
    assert cache.cached("part", 1, lambda: "second") == "first"
    metadata.rename(metadata.with_name("somelib-2.0.dist-info"))
    assert cache.cached("part", 1, lambda: "third") == "third"


def test_a_part_that_fails_to_load_is_rebuilt():
    cache.cached("part", 1, lambda: "first")
    path = cache.cache_path("part")
    path.write_bytes(seal(unseal(path.read_bytes()).label, b"no blocks at all"))
    assert cache.cached("part", 1, lambda: "second") == "second"


def test_the_least_recently_used_parts_go_first(folder, monkeypatch):
    monkeypatch.setattr(cache, "_KEPT_BYTES", 35_000)
    for age, name in zip((30, 20, 10), "abc", strict=True):
        cache.cached(name, 1, lambda: os.urandom(10_000))
        used = cache.cache_path(name).stat().st_mtime - age
        os.utime(cache.cache_path(name), (used, used))
    for name in "ad":
        cache.cached(name, 1, lambda: os.urandom(10_000))
    assert [name for name in "abcd" if cache.cache_path(name).exists()] == ["a", "c", "d"]


@pytest.mark.parametrize("mode", [0o770, 0o707, 0o1777, None])
@pytest.mark.parametrize("whole", [True, False])
def test_what_others_could_have_written_is_not_loaded(folder, monkeypatch, caplog, mode, whole):
    cache.cached("part", 1, lambda: "theirs")
    path = folder if whole else cache.cache_path("part")
    if mode:
        path.chmod(mode)
    elif os.geteuid() == 0:
        os.chown(path, 54321, -1)
    else:
        monkeypatch.setattr(os, "geteuid", lambda: 54321)
        whole = True
    assert cache.cached("part", 1, lambda: "ours") == "ours"
    assert cache.cached("part", 1, lambda: "again") == ("again" if whole else "ours")
    assert caplog.text.count("other users can write to it") == whole


def test_a_generous_umask_still_gives_a_cache():
    before = os.umask(0)
    try:
        cache.cached("part", 1, lambda: "first")
    finally:
        os.umask(before)
    assert cache.cached("part", 1, lambda: "second") == "first"
