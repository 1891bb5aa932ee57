"""A verb that the clause names has the forms of the grammar's own word tables."""

import pytest

from clausefst import load
from clausefst.workbench.explain import explain

GRAMMAR = """
words "w.tsv"
feature tense = PRS | PRF
subject NOM = 1,SG
cells PRS;1;SG | V.PTCP;PST
clause
  PRF  -> "avere"[PRS;NOM] verb[V.PTCP;PST] + "."
  else -> verb[PRS;NOM] + "."
"""
RULES = 'form verb\n  PRS like ... "re" -> ... "o"\n'
PERFECT = "PRF;NOM(1,SG)"


@pytest.fixture
def write_table(tmp_path):
    def write(*forms, name="w.tsv"):
        rows = [f"avere\t{form}\tV;PRS;1;SG\n" for form in forms]
        (tmp_path / name).write_text("".join(rows) + "amare\tamato\tV.PTCP;PST\n", "utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("rules", ["", RULES])
def test_the_table_wins(write_grammar, write_table, rules):
    write_table("ho")
    grammar = load(write_grammar(GRAMMAR + rules))
    assert grammar.inflect_all("amare", PERFECT) == ["ho amato."]
    assert [at[:2] for at in grammar.analyze("ho amato.")] == [("amare", PERFECT)]
    assert grammar.analyze("aveo amato.") == []
    assert "w.tsv: the row for avere" in explain(grammar, "amare", PERFECT)[0].forms[0].origin


def test_a_changed_table_is_noticed(write_grammar, write_table):
    path = write_grammar(GRAMMAR + RULES)
    for forms in (["ho"], ["ò", "aggio"]):
        write_table(*forms)
        grammar, clauses = load(path), [f"{form} amato." for form in forms]
        assert grammar.inflect_all("amare", PERFECT) == clauses
        assert all(map(grammar.analyze, clauses))


def test_a_users_table_leaves_fixed_verbs_alone(write_grammar, write_table):
    write_table("ho")
    grammar = load(write_grammar(GRAMMAR), words=write_table("aggio", name="mine.tsv"))
    assert grammar.inflect("avere", "PRS;NOM(1,SG)") == "aggio."
    assert grammar.inflect("amare", PERFECT) == "ho amato."
