import pytest

import clausefst

FACTS = """
argument DAT = pronouns
fact auxiliary = avoir | être
fact formal
lemmas
  like ("a" | "e" | "g" | "w" | "l" | "h" | "s") ... -> 0
extend clause
  formal -> "sir" verb[NFIN] + "."
  être   -> "is" verb[NFIN] + "."
"""
I_DO = "PRS;NOM(1,SG)"


@pytest.fixture
def load(write_grammar, tmp_path):
    def with_frames(text, name="frames.tsv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return clausefst.load(write_grammar(FACTS, base=True), frames=tmp_path / name)

    return with_frames


@pytest.mark.parametrize(
    "text",
    [
        "love\tACC,DAT | none\têtre\ngo\tnone\tformal\n",
        "love\tDAT ACC\tnone\têtre\n# a comment\ngo\tformal\ngo\tnone\n",
        "\ufeffLove \tacc, dat; None\tE\u0302tre\r\n\r\nGo\tNONE\tFormal\r\n",
        'love,"ACC,DAT",none,être\ngo,none,formal,\n',
        "love;ACC,DAT|none;être\ngo;none;formal\n",
        "Mine;;\nFrames;Verb;auxiliary;formal;Notes\nACC,DAT|none;love;être;no;x\nnone;go;;YES;",
    ],
)
def test_frames_as_people_save_them(load, text):
    grammar = load(text)
    assert [grammar.frames(at) for at in ("love", "go", "watch")] == [
        ["ACC,DAT", "none"],
        ["none"],
        ["ACC"],
    ]
    assert [grammar.inflect(at, I_DO) for at in ("love", "go")] == ["is love.", "sir go."]
    assert grammar.skipped == ()


def test_facts_alone_keep_the_frames_and_a_frame_may_have_its_own(load):
    grammar = load("watch\tformal\nlove\tACC with formal | none\n")
    assert grammar.frames("watch") == ["ACC"]
    assert grammar.inflect("love", I_DO) == "I love."
    assert grammar.inflect("love", I_DO + ";ACC(3,PL)") == "sir love."


def test_an_unknown_column_holds_facts_but_no_frames(load):
    grammar = load("verb,frames,aux,German\nlove,ACC,être,dat\n")
    assert (grammar.frames("love"), grammar.inflect("love", I_DO)) == (["ACC"], "is love.")
    assert grammar.skipped[0][1:] == ("in part, for the unknown column 'german'", 1, 2, "dat")


def test_unused_rows_are_counted(load):
    assert [each[1:] for each in load("Verbs\nlove\tACC\nzzz\tACC\n").skipped] == [
        ("with no frames or facts", 1, 1, "Verbs"),
        ("whose lemma looks like no verb", 1, 3, "zzz"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("go\tnone\nlove\tACX", r":2: unknown case ACX; did you mean ACC\?"),
        ("love\tformel", r":1: .*did you mean formal\?"),
        ("love\tACC with etre", ":1: unknown fact 'etre'"),
        ("love\tACC,ACC", ":1: ACC stands twice"),
        ("love\têtre\nlove\tavoir", ":2: this gives a fact a second value"),
        ("love\tnot être", ":1: `not` is for yes-or-no facts"),
        ("go\tnone\n\tACC", ":2: the row has no lemma"),
        ("love ACC,DAT", ":1: 'love ACC' is no lemma; put a tab before its frames"),
        ("lemma,frames\nlove,ACC,DAT", ":2: the row has more cells than the header"),
        ("love\ngo\n", "states no frames or facts"),
    ],
)
def test_mistakes_are_located(load, text, message):
    with pytest.raises(clausefst.InputError, match=message):
        load(text)
