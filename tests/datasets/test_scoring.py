import json

import pytest

from clausefst import InputError
from clausefst.datasets.scoring import score
from clausefst.datasets.tags import split_analysis

GOLD = "go\tPST;NOM(1,SG)\tI went.\nsee\tPST;NOM(3,SG);ACC(1,SG)\tshe saw mé.\n"
HALF_RIGHT = GOLD.replace("mé", "me")


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write_file


@pytest.fixture
def figures(write):
    def scored(task, gold, predicted, **options):
        return score(task, write("gold", gold), write("pred", predicted), **options).figures

    return scored


@pytest.mark.parametrize(
    ("task", "name", "expected"),
    [
        ("inflection", "inf.rus", "0.4530\t6.058"),
        ("reinflection", "reinf.deu", "0.1390\t5.006"),
        ("analysis", "analysis.deu", "0.1990\t5.228\t0.758265"),
        ("analysis", "analysis.tur", "0.2120\t2.262\t0.775213"),
    ],
)
def test_official_mrl_scores(run, shared, task, name, expected):
    gold = shared / "mrl2022" / (name.replace(".", "/") + ".dev")
    ran = run("score", task, gold, shared / "scoring" / f"{name}.pred", "--official")
    assert ran.out.splitlines()[1] == f"1000\t{expected}"


def test_official_sigmorphon_scores(run, shared):
    folder = shared / "scoring"
    ran = run("score", "words", folder, folder, "--train", shared / "sigmorphon2022", "--official")
    assert [line.split("\t")[:7] for line in ran.out.splitlines()[:3]] == [
        ["language", "rows", "overall", "both", "lemma", "features", "neither"],
        ["ang", "1969", "64.855", "82.496", "48.356", "76.619", "53.179"],
        ["kat", "2000", "74.350", "95.098", "53.005", "96.739", "54.762"],
    ]


def test_distance_counts_characters_or_bytes(figures):
    assert figures("inflection", GOLD, HALF_RIGHT) == {"exact": 0.5, "edit_distance": 0.5}
    assert figures("inflection", GOLD, HALF_RIGHT, official=True)["edit_distance"] == 1.0


def test_a_tab_may_end_every_row(figures):
    assert figures("inflection", GOLD, HALF_RIGHT.replace("\n", "\t\n"))["exact"] == 0.5


def test_only_the_official_count_tells_normal_forms_apart(figures):
    decomposed = GOLD.replace("é", "e\u0301")
    assert figures("inflection", GOLD, decomposed)["exact"] == 1.0
    assert figures("inflection", GOLD, decomposed, official=True)["exact"] == 0.5


def test_a_lemma_of_two_words_is_one_lemma(figures):
    rows = "x\tgive up PST;NOM(1,SG)\n", "x\tgive in PST;NOM(1,SG)\n"
    assert figures("analysis", *rows)["f1"] == pytest.approx(3 / 6)
    assert figures("analysis", *rows, official=True)["f1"] == pytest.approx(6 / 7)


def test_a_repeated_item_costs_only_officially(figures):
    row = "x\tgo NOM(1,SG);NOM(2,SG)\n"
    assert figures("analysis", row, row)["f1"] == 1.0
    assert figures("analysis", row, row, official=True)["f1"] == pytest.approx(6 / 7)


def test_the_best_gold_and_the_first_prediction_count(figures):
    gold = "x\tgo PST||go PRS\n"
    assert figures("analysis", gold, "x\tgo PRS\n") == {"exact": 1, "edit_distance": 0, "f1": 1}
    assert figures("analysis", gold, "x\tgo FUT||go PRS\n")["exact"] == 0
    assert figures("analysis", gold, "x\t\n")["f1"] == 0


@pytest.mark.parametrize(
    "predicted",
    [
        "I went.\n\n",
        "go\tPST;NOM(1,SG)\tI went.\nsee\tPST;NOM(3,SG);ACC(1,SG)\n",
        "\ufeffgo\tPST;NOM(1,SG)\tI went. \r\n\r\nsee\tPST;NOM(3,SG);ACC(1,SG)\t\r\n",
        GOLD.replace("went.", "went.\tI went.").replace("mé.", "mé.\t"),
    ],
    ids=["answers alone", "trimmed", "saved on Windows", "gold echoed"],
)
def test_a_missing_answer_is_wrong_in_every_layout(figures, predicted):
    assert figures("inflection", GOLD, predicted) == {"exact": 0.5, "edit_distance": 5.5}


