"""However a run with `--jobs` is stopped, it ends, and its workers with it."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

# A command whose workers say who they are, and then compute or send large results for ever.
PROGRAM = """
import itertools, os, sys
from clausefst.cli import main, output, workers
from clausefst.cli.commands import table

parent, seen = os.getpid(), []

def work(task):
    if os.getpid() != parent and not seen:
        seen.append(os.write(1, b"%d\\n" % os.getpid()))
    while seen and os.environ["WORK"] == "computing":
        pass
    return bytes(1 << 22)

def run(arguments):
    with output.opened(arguments.output):
        for _ in workers.mapped(work, itertools.count(), 2):
            pass

table.run = run
sys.exit(main.console())
"""
STOPS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
PATIENCE = 120  # only so that a hang fails the test


@pytest.fixture(params=["computing", "sending"])
def running(request, tmp_path):
    (tmp_path / "out").write_text("old")
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM, "table", "eng", "-o", tmp_path / "out"],
        env={**os.environ, "WORK": request.param},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: [signal.signal(stop, signal.SIG_DFL) for stop in STOPS],
    ) as process:
        try:
            process.workers = [int(process.stdout.readline()) for _ in range(2)]
            yield process
        finally:
            if not process.stdout.closed:  # the test failed before they all ended
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
    assert (tmp_path / "out").read_text() == "old"


def ended(process):
    """Its pipes close only when every worker has ended too."""
    err = process.communicate(timeout=PATIENCE)[1]
    return process.returncode, err.decode()


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_worker_ends_the_run(running, stop):
    os.kill(running.workers[1], stop)
    assert ended(running) == (2, "a worker was killed, perhaps for memory; try fewer --jobs\n")


@pytest.mark.parametrize("stop", STOPS)
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_a_signal_ends_the_run(running, tmp_path, send, stop):
    send(running.pid, stop)
    assert ended(running) == (128 + stop, "")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_workers_end_with_a_killed_parent(running):
    running.kill()
    assert ended(running) == (-signal.SIGKILL, "")
