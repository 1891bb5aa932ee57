import gzip
import lzma

import pytest

from clausefst import InputError
from clausefst.readers.files import MAX_LINE_BYTES
from clausefst.readers.headers import naming
from clausefst.readers.rows import open_sheet

CLEAN = "créer\tPRS;NOM(1,SG)\ngive up\tFUT\n"
FIELDS = [["créer", "PRS;NOM(1,SG)"], ["give up", "FUT"]]


def rows_of(tmp_path, content, name="rows.tsv", has_columns=True):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(open_sheet(path, has_columns, naming({"lemma", "clause"})).rows())


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        (CLEAN, [1, 2]),
        (CLEAN.rstrip(), [1, 2]),
        ("\ufeff" + CLEAN.replace("\n", "\r\n"), [1, 2]),
        (CLEAN.replace("\n", "\r"), [1, 2]),
        (CLEAN.replace("é", "e\u0301"), [1, 2]),
        ("\n \n" + CLEAN.replace("\n", "\t\t\n\t\n"), [3, 5]),
        (" créer \t PRS;NOM(1,SG)\ngive\u00a0 up\u200b\tFUT \n", [1, 2]),
        ("Lemma\tTarget features\n" + CLEAN, [2, 3]),
        ("My verbs\t\n\nverb\ttags\n" + CLEAN, [4, 5]),
        ('créer\t"PRS;NOM(1,SG)"\n"give up"\tFUT\n', [1, 2]),
        ('lemma,features\ncréer, "PRS;NOM(1,SG)" \n,\ngive up,FUT\n', [2, 4]),
        ('créer;"PRS;NOM(1,SG)"\ngive up;FUT\n', [1, 2]),
        ('sep=;\ncréer;"PRS;NOM(1,SG)"\ngive up;FUT\n', [2, 3]),
    ],
)
def test_a_file_as_people_save_it(tmp_path, content, lines):
    assert rows_of(tmp_path, content) == list(zip(lines, FIELDS, strict=True))


@pytest.mark.parametrize(("name", "pack"), [("a.gz", gzip.compress), ("a.XZ", lzma.compress)])
def test_packed_files_whole_and_cut_short(tmp_path, name, pack):
    assert rows_of(tmp_path, pack(CLEAN.encode()), name) == list(enumerate(FIELDS, 1))
    for damaged in (pack(CLEAN.encode())[:-12], CLEAN.encode()):
        with pytest.raises(InputError, match=f"cannot read .*{name}"):
            rows_of(tmp_path, damaged, name)


@pytest.mark.parametrize("row", ["tag\ttags", "form\tforms", 'say\t"no" twice', "a, b\tc;d"])
def test_data_that_looks_like_a_header_or_csv_is_data(tmp_path, row):
    assert rows_of(tmp_path, row) == [(1, row.split("\t"))]


def test_one_column_is_csv_only_by_name(tmp_path):
    assert rows_of(tmp_path, "clause\nyes, go.\n", has_columns=False) == [(2, ["yes, go."])]
    assert rows_of(tmp_path, "a,'=b\n", "rows.csv", False) == [(1, ["a", "=b"])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a\tb\ncr\xe9er\tFUT\n", "rows.tsv:2: this is not UTF-8"),
        (CLEAN.encode("utf-16"), "rows.tsv:1: this is not UTF-8"),
        (CLEAN + "a\0\tb\n", r"rows.tsv:3: \(U\+0000"),
        (CLEAN + "a\ue010\tb\n", r"rows.tsv:3: \(U\+E010"),
        ('a,b\nc,"d\ne"\n', "rows.tsv:2: a cell has a stray quotation mark or a line break"),
        ('a\tb\nc\t"d\ne"\n', "rows.tsv:2: a quoted cell has a line break or a tab"),
        ('a\tb\n"c\td"\te\n', "rows.tsv:2: a quoted cell has a line break or a tab"),
        ("a\t" + "b" * 1001, "rows.tsv:1: the text is longer than 1000"),
        (CLEAN + "x" * 2 * MAX_LINE_BYTES, "rows.tsv:3: the line is longer than"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_bad_rows_are_located(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        rows_of(tmp_path, content)


def test_a_header_settles_the_delimiter(tmp_path):
    rows = rows_of(tmp_path, "tags,form,lemma\nV;PST,loved,love\nV;PRS,love,love\n", "rows.csv")
    assert rows == [(2, ["V;PST", "loved", "love"]), (3, ["V;PRS", "love", "love"])]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_line_numbers_hold_across_stretches(tmp_path, ending):
    path = tmp_path / "long.tsv"
    path.write_bytes(f"é{ending}".encode() * 100_000 + b"last")
    numbered = [
        row for first, lines in open_sheet(path).stretches for row in enumerate(lines, first)
    ]
    assert numbered[-1] == (100_001, "last")
    assert [line for _, line in numbered[:-1]] == ["é"] * 100_000


def test_batch_rows_with_a_header_from_a_spreadsheet(run, toy, tmp_path):
    path = tmp_path / "batch.csv"
    path.write_text('\ufeffVerbs\r\nlemma,features\r\nlove,"fut;nom(1,sg)"\r\n', encoding="utf-8")
    assert run("inflect", toy, "-i", path)[:2] == (0, "love\tfut;nom(1,sg)\tI will love.\n")


@pytest.mark.parametrize(
    "row", ['love,"FUT;NOM(1,SG)"', 'love;"FUT;NOM(1,SG)"', "love,FUT;NOM(1,SG)"]
)
def test_a_bundle_shows_that_nameless_rows_are_csv(run, toy, row):
    ran = run("inflect", toy, "-i", "-", stdin=row)
    assert ran[:2] == (0, "love\tFUT;NOM(1,SG)\tI will love.\n")


@pytest.mark.parametrize("row", ["love FUT;NOM(1,SG);ACC(3,SG)", 'I said, "go"; so, GO.'])
def test_readings_and_clauses_are_no_csv(tmp_path, row):
    assert rows_of(tmp_path, row, has_columns=False) == [(1, [row])]


def test_a_header_names_the_column_of_a_lemma_list(run, toy):
    listed = run("words", toy, "--lemmas", "-", stdin="gloss\tlemma\nwatch\tlove\n")
    assert listed == run("words", toy, "love")
