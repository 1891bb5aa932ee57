"""A header picks the columns, a doubtful one is refused, and no row of data is taken for one."""

import pytest

import clausefst
from clausefst import InputError
from clausefst.readers.batches import read_batch
from clausefst.readers.rows import read_lemmas
from clausefst.readers.unimorph import read_table

CELLS = {"L": "go", "F": "goes", "T": "V;PRS;3;SG", "1": "1", "P": "V", "G": "move", "-": ""}
REINFLECTION = ("source_features", "source_clause", "features")


@pytest.fixture
def write(tmp_path):
    def write_file(text, name="rows.tsv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write_file


def table(header, layout, delimiter="\t"):
    return f"{delimiter.join(header.split(','))}\n{delimiter.join(CELLS[at] for at in layout)}\n"


@pytest.mark.parametrize("delimiter", ["\t", ","])
@pytest.mark.parametrize(
    ("header", "layout"),
    [
        ("base form,inflected form,tags", "LFT"),
        ("Inflected Form,Dictionary form,UniMorph tags", "FLT"),
        ("wordForm,citationForm,MSD", "FLT"),
        ("Form (inflected),Form (base),Tags", "FLT"),
        ("lemma,pos,word,tags", "LPFT"),
        ("lemma,part of speech,past,tags", "LPFT"),
        ("form_id,lemma,form,tags", "1LFT"),
        ("lemma_id,tag_count,FORM,LEMMA,UPOS,FEATS", "11FLPT"),
        ("verb_class,verb,verb form,features", "PLFT"),
        ("verb,lemma,tags", "FLT"),
        ("form,word,tags", "FLT"),
        ("root,infinitive,form,gloss,tags", "GLFGT"),
        (",lemma,form,tags", "1LFT"),
        ("Unnamed: 0,form,lemma,pos", "1FLT"),
        ("form,lemma,tags", "1FLT"),
        (",0,1,2", "1LFT"),
        ("V1,V2,V3", "LFT"),
        ("source,target,tags", "LFT"),
    ],
)
def test_a_word_tables_header(write, header, layout, delimiter):
    assert list(read_table(write(table(header, layout, delimiter)))) == [
        ("go", "goes", "V;PRS;3;SG")
    ]


@pytest.mark.parametrize(
    ("header", "layout", "message"),
    [
        ("lemma,form,form,tags", "LFGT", "whether 'form' or 'form' holds the form"),
        ("lemma,old form,new form,tags", "LGFT", "whether 'old form' or 'new form'"),
        ("lemma,dialect,past,tags", "LGFT", "whether 'dialect' or 'past'"),
        ("lemma,pos,tags", "LPT", "names no column 'form'"),
        ("form_id,form,tags", "1FT", "names no column 'lemma'"),
    ],
)
def test_a_doubtful_header_is_refused(write, header, layout, message):
    with pytest.raises(InputError, match=f"rows.tsv:1: .*{message}"):
        list(read_table(write(table(header, layout))))


@pytest.mark.parametrize(
    "row",
    ["form tags V;PRS", "base based PST", "feature featured PST", "verb verbs v;prs", "word id V"],
)
def test_a_row_of_english_is_no_header(write, row):
    rows = [row.split(), ["go", "went", "V;PST"]]
    path = write("".join("\t".join(each) + "\n" for each in rows))
    assert list(map(list, read_table(path))) == rows


@pytest.mark.parametrize(
    ("inputs", "text", "expected"),
    [
        (["clause"], "lemma\tclause\ngo\the goes", ["he goes"]),
        (["clause"], "sentence\nhe goes, too", ["he goes, too"]),
        (["clause"], "Text\nhe goes", ["he goes"]),
        (["clause"], "source_sentence\nhe goes", ["he goes"]),
        (["clause"], 'id,sentence\n1,"yes, go"', ["yes, go"]),
        (["clause"], "speaker\tutterance\nAnn\the goes", ["he goes"]),
        (["clause"], "sentence_id\ttext\n1\the goes", ["he goes"]),
        (["clause"], "lemma\tform\ttags\ngo\the goes\tPRS;X", ["he goes"]),
        (["clause"], ",0\n0,he goes", ["he goes"]),
        (["clause"], "I sentence\nhe goes", ["I sentence"]),
        (["clause"], "sentence!\nhe goes", ["sentence!"]),
        (["clause"], "answer\nhe goes", ["answer"]),
        (["clause"], "I text\ttext\nhe goes\tgo", ["I text"]),
        (["clause"], "nan\nnull", ["nan"]),
        (["lemma", "features"], "tags\tverb\nPST\tgo", ["go", "PST"]),
        (["lemma", "features"], "verb\ttense\ngo\tPST", ["go", "PST"]),
        (["lemma", "features"], "word\ttags\ngo\tPST", ["go", "PST"]),
        (["lemma", "features"], "verb\tPST\ngo\tPST", ["verb", "PST"]),
        (REINFLECTION, "target_tags\tsentence\tsource_tags\nB\tgo\tA", ["A", "go", "B"]),
        (REINFLECTION, "clause\tfeatures\tfeatures.1\tclause.1\ngo\tA\tB\tx", ["A", "go", "B"]),
    ],
)
def test_the_first_row_of_a_batch(write, inputs, text, expected):
    columns, stretches = read_batch(write(text + "\n"), inputs)
    cells = next(stretches)[1][0].split("\t")
    assert [cells[at] for at in columns] == expected


def test_a_batch_echoes_whole_rows_and_columns_overrule_the_header(run, toy):
    rows = "lemma\tclause\nlove\tI love me.\n\nx\tNA\n"
    assert run("analyze", toy, "-i", "-", stdin=rows).out == (
        "love\tI love me.\tlove PRS;NOM(1,SG);ACC(1,SG)\nx\tNA\t\n"
    )
    rows = "clause\ttext\nx\tI love me.\n"
    assert run("analyze", toy, "-i", "-", "--columns", "2", stdin=rows).status == 0
    ran = run("inflect", toy, "-i", "-", stdin="clause\tfeatures\nI love me.\tPRS;NOM(1,SG)\n")
    assert (ran.status, ran.out) == (2, "")
    assert "names no column 'lemma'" in ran.err


def test_a_cell_cut_by_a_comma_is_refused(write):
    with pytest.raises(InputError, match=":2: the row has more cells than the header"):
        list(read_batch(write("id,sentence\n1,yes, go\n"), ["clause"]).stretches)


@pytest.mark.parametrize(
    "text",
    [
        "verb\ngo",
        "Infinitives\ngo",
        "base form\ngo",
        '"x"\n"go"',
        '"","x"\n"1","go"',
        "0\ngo",
        "1\tgo",
        "rank,verb,frequency\n1,go,99",
        "word\tcount\ngo\t99",
        "form\tlemma\ngoes\tgo",
        "verb\tGerman\ngo\tgehen\nverb\tGerman",
    ],
)
def test_a_lemma_lists_header(write, text):
    assert list(read_lemmas(write(text + "\n"))) == ["go"]


@pytest.mark.parametrize(
    "first",
    ["sentence", "form", "word", "base", "null", "na", "form\tnote", "tag\tform", "root up"],
)
def test_a_lemma_list_keeps_its_first_verb(write, first):
    assert list(read_lemmas(write(f"{first}\ngo\n"))) == [first.split("\t")[0], "go"]


def test_a_row_above_a_header_is_not_dropped(write):
    with pytest.raises(InputError, match=":2: this looks like a header, but the row above"):
        list(read_lemmas(write("love\t3\nverb\tcount\ngo\t9\n")))


FACTS = "fact formal\nfact rare\nfact auxiliary = avoir | être\n"


@pytest.mark.parametrize("verb", ["love", "note", "form", "frame", "verb", "base"])
def test_a_row_of_facts_is_no_header(write_grammar, write, verb):
    frames = write(f"go\tnone\n{verb}\tformal\trare\n{verb}\tACC\n")
    grammar = clausefst.load(write_grammar(FACTS, base=True), frames=frames)
    assert (grammar.frames("go"), grammar.frames(verb)) == (["none"], ["ACC"])
    assert grammar.skipped == ()


@pytest.mark.parametrize(
    "text",
    [
        ",verb,frames,formal,auxiliary\n0,go,none,1.0,NA\n",
        "verb_id\tverb\tframes\tformal\n1\tgo\tnone\tNULL\n",
        "Wort\tformal\trare\tRahmen\ngo\tyes\tnan\tnone\n",
        "go\tNone\tn/a\n",
    ],
)
def test_frames_from_a_data_frame(write_grammar, write, text):
    grammar = clausefst.load(write_grammar(FACTS, base=True), frames=write(text))
    assert (grammar.frames("go"), grammar.skipped) == (["none"], ())
