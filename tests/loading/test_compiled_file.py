import os
import pickle
import shutil
import subprocess
import sys

import pytest

import clausefst
from clausefst.model import file_format

SHE = "PRS;NOM(3,SG,FEM)"
MORE = """
lexicon
  must: none; [PRS;3;SG] none
import "loud.cfst"
"""
LOUD = """
variant loud "with a shout"
lexicon
  shout: none
"""
OPTIONS = ("--variant", "loud", "--words", "src/t.tsv", "--frames", "src/f.tsv")
QUERIES = [
    ("inflect", "go", SHE),
    ("inflect", "blorf", SHE),
    ("inflect", "must", SHE),
    ("inflect", "love", "PRS;NOM(4)"),
    ("analyze", "she shouts."),
    ("analyze", "she blorfs.", "--guess"),
    ("analyze", "she blorfs."),
    ("reinflect", "I go.", SHE),
    ("table", "--format", "csv"),
    ("words",),
    ("analyze", "--word", "goes"),
    ("conjugate", "go", "--format", "tsv"),
]
# Runs the command line where nothing but the standard library can be imported.
BARE = """
import sys
class Bare:
    def find_spec(self, name, path, target=None):
        if name.split(".")[0] not in {*sys.stdlib_module_names, "clausefst"}:
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Bare())
from clausefst.cli.main import main
for query in eval(sys.argv[1]):
    main(query)
"""


@pytest.fixture
def compiled(run, write_grammar, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_grammar(MORE, "src/toy.cfst", base=True)
    write_grammar(LOUD, "src/loud.cfst")
    write_grammar("go\tgoes\tV;PRS;3;SG\n", "src/t.tsv")
    write_grammar("go\tnone\n", "src/f.tsv")
    assert run("compile", "src/toy.cfst", *OPTIONS, "-o", "toy.cfsc") == (0, "", "")
    return tmp_path / "toy.cfsc"


def test_it_answers_as_its_sources_did_with_no_library(run, compiled, tmp_path):
    expected = [run(command, "src/toy.cfst", *rest, *OPTIONS) for command, *rest in QUERIES]
    shutil.rmtree("src")
    compiled.rename("moved")
    queries = [(command, "moved", *rest) for command, *rest in QUERIES]
    queries += [("info", "moved"), ("inflect", "eng", "love", SHE)]
    ran = subprocess.run(
        [sys.executable, "-c", BARE, repr(queries)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"CLAUSEFST_CACHE": str(tmp_path / "unused")},
    )
    assert expected[0].out == "she goes.\n"
    assert ran.stdout.startswith("".join(each.out for each in expected))
    assert "lemma(s), in moved" in ran.stdout
    assert ran.stderr.startswith("".join(each.err for each in expected))
    assert "conda install -c conda-forge pynini" in ran.stderr
    assert not (tmp_path / "unused").exists()


def test_the_same_sources_give_the_same_bytes_anywhere(compiled, tmp_path):
    shutil.copytree("src", "elsewhere/src")
    command = [sys.executable, "-m", "clausefst", "compile", tmp_path / "elsewhere/src/toy.cfst"]
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    subprocess.run([*command, *OPTIONS, "-o", "x.cfsc"], cwd="elsewhere", env=environment)
    assert (tmp_path / "elsewhere/x.cfsc").read_bytes() == compiled.read_bytes()


def test_it_pickles_whole(compiled):
    pickled = pickle.dumps(clausefst.load(compiled))
    compiled.unlink()
    grammar = pickle.loads(pickled)
    assert repr(grammar).endswith(" loud>")
    assert grammar.analyze("she goes.") == [("go", SHE, False)]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: b"", "is not a compiled grammar"),
        (lambda content: pickle.dumps(content), "is not a compiled grammar"),
        (lambda content: content.replace(b"\r\n", b"\n"), "is not a compiled grammar"),
        (lambda content: content[:10], "is damaged or cut short"),
        (lambda content: content[:-1], "is damaged or cut short"),
        (lambda content: content + b"\n", "is damaged or cut short"),
        (lambda content: content[:12] + b"\x63" + content[13:], "is damaged or cut short"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused(run, compiled, damage, message):
    compiled.write_bytes(damage(compiled.read_bytes()))
    status, out, err = run("inflect", "toy.cfsc", "go", SHE)
    assert (status, out) == (2, "")
    assert err.startswith(f"toy.cfsc {message}")


def test_another_version_is_refused_with_the_command_that_rebuilds_it(run, compiled):
    label = file_format.unseal(compiled.read_bytes()).label
    compiled.write_bytes(file_format.seal(label, b"", file_format.VERSION + 1))
    assert run("table", "toy.cfsc").err.endswith(
        ": clausefst compile toy.cfst --variant loud --words t.tsv --frames f.tsv -o toy.cfsc\n"
    )


def test_what_needs_the_sources_says_so(run, compiled):
    for command, *rest in [
        ("inflect", "go", SHE, "--variant", "loud"),
        ("inflect", "go", SHE, "--words", "src/t.tsv"),
        ("inflect", "go", SHE, "--frames", "src/f.tsv"),
        ("explain", "she goes."),
        ("audit",),
        ("test",),
        ("compile",),
    ]:
        status, _, err = run(command, "toy.cfsc", *rest)
        assert status == 2
        assert "needs a grammar's source files, and toy.cfsc is a compiled grammar" in err
    with pytest.raises(clausefst.InputError, match="source files"):
        _ = clausefst.load(compiled).compiled.examples


def test_compile_refuses_what_it_cannot_write(run, compiled):
    before = compiled.read_bytes()
    assert run("learn", "src/t.tsv", "-o", "model.json").status == 0
    for arguments, message in [
        (("-o", "toy.cfsc"), "exactly one LANG"),
        (("src/toy.cfst", "-o", "toy.cfsc.gz"), "must end in .cfsc"),
        (("src/toy.cfst", "--words", "model.json", "-o", "toy.cfsc"), "is a learned model"),
    ]:
        status, _, err = run("compile", *arguments)
        assert status == 2
        assert message in err
    assert compiled.read_bytes() == before
