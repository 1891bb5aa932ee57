"""The Numba kernels against the plain analyzer, which test_equivalence.py holds to Pynini."""

import random

import pytest

import clausefst
from clausefst.runtime.bulk import gate, subsets

CLAUSE_LANGUAGES = ["eng", "fra", "deu", "spa", "rus", "tur", "swa", "heb", "heb_unvoc"]


@pytest.fixture(autouse=True)
def kernels_from_the_start(monkeypatch):
    monkeypatch.setattr(gate, "CLAUSES_TO_LOAD", 0)
    monkeypatch.setattr(gate, "CLAUSES_TO_COMPILE", 0)


def sample_clauses(grammar, seed, count):
    rng = random.Random(seed)
    table = grammar.table(
        [at for at in rng.sample(grammar.lemmas(), 12) if grammar.frames(at)], alternatives=True
    )
    return [row.clause for row in table.rows_at(rng.sample(range(table.count()), count))]


@pytest.mark.parametrize("language", CLAUSE_LANGUAGES)
def test_the_kernels_give_the_same_readings_in_the_same_order(language):
    grammar = clausefst.load(language)
    clauses = sample_clauses(grammar, language, 300)
    answered = grammar.parts.gate.printed(clauses, False, (" ", "||"))
    assert answered.count(gate.IN_DOUBT) < 30

    texts = [*clauses, "", "?", "a\nb", "\ud800.", "x" * 2000 + "."]
    for clause in clauses[:40]:
        words = clause.split()
        texts += [clause.capitalize(), clause.upper(), clause[:-1], clause[1:], f" {clause}"]
        texts += [" ".join(words[1:]), " ".join(words[:1] + words), clause[:-1] + "!"]
    one_by_one = [grammar.analyze(text, guess=False) for text in texts]
    texts_in_two_runs = texts[:300] + texts[305:], texts[300:305]
    in_bulk = {
        text: found
        for run in texts_in_two_runs
        for text, found in zip(run, grammar.analyze_many(run, guess=False), strict=True)
    }
    assert [in_bulk[text] for text in texts] == one_by_one


@pytest.mark.parametrize("variant", [None, "mrl2022"])
@pytest.mark.parametrize("language", CLAUSE_LANGUAGES)
def test_the_kernels_inflect_alike_or_not_at_all(language, variant):
    grammar, rng = clausefst.load(language, variant), random.Random(language)
    table = grammar.table([at for at in rng.sample(grammar.lemmas(), 12) if grammar.frames(at)])
    rows = table.rows_at(rng.sample(range(table.count()), 200))
    queries = [(row.lemma, row.features) for row in rows]
    assert list(grammar.inflect_many(queries)) == [row.clause for row in rows]
    assert grammar.parts.gate.inflected(*zip(*queries, strict=True)).count(gate.IN_DOUBT) < 20

    items = [item for row in rows for item in row.features.split(";")]
    for row in rows:
        kept = [item for item in row.features.split(";") if rng.random() < 0.9]
        mixed = [*kept, *rng.sample(items, rng.randint(0, 1))]
        query = rng.choice(rows).lemma, ";".join(rng.sample(mixed, len(mixed)))
        [clause] = grammar.parts.gate.inflected(*zip(query, strict=True))
        assert clause == gate.IN_DOUBT or clause == grammar.inflect(*query)


def test_full_tables_are_started_afresh():
    grammar = clausefst.load("eng")
    clauses = sample_clauses(grammar, 1, 50)
    grammar.parts.bulk_analyzer.feeder.subsets.used[subsets.LINKS] = 1 << 23
    assert list(grammar.analyze_many(clauses)) == list(map(grammar.analyze, clauses))


@pytest.mark.parametrize("options", [[], ["--all"], ["--no-guess"], ["--format", "jsonl"]])
def test_the_command_line_prints_the_same_either_way(run, monkeypatch, options):
    rows = "he'd put it.\tx\n\nshe zorbled us.\nthe cat sat.\nI gave it up.\nTake him\n"
    quick = run("analyze", "eng", "-i", "-", *options, stdin=rows)
    monkeypatch.setattr(gate, "CLAUSES_TO_LOAD", 10**9)
    assert quick == run("analyze", "eng", "-i", "-", *options, stdin=rows)
    assert "give up IND;PST;NOM(1,SG);ACC(3,SG,NEUT)" in quick.out


def test_reinflection_takes_the_verb_that_has_the_source_features(run):
    rows = [
        f"IND;{tense};NOM(3,PL);ACC(2)\tthey found you.\tCOND;NOM(2)" for tense in ("PST", "PRS")
    ]
    ran = run("reinflect", "eng", "-i", "-", stdin="\n".join(rows))
    assert ran.out == f"{rows[0]}\tyou'd find.\n{rows[1]}\tyou'd found.\n"
