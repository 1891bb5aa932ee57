"""The transducers are the truth: every faster route must agree with plain Pynini composition."""

import random

import pynini
import pytest

import clausefst
from clausefst.export.tags import Tags
from clausefst.export.transducer import whole_transducer
from clausefst.machines import fst


def paths(machine):
    iterator = machine.paths()
    while not iterator.done():
        yield iterator.ilabels(), "".join(chr(label) for label in iterator.olabels() if label)
        iterator.next()


@pytest.fixture(scope="module")
def sample(language):
    """A grammar, some of its verbs and frames, and their transducer."""
    grammar, rng = clausefst.load(language), random.Random(language)
    lemmas = rng.sample(grammar.lemmas(), 3)
    frames = grammar.declared_frames()
    frames = [frames[0], rng.choice([frame for frame in frames[1:] if "," not in frame])]
    return grammar, lemmas, frames, whole_transducer(grammar, lemmas, frames), rng


def test_the_table_is_the_transducers_relation(sample):
    grammar, lemmas, frames, machine, _ = sample
    tags = Tags(grammar.parts.compiled.inventory)
    relation = {(*tags.reading(labels), clause) for labels, clause in paths(machine)}
    rows = [(at.lemma, at.features, at.clause) for at in grammar.table(lemmas, frames, "", True)]
    assert len(rows) > 100
    assert sorted(rows) == sorted(relation)


def test_lookups_agree_with_composition(sample):
    grammar, lemmas, frames, machine, rng = sample
    inventory = grammar.parts.compiled.inventory
    tags, table = Tags(inventory), grammar.table(lemmas, frames)
    sorted_machine = machine.copy().arcsort("olabel")

    def in_sample(reading):
        frame = inventory.frame_of(grammar.parts.bundles.exact(reading.features))
        return reading.lemma in lemmas and frame in map(inventory.read_frame, frames)

    for lemma, clause, features in table.rows_at(rng.sample(range(table.count()), 100)):
        composed = pynini.compose(sorted_machine, fst.literal(clause))
        produced = {
            reading[:2]
            for reading in filter(in_sample, grammar.analyze(clause))
            if clause in grammar.inflect_all(*reading[:2])
        }
        assert produced == {tags.reading(labels) for labels, _ in paths(composed)}
        assert grammar.inflect(lemma, features) == clause
