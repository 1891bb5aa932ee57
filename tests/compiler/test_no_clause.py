"""A grammar that can say nothing does not compile."""

import pytest

from clausefst import load

FEATURES = "feature tense = PRS | PST\ncells STEM\nform verb\n  else -> lemma\n"
REJECTING = FEATURES + 'clause then no\n  else -> "to" verb[STEM] + "."\nrewrite no\n  reject '


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no `clause`"),
        (FEATURES, "has no `clause`"),
        ("subject NOM = 1 | 2\ncells STEM\n", "has no `clause`"),
        ('cells STEM\ntable main\n  else -> "to" verb[STEM]\n', "has no `clause`"),
        (FEATURES + "clause\n", "no clause can ever be said"),
        (FEATURES + "clause\n  else -> none\n", "no clause can ever be said"),
        (FEATURES + "clause\n  PRS;PST -> verb[STEM]\n", "no clause can ever be said"),
        (FEATURES + "clause\n  else -> none | accept verb[STEM]\n", "no clause can ever be said"),
        (REJECTING + '"to"\n', "no clause can ever be said"),
        (REJECTING + '"." $\n', "no clause can ever be said"),
    ],
)
def test_compile_refuses(run, write_grammar, text, message):
    status, out, err = run("compile", write_grammar(text))
    assert (status, out) == (2, "")
    assert message in err


def test_a_clause_that_only_some_verbs_can_have(write_grammar):
    grammar = load(write_grammar(REJECTING + '"to " (Any - "g") | (Any - "o") "."\n'))
    assert grammar.inflect("go", "PRS") == "to go."
