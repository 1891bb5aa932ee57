import argparse
import os
import pty
import shlex
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from clausefst.cli import commands
from clausefst.cli.overview import COMMANDS, JOBS


def test_help_lists_every_command_under_a_job(run):
    modules = {path.stem for path in Path(commands.__file__).parent.glob("[a-z]*.py")}
    status, out, _ = run("--help")
    assert (status, set(COMMANDS)) == (0, modules)
    assert all(f"\n{job}:\n" in out for job in JOBS)
    assert all(f"\n  {name} " in out for name in modules)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_shows_an_example_that_it_accepts(run, name):
    shown = run(name, "--help").out.partition(f"example:\n  clausefst {name} ")[2].split("\n")[0]
    parser = argparse.ArgumentParser()
    import_module(f"clausefst.cli.commands.{name}").configure(parser)
    assert shown
    assert not parser.parse_known_intermixed_args(shlex.split(shown))[1]


def test_a_terminal_is_told_of_a_compile_and_only_then(toy, tmp_path):
    def shown():
        screen, terminal = pty.openpty()
        command = sys.executable, "-m", "clausefst", "analyze", toy, "I love them."
        settings = os.environ | {"CLAUSEFST_CACHE": str(tmp_path / "cache")}
        subprocess.run(command, stderr=terminal, stdout=subprocess.DEVNULL, env=settings)
        os.write(terminal, b"end")
        text = b""
        while not text.endswith(b"end"):
            text += os.read(screen, 10_000)
        os.close(screen)
        os.close(terminal)
        return text

    assert b"compiling the grammar" in shown()
    assert b"compiling the grammar" not in shown()
