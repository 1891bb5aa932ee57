import pytest

from clausefst import load
from clausefst.workbench.diff import Diff


@pytest.fixture
def edited(toy, write_grammar):
    return lambda old, new: write_grammar(toy.read_text().replace(old, new), "new.cfst")


def test_equal_grammars_exit_0(run, toy, edited):
    assert run("diff", toy, edited("\nclause", "\n# moved down\nclause"))[:2] == (
        0,
        "no row differs\n",
    )


@pytest.mark.parametrize(
    ("old", "new", "groups"),
    [
        ('"him"', '"hym"', [('B: new.cfst:43: table object_pronoun: X(MASC) -> "hym"', 48, 3)]),
        ('lemma "s"', 'lemma "th"', [('B: new.cfst:12: form verb: PRS -> lemma "th"', 8, 1)]),
        ('"has"', '"hath"', [('B: new.cfst:18: lexicon: have: ACC; [PRS;3;SG] "hath"', 8, 1)]),
        (
            "clause then contraction",
            "clause",
            [('A: toy.cfst:48: rewrite contraction: "will not" -> "won\'t"', 48, 3)],
        ),
        (
            "\ntests",
            '\nrequire sure "no"\n  FUT -> not NEG\ntests',
            [("no row in B: new.cfst:51: require sure: FUT -> not NEG", 48, 3)],
        ),
        ("love, watch", "love, hate, watch", [("only B lists the verb", 64, 1)]),
        ("have: ACC", "have: ACC | none", [("only B lists the frame", 16, 1)]),
        (
            "\ntests",
            "\norder\n  else -> tense NOM ACC polarity\ntests",
            [("the bundle prints in another order", 96, 3)],
        ),
    ],
)
def test_rows_are_grouped_by_cause(toy, edited, old, new, groups):
    first, second = load(toy), load(edited(old, new))
    diff = Diff(first, second)
    assert [group[:3] for group in diff.summary().groups] == groups
    tables = set(first.table()), set(second.table())
    differing = {(at.lemma, frozenset(at.features.split(";"))) for at in tables[0] ^ tables[1]}
    assert len(list(diff.rows())) == len(differing) == groups[0][1]


def test_variants_as_rows(run, write_grammar):
    write_grammar('variant old\nextend table do\n  NOM(FEM) -> "doth"\n', "old.cfst")
    path = write_grammar('import "old.cfst"\n', base=True)
    assert run("diff", path, f"{path}:old", "love", "--frame", "none", "--rows")[:2] == (
        1,
        "love\tPRS;NEG;NOM(3,SG,FEM)\tshe does not love.\tPRS;NEG;NOM(3,SG,FEM)\tshe doth not love."
        '\tB: old.cfst:3: table do: NOM(FEM) -> "doth"\n',
    )


def test_a_summary_says_where_it_stopped(toy, edited):
    assert Diff(load(toy), load(edited('"him"', '"hym"'))).summary(limit=5).unfinished == ["ACC"]


def test_an_unknown_variant(run, toy):
    status, _, err = run("diff", toy, f"{toy}:new")
    assert status == 2
    assert "unknown variant 'new'" in err


@pytest.mark.parametrize("options", [[], ["--rows"]])
def test_a_bad_lemma_is_not_reported_as_a_difference(run, toy, options):
    assert run("diff", toy, toy, "123", *options)[:2] == (2, "")


def test_skipped_rows_of_a_table_are_counted_once(run, toy, tmp_path):
    (tmp_path / "verbs.tsv").write_text("go\tgoes\tV;PRS;3;SG\ngo\t\tV;NFIN\n")
    assert run("diff", toy, toy, "--words", "verbs.tsv").err.count("skipped 1 row(s)") == 1
