"""Parameters that are text or tables, and the condition `empty`."""

import pytest

import clausefst

SERBIAN = """
feature tense = PST
feature focus = none | FOC
subject NOM = (1 | 3),SG
argument ACC, DAT = (1 | 3),SG
cells V.PTCP
form verb
  like ... "ti" -> ... "la"
lexicon
  dati: ACC | ACC,DAT | none
  biti: none; [V.PTCP] "bila"
table pronoun
  not FOC -> ""
  NOM(1)  -> "ja"
  else    -> "ona"
table auxiliary
  NOM(1) -> "sam"
  else   -> "je"
table either(X, first, third)
  X(1) -> first
  X    -> third
  else -> ""
table clitics
  else -> auxiliary either(DAT, "mi", "mu") either(ACC, "me", "ga")
"""
SECOND = """
table second(opening, rest)
  empty(opening) -> rest clitics
  else           -> opening clitics rest
clause
  else -> second(pronoun, verb[V.PTCP])
"""


@pytest.fixture
def serbian(write_grammar):
    return lambda text: write_grammar(SERBIAN + text)


def clauses(path, frame):
    return [row.clause for row in clausefst.load(path).table(["dati"], frames=frame)]


def test_second_position(serbian):
    grammar = clausefst.load(serbian(SECOND))
    for bundle, text in {
        "PST;NOM(1,SG);ACC(3,SG)": "dala sam ga",
        "PST;FOC;NOM(1,SG);ACC(3,SG);DAT(3,SG)": "ja sam mu ga dala",
    }.items():
        assert grammar.inflect("dati", bundle) == text
        assert [at.features for at in grammar.analyze(text)] == [bundle]
    assert not grammar.analyze("sam ga dala")


@pytest.mark.parametrize(
    ("tables", "expected"),
    [
        ('twice(twice("a"))\ntable twice(x)\n  else -> x x', "a a a a"),
        ('apply(loud, "a")\ntable loud(x)\n  else -> x + "!"', "a!"),
        (
            'apply(via, "a")\ntable via(x)\n  else -> apply(t, x)\ntable t(x)\n  else -> x',
            "a",
        ),
        ('of(first, NOM)\ntable of(f, X)\n  else -> f(X)\ntable first(X)\n  X(1) -> "a"', "a"),
        ('either(each NOM | ACC, "a", "b")', "a"),
        ('shadow("a")\ntable shadow(auxiliary)\n  else -> auxiliary', "a"),
        ('either(NOM, "a" | "b", "c")', "a"),
        ('either(NOM, "biti"[V.PTCP], "c")', "bila"),
    ],
)
def test_operands(serbian, tables, expected):
    path = serbian(f"table apply(f, x)\n  else -> f(x)\nclause\n  else -> verb[V.PTCP] {tables}\n")
    assert clausefst.load(path).inflect("dati", "PST;NOM(1,SG)") == f"dala {expected}"


def test_empty_serves_in_every_kind_of_condition(serbian, run):
    path = serbian(
        SECOND
        + """
let mute(x) = empty(x)
let bare = mute(pronoun either(ACC, "biti"[V.PTCP], "ga"))
require something "say more than the verb"
  not bare
weights rarer
  empty(pronoun) -> 1
order
  empty(pronoun) -> NOM ACC DAT tense focus
"""
    )
    assert clauses(path, "none") == ["ja sam dala", "ona je dala"]
    assert clausefst.load(path).analyze("dala sam ga")[0].features == "NOM(1,SG);ACC(3,SG);PST"
    assert "say more than the verb" in run("explain", path, "dati", "PST;NOM(1,SG)").out


def test_empty_asks_about_the_preferred_wording(serbian):
    rows = 'clause\n  empty("" | "a") and not empty("a" | "") -> verb[V.PTCP]\n'
    assert set(clauses(serbian(rows), "none")) == {"dala"}


def test_the_workbench_follows_operands(serbian, run):
    path = serbian(SECOND + 'tests\n  dati PST;NOM(1,SG);ACC(3,SG) <-> "dala sam ga"\n')
    explained = run("explain", path, "dala sam ga").out
    assert "ga    ACC(3,SG)" in explained
    assert "table second: empty(opening) -> rest clitics" in explained
    assert "else -> opening clitics rest" in run("test", path, "--coverage").out
    assert run("audit", path).status == 0


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ('else -> either("a", "b", "c")', "X of either must be an argument"),
        ('else -> either(ACC, DAT, "c")', "first of either must be a string or a table"),
        ('else -> either(FOC, "a", "b")', "it is a tag"),
        ('else -> either(ACC, "b")', r"write either\(X, first, third\)"),
        ('else -> either(ACC, either, "c") either(DAT, either, "c")', "either takes 3"),
        ('else -> t("a")\ntable t(x)\n  else -> x(ACC)', "x is text here"),
        ('else -> t("a")\ntable t(x)\n  x -> "a"', r"not empty\(x\)"),
        ('else -> t("a")\ntable t(x)\n  else -> t(x + "a")', "t depends on itself"),
        ("else -> t(t)\ntable t(f)\n  else -> f(f)", "t depends on itself"),
        ('else -> t\ntable t\n  empty(t) -> "a"', "t depends on itself"),
        ('else -> t("a", "b")\ntable t(x, x)\n  else -> x', "x stands twice"),
        ('else -> t("a")\ntable t(x)\n  else -> front(x)', "cannot move a parameter"),
        ('empty(ACC) -> "a"', "write not ACC"),
        ("else -> " + "t(" * 20 + '"a"' + ")" * 20 + "\ntable t(x)\n  else -> x x", "pieces long"),
        ('else -> t(t(t("a" | "b" | "c" | "d" | "e")))\ntable t(x)\n  else -> x x', "ways"),
        ('else -> verb[V.PTCP]\nform f\n  empty(pronoun) -> "a"', "cannot see the clause"),
    ],
)
def test_mistakes(serbian, rows, words):
    with pytest.raises(clausefst.GrammarError, match=words):
        clausefst.load(serbian(f"clause\n  {rows}\n"))
