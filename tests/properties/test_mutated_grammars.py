"""A damaged grammar gets a located error, or reads what it says: no traceback, noise or hang."""

import faulthandler
import os
import random
import re
from contextlib import suppress

import pytest

import clausefst

MUTANTS = int(os.environ.get("CLAUSEFST_MUTANTS", "40"))  # for each seed
HANG_SECONDS = 120
ROUND_TRIPS = 30  # for each mutant

# With the reference's example, this uses most statements of the language.
MORE = """
arguments DAT, COM = pronouns,RFLX? as phrases up to 2 in any order
optional MASC | FEM
synonyms
  PRES -> PRS
order
  NEG  -> polarity tense NOM ACC phrases
  else -> "V" tense NOM ACC phrases polarity
let bound(X) = agree(X, NOM, pronouns) or some Y before X (same(X, Y, pronouns))
require binding for X in phrases "a reflexive needs an antecedent"
  X(RFLX) -> bound(X)
extend clause
  DAT or COM -> (subject_pronoun head[NFIN] phrase(each phrases) tail) + ("!" | accept ".")
table phrase(X)
  X(DAT);formal -> "to" object_pronoun(X)
  listed[PST]   -> "have"[PRS;3;SG] | none
  else          -> "with" + "{+}" object_pronoun(X)
marks + double
cells PST | STEM internal
cell synonyms
  PRET -> PST
extend form verb then doubling
  PST -> past | accept verb[NFIN] "t"
form past from stem
  like ... C1 "e" -> ... C1 "ed"
  else            -> stem "{double}ed"
form stem
  else -> lemma
class C = [bdgptv] - "g"
rewrite doubling
  C -> C C / [aeiou] _ "{double}"
  "y" -> "i", "x" -> "ks" / ^ Any* _ $
  reject "qq"
fact formal
  like "be" ... -> yes
fact kind = plain | odd
multiword first
suffix " oneself" formal
lemmas
  like Any+ -> 1
lexicon
  give, "give up": ACC,DAT with formal | none; past "gave"; odd; weight 2
  forgive: ACC; like give
  -take: past "took"
respell tables with doubling
punctuation ... "." | "¡" ... "!"
typed "e" for "é"
frame weight 3
weights objects for X in ACC | phrases
  X(FEM) -> 0.3
"""
TOKEN = re.compile(r'"[^"\n]*"|\w+|->|\.\.\.|\n *|\S')
ODD = [
    '""',
    '"{"',
    '"\\"',
    '"\\u0000"',
    '"\\ue000"',
    '"\\ud800"',
    "[z-a]",
    "999999",
    "-1",
    "\0",
    "é",
]


def mutated(text, rng):
    for _ in range(rng.choice([1, 1, 2, 3])):
        spans = [found.span() for found in TOKEN.finditer(text)]
        start, end = rng.choice(spans)
        own, others = text[start:end], [text[slice(*span)] for span in rng.sample(spans, 30)]
        alike = [
            at
            for at in others
            if (at[0].isupper(), at[0].islower(), at[0] == '"')
            == (own[0].isupper(), own[0].islower(), own[0] == '"')
        ]
        if rng.random() < 0.25:
            lines = text.split("\n")
            line = lines.pop(rng.randrange(len(lines)))
            for _ in range(rng.choice([0, 0, 1, 2])):
                lines.insert(rng.randrange(len(lines)), line)
            text = "\n".join(lines)
        else:
            choices = ["", f"{own} {own}", others[0], rng.choice(ODD), f"({own})*", *alike[:6]]
            text = text[:start] + rng.choice(choices) + text[end:]
    return text


def exercise(grammar):
    table = grammar.table(alternatives=True)
    count = table.count()
    rows = table.rows_at(random.Random(count).sample(range(count), min(count, ROUND_TRIPS)))
    for lemma, clause, features in rows:
        assert clause in grammar.inflect_all(lemma, features)
        assert (lemma, features) in [reading[:2] for reading in grammar.analyze(clause)], clause
    grammar.analyze("she blorps me.", guess=True)
    with suppress(clausefst.NoAnswer):
        grammar.inflect_all("blorp", "PRS;NOM(1,SG)")


def check(path):
    """Whether the grammar compiles."""
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    try:
        exercise(clausefst.load(path))
    except clausefst.GrammarError as error:
        lines = path.read_text("utf-8").count("\n") + 1
        assert error.problems
        assert all(
            at.where.path == str(path) and 1 <= at.where.line <= lines for at in error.problems
        )
        assert str(error).startswith(f"{path}:")
        return False
    finally:
        faulthandler.cancel_dump_traceback_later()
    return True


def test_the_original_compiles(write_grammar):
    grammar = clausefst.load(write_grammar(MORE, base=True))
    assert grammar.forms("forgive")["PST"] == ["forgave"]
    assert grammar.table().count() > ROUND_TRIPS
    exercise(grammar)


@pytest.mark.parametrize("seed", range(4))
def test_mutants(seed, write_grammar, capfd, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUSEFST_CACHE", str(tmp_path / "cache"))
    path, rng = write_grammar(MORE, base=True), random.Random(seed)
    original, outcomes = path.read_text("utf-8"), set()
    for _ in range(MUTANTS):
        path.write_text(mutated(original, rng), encoding="utf-8")  # stays there if it fails
        outcomes.add(check(path))
        assert capfd.readouterr().err == ""
    assert outcomes == {True, False}
