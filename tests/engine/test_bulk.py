"""The kernels against the plain code, which test_equivalence.py holds to Pynini."""

import random
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

import clausefst
from clausefst.engine.bulk import gate, subsets
from clausefst.engine.bulk.drafts import IN_DOUBT, NO_ECHO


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


def test_the_kernels_give_the_same_readings_in_the_same_order(language):
    grammar = clausefst.load(language)
    clauses = sample_clauses(grammar, language, 300)
    texts = [*clauses, "", " ", "?", "\ud800.", "x" * 2000 + ".", "\x1f a.", "😀."]
    for clause in clauses[:40]:
        words = clause.split()
        texts += [clause.capitalize(), clause.upper(), clause[:-1], clause[1:], f" {clause}"]
        texts += [" ".join(words[1:]), " ".join(words[:1] + words), clause[:-1] + "!"]
        texts += [unicodedata.normalize("NFD", clause).replace("'", "’"), clause.strip("¿¡?!.")]
    one_by_one = [grammar.analyze(text, guess=False) for text in texts]
    assert list(grammar.analyze_many(texts, guess=False)) == one_by_one

    best = grammar.parts.bulk_analyzer.readings(texts, 0, NO_ECHO, False, " |")
    assert best.answers() == [" ".join(found[0][:2]) if found else "" for found in one_by_one]
    assert [texts[at] for at, _, why in best.gaps if why == IN_DOUBT] == texts[303:306]


def test_tabs_and_line_breaks_stay_inside_their_items():
    grammar = clausefst.load("eng")
    texts = ["I\tlove you.", "I love\nyou.", "I love you."]
    assert list(grammar.analyze_many(texts)) == [grammar.analyze(texts[-1])] * 3
    assert list(grammar.inflect_many([("give\tup", "IND;PST;NOM(1,SG)")])) == ["I gave up."]


@pytest.mark.parametrize("variant", [None, "mrl2022"])
def test_the_kernels_inflect_alike_or_not_at_all(language, variant):
    grammar, rng = clausefst.load(language, variant), random.Random(language)
    table = grammar.table([at for at in rng.sample(grammar.lemmas(), 12) if grammar.frames(at)])
    rows = table.rows_at(rng.sample(range(table.count()), 200))
    queries = [(row.lemma, row.features) for row in rows]
    assert list(grammar.inflect_many(queries)) == [row.clause for row in rows]

    def inflected(queries):
        return grammar.parts.bulk_generator.clauses(list(map("\t".join, queries)), 0, 1, NO_ECHO)

    assert len(inflected(queries).gaps) < 20

    items = [item for row in rows for item in row.features.split(";")]
    for row in rows:
        kept = [item for item in row.features.split(";") if rng.random() < 0.9]
        mixed = [*kept, *rng.sample(items, rng.randint(0, 1))]
        query = rng.choice(rows).lemma, ";".join(rng.sample(mixed, len(mixed)))
        [clause] = inflected([query]).answers()
        assert not clause or clause == grammar.inflect(*query)


def test_full_tables_are_started_afresh():
    grammar = clausefst.load("eng")
    clauses = sample_clauses(grammar, 1, 50)
    grammar.parts.bulk_analyzer.feeder.lasting.value.subsets.used[subsets.LINKS] = 1 << 23
    assert list(grammar.analyze_many(clauses)) == list(map(grammar.analyze, clauses))


def test_threads_can_share_a_grammar():
    grammar = clausefst.load("eng")
    runs = [sample_clauses(grammar, seed, 500) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda run: list(grammar.analyze_many(run)), runs))
    assert found == [list(map(grammar.analyze, run)) for run in runs]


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
