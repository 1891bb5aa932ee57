import pytest

from clausefst import load
from clausefst.workbench.explain import explain, explain_clause
from clausefst.workbench.tracing.clauses import Tracer


def test_a_derivation(toy):
    [found] = explain(load(toy), "love", "FUT;NEG;NOM(1,SG);ACC(3,SG,MASC)")
    assert found.words == [
        ("I", "NOM(1,SG)"),
        ("won't", "FUT;NEG"),
        ("love", "love[NFIN]"),
        ("him.", "ACC(3,SG,MASC)"),
    ]
    assert [(step.result, step.where.line) for step in found.pieces] == [
        ('"I will not love him."', 21),
        ('  "I"', 35),
        ('  "will not love"', 24),
        ('  "him"', 43),
    ]
    assert [step[:2] for step in found.forms] == [
        ('verb[NFIN] = "love"', "toy.cfst:13: form verb: else -> lemma")
    ]
    assert [step.result for step in found.rewrites] == [
        '"I will not love him." -> "I won\'t love him."'
    ]


def test_traces_give_every_row_of_the_table(toy):
    grammar = load(toy)
    tracer = Tracer(grammar)
    rows = list(grammar.table(frames=["none", "ACC"]))
    assert len(rows) == 240
    for lemma, clause, features in rows:
        traces = tracer.traces(grammar.vocabulary.word(lemma), grammar.bundles.exact(features))
        assert [trace.text for trace in traces] == [clause]


def test_a_clause_is_explained_as_typed(run, toy):
    status, out, _ = run("explain", toy, "She has me")
    assert status == 0
    assert out.startswith("have PRS;NOM(3,SG,FEM);ACC(1,SG)\nshe has me.\n")
    assert 'verb[PRS;3;SG] = "has"  toy.cfst:18: lexicon: have' in out


def test_a_form_from_a_word_table(toy, tmp_path):
    (tmp_path / "verbs.tsv").write_text("go\tgoes\tV;PRS;3;SG\n")
    [found] = explain(load(toy, words="verbs.tsv"), "go", "PRS;NOM(3,SG,FEM)")
    assert found.forms[0][:2] == ('verb[PRS;3;SG] = "goes"', "verbs.tsv: the row for go PRS;3;SG")


@pytest.mark.parametrize(
    ("more", "origin"),
    [
        ('require future "no"\n  FUT -> NOM(3)', "toy.cfst:54: require future: FUT -> NOM(3)"),
        ("lexicon\n  love: [NFIN] none", "toy.cfst:54: lexicon: love: [NFIN] none"),
        ("extend table verbs\n  FUT;NOM(1) -> none", "a row says `none` (toy.cfst:54)"),
        (
            'extend rewrite contraction\n  reject "I w"',
            'toy.cfst:54: rewrite contraction: reject "I w"',
        ),
    ],
)
def test_what_blocks_a_bundle(run, write_grammar, more, origin):
    path = write_grammar(more, base=True)
    assert explain(load(path), "love", "FUT;NOM(1,SG)").reasons[0].origin == origin
    status, out, _ = run("explain", path, "love", "FUT;NOM(1,SG)")
    assert status == 1
    assert "nearest:" in out


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("she watchs them.", "she watches them."),
        ("she does not loves me.", "she does not love me."),
        ("they them love.", "they love them."),
        ("I not love her", "I love her."),
    ],
)
def test_the_nearest_clause(toy, typed, nearest):
    assert nearest in [clause for _, _, clause in explain_clause(load(toy), typed).nearest]


@pytest.mark.parametrize("typed", ["", "\x01", "a " * 400, "?"])
def test_a_text_that_is_nothing_like_a_clause(run, toy, typed):
    assert run("explain", toy, typed).status == 1


def test_a_malformed_bundle_is_bad_usage(run, toy):
    status, _, err = run("explain", toy, "love", "PAST")
    assert status == 2
    assert "unknown feature 'PAST'" in err


def test_a_lemma_without_features_asks_for_them(run, toy):
    assert run("explain", toy, "love").out.startswith("love is a lemma; give its features")


@pytest.mark.parametrize(
    ("language", "typed", "mended"),
    [
        ("eng", "he don't love me.", "he doesn't love me."),
        ("eng", "I loves him.", "I love him."),
        ("eng", "he love himself.", "he loves himself."),
        ("eng", "I love himself.", "I love myself."),
        ("fra", "il ont mangé.", "il a mangé."),
        ("deu", "er haben ihn gesehen.", "er hat ihn gesehen."),
        ("deu", "ich helfe ihn.", "ich helfe ihm."),
        ("spa", "yo comes.", "yo como."),
        ("rus", "я любит тебя.", "я люблю тебя."),
    ],
)
def test_the_agreeing_form_is_mended_first(language, typed, mended):
    assert explain_clause(load(language), typed).nearest[0][2] == mended


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("she blorps me.", "would read it with blorp"), ("she watches.", "watch needs an object")],
)
def test_an_unlisted_verb_or_frame_is_named(run, write_grammar, typed, cause):
    path = write_grammar('lemmas\n  like Any* (Any - "s") -> 0\n', base=True)
    status, out, _ = run("explain", path, typed)
    assert status == 1
    assert cause in out
    assert "(a guess)" in run("explain", path, typed, "--guess").out


def test_a_stated_form_cites_the_row_that_states_its_cell(write_grammar):
    rows = 'lexicon\n  put: none; [NFIN] "put"\n  put: [PRS;3;SG] "put"\n'
    grammar = load(write_grammar(rows, base=True))
    for features, row in (("PRS;NOM(1,SG)", "[NFIN]"), ("PRS;NOM(3,SG,FEM)", "[PRS;3;SG]")):
        [found] = explain(grammar, "put", features)
        assert row in found.forms[0].where.source
