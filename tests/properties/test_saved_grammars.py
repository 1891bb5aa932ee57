"""A grammar means the same however an editor saved it."""

import unicodedata

import pytest

import clausefst

SAVED = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "nfd": lambda text: unicodedata.normalize("NFD", text),
    "blank lines": lambda text: text.replace("\n", "\n \t\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "tabs": lambda text: text.replace("\n  ", "\n\t"),
    "no-break spaces": lambda text: text.replace("\n  ", "\n\u00a0\u00a0"),
    "no last newline": str.rstrip,
}


@pytest.mark.parametrize("how", SAVED)
def test_the_table_is_the_same(write_grammar, how):
    clean = write_grammar('lexicon\n  sauté: none; [PRS;3;SG] "sautées"\n', base=True)
    saved = clean.with_name("saved.cfst")
    saved.write_bytes(SAVED[how](clean.read_text("utf-8")).encode())
    rows = list(clausefst.load(saved).table())
    assert ("sauté", "she sautées.", "PRS;NOM(3,SG,FEM)") in rows
    assert rows == list(clausefst.load(clean).table())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"  FUT;NEG ", b"  fut;neg ", r"toy.cfst:\d+:3: .*fut"),
        (b"language", b"My grammar\nlanguage", "toy.cfst:1:1: no statement starts with 'My'"),
        (b"Little", b"Petit\xe9", "toy.cfst:1: this is not UTF-8"),
    ],
)
def test_other_slips_are_named(toy, old, new, message):
    toy.write_bytes(toy.read_bytes().replace(old, new))
    with pytest.raises(clausefst.ClausefstError, match=message):
        clausefst.load(toy)
