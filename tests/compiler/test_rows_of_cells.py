"""A row of a `form` that fills several cells, or draws on the like cell of another tense."""

import pytest

import clausefst

CELLS = """
tags person = 1 | 2 | 3
tags number = SG | PL
cells (PRS | PST);number;person | IMP;2;number
lexicon
  amo
form verb
"""


def forms(write_grammar, rows, head=CELLS):
    grammar = clausefst.load(write_grammar(head + rows))
    word = grammar.vocabulary.word("amo")
    return " ".join("|".join(word.forms[cell]) for cell in sorted(word.forms))


def test_a_row_of_endings_with_doublets_gaps_and_parts(write_grammar):
    rows = '  PRS like ... "o" -> ... "o", ... "as", ... "at", none, "a" | "b", lemma "nt"\n'
    assert forms(write_grammar, rows) == "amo amas amat a|b amont"


def test_a_row_begins_again_in_each_tense(write_grammar):
    rows = '  not IMP -> "a", "b", "c", "d", "e", "f"\n  IMP -> verb[PRS;person;number] "!"\n'
    assert forms(write_grammar, rows) == "a b c d e f a b c d e f b! e!"


def test_layered_cells_inherit(write_grammar):
    head = "tags n = SG | PL\ncells (PRS | PST);NOM(n);ACC(n)\nlexicon\n  amo\nform verb\n"
    rows = '  PRS -> "a", "b", "c", "d"\n  PST -> verb[PRS;NOM;ACC] verb[PRS;NOM(SG);ACC(n)]\n'
    assert forms(write_grammar, rows, head) == "a b c d aa bb ca db"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('  PRS -> "a", "b", "c", "d", "e"\n', "5 forms for 6 cells"),
        ('  else -> "a", "b"\n', "2 forms for 14 cells"),
        ("  IMP -> verb[PRS]\n", "name no single cell of PRS;SG;1"),
        ("  IMP -> verb[PRS;person]\n", "in the cell IMP;2;SG, these brackets"),
        ("  IMP -> verb[PRS;persn;number]\n", "person"),
        ("  IMP -> verb[IMP;person;number]\n", "itself"),
        (
            '  else -> lemma\nfact f from verb[PRS;person]\n  like "a" -> yes\n',
            "same in every cell",
        ),
    ],
)
def test_mistakes(write_grammar, rows, message):
    with pytest.raises(clausefst.GrammarError, match=message):
        forms(write_grammar, rows)
