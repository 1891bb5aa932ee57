import json
import re
from collections import Counter

import pytest

import clausefst
from clausefst.datasets.pairs import pairs

USAGE = """
kinds
  pet: dog, cat

usage
  love: PRS;NOM(pet,(SG | PL),PROXM,(50% OBL("woman",PL,DEF)));ACC(3,PL)
"""
AGREEMENT = {"subject_agreement", "attractor_agreement", "phrase_agreement"}
PHENOMENA = {
    "eng": {*AGREEMENT, "case", "reflexive"},
    "deu": {*AGREEMENT, "case", "reflexive", "auxiliary"},
    "fra": {*AGREEMENT, "case", "reflexive", "auxiliary"},
    "spa": {*AGREEMENT, "case", "reflexive"},
    "rus": {*AGREEMENT, "case"},
    "tur": {"subject_agreement", "case", "reflexive"},
    "swa": AGREEMENT,
    "heb": {*AGREEMENT, "case", "reflexive"},
    "heb_unvoc": {*AGREEMENT, "case", "reflexive"},
}


def changes(rows):
    """The word that differs, in its two forms."""
    found = set()
    for row in rows:
        words = zip(row.sentence_good.split(), row.sentence_bad.split(), strict=True)
        [(good, bad)] = [each for each in words if each[0] != each[1]]
        found.add((good.strip(".?!").lower(), bad.strip(".?!").lower()))
    return found


@pytest.fixture
def path(with_nouns):
    return with_nouns(USAGE)


def test_subject_agreement_changes_the_verb(path):
    rows, warnings = pairs(clausefst.load(path), 100, phenomena="subject_agreement")
    assert warnings == ["the grammar gives only 8 pairs, not 100"]
    assert changes(rows) == {("love", "loves"), ("loves", "love")}
    assert [row.pairID for row in rows] == list("01234567")
    assert ("This dog loves them.", "This dog love them.", "This dog", "loves", "love") in [
        (*row[:2], *row[4:7]) for row in rows
    ]


def test_an_attractor_has_the_number_of_the_wrong_verb(path):
    rows = pairs(clausefst.load(path), phenomena=["attractor agreement"]).rows
    assert {row.sentence_bad for row in rows} == {
        "This dog near the women love them.",
        "This cat near the women love them.",
    }


def test_there_is_no_prefix_if_what_decides_comes_later(path):
    rows = pairs(clausefst.load(path), 4, phenomena="phrase_agreement").rows
    assert changes(rows) <= {("this", "these"), ("these", "this")}
    assert {row[4:7] for row in rows} == {("", "", "")}


def test_a_grammar_of_pronouns_without_usage(toy):
    rows, warnings = pairs(clausefst.load(toy), 40)
    assert "has no `usage`" in warnings[0]
    assert Counter(row.UID for row in rows) == {"subject_agreement": 20, "case": 20}
    assert {("him", "he"), ("has", "have")} <= changes(rows)


def test_the_command_writes_blimps_fields_and_the_seed_fixes_them(run, path):
    first, again, other = (
        run("pairs", path, "-n", 6, "--seed", seed, "--format", "jsonl") for seed in (1, 1, 2)
    )
    assert first == again != other
    assert (first.status, first.err) == (0, "")
    records = list(map(json.loads, first.out.splitlines()))
    assert records == [row._asdict() for row in pairs(clausefst.load(path), 6, 1).rows]
    assert list(records[0])[:4] == ["sentence_good", "sentence_bad", "UID", "pairID"]


def test_a_phenomenon_has_the_same_pairs_beside_any_others(path):
    grammar = clausefst.load(path)
    alone = pairs(grammar, 2, phenomena="phrase_agreement").rows
    both = pairs(grammar, 4, phenomena="subject_agreement,phrase_agreement").rows
    assert both[1::2] == alone


def test_a_named_phenomenon_with_no_pairs_is_reported(run, path):
    ran = run("pairs", path, "-n", 2, "--phenomenon", "auxiliary", "--phenomenon", "case")
    assert (ran.status, ran.err) == (0, "the Little English grammar gives no pairs of auxiliary\n")
    assert len(ran.out.splitlines()) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--phenomenon", "reflexives"], "did you mean reflexive"),
        (["--phenomenon", "auxiliary"], "gives no pairs of auxiliary"),
        (["-n", "0"], "from 1 to 1000000"),
        (["-n", "1000001"], "from 1 to 1000000"),
    ],
)
def test_refusals_write_nothing(run, path, tmp_path, options, message):
    ran = run("pairs", path, "-o", tmp_path / "pairs.jsonl", *options)
    assert ran.status == 2
    assert message in ran.err
    assert not (tmp_path / "pairs.jsonl").exists()


def test_a_grammar_of_single_words_has_none(run):
    ran = run("pairs", "hsb")
    assert ran.status == 2
    assert "has single words, and no sentences" in ran.err


def test_the_good_sentence_is_read_and_the_bad_one_is_not(language):
    grammar = clausefst.load(language)
    rows, warnings = pairs(grammar, 60, 1)
    assert not warnings
    assert {row.UID for row in rows} == PHENOMENA[language]
    assert len({(row.UID, row.pairID) for row in rows}) == 60
    assert changes(rows)
    for row in rows:
        assert grammar.analyze(row.sentence_good), row
        assert not grammar.analyze(row.sentence_bad), row
        assert not row.sentence_good[0].islower()
        if prefix := row.one_prefix_prefix:
            assert row.sentence_good.startswith(f"{prefix} {row.one_prefix_word_good}")
            assert row.sentence_bad.startswith(f"{prefix} {row.one_prefix_word_bad}")


def test_a_wrong_article_is_no_matter_of_sound(english):
    rows = pairs(english, 150, phenomena="phrase_agreement").rows
    assert changes(rows) == {
        ("this", "these"),
        ("these", "this"),
        ("that", "those"),
        ("those", "that"),
    }


def test_auxiliaries_are_swapped_for_the_same_person_and_tense():
    rows = pairs(clausefst.load("deu"), 60, phenomena="auxiliary").rows
    persons = "habe bin", "hast bist", "hat ist", "haben sind", "habt seid"
    assert {frozenset(each) for each in changes(rows)} <= {frozenset(at.split()) for at in persons}


def test_french_has_no_dotted_capital_and_no_missing_elision():
    rows = pairs(clausefst.load("fra"), 150, phenomena="subject_agreement,auxiliary").rows
    assert not [row for row in rows if re.search(r"İ|\b([jJ]e|ne|[ms]e) [aeéê]", row.sentence_bad)]


def test_a_variant_without_phrases_has_pairs_of_pronoun_clauses():
    rows = pairs(clausefst.load("eng", "mrl2022"), 6, phenomena="subject_agreement,case").rows
    assert Counter(row.UID for row in rows) == {"subject_agreement": 3, "case": 3}
    assert not any('"' in row.features for row in rows)
