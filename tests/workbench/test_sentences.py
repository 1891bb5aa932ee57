"""The workbench on a grammar with phrases."""

import re
from pathlib import Path

import pytest

from clausefst import load
from clausefst.workbench.audit import audit
from clausefst.workbench.coverage import Coverage
from clausefst.workbench.diff import Diff
from clausefst.workbench.explain import explain, explain_clause
from clausefst.workbench.sampling import Sampler
from clausefst.workbench.testing import run_tests
from clausefst.workbench.testing.watch import Watcher
from clausefst.workbench.tracing.citations import source
from clausefst.workbench.tracing.clauses import Tracer

GERMAN = (Path(__file__).parents[1] / "engine/phrases/german.cfst").read_text("utf-8")
UNTESTED = re.sub(r"^tests\n(  .*\n)+", "", GERMAN, flags=re.M)
RED_BALL = 'PRS;NOM("Ball",DEF,ADJ("rot"),ADJ("klein"))'


@pytest.fixture
def german(write_grammar):
    """Loads it with some texts replaced."""

    def edited(*changes, text=GERMAN, name="german.cfst"):
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        return load(write_grammar(text, name))

    return edited


def used_by(german, test, *changes):
    grammar = german(*changes, text=f"{UNTESTED}\ntests\n  {test}\n")
    assert not any(outcome.problems for outcome in run_tests(grammar))
    return {source(branch.where) for branch in Coverage([grammar]).used}


def test_a_sentence_uses_the_rows_of_its_phrases_and_words(german):
    used = used_by(german, f'lachen {RED_BALL} -> "der rote kleine Ball lacht."')
    assert {'NOM -> "der"', 'E -> lemma "e"', "N(masculine) -> 3,SG,MASC"} <= used
    assert "SG and (NOM or ACC and N(feminine)) -> E" in used
    assert not used & {'ACC -> "den"', "else -> EN", "PASS -> ACC"}
    assert not any("front(" in row for row in used)


@pytest.mark.parametrize(
    ("test", "row"),
    [
        ('lieben PRS;PASS;NOM("Tom") -> "Tom wird geliebt."', "PASS -> ACC"),
        ('lachen PRS;NOM("Hund") -> none', "N(noun) and SG -> DEF"),
        ('lachen PRS;NOM(1,PL,AND("Tom")) -> none', "else -> none"),
        (
            'schenken PRS;NOM("Tom");DAT(1,SG);ACC(3,SG,NEUT) <- "Tom schenkt es mir"',
            'X(1,SG) -> "mir"',
        ),
        ('lieben PRS;NOM(1,SG);ACC(1,PL) <- "Uns liebe ich."', "else -> front(accusative(ACC))"),
        ('lachen PRS;NEG;NOM("Tom") <- "Tom lacht nie."', 'else -> "nie"'),
    ],
)
def test_other_ways_to_use_a_row(german, test, row):
    accepted = (
        '  NEG  -> "nicht"\n  else -> ""',
        '  NEG -> "nicht" | accept nie\n  else -> ""\ntable nie\n  else -> "nie"',
    )
    used = used_by(german, test, accepted)
    assert any(each.startswith(row) for each in used)
    assert ('else -> "nie"' in used) == ("nie" in test)


def test_a_requirement_on_a_tag_that_is_handed_down_is_used_by_its_refusal(german):
    subjects = "  ADJ            -> DEF\n", "  ADJ -> DEF\n  N(name) -> NOM\n"
    used = used_by(german, 'lieben PRS;NOM(1,SG);ACC("Tom") -> none', subjects)
    assert "N(name) -> NOM" in used
    assert "ADJ -> DEF" not in used


def test_the_suggested_tests_pass_and_use_their_rows(german):
    untested = Coverage([german()]).untested()
    tests = [f"tests\n  {each.test}\n" for each in untested if each.test]
    sections = [re.sub(r"(?s)(.*)# in (word class \w+)", r"\2\n\1", each) for each in tests]
    grammar = german(text=GERMAN + "".join(sections))
    assert not any(outcome.problems for outcome in run_tests(grammar))
    used, rows = Coverage([grammar]).share()
    assert rows - used == len(untested) - len(tests) <= 1


def test_a_failed_sentence_cites_its_rules(german):
    failed = [at for at in run_tests(german(('-> "dem"', '-> "demm"'))) if at.problems]
    assert 'table article: else -> "demm"' in str(failed[0])


