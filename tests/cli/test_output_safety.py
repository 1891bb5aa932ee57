"""`-o` leaves a whole file or the old one, and a closed pipe ends quietly."""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from clausefst.atomic import replacing

COMMAND = [sys.executable, "-B", "-m", "clausefst"]  # a full disk could cut a .pyc short
ROW = b"love\tPRS;NOM(1,SG)\n"


@pytest.fixture
def good(tmp_path):
    path = tmp_path / "out" / "good.tsv"
    path.parent.mkdir()
    path.write_text("good")
    return path


def contents(path):
    return [each.read_text() for each in path.parent.iterdir()]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_run_keeps_the_old_file(toy, good, stop):
    with subprocess.Popen(
        [*COMMAND, "inflect", toy, "-i", "-", "-o", good],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as process:
        # More than a pipe holds, so the writing has begun.
        process.stdin.write(ROW.replace(b"\n", b"\t" + b"x" * 900 + b"\n") * 1000)
        process.stdin.flush()
        assert len(contents(good)) == 2
        process.send_signal(stop)
        assert process.communicate()[1] == b""
        assert process.returncode == 128 + stop
    assert good.read_text() == "good"
    assert contents(good) == ["good"]


def test_a_disk_that_fills_keeps_the_old_file(toy, good):
    done = subprocess.run(
        [*COMMAND, "inflect", toy, "-i", "-", "-o", good],
        input=ROW * 5000,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    assert (done.returncode, done.stderr.decode()) == (2, f"cannot write {good}: File too large\n")
    assert contents(good) == ["good"]


def test_a_bad_row_late_in_the_input_keeps_the_old_file(run, toy, good):
    status, _, err = run("inflect", toy, "-i", "-", "-o", good, stdin=ROW * 9000 + b"\xff\n")
    assert (status, err) == (2, "<stdin>:9001: this is not UTF-8 text; save it as UTF-8\n")
    assert contents(good) == ["good"]


def test_a_closed_pipe_ends_quietly(toy):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "table", toy], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_links_and_permissions_survive(good):
    good.chmod(0o600)
    link = good.with_name("link")
    link.symlink_to(good)
    with replacing(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), good.read_text(), good.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_a_redirection_is_added_to(good):
    with good.open("a") as log, replacing(Path(f"/dev/fd/{log.fileno()}")) as stream:
        stream.write(b" more")
    assert contents(good) == ["good more"]


def test_a_table_goes_to_a_redirection_wherever_it_leads(run, toy, good):
    with good.open("w") as stream:
        assert run("table", toy, "-o", f"/dev/fd/{stream.fileno()}").status == 0
    assert good.read_text() == run("table", toy).out
