import json
from collections import Counter
from itertools import islice
from random import Random

import pytest

import clausefst
from clausefst.datasets.evaluation import evaluate
from clausefst.datasets.natural import NaturalSentences
from clausefst.datasets.sampling import sample
from clausefst.datasets.usage_draws import Draft
from clausefst.model.trees import read_tree

USAGE = """
kinds
  pet: dog, cat
  someone = 50% 1,SG | 3,SG,FEM | noun(female),DEF
  tense = (90% PRS | FUT);(20% NEG)

usage
  love, call: NOM(someone);tense;ACC(pet,DEF,(50% ADJ("old")) | 1,PL)

usage 10%
  watch: NOM(someone);PRS;ACC(NOM)
"""


@pytest.fixture
def path(with_nouns):
    return with_nouns(USAGE)


def drafts(path, count=4000):
    return list(islice(NaturalSentences(clausefst.load(path)).drafts(Random(0)), count))


def test_shares_say_how_common_verbs_tenses_and_words_are(path):
    drawn = drafts(path)
    verbs = Counter(draft.lemma for draft in drawn)
    assert verbs == pytest.approx({"love": 1800, "call": 1800, "watch": 400}, rel=0.15)
    trees = [draft.tree for draft in drawn if draft.lemma != "watch"]
    tags = Counter(tag for tree in trees for tag in tree.tags)
    assert tags == pytest.approx({"PRS": 3240, "FUT": 360, "NEG": 720}, rel=0.15)
    nouns = Counter(lemma for tree in trees for _, at in tree.arguments for lemma in at.lemmas)
    assert nouns == pytest.approx({"woman": 900, "dog": 1050, "cat": 750}, rel=0.15)


def test_the_rows_are_all_that_the_usage_has_but_for_overlapping_persons(path):
    grammar = clausefst.load(path)
    rows = list(NaturalSentences(grammar).rows(lemmas=["love"], patience=20_000))
    assert len(rows) == len(set(rows)) == 4 * (3 * 4 + 2)
    clauses = {row.clause for row in rows}
    assert {"she loves us.", "I love the old cat.", "the woman does not love us."} <= clauses
    assert "I love us." not in clauses
    for row in rows:
        assert (row.lemma, row.features) in [at[:2] for at in grammar.analyze(row.clause)]


def test_the_subjects_case_repeats_the_subject(path):
    rows = NaturalSentences(clausefst.load(path)).rows(lemmas=["watch"])
    assert {row.clause for row in rows} == {
        "I watch me.",
        "she watches her.",
        "the woman watches her.",
    }


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"where": "not NEG;NOM(1)"}, 8),
        ({"where": 'PRS;NEG;NOM(3);ACC("cat",ADJ("old"))'}, 2),
        ({"frames": ["none"]}, 0),
    ],
)
def test_filters(path, options, count):
    sentences = NaturalSentences(clausefst.load(path), **options)
    assert len(list(sentences.rows(lemmas=["love"], patience=5000))) == count


def test_a_natural_data_set(run, path, tmp_path):
    for name in "ab":
        ran = run("sample", path, "--natural", "--rows", "1,1,1", "-o", tmp_path / name)
        assert ran == (0, "", f"wrote 9 rows of 1/1/1 verbs to {tmp_path / name}\n")
    first, again = ((tmp_path / name / "toy.manifest.json").read_text() for name in "ab")
    assert first == again
    assert json.loads(first)["options"]["natural"]


def test_reinflection_keeps_the_verb(path):
    grammar = clausefst.load(path)
    drawn = sample(grammar, natural=True, lemmas=["love", "call"], verbs=(2, 0, 0), rows=(30, 0, 0))
    for source, clause, target, answer in drawn.rows["reinflection", "trn"]:
        assert source != target
        assert grammar.reinflect(clause, target, source) == answer


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--balance"], "takes no --balance"),
        (["have"], "`usage` has no row for have"),
        (["--where", "FUT;NOM(3,PL)"], "no verb has a row that fits"),
    ],
)
def test_refusals(run, path, tmp_path, options, message):
    ran = run("sample", path, "--natural", "-o", tmp_path / "out", *options)
    assert ran.status == 2
    assert message in ran.err


