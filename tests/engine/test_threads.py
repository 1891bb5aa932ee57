"""Four threads on a grammar whose caches are still empty."""

import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import clausefst

THREADS = 4


@pytest.fixture(autouse=True)
def frequent_switches():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def fresh(grammar):
    return pickle.loads(pickle.dumps(grammar))


def together(work):
    start = Barrier(THREADS)

    def run(number):
        start.wait()
        return work(number)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


@pytest.mark.parametrize(("name", "unlisted"), [("eng", "zorble"), ("tur", "zorblamak")])
def test_threads_analyze_and_inflect_as_one_does(name, unlisted):
    alone, rng = clausefst.load(name), random.Random(0)
    table = alone.table([*rng.sample(alone.lemmas(), 8), unlisted], "ACC")
    runs = [list(table.rows_at(rng.sample(range(table.count()), 40))) for _ in range(THREADS)]

    def answers(grammar, rows):
        return [
            (grammar.analyze(row.clause, guess=True), grammar.inflect(row.lemma, row.features))
            for row in rows
        ]

    shared, expected = fresh(alone), [answers(alone, rows) for rows in runs]
    assert all(readings for each in expected for readings, _ in each)
    assert together(lambda number: answers(shared, runs[number])) == expected
    assert answers(shared, runs[0]) == expected[0]


def test_threads_can_read_one_table(english):
    def table_of(grammar):
        return grammar.table(["give", "take up", "go", "be"], ["ACC", "none"], "PST;NOM(SG)")

    expected, table = list(table_of(english)), table_of(fresh(english))
    text = "".join("\t".join(row) + "\n" for row in expected).encode()
    found = together(lambda number: list(table) if number % 2 else b"".join(table.chunks()))
    assert found == [text, expected] * 2
