import gc
import io
import os
import re
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import clausefst
from clausefst.cli.main import main
from clausefst.workbench.testing import with_variants

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "data"
TOY = re.search(r"```cfst\n(.*?)```", (ROOT / "docs/grammar.md").read_text("utf-8"), re.S)[1]

# The same examples on every run, however busy the machine is.
settings.register_profile(
    "steady", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("steady")


def pytest_sessionfinish():
    gc.freeze()  # sweeping the loaded grammars takes so long that xdist interrupts the worker


@pytest.hookimpl(trylast=True)
def pytest_configure(config):
    """Tests never touch the user's cache. Theirs is kept between runs, as compiles are slow."""
    if hasattr(config, "cache"):
        folder = config.cache.mkdir("compiled")
    else:
        folder = Path(tempfile.mkdtemp())
        config.add_cleanup(lambda: shutil.rmtree(folder))
    folder.chmod(0o700)  # or a generous umask would make it untrusted
    os.environ["CLAUSEFST_CACHE"] = str(folder)


def pytest_collection(session):
    """Each worker of a whole run compiles its share of the grammars, or all would compile all."""
    config = session.config
    if hasattr(config, "workerinput") and config.args_source is config.ArgsSource.TESTPATHS:
        claims = Path(config.option.basetemp).parent
        for name in clausefst.languages():
            with suppress(FileExistsError, clausefst.ClausefstError):  # collection reports it
                (claims / f"compiling-{name}").mkdir()
                for _, grammar in with_variants(name):
                    grammar.analyze("a a")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return SHARED


@pytest.fixture(scope="session")
def english():
    return clausefst.load("eng")


@pytest.fixture(
    scope="module", params=["eng", "fra", "deu", "spa", "rus", "tur", "swa", "heb", "heb_unvoc"]
)
def language(request):
    """Each grammar of clauses."""
    return request.param


@pytest.fixture
def write_grammar(tmp_path):
    """Writes a grammar file. With `base=True` the text is added to the reference's example."""

    def write(text="", name="toy.cfst", base=False):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(TOY * base + dedent(text), encoding="utf-8")
        return path

    return write


@pytest.fixture
def toy(write_grammar):
    """The path of the first example in docs/grammar.md."""
    return write_grammar(base=True)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capfd, monkeypatch):
    """Runs the command line in this process. OpenFst's own messages would show in `err`."""

    def run_command(*arguments, stdin=""):
        content = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content), encoding="utf-8"))
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capfd.readouterr())

    return run_command
