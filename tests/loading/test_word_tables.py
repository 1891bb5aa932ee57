import gzip
import os

import pytest

import clausefst
from clausefst.model.cells import Cells

SHE = "PRS;NOM(3,SG,FEM)"
SYNONYMS = "cell synonyms\n  PRES -> PRS\nmultiword first\n"


@pytest.fixture
def table(tmp_path):
    def write(text, name="words.tsv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def load(write_grammar, table):
    return lambda text: clausefst.load(write_grammar(SYNONYMS, base=True), words=table(text))


@pytest.mark.parametrize(
    "text",
    [
        "go\tgoes\tV;PRS;3;SG",
        "go\tgoes\tSG;3;V;PRS\ngo\tgoes\tV;PRS;3;SG",
        "go\tgoes\tV;PRS;NOM(3,SG)",
        "go\tV;PRS;NOM(3,SG)\tgoes",
        "go\tv;prs;nom(3,sg)\tgoes",
        "go\tgoes\tV;PRES;3;SG",
        "go\t*goes\tV;PRS;3;SG",
        "go\tgoes\tV;PRS;3;SG\tgo|es",
        "\tgo\tgoes\tV;PRS;3;SG",
        "\ufeff go \tgoes \tv; prs; 3; sg\r\n\r\n",
        "English verbs\ntags\tlemma\tform\nV;PRS;3;SG\tgo\tgoes",
        "lemma,form,tags\ngo,goes,V;PRS;3;SG",
        'go;goes;"V;PRS;3;SG"',
        "go,goes,V;PRS;NOM(3,SG)",
        "1\tgo\tgoes\tV;PRS;3;SG",
        "V;PRS;3;SG\tgo\tgoes\nV;NFIN\tgo\tgo",
        "word\tlemma\ttags\ngoes\tgo\tV;PRS;3;SG",
        "lemma\tgloss\tword\ttags\ngo\tmove\tgoes\tV;PRS;3;SG",
    ],
)
def test_every_convention_reads_alike(load, text):
    grammar = load(text)
    assert grammar.lemmas() == ["go"]
    assert grammar.inflect_all("go", SHE) == ["she goes."]
    assert grammar.skipped == ()


def test_doublets_keep_the_tables_order_after_those_of_the_rules(load):
    grammar = load("love\tloveth, luvs\tV;PRS;3;SG\nlove\tloves\tV;PRS;3;SG\n")
    assert grammar.inflect_all("love", SHE) == ["she loves.", "she loveth.", "she luvs."]


@pytest.mark.parametrize("marker", ["-", "–", "N", "--"])
def test_a_marker_is_a_gap(load, marker):
    grammar = load(f"must\tmust\tV;NFIN\nmust\t{marker}\tV;PRS;3;SG\n")
    with pytest.raises(clausefst.NoAnswer, match="must has no form for PRS;3;SG"):
        grammar.inflect("must", SHE)
    assert {row.clause for row in grammar.table(frames="none", where=SHE)} == {"she does not must."}


def test_an_empty_form_is_left_to_the_rules(load):
    grammar = load("walk\twalk\tV;NFIN\nwalk\t\tV;PRS;3;SG\n")
    assert grammar.inflect("walk", SHE) == "she walks."
    assert grammar.skipped[0][1:4] == ("with no form", 1, 2)


def test_a_later_table_wins_cell_by_cell(toy, table, tmp_path):
    packed = tmp_path / "later.tsv.gz"
    packed.write_bytes(gzip.compress(b"go\tgoeth\tV;PRS;3;SG\n"))
    grammar = clausefst.load(toy, words=[table("go\tgoes\tV;PRS;3;SG\ngo\tgoe\tV;NFIN"), packed])
    assert grammar.forms("go") == {"NFIN": ["goe"], "PRS;3;SG": ["goeth"]}


def test_the_summary_is_the_same_from_the_cache(run, toy, table):
    path = table("Verbs\ngo\tgoes\tV;PRS;3;SG\ncat\tcats\tN;PL\ndog\tdogs\tN;PL\ngo\twent\tV;PST\n")
    summary = (
        f"{path}: skipped 4 row(s)\n"
        "  2 of another part of speech (first at line 3: 'cat N;PL')\n"
        "  1 title or comment (first at line 1: 'Verbs')\n"
        "  1 whose tags are no cell of the grammar (first at line 5: 'go V;PST')\n"
    )
    for _ in range(2):
        assert run("inflect", toy, "go", SHE, "--words", path) == (0, "she goes.\n", summary)


def test_a_table_may_be_a_pipe(toy):
    reading, writing = os.pipe()
    os.write(writing, b"go\tgoes\tV;PRS;3;SG\n")
    os.close(writing)
    assert clausefst.load(toy, words=f"/dev/fd/{reading}").inflect("go", SHE) == "she goes."
    os.close(reading)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cat\tcats\tN;PL", "(?s)no row of .* its tags are like: N;PL\n.*like: V;NFIN  V;PRS;3;SG"),
        ("do\tundo\tV:V\tun-", "it seems to list derivations"),
        ("go\tgo\tV;NFIN\ngoes\tgo\tV;PRS;3;SG\nwent\tgo\tV;PST", "the form before the lemma"),
        ("V;PRS;3;SG\tgoes\tgo", "the form before the lemma"),
        ("\n", "has no rows of lemma, form and tags"),
        ("go\tgo\tV;NFIN\ngo goes V;PRS;3;SG", "words.tsv:2: expected the columns"),
        ("go\tgo\tV;NFIN\n\tgoes\tV;PRS;3;SG", "words.tsv:2: expected the columns"),
        ("".join(f"go\t{'o' * n}\tV;NFIN\n" for n in range(1, 200)), ":101: go has over 100 forms"),
    ],
    ids=lambda value: value[:20],
)
def test_unusable_tables_are_refused(load, text, message):
    with pytest.raises(clausefst.InputError, match=message):
        load(text)


