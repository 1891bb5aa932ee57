import json

import pytest

from clausefst.datasets.splitting import split


@pytest.fixture
def write_table(tmp_path):
    def write(lemmas, cells, extra="", name="xyz.tsv"):
        rows = (f"l{a}\tl{a}x{b}\tV;T{b}\n" for a in range(lemmas) for b in range(cells))
        (tmp_path / name).write_text("".join(rows) + extra, "utf-8")
        return tmp_path / name

    return write


def seen_in(train, rows):
    known = {row.tags for row in train}
    return sum(row.tags in known for row in rows)


@pytest.mark.parametrize(("lemmas", "cells"), [(1000, 40), (550, 20), (20000, 2), (4, 6000)])
def test_sizes_halves_and_no_leak(write_table, lemmas, cells):
    made = split(write_table(lemmas, cells))
    large, small, dev, test = made.rows.values()
    assert list(map(len, (large, small, dev, test))) == [7000, 700, 1000, 2000]
    assert set(small) <= set(large)
    assert len({(row.lemma, row.tags) for row in large + dev + test}) == 10000
    assert (seen_in(large, dev), seen_in(large, test)) == (500, 1000)
    assert made.warnings == []


def test_command_writes_files_and_reports_overlaps(run, write_table, tmp_path):
    table, out = write_table(6, 4), tmp_path / "out"
    ran = run("split", table, "-o", out, "--sizes", "11,11,0,2")
    assert ran == (
        0,
        "training\tset\tboth\tlemma\tfeatures\tneither\n"
        "large\tdev\t0\t0\t0\t0\nlarge\ttest\t1\t1\t0\t0\n"
        "small\tdev\t0\t0\t0\t0\nsmall\ttest\t1\t1\t0\t0\n",
        "",
    )
    lines = {file.name: file.read_text().splitlines() for file in out.iterdir()}
    assert json.loads("".join(lines.pop("xyz.split.json")))["options"]["large"] == 11
    assert {name: len(each) for name, each in lines.items()} == {
        "xyz_large.train": 11,
        "xyz_small.train": 11,
        "xyz.dev": 0,
        "xyz.test": 2,
        "xyz.covered": 2,
    }
    assert set(lines["xyz.test"]) <= set(table.read_text().splitlines())
    assert lines["xyz.covered"] == ["\t".join(at.split("\t")[::2]) for at in lines["xyz.test"]]


def test_the_seed_fixes_the_bytes(write_table):
    table, sizes = write_table(20, 10), (70, 7, 10, 20)
    assert split(table, 3, sizes).files == split(table, 3, sizes).files
    assert len({split(table, seed, sizes).files["xyz.test"] for seed in (3, -3, 4)}) == 3


def test_a_pair_is_one_row_however_it_is_spelt(write_table):
    extra = "l0\tother\tT0;V\né\t*a, b\tV;T0\ne\u0301\tc\tV;T0\nl1\t-\tV;T9\n"
    made = split(write_table(2, 2, extra), sizes=(5, 1, 0, 0))
    assert sorted(row.form for row in made.rows["large"]) == [
        "*a, b",
        "l0x0",
        "l0x1",
        "l1x0",
        "l1x1",
    ]
    assert made.warnings == [
        "left out 1 row(s) with a marker in place of a form",
        "left out 2 row(s) that repeat an earlier lemma and feature set",
    ]


def test_a_small_table_is_split_in_proportion(write_table):
    made = split(write_table(50, 20))
    assert list(map(len, made.rows.values())) == [700, 700, 100, 200]
    assert made.warnings == [
        "the table is too small: it has 1000 distinct pairs of lemma and features, and the split "
        "needs 10000; large, small, dev and test have 700, 700, 100, 200 rows"
    ]


def test_one_feature_set_cannot_be_unseen(write_table):
    made = split(write_table(100, 1), sizes=(70, 7, 10, 20))
    assert list(map(len, made.rows.values())) == [70, 7, 10, 20]
    assert made.warnings[0].endswith("10 of 10 dev and 20 of 20 test rows have a seen one")


@pytest.mark.parametrize(
    ("lemmas", "options", "message"),
    [
        (0, [], "the table is too small: it has 0 distinct pairs"),
        (2, [], "the table is too small: it has 8 distinct pairs"),
        (9, ["--sizes", "30,3,5,5"], "the split needs 40; lower --sizes"),
        (9, ["--sizes", "3,5,1,1"], "small is from 1 up to large"),
        (9, ["--sizes", "3"], "--sizes takes large, small, dev and test"),
    ],
)
def test_refusals(run, write_table, tmp_path, lemmas, options, message):
    ran = run("split", write_table(lemmas, 4), "-o", tmp_path / "out", *options)
    assert ran.status == 2
    assert message in ran.err
    assert not (tmp_path / "out").exists()


def test_the_table_is_never_overwritten(run, write_table, tmp_path):
    table = write_table(9, 4, name="xyz.dev")
    before = table.read_bytes()
    assert run("split", table, "-o", tmp_path).status == 2
    assert list(tmp_path.iterdir()) == [table]
    assert table.read_bytes() == before


def test_a_table_past_the_limit_is_refused(run, write_table, tmp_path, monkeypatch):
    monkeypatch.setattr("clausefst.datasets.splitting.MAX_LINES", 35)
    ran = run("split", write_table(9, 4), "-o", tmp_path / "out")
    assert ran.status == 2
    assert "has more than 35 lines" in ran.err
