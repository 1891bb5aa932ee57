import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

import pytest

import clausefst
from clausefst import InputError, Row
from clausefst.engine.tables import expansion
from clausefst.engine.tables import table as tables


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


def test_what_verbs_and_frames_share_changes_no_row(language, monkeypatch):
    grammar = clausefst.load(language)
    verbs = [*random.Random(language).sample(grammar.lemmas(), 2), max(grammar.lemmas(), key=len)]
    table = partial(grammar.table, verbs, grammar.declared_frames()[:2], "NOM(1)", True)
    shared = b"".join(table().chunks())
    monkeypatch.setattr(expansion, "_MOST_WORDS", 0)
    assert shared == b"".join(table().chunks()) != b""


def test_pieces_make_up_the_table(english, monkeypatch):
    table = english.table(["give", "take up"], ["none", "ACC"])
    monkeypatch.setattr(tables, "_PIECE_ROWS", 700)
    tasks = list(table.pieces())
    assert len(tasks) > 4
    assert b"".join(at for task in tasks for at in table.piece(task)) == b"".join(table.chunks())


def test_a_table_can_have_two_readers(english):
    table = english.table(["give", "take up"], "ACC,DAT")
    chunks, ahead = list(table.chunks()), table.chunks()
    next(ahead)
    assert list(zip(table.chunks(), ahead, strict=False)) == list(pairwise(chunks))


def test_threads_can_read_one_table(english, monkeypatch):
    table = english.table(["give", "take up", "be"], ["none", "ACC"], "NOM(1)")
    alone = list(table.shard(1, 1))
    monkeypatch.setattr(expansion, "_MOST_WORDS", 0)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(list, [table] * 4)) == [alone] * 4


def grammar_of_features(write_grammar, count, values):
    features = "".join(f"feature f{at} = {values.format(at)}\n" for at in range(count))
    rules = 'cells NFIN\nform verb\n  else -> lemma\nclause\n  else -> verb[NFIN] "{}"\n'
    return clausefst.load(write_grammar('language "Wide"\n' + features + rules.format("x" * 100)))


def test_rows_far_beyond_four_billion_can_be_found(write_grammar):
    table = grammar_of_features(write_grammar, 40, "none | A{}").table("go")
    clause, last = "go " + "x" * 100, ";".join(f"A{at}" for at in range(40))
    assert table.count() == 2**40
    assert table.rows_at([0, 2**40 - 1]) == [Row("go", clause, ""), Row("go", clause, last)]


def test_a_table_too_large_to_count_is_refused(write_grammar):
    with pytest.raises(InputError, match="too many rows"):
        grammar_of_features(write_grammar, 41, "none | A{0} | B{0}").table("go").count()


def test_a_clause_too_deep_for_the_stack_is_refused(toy, monkeypatch):
    monkeypatch.setattr(expansion, "_MOST_DEPTH", 2)
    with pytest.raises(InputError, match="at most 2 decisions"):
        clausefst.load(toy).table("have").count()
