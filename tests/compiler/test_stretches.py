"""Rewrites on one table or expression."""

import pytest

import clausefst

BASE = """
feature mood = IND | IMP
subject NOM = 2,SG
argument ACC, DAT = 3,SG
cells IND | IMP
form verb
  IND like ... "are" -> ... "i"
  like ... "are"     -> ... "a"
lexicon
  portare: none | ACC | DAT | ACC,DAT
table said(X, text)
  X    -> text
  else -> ""
table clitics
  else -> said(DAT, "gli") said(ACC, "lo")
rewrite glue
  "gli " -> "glie"
  " " -> ""
rewrite edges
  "" -> "<" / ^ _
  "" -> ">" / _ $
"""
PHRASES = """
argument OBL = noun_phrase
phrase noun_phrase
head N = noun
argument PSS = noun_phrase
word class noun
lexicon
  casa, zia
phrase noun_phrase
"""


@pytest.fixture
def load(write_grammar):
    return lambda text: clausefst.load(write_grammar(BASE + text))


def round_trips(grammar):
    rows = list(grammar.table(["portare"]))
    for row in rows:
        assert row.features in [at.features for at in grammar.analyze(row.clause)]
    return {row.clause for row in rows}


def test_the_verb_may_stand_in_the_stretch(load):
    grammar = load('clause\n  IMP -> "su" (verb[IMP] clitics then glue) "ora"\n  else -> none\n')
    assert round_trips(grammar) == {
        f"su porta{clitics} ora" for clitics in ("", "lo", "gli", "glielo")
    }
    assert not grammar.analyze("su porta lo ora")


def test_an_empty_stretch_takes_no_space(load):
    grammar = load('clause\n  IND -> "tu" (clitics then glue, edges) verb[IND]\n  else -> none\n')
    assert round_trips(grammar) == {
        f"tu {clitics}porti" for clitics in ("", "<lo> ", "<gli> ", "<glielo> ")
    }


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ('t\ntable t then edges\n  else -> "a" | "b" "c"', ["<a>", "<b c>"]),
        ('t\ntable t\n  else -> "a" | "b" then edges  # why', ["<a>", "<b>"]),
        ('(("" | "a") ("" | "b") then edges) "c"', ["c", "<b> c", "<a> c", "<a b> c"]),
        ('(("a" "b" then glue) "c" then edges)', ["<ab c>"]),
        ('(("a" "b" then edges) "c" then glue)', ["<ab>c"]),
        ('t(t("a") t("b"))\ntable t(x) then edges\n  else -> x', ["<<a> <b>>"]),
        ('t\ntable t then glue\n  else -> "a" "b"\nextend table t then edges', ["<ab>"]),
        ('("a" | "b" then r) "b"\nrewrite r\n  reject "b"', ["a b"]),
        ('("a" then r) "a"\nrewrite r\n  "a" -> "b" | "c" | accept "d"', ["b a", "c a"]),
        ('("a" | "b" then clitics)\ntable then\n  else -> "c"', ["a", "b c"]),
        ('then "a" then then\ntable then\n  else -> "c"', ["c a c c"]),
    ],
)
def test_wordings(load, rows, expected):
    grammar = load(f"clause\n  else -> verb[IND] {rows}\n")
    texts = grammar.inflect_all("portare", "IND;NOM(2,SG)")
    assert list(texts) == [f"porti {text}" for text in expected]
    assert all(map(grammar.analyze, texts))


def test_the_clauses_rewrites_come_last_and_see_no_marks(load):
    grammar = load(
        'clause then r\n  else -> (clitics then glue) verb[mood]\nrewrite r\n  "o p" -> "\'p"\n'
    )
    assert grammar.inflect("portare", "IND;NOM(2,SG);ACC(3,SG);DAT(3,SG)") == "gliel'porti"


def test_with_decomposed_patterns(load):
    rows = 'decomposed\nclause\n  else -> ("밥" verb[IND] then open) "밥"\n'
    assert round_trips(load(rows + 'rewrite open\n  "ᆸ" -> ""\n')) == {"바 porti 밥"}


def test_in_sentences_with_phrases(load):
    grammar = load(
        "clause\n  else -> (clitics then glue) (verb[mood] OBL then edges)\n"
        + PHRASES
        + 'table noun_phrase\n  N -> ("la" N then glue) said(PSS, "di") PSS\n'
    )
    for bundle, text in {
        'IND;NOM(2,SG);OBL("casa")': "<porti lacasa>",
        'IND;NOM(2,SG);ACC(3,SG);OBL("casa",PSS("zia"))': "lo <porti lacasa di lazia>",
    }.items():
        assert grammar.inflect("portare", bundle) == text
        assert [at.features for at in grammar.analyze(text)] == [bundle]


def test_the_workbench_sees_the_rules(write_grammar, run):
    rows = "clause\n  else -> (clitics then glue) verb[mood]\n"
    rows += 'tests\n  portare IND;NOM(2,SG) -> "porti"\n'
    path = write_grammar(BASE + rows)
    explained = run("explain", path, "glielo porti").out
    assert '"gli lo porti" -> "glielo porti"' in explained
    assert explained.count("rewrite glue") == 1
    assert '"glielo port' in run("test", path, "--coverage").out
    audit = run("audit", path).out
    assert "nothing uses `rewrite edges`" in audit
    assert "the rules before" not in audit and 'glue: "gli "' not in audit
    assert 'glue: " " -> ""' in audit


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("verb[IND] (clitics then glu)", "did you mean glue"),
        ("verb[IND] clitics then glue clitics", "end a row or a parenthesis"),
        ("(head[IND] tail then glue)", "cannot rewrite a `tail`"),
        ("(" * 9 + "verb[IND]" + " then glue)" * 9, "nested over 8 deep"),
        (
            f"verb[IND] OBL\n{PHRASES}table noun_phrase then glue\n  N -> N PSS",
            "may have a `then` too",
        ),
    ],
)
def test_limits_are_named(load, rows, words):
    with pytest.raises(clausefst.GrammarError, match=words):
        load(f"clause\n  else -> {rows}\n")
