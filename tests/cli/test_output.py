import bz2
import csv
import gzip
import io
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausefst.cli.output import converted, heading, write_records

FIELDS = ("lemma", "clause", "features")
CELLS = st.text("ab \"\\,%=+-@'éא\u2028", max_size=5)
FIRST = {"lemma": "love", "clause": "I love me.", "features": "PRS;NOM(1,SG);ACC(1,SG)"}


def write_chunks(stream, form, fields, chunks):
    stream.writelines([heading(form, fields), *converted(form, fields, chunks)])


def parsed(form, content):
    if form == "csv":
        return list(csv.DictReader(io.StringIO(content.decode(), newline="")))
    return [json.loads(line) for line in content.split(b"\n")[:-1]]


@pytest.mark.parametrize("form", ["jsonl", "csv"])
@given(chunks=st.lists(st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=3), max_size=3))
def test_bulk_writing_equals_row_by_row(form, chunks):
    bulk, single = io.BytesIO(), io.BytesIO()
    texts = ("".join("\t".join(row) + "\n" for row in rows) for rows in chunks)
    write_chunks(bulk, form, FIELDS, map(str.encode, texts))
    write_records(single, form, FIELDS, [row for rows in chunks for row in rows])
    assert parsed(form, bulk.getvalue()) == parsed(form, single.getvalue())


def test_csv_holds_no_formula():
    stream = io.BytesIO()
    write_chunks(stream, "csv", FIELDS, [b'=a\t-"b"\tc-d\n'])
    assert stream.getvalue() == b'lemma,clause,features\n"\'=a","\'-""b""","c-d"\n'


@pytest.mark.parametrize("form", ["jsonl", "csv"])
@pytest.mark.parametrize(("suffix", "library"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_the_name_sets_format_and_packing(run, toy, tmp_path, form, suffix, library):
    first, second = (tmp_path / f"{name}.{form}.{suffix}" for name in "ab")
    for path in (first, second):
        assert run("table", toy, "love", "-o", path) == (0, "", "")
    rows = parsed(form, library.decompress(first.read_bytes()))
    assert (len(rows), rows[0]) == (64, FIRST)
    assert first.read_bytes() == second.read_bytes()


def test_a_packing_that_we_cannot_write_is_refused(run, toy, tmp_path):
    ran = run("table", toy, "love", "-o", tmp_path / "a.csv.zip")
    assert ran.status == 2
    assert ran.err.endswith("to compress, end it in .gz, .xz, .bz2\n")
    assert not (tmp_path / "a.csv.zip").exists()
