"""A grammar that would grow without bound stops, and names the rule."""

import pytest

from clausefst import load
from clausefst.compiler import fst
from clausefst.compiler.clauses import machine
from clausefst.errors import GrammarError

FAR = " Any" * 24
DOUBLINGS = "".join(f"form f{at}\n  else -> f{at + 1} f{at + 1}\n" for at in range(10))


def first_problem(path):
    with pytest.raises(GrammarError) as raised:
        load(path)
    return raised.value.problems[0]


@pytest.mark.parametrize(
    ("more", "rule", "message"),
    [
        (f'class Far = ... "a"{FAR}', "class Far", "needs over"),
        (f'rewrite far\n  "b" -> "c" / "a"{FAR} _', '"b" -> "c"', "needs over"),
        (f'rewrite far\n  "b" -> "c" / _{FAR} "a"', '"b" -> "c"', "needs over"),
        (f'rewrite far\n  reject "a"{FAR} "b"', "reject", "needs over"),
        (f'form far\n  like ... "a"{FAR} -> "x"', "like", "needs over"),
        (DOUBLINGS + 'form f10\n  else -> "a" | "b"', "else -> f7", "over 10000 forms"),
        (DOUBLINGS + 'form f10\n  else -> "a"', "else -> f1 ", "over 1000 pieces"),
    ],
)
def test_words_and_rewrites(write_grammar, more, rule, message):
    with pytest.raises(GrammarError, match=message) as raised:
        load(write_grammar(more, base=True))
    assert any(at.where.source.strip().startswith(rule) for at in raised.value.problems)


def arguments(count):
    """Arguments that are said one after another."""
    cases = [f"C{at}" for at in range(count)]
    return cases, (
        f"tags person = 1 | 2 | 3\nargument {', '.join(cases)} = person\ncells PRS\n"
        'table say(X)\n  X(1) -> "a"\n  X(2) -> "b"\n  else -> "c"\n'
        f"clause\n  else -> {' '.join(f'say({case})' for case in cases)} verb[PRS] last\n"
    )


def test_a_table_that_tests_everything_again(write_grammar, monkeypatch):
    monkeypatch.setattr(machine, "MAX_STATES", 5000)
    cases, text = arguments(12)
    again = " ".join(f"say({case})" for case in cases)
    problem = first_problem(write_grammar(f"{text}table last\n  else -> {again}\n"))
    assert problem.where.source == "table say(X)"
    assert "grows too large" in problem.message


def test_a_requirement_that_remembers_everything(write_grammar, monkeypatch):
    monkeypatch.setattr(machine, "MAX_STATES", 5000)
    _, text = arguments(20)
    pairs = " and ".join(f"same(C{at}, C{at + 10}, person)" for at in range(10))
    rules = f'require small "no"\n  C0 -> C19\nrequire large "no"\n  {pairs}\n'
    problem = first_problem(write_grammar(f'{text}table last\n  else -> ""\n{rules}'))
    assert problem.where.source.strip() == pairs


def far_rules(distance, *rules):
    return "".join(f"  {rule.replace('~', ' Any' * distance + ' ')}\n" for rule in rules)


THREE = '"e" -> "i" / "a"~_', '"o" -> "u" / "h"~_', '"t" -> "d" / _~"w"'


@pytest.mark.parametrize(
    ("more", "rule"),
    [
        ("extend rewrite contraction\n" + far_rules(8, *THREE), '"t" -> "d"'),
        ("respell output with far\nrewrite far\n" + far_rules(6, *THREE), '"t" -> "d"'),
        ("rewrite far\n" + far_rules(9, '"e" -> "i" / "a"~_~"w"'), '"e" -> "i"'),
    ],
)
def test_rules_that_are_large_only_together(write_grammar, more, rule):
    problem = first_problem(write_grammar(more, base=True))
    assert problem.where.source.strip().startswith((rule, '"o" -> "u"'))
    assert " over " in problem.message


def test_a_clause_that_is_large_only_with_its_rewrites(toy, monkeypatch):
    grammar = load(toy)
    monkeypatch.setattr(fst, "MAX_ARCS", 50)
    with pytest.raises(GrammarError, match="this clause with its rewrites needs over") as raised:
        grammar.analyze("I love him.")
    assert raised.value.problems[0].where.source == "clause then contraction"