def test_stress_marks_go_where_the_grammar_reads_them_as_nothing(load, table):
    row = "сле́довать\tслѐду́ет ё́й\tV;PRS;3;SG"
    assert clausefst.load("rus", words=table(row)).forms("следовать")["PRS;3;SG"] == ["следует ёй"]
    assert load("sauté\tsautés\tV;PRS;3;SG").inflect("sauté", SHE) == "she sautés."


def test_a_row_with_an_object_is_not_the_cell_without_one():
    cells = Cells([("PST", "1", "SG"), ("IMP", "2", "SG")], ())
    assert cells.of_table("V;PST;NOM(1,SG)") == 0
    assert cells.of_table("V;PST;NOM(1,SG);ACC(1,SG)") is None
    assert cells.of_table("V;IMP;DAT(2,SG)") is None


def test_flat_rows_fill_layered_cells_and_layered_nouns_flat_ones():
    cells = Cells([("V", "PST", "NOM(1,SG)"), ("N", "DAT", "PL")], ())
    assert [cells.of_table(tags) for tags in ("V;SG;1;PST", "N;DAT(PL)")] == [0, 1]


def test_clitics_under_a_bare_lemma(table):
    french = clausefst.load("fra", words=table("tapir\ts’atapira\tV;IND;FUT;3;SG"))
    assert french.inflect("tapir", "IND;FUT;NOM(3,SG,FEM);ACC(3,SG,RFLX)") == "elle s'atapira."


def test_doublets_of_whole_words_put_the_rules_first(table):
    rows = "imba\tninakwimba\tV;FIN;IND;PRES;1;SG\nimba\tninaimba\tV;FIN;IND;PRES;1;SG"
    swahili = clausefst.load("swa", words=table(rows))
    assert swahili.inflect_all("imba", "V;IND;PRS;NOM(1,SG)") == ["ninaimba.", "ninakwimba."]


@pytest.mark.parametrize(
    ("language", "row", "needed"),
    [("heb", "כתב\tכתבתי", "heb_voc"), ("heb_unvoc", "כָּתַב\tכָּתַבְתִּי", "heb")],
)
def test_hebrew_in_the_other_spelling_is_refused(table, language, row, needed):
    with pytest.raises(clausefst.InputError, match=f"another spelling.*UniMorph's `{needed}`"):
        clausefst.load(language, words=table(f"{row}\tV;1;SG;PST"))


def test_a_lemma_with_a_stray_full_stop_is_reported(load):
    grammar = load("go\tgo\tV;NFIN\ngo.\tgoes\tV;PRS;3;SG\n")
    assert grammar.lemmas() == ["go"]
    assert grammar.skipped[0][1:4] == ("whose lemma ends in a punctuation mark", 1, 2)


def test_an_abbreviation_keeps_its_full_stop_and_all_its_rows(load):
    grammar = load("ind.\tinds\tV;PRS;3;SG\nind.\tind.\tV;NFIN\n")
    assert grammar.inflect("ind.", SHE) == "she inds."
    assert not grammar.skipped
