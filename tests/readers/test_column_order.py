"""A word table with no header is never read with its forms for lemmas."""

import pytest

import clausefst
from clausefst.readers.unimorph import read_table

REFUSAL = "may have the form before the lemma .* in a header row"

# Each is too small for its counts to show the order, or has one form for each lemma.
TABLES = {
    "by the rules": ("toy", ["blush blushes V;PRS;3;SG"]),
    "nearly by the rules": ("toy", ["go goes V;PRS;3;SG"]),
    "listed": ("eng", ["go goed V;PST"]),
    "both listed": ("eng", ["find found V;PST"]),
    "homographs": ("eng", ["lie lay V;PST", "lay lay V;NFIN"]),
    "the shape of a lemma": ("fra", ["zorbir zont V;IND;PRS;3;PL"]),
    "a form shorter than its lemma": ("fra", ["zorber zorbe V;IND;PRS;1;SG"]),
    "built in the clause": ("swa", ["soma ninasoma V;IND;PRS;1;SG"]),
    "many lemmas": ("toy", [f"{'z' * n}ap {'z' * n}aps V;PRS;3;SG" for n in range(1, 300)]),
}


@pytest.fixture
def table(tmp_path):
    def write(rows, order=(0, 1, 2)):
        lines = ("\t".join(row.split()[at] for at in order) + "\n" for row in rows)
        (tmp_path / "words.tsv").write_text("".join(lines), "utf-8")
        return tmp_path / "words.tsv"

    return write


@pytest.mark.parametrize("name", TABLES)
def test_a_grammar_tells_the_lemma_from_the_form(toy, table, name):
    language, rows = TABLES[name]
    language = toy if language == "toy" else language
    lemmas = sorted({row.split()[0] for row in rows})
    for order in [(0, 1, 2), (0, 2, 1), (2, 0, 1)]:
        assert clausefst.load(language, words=table(rows, order)).lemmas() == lemmas
    for order in [(1, 0, 2), (1, 2, 0), (2, 1, 0)]:
        with pytest.raises(clausefst.InputError, match=REFUSAL):
            clausefst.load(language, words=table(rows, order))
    headed = table(["lemma form tags", *rows], (1, 0, 2))
    assert clausefst.load(language, words=headed).lemmas() == lemmas


def test_an_irregular_form_is_not_taken_for_a_lemma(toy, table):
    assert clausefst.load(toy, words=table(["be is V;PRS;3;SG"])).lemmas() == ["be"]


@pytest.mark.parametrize(
    "rows",
    [
        ["cat cat N;SG", "cat cats N;PL"],
        ["go went V;PST", "go gone V.PTCP;PST"],
        ["go went V;PST", "go gone V.PTCP;PST", "see saw V;PST"],
    ],
)
def test_without_a_grammar_the_counts_tell(table, rows):
    assert [" ".join(row) for row in read_table(table(rows))] == rows
    with pytest.raises(clausefst.InputError, match=REFUSAL):
        list(read_table(table(rows, (1, 0, 2))))
