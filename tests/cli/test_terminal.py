import io
from itertools import count

import pytest

from clausefst import InputError
from clausefst.cli.terminal import page, show_records


class Screen(io.FileIO):
    def isatty(self):
        return True


def test_the_pager_takes_only_the_lines_that_it_wants(tmp_path, monkeypatch):
    monkeypatch.setenv("PAGER", "head -n 2")
    with Screen(tmp_path / "screen", "w") as screen:
        page(screen, map(str, count()))
    assert (tmp_path / "screen").read_text() == "0\n1\n"


def test_a_missing_pager_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv("PAGER", str(tmp_path / "missing"))
    with Screen(tmp_path / "screen", "w") as screen, pytest.raises(InputError, match="the pager"):
        page(screen, map(str, count()))


def test_right_to_left_text_is_isolated_on_every_line_when_it_wraps():
    stream = io.BytesIO()
    show_records(stream, ["clause", "features"], [["הוא כתב " * 30, "[red]PST\x1b"]])
    lines = [line for line in stream.getvalue().decode().splitlines() if "כתב" in line]
    assert [(line.count("\u2067"), line.count("\u2069")) for line in lines] == [(1, 1)] * 2
    assert lines[0].rstrip().endswith("[red]PST\ufffd")
