import gc
import io
import re
import sys
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import clausefst
from clausefst.cli.main import main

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


@pytest.fixture(scope="session", autouse=True)
def private_cache(request, tmp_path_factory):
    """Tests never touch the user's cache. Theirs is kept between runs, as compiles are slow."""
    kept = getattr(request.config, "cache", None)
    with pytest.MonkeyPatch.context() as patch:
        folder = kept.mkdir("compiled") if kept else tmp_path_factory.mktemp("compiled")
        folder.chmod(0o700)  # or a generous umask would make it untrusted
        patch.setenv("CLAUSEFST_CACHE", str(folder))
        yield


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return SHARED


@pytest.fixture(scope="session")
def english(private_cache):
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
