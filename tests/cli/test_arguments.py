"""What all commands make of their arguments and of the names of their output files."""

import gzip

import pytest

BUNDLE = "FUT;NOM(1,SG)"


@pytest.mark.parametrize("writing", ["-o", "--errors"])
@pytest.mark.parametrize("reading", ["-i", "--words", "--frames"])
def test_an_input_is_never_written_over(run, toy, tmp_path, reading, writing):
    path = tmp_path / "mine.tsv"
    path.write_text("mine")
    ran = run("inflect", toy, "-i", "-", reading, path, writing, path)
    assert ran == (2, "", f"{path} is an input; write the output somewhere else\n")
    assert path.read_text() == "mine"


def test_a_grammar_is_never_written_over(run, toy):
    text = toy.read_text("utf-8")
    assert run("table", toy.parent, "-o", toy).status == 2
    assert toy.read_text("utf-8") == text


def test_answers_and_errors_need_a_file_each(run, toy, tmp_path):
    status, _, err = run(
        "inflect", toy, "-i", "-", "-o", tmp_path / "x", "--errors", tmp_path / "x"
    )
    assert status == 2
    assert "both name" in err


@pytest.mark.parametrize("option", ["--lemmas", "--words", "--frames"])
def test_an_empty_file_name_is_refused(run, toy, option):
    message = f"{option} needs a file's name, but it is empty\n"
    assert run("table", toy, option, "") == (2, "", message)


def test_arguments_are_utf8_in_any_locale(run, toy):
    as_ascii = "I\u00a0will love him.".encode().decode("ascii", "surrogateescape")
    assert run("analyze", toy, as_ascii) == (0, f"love\t{BUNDLE};ACC(3,SG,MASC)\n", "")
    status, _, err = run("inflect", toy, "l\udcf6ve", BUNDLE)
    assert status == 2
    assert "is not UTF-8 text" in err


def test_an_output_name_may_be_in_capitals(run, toy, tmp_path):
    assert run("inflect", toy, "love", BUNDLE, "-o", tmp_path / "OUT.CSV.GZ").status == 0
    assert gzip.decompress((tmp_path / "OUT.CSV.GZ").read_bytes()).startswith(b"lemma,features,")


@pytest.mark.parametrize("suffix", ["json", "html", "xlsx"])
def test_a_file_never_holds_another_format_than_its_name_says(run, toy, tmp_path, suffix):
    path = tmp_path / f"out.{suffix}"
    status, _, err = run("words", toy, "-o", path)
    assert status == 2
    assert f"writes no {suffix}" in err
    assert not path.exists()


@pytest.mark.parametrize("command", [["export"], ["draw", "love"]])
def test_a_transducer_is_not_written_under_a_tables_name(run, toy, tmp_path, command):
    status, _, err = run(command[0], toy, *command[1:], "-o", tmp_path / "out.csv")
    assert (status, "writes no csv" in err) == (2, True)


@pytest.mark.parametrize(
    ("command", "name", "form"),
    [("export", "x.far", "far"), ("export", "x.foma", "foma-script"), ("table", "x.htm", "html")],
)
def test_a_name_sets_the_format(run, toy, tmp_path, command, name, form):
    path = tmp_path / name
    assert run(command, toy, "love", "-o", path, "--format", form).status == 0
    asked = path.read_bytes()
    assert run(command, toy, "love", "-o", path).status == 0
    assert path.read_bytes() == asked


def test_rows_in_another_format_are_refused_by_name(run, toy, tmp_path):
    assert run("table", toy, "-o", tmp_path / "rows.jsonl").status == 0
    status, _, err = run("analyze", toy, "-i", tmp_path / "rows.jsonl")
    assert (status, err.endswith("it is jsonl; give TSV or CSV\n")) == (2, True)


def test_a_word_table_is_soon_given_up_as_a_grammar(run, write_grammar):
    status, _, err = run("info", write_grammar("go\tgoes\tV;PRS;3;SG\n" * 5000, "words.tsv"))
    assert (status, err.count("words.tsv:")) == (2, 11)
    assert err.endswith("if this is a word table, give it with --words\n")


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("diff toy.cfst", 2, "neither grammar lists a verb"),
        ("audit", 2, "no verb to audit"),
        ("export -o out.att", 1, "nothing to export"),
        ("table", 1, "lists no verbs"),
    ],
)
def test_no_verbs_make_no_success(run, write_grammar, monkeypatch, command, status, message):
    bare = "feature tense = PRS\ncells PRS\nform verb\n  else -> lemma\nclause\n  else -> verb[PRS]"
    monkeypatch.chdir(write_grammar(bare).parent)
    ran = run(*command.split(), "toy.cfst")
    assert (ran.status, ran.out, message in ran.err) == (status, "", True)


def test_a_mistake_is_placed_from_the_working_folder(run, write_grammar, monkeypatch):
    monkeypatch.chdir(write_grammar("feature x =\n").parent)
    assert run("table", "toy.cfst").err.startswith("toy.cfst:1:")


@pytest.mark.parametrize("command", [["words"], ["diff", "toy.cfst"], ["test"]])
@pytest.mark.parametrize("content", [None, "cat\tcats\tN;PL\n", "go\tgo\tV;NFIN\ngoes\n"])
def test_so_is_a_grammars_own_table(run, write_grammar, tmp_path, monkeypatch, command, content):
    monkeypatch.chdir(write_grammar('words "my.tsv"', base=True).parent)
    if content:
        (tmp_path / "my.tsv").write_text(content)
    err = run(*command, "toy.cfst").err
    assert "my.tsv" in err and "/my.tsv" not in err


def test_a_model_is_never_written_over(run, tmp_path):
    model = tmp_path / "model"
    model.write_text("{\n}")
    ran = run("inflect", model, "walk", "V;PST", "-o", model)
    assert ran == (2, "", f"{model} is an input; write the output somewhere else\n")