@pytest.mark.parametrize(
    "row", ["{lemma}\t{form}\t{tags}", "{lemma}\t{tags}\t{form}", "{lemma}\t{gold}\t{tags}\t{form}"]
)
def test_words_by_overlap(run, write, row):
    train = write("train", "go\twent\tV;PST\n")
    gold = write("gold", "go\tgoes\tV;PRS\nsee\tsaw\tV;PST\nput\tput\tV;PST\nbe\tis\tV;PRS\n")
    answers = zip(["go", "see", "put", "be"], ["goes", "seed", "put", "bes"], strict=True)
    right = {"go": "goes", "see": "saw", "put": "put", "be": "is"}
    lines = [
        row.format(
            lemma=lemma, form=form, gold=right[lemma], tags="V;PRS" if form[-1] == "s" else "V;PST"
        )
        for lemma, form in answers
    ]
    predicted = write("pred", "\n".join(lines))
    ran = run("score", "words", gold, predicted, "--train", train, "--format", "json")
    assert json.loads(ran.out) == {
        "rows": 4,
        "overall": 0.5,
        "both": None,
        "lemma": 1.0,
        "features": 0.5,
        "neither": 0.0,
        "edit_distance": 1.25,
    }


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("lemma", {"see": (1, 1), "go": (1, 0)}),
        ("frame", {"ACC": (1, 1), "none": (1, 0)}),
        ("pos", {"V": (2, 1)}),
        (
            "feature",
            {"ACC-1": (1, 1), "ACC-SG": (1, 1), "NOM-3": (1, 1)}
            | {"NOM-SG": (2, 1), "PST": (2, 1), "NOM-1": (1, 0)},
        ),
    ],
)
def test_breakdowns_put_most_errors_first(write, by, expected):
    groups = score("inflection", write("gold", GOLD), write("pred", HALF_RIGHT), by=by).groups
    assert [(name, group[:2]) for name, group in groups.items()] == list(expected.items())


def test_words_by_part_of_speech(run, write):
    gold = write("gold", "go\tgone\tV;V.PTCP;PST\nox\toxen\tPL;N\n")
    assert run("score", "words", gold, write("pred", "gone\noxes\n"), "--by", "pos").out == (
        "group\trows\terrors\texact\tedit_distance\n"
        "N\t1\t1\t0.0000\t1.000\nV.PTCP\t1\t0\t1.0000\t0.000\n"
    )


def test_folders_give_a_row_each_the_mean_and_the_pooled_figure(run, write, tmp_path):
    for name in ("aa.dev", "aa.trn", "aa_covered.dev", "bb.tst", "cc.dev"):
        write(f"gold/inf/{name}", GOLD)
    write("gold/inf/bb.dev", GOLD * 2)
    write("pred/aa.dev", HALF_RIGHT)
    write("pred/inf.bb.pred", GOLD * 2)
    write("pred/reinf.bb.pred", "")
    ran = run("score", "inflection", tmp_path / "gold", tmp_path / "pred")
    assert ran.out == (
        "language\trows\texact\tedit_distance\n"
        "aa\t2\t0.5000\t0.500\nbb\t4\t1.0000\t0.000\nmean\t\t0.7500\t0.250\n"
        "pooled\t6\t0.8333\t0.167\n"
    )
    assert ran.err == f"left out of the mean, for want of a partner: {tmp_path}/gold/inf/cc.dev\n"


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (GOLD.replace("see", "say"), "pred:2 does not line up with gold:2: expected a prediction"),
        (GOLD.split("\n", 1)[1], "pred:1 does not line up with gold:1"),
        (GOLD.split("\n")[0], "gold:2: pred ends before this (1 predictions for 2 rows)"),
        (GOLD + GOLD, "pred:3: gold has no such row (4 predictions for 2 rows)"),
        (HALF_RIGHT.replace("\n", "\t0.9\n"), "pred:2: a column is neither gold's nor"),
        (GOLD.replace("\n", "\t\n"), "either every prediction is missing, or all are right"),
        ("", "gold:1: pred ends before this"),
        ("go\tPST;NOM(1,SG)\nsee\tPST;NOM(3,SG);ACC(1,SG)\n", "no column of predictions"),
    ],
)
def test_rows_that_do_not_line_up(run, write, tmp_path, monkeypatch, predicted, message):
    write("gold", GOLD)
    write("pred", predicted)
    monkeypatch.chdir(tmp_path)
    ran = run("score", "inflection", "gold", "pred")
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("reinflection gold gold", "gold:1: a gold row of reinflection has"),
        ("inflection table table", "table seems to have the columns lemma, clause, features"),
        ("inflection empty empty", "empty has no rows"),
        ("inflection gold .", "gold is no folder"),
        ("inflection . .", "no file of . pairs with a .dev file"),
        ("inflection gold gold --train gold", "--train applies only to the task words"),
        ("reinflection gold gold --by lemma", "name no lemma"),
        ("inflection gold gold -o gold", "gold is an input"),
    ],
)
def test_refusals(run, write, tmp_path, monkeypatch, arguments, message):
    write("gold", GOLD)
    write("table", "go\tI went.\tPST;NOM(1,SG)\n")
    write("empty", "\n")
    monkeypatch.chdir(tmp_path)
    ran = run("score", *arguments.split())
    assert ran.status == 2
    assert message in ran.err
    assert "--columns" not in ran.err


