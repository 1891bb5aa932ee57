"""Follows the README and each page in docs/ from top to bottom, as a reader would.

A page starts in a folder with `toy.cfst`, the first grammar of docs/grammar.md, and with the files
of `docs/PAGE/`. What is done with a fenced block depends on the words after its backticks:

    console       each `$ command` is run, and must print the lines below it, standard error first
    pycon         each `>>>` is run by doctest, with the names of the page's earlier blocks
    cfst          must parse; a whole grammar, which starts with `language`, must pass its tests
    diff FILE     changes lines of FILE
    LANGUAGE FILE is added to the end of FILE, as in `tsv verbs.tsv` or `cfst toy.cfst`

In output, `...` stands for any text. A command that fails must show why.

So whatever has a prompt is run. An example that needs the network or outside data has none, and
stands in an `sh` or `python` block. A synopsis or a file format stands in a `text` block.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from clausefst.errors import Report
from clausefst.spec.parser import parse

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```", re.S | re.M)
PEERS = {"foma": r"\bfoma |flookup", "hfst-txt2fst": "hfst-", "dot": r"\bdot -|\.svg"}

each_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)


@each_page
def test_examples_give_what_the_page_shows(page, run, toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COLUMNS", raising=False)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    if page.with_suffix("").is_dir():
        shutil.copytree(page.with_suffix(""), tmp_path, dirs_exist_ok=True)
    names, missing = {}, set()
    for kind, file, block in BLOCK.findall(page.read_text("utf-8")):
        if file:
            edit(Path(file), kind, block)
        elif kind == "console":
            needed = (peer for peer, sign in PEERS.items() if re.search(sign, block))
            if absent := {peer for peer in needed if not shutil.which(peer)}:
                missing |= absent
            else:
                check_commands(block, run)
        elif kind == "pycon":
            check_python(block, names, page)
        elif kind == "cfst":
            check_grammar(block, run)
        elif kind not in ("sh", "python", "text"):
            commands = re.findall(r"^(?:\$|>>>|clausefst) .*", block, re.M)
            assert not commands, "this block is not run; see the top of this module"
    if missing:
        pytest.skip(f"the other examples passed, but some need {', '.join(sorted(missing))}")


@each_page
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\(([\w./]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
        anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
        assert not anchor or anchor in anchors, f"{file}#{anchor}"


def edit(path, kind, block):
    text = path.read_text("utf-8") if path.exists() else ""
    if kind == "diff":
        lines = block.splitlines(keepends=True)
        old, new = ("\n" + "".join(at[1:] for at in lines if at[0] != sign) for sign in "+-")
        assert text.count(old) == 1, f"{path} should have these lines once:{old}"
        text = text.replace(old, new)
    else:
        text = f"{text}\n{block}" if text else block
    path.write_text(text, "utf-8")


def check_commands(block, run):
    before, *steps = re.split(r"^\$ ((?:.*\\\n)*.*)\n", block, flags=re.M)
    assert not before, "a console block starts with `$ `"
    for command, shown in zip(steps[::2], steps[1::2], strict=True):
        status, out, err = execute(command, run)
        output = re.sub(r" +$", "", err + out, flags=re.M).rstrip("\n") + "\n"
        fits = doctest.OutputChecker().check_output(shown or "\n", output, doctest.ELLIPSIS)
        assert fits, f"$ {command}\n{output}"
        assert status == 0 or shown.strip(".\n"), f"$ {command}\nexits {status}: {output}"


def execute(command, run):
    """A plain command of ours runs in this process, which saves importing Pynini each time."""
    unquoted = re.sub("'[^']*'|\"[^\"]*\"", "", command)
    if command.startswith("clausefst ") and not re.search(r"[|<>;&$*\\]", unquoted):
        return run(*shlex.split(command, comments=True)[1:])
    ran = subprocess.run(["bash", "-c", command], capture_output=True, encoding="utf-8")
    return ran.returncode, ran.stdout, ran.stderr


def check_python(block, names, page):
    session = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    runner, report = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS), []
    results = runner.run(session, out=report.append, clear_globs=False)
    assert results.attempted and not results.failed, "".join(report)
    names.update(session.globs)


def check_grammar(block, run):
    report = Report()
    parse(block, "example.cfst", report)
    report.raise_any()
    if block.startswith("language "):
        Path("example.cfst").write_text(block, "utf-8")
        ran = run("test", "example.cfst")
        assert ran.status == 0, ran.err + ran.out