def test_unlisted_words_are_named_and_never_drawn(with_nouns):
    path = with_nouns('usage\n  love, lvoe: NOM(1,SG);PRS;ACC(("dog" | "dgo"),DEF)\n')
    sentences = NaturalSentences(clausefst.load(path))
    assert sentences.warnings == ["`usage` has 2 word(s) that are unlisted: lvoe, dgo"]
    assert [row.clause for row in sentences.rows()] == ["I love the dog."]


@pytest.mark.parametrize("has_nouns", [False, True])
def test_a_grammar_without_usage(toy, with_nouns, has_nouns):
    grammar = clausefst.load(with_nouns() if has_nouns else toy)
    sentences = NaturalSentences(grammar)
    assert "has no `usage`" in sentences.warnings[0]
    rows = list(islice(sentences.rows(), 200))
    assert {row.lemma for row in rows} == set(grammar.lemmas())
    assert any("ADJ(" in row.features for row in rows) == has_nouns
    for row in rows:
        assert grammar.inflect(row.lemma, row.features) == row.clause
        assert [tag for _, at in read_tree(row.features).arguments for tag in at.tags].count(
            "1"
        ) < 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("usage\n  love: NOM(sombody)", "no kind sombody is defined"),
        ("usage\n  love: PRES", "no bundle has the tag PRES"),
        ("usage\n  love: 70% PRS | 40% FUT", "more than 100%"),
        ("usage\n  love: 100% PRS | FUT", "leave nothing for the others"),
        ("usage\n  love: (0% NEG)", "cannot be 0%"),
        ("usage 60%\n  love: PRS\nusage 60%\n  call: PRS", "more than 100%"),
        ("usage\n  love: ACC(noun(male))", "no noun has the fact male"),
        ("usage\n  love: ACC(nuon(female))", "there is no word class nuon"),
        ("kinds\n  a = PRS;b\n  b = NEG | a", "a is defined by itself"),
        ("kinds\n  a: dog\n  a: cat", "a is already defined"),
        (
            "kinds\n  k0 = PRS\n" + "".join(f"  k{at + 1} = k{at},k{at}\n" for at in range(40)),
            "at most 500 parts",
        ),
    ],
)
def test_mistakes(with_nouns, text, message):
    with pytest.raises(clausefst.GrammarError, match=message):
        clausefst.load(with_nouns(text))


def test_a_shipped_usage_names_listed_words_and_frames(language):
    sentences = NaturalSentences(grammar := clausefst.load(language))
    assert not sentences.warnings
    assert len(sentences.lemmas) >= 80
    for lemma in sentences.lemmas:
        row = next(sentences.rows(lemmas=[lemma], patience=20), None)
        assert row, lemma
        assert grammar.analyze(row.clause), row


@pytest.mark.parametrize("natural", [False, True])
def test_a_correct_analyser_gets_every_row_of_the_gold(run, language, natural, tmp_path):
    sizes = "--verbs", "0,20,0", "--rows", "0,60,0"
    assert run("sample", language, "-o", tmp_path, *sizes, *["--natural"] * natural).status == 0
    scores = evaluate(clausefst.load(language), tmp_path, tasks=["analysis", "inflection"])
    assert not scores["analysis"].misses
    assert not scores["inflection"].misses


def test_a_plural_noun_is_repeated_by_a_plural_pronoun():
    sentences = NaturalSentences(clausefst.load("fra"))
    tree = read_tree('IND;PST;NOM("dame",PL,DEF);ACC("sac",PSS(NOM))')
    assert sentences.row(Draft("perdre", tree)).clause == "les dames ont perdu leur sac."
