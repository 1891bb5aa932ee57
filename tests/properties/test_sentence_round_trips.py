"""Seeded bundles with phrases are among the readings of their sentences."""

from contextlib import suppress
from pathlib import Path

import pytest

import clausefst
from clausefst.workbench.sampling import Drawn, RoundTrips, Sampler

GERMAN = Path(__file__).parents[1] / "engine/phrases/german.cfst"
SENTENCES, SEED = 300, 1  # not the audit's seed


def check(grammar):
    drawn, said = list(Sampler(grammar, SEED).sentences(SENTENCES)), []
    round_trips = RoundTrips(grammar)
    for each in drawn:
        with suppress(clausefst.NoAnswer):  # the audit tells declared gaps from faults
            said.append((each, grammar.inflect_all(each.lemma, each.features)))
    assert len(drawn) == SENTENCES
    assert sum(bool(round_trips.reading(each)) for each, _ in said) > SENTENCES / 3
    unread = [
        f"{each}: {sentence}"
        for each, wordings in said
        for sentence in {wordings[0], wordings[-1]}
        if not round_trips.reads_back(each, sentence)
    ]
    assert not unread, "\n".join(sorted(unread, key=len))


def test_a_grammar_with_every_construct():
    check(clausefst.load(GERMAN))


def test_shipped_grammars(language):
    grammar = clausefst.load(language)
    if grammar.compiled.network is None:
        pytest.skip("it has no phrases")
    check(grammar)


def test_the_draw_is_repeatable_and_has_every_construct():
    grammar = clausefst.load(GERMAN)
    drawn = list(Sampler(grammar).sentences(SENTENCES))
    assert drawn == list(Sampler(grammar).sentences(SENTENCES))
    assert drawn != list(Sampler(grammar, SEED).sentences(SENTENCES))
    for tag in ("PASS", "AGT(", "MOD(", "PRED(", "DAT(", "PSS(", "AND(", 'ADV("sehr")', "NEG"):
        assert any(tag in each.features for each in drawn), tag


def test_another_bundle_does_not_pass_for_the_drawn_one():
    round_trips = RoundTrips(clausefst.load(GERMAN))
    drawn = Drawn("lachen", 'PRS;NOM("Tom");ADV("oft");ADV("heute")')
    assert round_trips.reads_back(drawn, "Tom lacht heute oft.")
    assert not round_trips.reads_back(drawn, "Tom lacht heute oft nicht.")
    assert not round_trips.reads_back(drawn, "Tom lacht heute.")
