import shutil
from xml.etree import ElementTree

import pytest

import clausefst
from clausefst.workbench import drawing

RULES = r"""
    marks +
    rewrite voicing
      "p" -> "b" / "{+}" _
      "\\" -> "\"", "&" -> "<"
"""


def paths(picture, state, read="", written=""):
    if state in picture.finals:
        yield read, written
    for (source, target), labels in picture.arrows.items():
        for label in labels if source == state else ():
            sides = label.replace("ε", "").replace("␣", " ").split(" : ")
            yield from paths(picture, target, read + sides[0], written + sides[-1])


def test_a_rule_names_only_the_symbols_that_matter(run, write_grammar):
    ran = run("draw", write_grammar(RULES, base=True), "--rule", "voicing", "--row", "1")
    assert r'label="rewrite voicing: \"p\" -> \"b\" / \"{+}\" _"' in ran.out
    assert ran.out.splitlines()[-7:] == [
        "  0 [shape=doublecircle]",
        "  1 [shape=doublecircle]",
        '  0 -> 0 [label="other"]',
        '  0 -> 1 [label="{+}"]',
        '  1 -> 0 [label="p:b other"]',
        '  1 -> 1 [label="{+}"]',
        "}",
    ]


@pytest.mark.parametrize("where", ["", "NEG", "FUT;NOM(3);ACC(FEM)"])
def test_a_paradigm_has_exactly_the_clauses_of_its_table(toy, where):
    grammar = clausefst.load(toy)
    picture = drawing.draw_paradigm(grammar, ["love", "have"], ["ACC", "none"], where)
    table = grammar.table(["love", "have"], ["ACC", "none"], where)
    assert sorted(at[1] for at in paths(picture, picture.start)) == sorted(at[1] for at in table)


def test_tags_stand_where_the_clause_settles_them(toy):
    picture = drawing.draw_paradigm(clausefst.load(toy), ["love"], where="FUT;NEG;NOM(1);ACC(PL)")
    assert list(picture.arrows.values()) == [
        ["[NOM(1,SG)][FUT][NEG]love[ACC(3,PL)] : I␣won't␣love␣them."]
    ]


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_text_stays_text_in_svg(run, write_grammar, tmp_path):
    path = write_grammar(RULES, base=True)
    assert run("draw", path, "--rule", "voicing", "--row", 2, "-o", tmp_path / "r.svg").status == 0
    texts = [at.text for at in ElementTree.parse(tmp_path / "r.svg").iterfind(".//{*}text")]
    assert texts == [r'rewrite voicing: "\\" -> "\"", "&" -> "<"', "0", '&:< \\:" other']


def test_svg_without_graphviz_says_what_to_do(run, toy, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert run("draw", toy, "love", "--format", "svg") == (
        2,
        "",
        "SVG needs Graphviz's `dot`; install Graphviz, or use --format dot\n",
    )


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 2, "give either LEMMA"),
        ("love --rule contraction", 2, "give either LEMMA"),
        ("--rule contracton", 2, "did you mean contraction?"),
        ("contraction", 2, "contraction is a rewrite; draw it with --rule contraction"),
        ("--rule contraction --row 2", 2, "numbered from 1 to 1"),
        ("love -o love.png", 2, "pipe the DOT into `dot -Tpng`"),
        ("love --frame none --where ACC(1)", 1, "there is nothing to draw"),
    ],
)
def test_mistakes(run, toy, arguments, status, message):
    ran = run("draw", toy, *arguments.split())
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


@pytest.mark.parametrize(
    ("limit", "arguments", "message"),
    [
        ("MAX_ROWS", "love", "64 clauses are too many to draw"),
        ("MAX_ARROWS", "love", "over 3 arrows; name one verb"),
        ("MAX_ARROWS", "--rule voicing", "over 3 arrows; draw one of its 2 rows with --row N"),
    ],
)
def test_too_much_is_refused(run, write_grammar, monkeypatch, limit, arguments, message):
    monkeypatch.setattr(drawing, limit, 3)
    ran = run("draw", write_grammar(RULES, base=True), *arguments.split())
    assert ran.status == 2
    assert message in ran.err
