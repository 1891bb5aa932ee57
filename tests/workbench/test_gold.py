import pytest

from clausefst import load
from clausefst.workbench.gold import compare_gold

ROWS = [
    ("love", "FUT;NEG;NOM(1,SG)", "I will not love."),
    ("have", "FUT;NEG;NOM(3,PL)", "they will not have."),
    ("love", "PRS;NOM(1,SG);ACC(3,PL)", "I love those."),
    ("love", "PRS;NOM(1,SG)", "I love."),
]


@pytest.mark.parametrize("layout", ["{0}\t{1}\t{2}", "{0}\t{2}\t{1}", '{0},"{1}",{2}'])
def test_gold_mismatches_are_grouped_by_rule_and_feature(toy, tmp_path, layout):
    gold = tmp_path / "gold.tsv"
    gold.write_text("\r\n".join(layout.format(*row) for row in ROWS), "utf-8-sig")
    report = compare_gold(load(toy), gold)
    assert report[:2] == (4, 3)
    assert [group[:2] for group in report.by_rule] == [
        ('toy.cfst:48: rewrite contraction: "will not" -> "won\'t"', 2),
        ('toy.cfst:45: table object_pronoun: else -> "them"', 1),
    ]
    assert [group[:3] for group in report.by_feature[:2]] == [("FUT", 2, 2), ("NEG", 2, 2)]


@pytest.mark.parametrize(
    ("row", "status"),
    [
        ("I will love.\tlove FUT;NOM(1,SG)", 0),
        ("I will love.\tlove PRS;NOM(1,SG)", 1),
        ("PRS;NOM(1,SG)\tI love.\tFUT;NOM(3,PL)\tthey will love.", 0),
        ("PRS;NOM(1,SG)\tI lovez it.\tFUT;NOM(3,PL)\tthey will love.", 1),
        ("love\tPRS;NOM(1,SG)", 2),
        ("PRS;NOM(1,SG)\tI love.\tFUT;NOM(3,PL)", 2),
        ("a\tb\tc", 2),
        ("I love.\tPRS;NOM(1,SG)\tlove", 2),
        ("", 2),
    ],
)
def test_gold_files_of_other_tasks(run, toy, tmp_path, row, status):
    (tmp_path / "gold").write_text(row)
    assert run("audit", toy, "--gold", "gold").status == status


def test_an_unread_source_clause_blames_no_verb(run, toy, tmp_path):
    row = "PRS;NOM(1,SG)\t{}\tFUT;NOM(3,PL)\tthey will love.\n"
    (tmp_path / "gold").write_text(row.format("I love.") + row.format("I lovez it."))
    out = run("audit", toy, "--gold", "gold").out
    assert out.endswith("1 of 2 rows differ\n") and "the verb" not in out


@pytest.mark.parametrize("option", ["--faults", "--with=eng"])
def test_options_of_the_other_audit_are_refused(run, toy, option):
    ran = run("audit", toy, "--gold", "gold", option)
    assert (ran.status, ran.err.split(";")[0]) == (2, "--with and --faults do not apply to --gold")
