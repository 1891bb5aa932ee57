import pytest

import clausefst

GRAMMAR = """
language "Two kinds of you"
cells PRS;(1 | 2 | 2;LGSPEC3)
form verb
  LGSPEC3 like ... "ar" -> ... "ás"
  2 like ... "ar"       -> ... "as"
  else                  -> lemma
cell synonyms
  INFM -> none
"""


@pytest.fixture
def load(write_grammar, tmp_path):
    def with_rows(*rows):
        text = "".join(f"{row}\tV;PRS;2;INFM\n".replace(" ", "\t") for row in rows)
        (tmp_path / "words.tsv").write_text("lemma\tform\ttags\n" + text, "utf-8")
        return clausefst.load(write_grammar(GRAMMAR), words=tmp_path / "words.tsv")

    return with_rows


@pytest.mark.parametrize(
    ("forms", "plain", "special"),
    [
        ("zontás zuentas", ["zuentas"], ["zontás"]),
        ("zuentas zontás zontas", ["zontas", "zuentas"], ["zontás"]),
        ("zontás", ["zontas"], ["zontás"]),
        ("zuentas", ["zuentas"], ["zontás"]),
        ("zuntás zuentas", ["zuentas"], ["zuntás"]),
        ("zuentas zuintas", ["zuentas", "zuintas"], ["zontás"]),
    ],
)
def test_the_rules_tell_two_cells_with_one_set_of_tags_apart(load, forms, plain, special):
    found = load(*(f"zontar {form}" for form in forms.split())).forms("zontar")
    assert (found["PRS;2"], found["PRS;2;LGSPEC3"]) == (plain, special)


def test_a_form_that_could_be_eithers_is_reported(load):
    grammar = load("amar amas", "amar amás", "zontar zontas", "zontar zontis")
    assert grammar.forms("zontar")["PRS;2"] == ["zontas"]
    assert grammar.skipped[0][2:] == (1, 5, "zontar zontis")
