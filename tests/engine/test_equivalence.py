"""The transducers are the truth: every faster route must agree with plain Pynini composition."""

import random
import re
from functools import cache

import pynini
import pytest

import clausefst
from clausefst.compiler import fst
from clausefst.export.tags import Tags
from clausefst.export.transducer import whole_transducer

# Too many rows to list, so these are counted and sampled.
SEVERAL_CASES = {
    "French clitic clusters": ("fra", "donner envoyer", "ACC,DAT"),
    "French y and en": ("fra", "parler", "DAT,GEN"),
    "French clitic and phrase": ("fra", "aider", "ACC,COM"),
    "Spanish clitic clusters": ("spa", "dar decir", "ACC,DAT"),
    "German separable verbs": ("deu", "anbieten", "ACC,DAT"),
    "German separable verbs with phrases": ("deu", "abholen", "ACC,COM"),
    "English particles and phrases": ("eng", "give", "ACC,DAT"),
    "Turkish list": ("tur", "vermek", "ACC,DAT DAT,ACC"),
    "Russian list": ("rus", "дать", "ACC,DAT DAT,ACC"),
    "Swahili objects": ("swa", "pa", "PRIM,SEC"),
}
SAMPLED = 100


def paths(machine):
    iterator = machine.paths()
    while not iterator.done():
        yield iterator.ilabels(), "".join(chr(label) for label in iterator.olabels() if label)
        iterator.next()


class Oracle:
    """Some verbs in some frames, as one transducer."""

    def __init__(self, grammar, lemmas, frames):
        self.grammar, self.lemmas, self.frames = grammar, lemmas, frames
        self.machine = whole_transducer(grammar, lemmas, frames).arcsort("olabel")
        self.tags = Tags(grammar.compiled.inventory)

    def rows(self, machine):
        return {(*self.tags.reading(labels), clause) for labels, clause in paths(machine)}

    def readings(self, clause):
        return {row[:2] for row in self.rows(pynini.compose(self.machine, fst.literal(clause)))}

    def count(self):
        machine = fst.flatten(self.machine)

        @cache
        def paths_from(state):
            return (state in machine.finals) + sum(paths_from(at) for *_, at in machine.arcs(state))

        return paths_from(machine.start)

    def check(self, rows):
        """Each row is on a path, and analysis and inflection give just what the paths do."""
        grammar = self.grammar
        shapes = {cases_in(features) for _, features, _ in rows}
        for lemma, features, clause in rows:
            composed = self.readings(clause)
            assert (lemma, features) in composed
            produced = {
                reading[:2]
                for reading in grammar.analyze(clause, guess=True)
                if reading.lemma in self.lemmas and clause in grammar.inflect_all(*reading[:2])
            }
            assert composed <= produced
            assert all(cases_in(other) not in shapes for _, other in produced - composed)
            for wording in grammar.inflect_all(lemma, features):
                assert (lemma, features) in self.readings(wording)


def cases_in(features):
    return tuple(re.findall(r"([^;()]+)\(", features))


@pytest.fixture(scope="module")
def one_case(language):
    """Three verbs that list the same frame of one case, in that frame."""
    grammar, rng = clausefst.load(language), random.Random(language)
    uses = [(at, frame) for at in grammar.lemmas() for frame in grammar.frames(at)]
    frame = rng.choice([frame for _, frame in uses if "," not in frame and frame != "none"])
    lemmas = [lemma for lemma, own in uses if own == frame]
    return Oracle(grammar, rng.sample(lemmas, min(3, len(lemmas))), [frame])


@pytest.fixture(scope="module", params=SEVERAL_CASES.values(), ids=SEVERAL_CASES)
def several_cases(request):
    language, lemmas, frames = request.param
    return Oracle(clausefst.load(language), lemmas.split(), frames.split())


def table_rows(oracle):
    table = oracle.grammar.table(oracle.lemmas, oracle.frames)
    rows = table.rows_at(random.Random(0).sample(range(table.count()), SAMPLED))
    return [(row.lemma, row.features, row.clause) for row in rows]


def test_the_table_is_the_transducers_relation(one_case):
    oracle = Oracle(one_case.grammar, one_case.lemmas, ["none", *one_case.frames])
    table = oracle.grammar.table(oracle.lemmas, oracle.frames, alternatives=True)
    rows = [(row.lemma, row.features, row.clause) for row in table]
    assert len(rows) > 100
    assert sorted(rows) == sorted(oracle.rows(oracle.machine))


def test_lookups_agree_with_composition(one_case):
    rows = table_rows(one_case)
    one_case.check(rows)
    assert [one_case.grammar.inflect(*row[:2]) for row in rows] == [row[2] for row in rows]


def test_a_large_table_has_a_row_for_each_path(several_cases):
    oracle = several_cases
    table = oracle.grammar.table(oracle.lemmas, oracle.frames, alternatives=True)
    assert table.count() == oracle.count() > 1000


def test_rows_of_several_cases_agree_with_composition(several_cases):
    rows = table_rows(several_cases)
    several_cases.check(rows)
    assert [several_cases.grammar.inflect(*row[:2]) for row in rows] == [row[2] for row in rows]


def test_paths_of_several_cases_are_generated_and_read(several_cases):
    rows = several_cases.rows(pynini.randgen(several_cases.machine, npath=SAMPLED, seed=1))
    assert len(rows) > SAMPLED / 2
    several_cases.check(rows)
