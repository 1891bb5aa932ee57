import subprocess
import sys

import pytest

VERBS = ["love", "give", "sleep", "be", "give up"]


def command(*arguments, stdin=None):
    """In a process of its own, since forking under pytest's threads is unsafe."""
    ran = subprocess.run(
        [sys.executable, "-m", "clausefst", *arguments], input=stdin, capture_output=True
    )
    return ran.returncode, ran.stdout, ran.stderr


def test_jobs_change_no_byte_of_a_table():
    alone = command("table", "eng", *VERBS)
    assert alone[1].count(b"\n") > 10_000
    assert command("table", "eng", *VERBS, "--jobs", "3") == alone


@pytest.mark.parametrize("form", ["tsv", "csv"])
def test_many_pieces_keep_their_order_and_may_overflow(form):
    small = (
        "from clausefst.cli import main, workers; from clausefst.engine.tables import table;"
        "workers._TRAY_BYTES, table._PIECE_ROWS = 50_000, 9000;"
        "main.console()"
    )
    arguments = "table", "eng", *VERBS, "--format", form
    ran = subprocess.run(
        [sys.executable, "-c", small, *arguments, "--jobs", "2"], capture_output=True
    )
    assert ran.stdout == command(*arguments)[1]


def test_jobs_change_no_byte_of_a_batch():
    rows = command("table", "eng", "love")[1] + b"love\tno clause.\tIND\n"
    for arguments in (["analyze", "--columns", "2"], ["inflect", "--columns", "1,3"]):
        alone = command(*arguments, "eng", "-i", "-", stdin=rows)
        assert (alone[0], alone[1].count(b"\n")) == (1, rows.count(b"\n"))
        assert command(*arguments, "eng", "-i", "-", "--jobs", "2", stdin=rows) == alone


def test_shards_make_up_the_table(run):
    parts = [
        run("table", "eng", *VERBS, "--frame", "none", "--shard", f"{k}/7") for k in range(1, 8)
    ]
    assert {part.status for part in parts} == {0}
    assert "".join(part.out for part in parts) == run("table", "eng", *VERBS, "--frame", "none").out
    assert "no shard 0 of 7" in run("table", "eng", "--shard", "0/7").err
