"""Grammars past a limit of docs/files.md are refused with a location."""

import pytest

import clausefst


def doubling(first, step, levels):
    return "\n".join([first, *(step.format(n=n, m=n - 1) for n in range(1, levels + 1))]) + "\n"


def using(rewrite):
    return f"rewrite big\n  {rewrite}\nextend clause then big\n"


OVERSIZED = {
    "line": ("class C = " + '"a" ' * 3000, "longer than 10000"),
    "nesting": ("class C = " + '("a" ' * 200 + ")" * 200, "nested more than 60"),
    "values": ("tags t = " + ",".join(f"(A{n} | B{n})" for n in range(40)), "over 5000 values"),
    "features": ("".join(f"feature f{n} = none | F{n}\n" for n in range(70)), "over 60 features"),
    "places": ("arguments DAT = pronouns as list up to 7 in any order", "from 1 to 6"),
    "classes": (
        doubling('class Cx0x = "a"', "class Cx{n}x = Cx{m}x Cx{m}x", 40),
        "over 50000 states",
    ),
    "context": (using('"a" -> "b" / "a"' + " Any" * 30 + " _"), "over 2000 states"),
    "rewrite": (using('"a"' + " Any" * 30 + ' -> "b"'), "over 2000 states"),
    "pattern": ('extend form verb\n  like ... "a"' + " Any" * 30 + ' -> "b"', "over 50000 states"),
    "tables": (
        doubling('table t0\n  else -> "a"', "table t{n}\n  else -> t{m} t{m}", 40)
        + "extend clause\n  NEG -> t40 verb[NFIN]",
        "over 1000 pieces",
    ),
    "choices": (
        'table t\n  else -> "a" | "b"\nextend clause\n  NEG -> ' + "t " * 40 + "verb[NFIN]",
        "over 100000 ways",
    ),
    "forms": (
        doubling('form f0\n  else -> "a"', "form f{n}\n  else -> f{m} f{m}", 40)
        + "extend form verb\n  NFIN -> lemma f40",
        "over 1000 pieces",
    ),
    "doublets": (
        'form f\n  else -> "a" | "b"\nextend form verb\n  NFIN -> lemma' + " f" * 40,
        "over 10000 forms",
    ),
    "likes": (doubling("lexicon\n  v2001: none", "  v{m}: like v{n}", 2001), "nested too deeply"),
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_an_oversized_grammar_is_refused(write_grammar, name):
    text, message = OVERSIZED[name]
    with pytest.raises(clausefst.GrammarError, match=rf"toy.cfst:\d+:\d+: .*{message}"):
        clausefst.load(write_grammar(text, base=True))


@pytest.mark.parametrize(
    "text",
    [
        doubling("tags t0 = A", "tags t{n} = t{m} | t{m}", 40),
        doubling("let c0 = NEG", "let c{n} = c{m} and FUT or c{m} and PRS", 60)
        + 'extend table do\n  c60 -> "x"',
    ],
    ids=["tags", "conditions"],
)
def test_a_name_used_twice_is_worked_out_once(write_grammar, text):
    grammar = clausefst.load(write_grammar(text, base=True))
    assert grammar.inflect("love", "PRS;NOM(1,SG)") == "I love."


def test_imports_may_not_nest_without_end(write_grammar):
    for depth in range(40):
        write_grammar(f'import "{depth + 1}.cfst"', f"{depth}.cfst")
    with pytest.raises(clausefst.GrammarError, match=r"29\.cfst:1:8: .*more than 30 deep"):
        clausefst.load(write_grammar('import "0.cfst"', base=True))


def test_an_endless_file_is_refused(write_grammar):
    with pytest.raises(clausefst.InputError, match="/dev/zero: it is a device"):
        clausefst.load(write_grammar('words "/dev/zero"', base=True))