@pytest.mark.parametrize("name", ["pred.tsv", "pred.csv", "pred.tsv.gz"])
def test_the_output_of_a_batch_command_is_scored_as_it_is(run, toy, write, tmp_path, name):
    gold = write("gold", "love\tPRS;NOM(1,SG)\tI love.\nlove\tPST;NOM(1,SG)\tI loved.\n")
    run("inflect", toy, "-i", gold, "-o", tmp_path / name)
    assert score("inflection", gold, tmp_path / name).figures == {"exact": 0.5, "edit_distance": 4}


def test_predictions_may_come_through_a_pipe(run, write):
    ran = run("score", "inflection", write("gold", GOLD), "-", stdin=HALF_RIGHT)
    assert ran.out.splitlines()[1] == "2\t0.5000\t0.500"


def test_folders_can_score_the_training_split(run, write, tmp_path):
    for name in ("gold/aa.trn", "gold/aa.dev", "pred/aa.dev"):
        write(name, GOLD)
    write("pred/aa.trn", HALF_RIGHT)
    ran = run("score", "inflection", tmp_path / "gold", tmp_path / "pred", "--split", "trn")
    assert ran.out.splitlines()[1] == "aa\t2\t0.5000\t0.500"


def test_words_are_pooled_by_overlap_and_by_training_size(run, write, tmp_path):
    write("gold/aa.dev", "go\twent\tV;PST\n")
    write("gold/bb.dev", "go\tgoes\tV;PRS\nsee\tsaw\tV;PST\nput\tput\tV;PST\n")
    for name, forms in {"aa_small": "went", "bb_small": "y\ny\nput", "aa_large": "y"}.items():
        write(f"gold/{name}.train", "go\twent\tV;PST\n")
        write(f"pred/{name}.pred", forms)
    gold = tmp_path / "gold"
    ran = run("score", "words", gold, tmp_path / "pred", "--train", gold)
    assert [line.split("\t")[:7] for line in ran.out.splitlines()[-3:]] == [
        ["pooled", "5", "40.000", "50.000", "0.000", "50.000", ""],
        ["pooled_small", "4", "50.000", "100.000", "0.000", "50.000", ""],
        ["pooled_large", "1", "0.000", "0.000", "", "", ""],
    ]


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "  ", " \u200b"])
def test_a_space_of_any_kind_changes_no_score(figures, space):
    row = "I gave up\tgive up PST;NOM(1,SG)\n"
    for files in ((row, row.replace(" ", space)), (row.replace(" ", space), row)):
        assert figures("analysis", *files) == {"exact": 1, "edit_distance": 0, "f1": 1}


def with_header(names, order, text):
    rows = [["7", *line.split("\t")] for line in text.splitlines()]
    lines = [names.split(), *([row[at] for at in order] for row in rows)]
    return "".join("\t".join(line) + "\n" for line in lines)


@pytest.mark.parametrize(
    ("names", "order"),
    [
        ("clause features lemma", (3, 2, 1)),
        ("id lemma tags prediction", (0, 1, 2, 3)),
        ("verb tags predicted_clause confidence", (1, 2, 3, 0)),
        ("id prediction", (0, 3)),
        ("prediction", (3,)),
    ],
)
def test_headers_pick_the_columns_of_gold_and_predictions(figures, names, order):
    gold = with_header("id sentence lemma tags", (0, 3, 1, 2), GOLD)
    predicted = with_header(names, order, HALF_RIGHT)
    assert figures("inflection", gold, predicted) == {"exact": 0.5, "edit_distance": 0.5}


def test_a_prediction_is_no_header_and_a_marker_no_prediction(figures):
    gold = "output\toutput\tV;NFIN\ngo\twent\tV;PST\n"
    assert figures("words", gold, "output\nNA\n") == {"overall": 0.5, "edit_distance": 2}


def test_a_repeated_gold_answer_is_never_taken_for_the_prediction(figures):
    rows = "go\tPST;NOM(1,SG)\tI went.\tI goed.\n"
    gold = GOLD.splitlines()[0]
    for names in ("gold\tclause", "gold\tsystem", "clause\toutput"):
        assert figures("inflection", gold, f"lemma\tfeatures\t{names}\n{rows}")["exact"] == 0
    with pytest.raises(InputError, match="whether 'clause' or 'system' holds the prediction"):
        figures("inflection", gold, f"lemma\tfeatures\tclause\tsystem\n{rows}")


def test_an_analysis_may_stand_in_two_columns(figures):
    parts = "sentence\tlemma\ttags\nx\tgo\tPST\n"
    assert figures("analysis", parts, "x\tgo PST\n")["exact"] == 1
    assert figures("analysis", "x\tgo PST\n", parts)["exact"] == 1


def test_an_analysis_is_split_before_its_bundle_whatever_spaces_that_holds():
    features = 'IND;PST;NOM(1,SG);IN("New York");ACC(DET("a lot of"),"ice cream")'
    assert split_analysis(f"give up {features}") == ("give up", features)