def test_watching_knows_the_tested_words(german, capfd):
    path = german().sources.path
    assert Watcher([path]).check_generation() == set()
    german(('  E    -> lemma "e"\n  else -> lemma "en"', '  else -> lemma "e"'))
    assert len(Watcher([path]).check_generation()) == 1
    assert 'form word: else -> lemma "e"' in capfd.readouterr().out


def test_tracing_gives_the_engines_wordings(german):
    grammar = german()
    tracer = Tracer(grammar)
    for lemma, features in Sampler(grammar).sentences(60):
        verb = grammar.vocabulary.word(lemma)
        texts = [trace.text for trace in tracer.sentences.said(verb, features, 99)]
        if texts:
            assert texts == grammar.inflect_all(lemma, features)
            assert [at.text for at in tracer.sentences.read(verb, features, texts[-1])] == texts[
                -1:
            ]


def faults(grammar):
    return [str(at) for at in audit([grammar], ambiguity=False, sample=150) if at.check.is_fault]


def test_the_audit_blames_no_row_that_only_sentences_reach(german):
    assert faults(german(text=UNTESTED)) == []


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        ('  else                 -> "dem"\n', "", "no clause: no row of `table article` fits"),
        (
            "A    -> ADV A[ending]",
            "A -> A[ending]",
            "no clause: no rule says ADV in this adjective",
        ),
        ('  else        -> lemma "e"\n', "", "no row of `form word` fits (word class noun)"),
        ("fact gender", "form spare\n  else -> lemma\nfact gender", "nothing uses `form spare`"),
        (
            "  not DEF              ->",
            '  ADJ and not DEF -> "x"\n  not DEF ->',
            'ADJ and not DEF -> "x"',
        ),
        (
            '"von dem " -> "vom "',
            '"von dem " -> "vom "\n  reject ... "heute" ...',
            "rewrite contraction: reject",
        ),
        ('"und"', '"und  auch"', "not read back"),
    ],
)
def test_the_audit_finds_a_fault(german, old, new, finding):
    found = faults(german((old, new)))
    assert any(finding in each for each in found), found


def test_a_form_that_no_sentence_may_need_is_not_missed(german):
    no_plural = '  else        -> lemma "e"\n', ""
    forbidden = "  ADJ            -> DEF\n", "  ADJ -> DEF\n  PL -> N(feminine)\n"
    assert not any("form word` fits" in each for each in faults(german(no_plural, forbidden)))


def test_explain_glosses_each_word_and_cites_each_piece(german):
    [found] = explain(german(), "lachen", RED_BALL)
    assert found.words == [
        ("der", "NOM"),
        ("rote", "rot[E]"),
        ("kleine", "klein[E]"),
        ("Ball", "Ball[SG]"),
        ("lacht.", "lachen[PRS;3;SG]"),
    ]
    assert [step.result.strip() for step in found.pieces][4:] == [
        '"der"',
        '"rote"',
        '"kleine"',
        '"lacht"',
    ]
    assert 'rot[E] = "rote"' in [step.result for step in found.forms]


def test_explain_follows_the_order_that_was_typed(german):
    [found] = explain_clause(german(), "Heute schenkt Zoe den Ball dem Hund")
    assert found.clause == "heute schenkt Zoe den Ball dem Hund."
    assert found.remark == "understood, never produced"


def test_explain_says_why_not(german):
    grammar = german()
    [reason] = explain(grammar, "lachen", 'PRS;NOM("Hund")').reasons
    assert reason.origin.endswith("require determiner: N(noun) and SG -> DEF")
    refusal = explain_clause(grammar, "der Hund liebt den Katze")
    assert "it stops fitting at 'Katze'" in refusal.message
    assert refusal.nearest[0][2] == "der Hund liebt die Katze."


def test_diff_shows_forms_and_sentences(german):
    first = german()
    second = german(
        ('  E    -> lemma "e"', '  E -> lemma "er"'), ('-> "dem"', '-> "demm"'), name="b.cfst"
    )
    groups = Diff(first, second, sample=100).summary().groups
    assert {(group.unit, group.cause.split(": ", 2)[2]) for group in groups} == {
        ("form", 'form word: E -> lemma "er"'),
        ("drawn sentence", 'form word: E -> lemma "er"'),
        ("drawn sentence", 'table article: else -> "demm"'),
    }
    assert [row.clauses for row, _ in Diff(first, second, ["rot"]).rows()] == [("rote", "roter")]
    assert not Diff(first, german(name="same.cfst"), sample=50).summary().groups
