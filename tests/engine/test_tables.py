from functools import partial

import pytest

import clausefst
from clausefst import InputError, Row


def test_a_whole_small_table(toy):
    assert (
        list(clausefst.load(toy).table("have", "none", where="NOM(FEM)"))
        == [
            Row("have", "she won't have.", "FUT;NEG;NOM(3,SG,FEM)"),
            Row("have", "she will have.", "FUT;NOM(3,SG,FEM)"),
            Row("have", "she does not have.", "PRS;NEG;NOM(3,SG,FEM)"),
            Row("have", "she has.", "PRS;NOM(3,SG,FEM)"),
        ][::-1]
    )


def test_counts_and_positions_agree_with_the_rows():
    table = clausefst.load("fra").table(["aimer", "payer"], ["none", "ACC"], alternatives=True)
    rows = list(table)
    assert table.count() == len(rows) == len(set(rows))
    positions = [len(rows) - 1, 0, 777, 778]
    assert table.rows_at(positions) == [rows[position] for position in positions]
    with pytest.raises(IndexError):
        table.rows_at([len(rows)])


def test_alternatives_come_only_on_request():
    english = clausefst.load("eng")

    def pasts(alternatives):
        table = english.table("dream", "none", "IND;PST;NOM(1,SG)", alternatives)
        return [row.clause for row in table if row.features == "IND;PST;NOM(1,SG)"]

    assert (pasts(False), pasts(True)) == (["I dreamed."], ["I dreamed.", "I dreamt."])


def test_a_filter_on_a_case_leaves_out_frames_without_it():
    table = clausefst.load("eng").table("give", ["ACC", "ACC,DAT"], "COND;PERF;NEG;Q;DAT(1,PL)")
    assert table.count() > 0
    assert all(row.clause.endswith((" to us?", " to ourselves?")) for row in table)


def test_a_named_verb_without_frames_is_an_error(toy):
    with pytest.raises(InputError, match=r"no frames are known for wash; .*--frame"):
        clausefst.load(toy).table("wash")


def test_a_bare_case_keeps_the_rows_with_any_argument_in_it(toy):
    table = partial(clausefst.load(toy).table, "have")
    assert list(table(["none", "ACC"], where="ACC;FUT")) == list(table("ACC", where="FUT")) != []
    assert list(table("none", where="NOM")) == list(table("none"))
