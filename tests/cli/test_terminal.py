import io

from clausefst.cli.terminal import show_records


def test_right_to_left_text_is_isolated_on_every_line_when_it_wraps():
    stream = io.BytesIO()
    show_records(stream, ["clause", "features"], [["הוא כתב " * 30, "[red]PST\x1b"]])
    lines = [line for line in stream.getvalue().decode().splitlines() if "כתב" in line]
    assert [(line.count("\u2067"), line.count("\u2069")) for line in lines] == [(1, 1)] * 2
    assert lines[0].rstrip().endswith("[red]PST\ufffd")
