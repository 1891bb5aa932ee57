"""Runs the examples in the README and the usage page."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
TEXT = "\n".join((ROOT / name).read_text("utf-8") for name in ("README.md", "docs/usage.md"))
COMMANDS = re.findall(r"^\$ clausefst (.*)\n((?:[^$`].*\n)*)", TEXT, re.M)


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_a_command_prints_what_the_page_shows(run, command, shown):
    ran = run(*shlex.split(command))
    assert ran.out + ran.err == shown


def test_the_python_session():
    results = doctest.testfile(str(ROOT / "docs/usage.md"), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted) == (0, 6)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda at: at.name
)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\(([\w./]+\.md)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).is_file()] == []
