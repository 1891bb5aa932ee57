"""Pieces that meet in the clause come out in NFC, by every route."""

import unicodedata

import pynini
import pytest

from clausefst import load
from clausefst.compiler import fst
from clausefst.errors import GrammarError, NoAnswer
from clausefst.export.tags import Tags
from clausefst.export.transducer import whole_transducer
from clausefst.workbench.explain import explain

BASE = """
feature tense = PRS | PST
cells STEM
marks + H
lemmas
  like Any+ -> 0
lexicon
  {lemma}: none
form verb
  else -> {form}
clause then sounds
  PST  -> {past}
  else -> "so" verb[STEM] + "."
rewrite sounds
  {rule}
"""


@pytest.fixture
def grammar_with(write_grammar):
    def make(past, lemma="ba", form="lemma", rule='"qq" -> "q"', words=None):
        text = BASE.format(lemma=lemma, form=form, past=past, rule=rule)
        return load(write_grammar(text), words=words)

    return make


def assert_says(grammar, lemma, clause):
    assert unicodedata.is_normalized("NFC", clause)
    assert grammar.inflect_all(lemma, "PST") == [clause]
    assert [row.clause for row in grammar.table(lemma, where="PST")] == [clause]
    assert (lemma, "PST") in [at[:2] for at in grammar.analyze(clause) or grammar.guesses(clause)]
    assert explain(grammar, lemma, "PST")[0].clause == clause
    machine = whole_transducer(grammar, [lemma]).arcsort("olabel")
    paths = pynini.compose(machine, fst.literal(clause)).paths()
    assert Tags(grammar.compiled.inventory).reading(paths.ilabels()) == (lemma, "PST")
    assert len(fst.strings(machine, 10)) == 2


@pytest.mark.parametrize(
    ("parts", "clauses"),
    [
        (
            {"past": r'verb[STEM] + "\u0301."'},
            {"ba": "bá.", "ko": "kó.", "tê": "tế.", "aq": "aq\u0301."},
        ),
        ({"past": r'verb[STEM] + "\u0323."'}, {"bá": "bạ\u0301.", "kô": "kộ."}),
        ({"past": r'verb[STEM] + "\u0302" + "\u0323."'}, {"ba": "bậ.", "ku": "kụ\u0302."}),
        ({"past": r'"ne" + "\u0301" verb[STEM] + "."'}, {"ba": "né ba."}),
        ({"past": r'verb[STEM] + "{+}\u0300."'}, {"ba": "bà.", "ki": "kì."}),
        (
            {"past": 'verb[STEM] + "{H}."', "rule": r'"{H}" -> "\u0301"'},
            {"ba": "bá.", "ku": "kú."},
        ),
        ({"past": 'verb[STEM] + "."', "form": r'lemma "{+}\u0301"'}, {"ba": "bá.", "ku": "kú."}),
        ({"past": '"a" + verb[STEM] + "."', "form": r'"\u0301" lemma'}, {"ba": "ába."}),
        (
            {"past": 'verb[STEM] + "ᆻ다."', "lemma": "가"},
            {"가": "갔다.", "서": "섰다.", "먹": "먹ᆻ다."},
        ),
        ({"past": '"ᄀ" + "ᅡ" + "ᆫ" verb[STEM] + "."', "lemma": "가"}, {"가": "간 가."}),
    ],
)
def test_joins(grammar_with, parts, clauses):
    grammar = grammar_with(**parts)
    for lemma, clause in clauses.items():
        assert_says(grammar, lemma, clause)


@pytest.mark.parametrize(
    ("added", "forms"),
    [
        (r"\u0323", {"ką\u0301": "ką\u0323\u0301", "il\u0304": "iḹ", "aq\u030b": "aq\u0323\u030b"}),
        (r"\u0306", {"ми": "мй", "τα": "τᾰ"}),
        (r"\u05b8", {"ש\u05bc\u05c1": "ש\u05b8\u05bc\u05c1"}),
    ],
)
def test_a_tables_own_characters(grammar_with, tmp_path, added, forms):
    rows = (f"b{'a' * at}\t{form}\tV;STEM\n" for at, form in enumerate(forms, 1))
    (table := tmp_path / "verbs.tsv").write_text("".join(rows), "utf-8")
    grammar = grammar_with(f'verb[STEM] + "{added}."', words=table)
    for at, word in enumerate(forms.values(), 1):
        assert_says(grammar, "b" + "a" * at, word + ".")


def test_other_scripts_stay_foreign(grammar_with):
    with pytest.raises(NoAnswer, match="is not a character"):
        grammar_with(r'verb[STEM] + "\u0301."').inflect("τα", "PST")


def test_a_grammar_with_no_such_join_has_no_such_rule(grammar_with):
    compiled = grammar_with('"ẹ\u0301" verb[STEM] + "e."', lemma="bọ\u0300").compiled
    assert compiled.alphabet == compiled.named


def test_no_shipped_grammar_pays_for_the_rule(language):
    compiled = load(language).compiled
    assert compiled.alphabet == compiled.named


def test_a_tail_takes_no_combining_character(grammar_with):
    with pytest.raises(GrammarError, match="`tail` is never rewritten"):
        grammar_with(r'(head[STEM] "it" tail) + "\u0301"')
