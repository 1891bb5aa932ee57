from array import array
from enum import Enum
from typing import Any, NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausefst.model import blocks, file_format
from clausefst.model.codec import Encoder
from clausefst.model.tokens import Act, Token


class Colour(Enum):
    RED = 1


class Tree(NamedTuple):
    label: int | str | None
    children: "tuple[Tree, ...]"
    notes: dict[tuple[str, bool], frozenset[Colour]]
    numbers: "array[float]"


def again(kind, value, read_as=None, lazy=(), omitted=()):
    payload = memoryview(file_format.encode(kind, value, Encoder(lazy, omitted)))
    return file_format.decode(read_as or kind, payload, lazy, LookupError)


LEAF = Tree(None, (), {}, array("d"))
NOTES = {("", True): frozenset(Colour)}
TREE = Tree(2**20000, (LEAF, LEAF._replace(label="a")), NOTES, array("d", [-0.5]))
atoms = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.binary()
atoms |= st.text(st.characters()) | st.builds(Token, st.sampled_from(Act))
arrays = st.lists(st.integers(-(2**31), 2**31 - 1)).map(lambda at: array("i", at))


@given(
    st.recursive(
        atoms | st.frozensets(st.text()) | arrays,
        lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(atoms, inner),
        max_leaves=10,
    )
)
def test_any_plain_data_comes_back(value):
    assert again(Any, value) == value
    assert type(again(Any, value)) is type(value)


@pytest.mark.parametrize("lazy", [(), (Tree,)])
def test_records_come_back(lazy):
    tree = again(Tree, TREE, lazy=lazy)
    assert isinstance(tree.children[1], Tree)
    assert tree == TREE
    assert tree._replace(label=1) == TREE._replace(label=1)


def test_a_lazy_field_is_read_only_when_it_is_asked_for():
    tree = again(Tree, TREE, lazy=(Tree,), omitted=[(Tree, "notes")])
    assert tree.children[1].label == "a"
    with pytest.raises(LookupError):
        _ = tree.notes


@pytest.mark.parametrize("other", [str, tuple[int, int], list[str], Token, bytes, array])
def test_data_of_another_type_is_refused(other):
    with pytest.raises(LookupError):
        again(list[int], [1, 2], read_as=other)


def test_only_our_own_records_can_be_named():
    with pytest.raises(TypeError, match="no plain data"):
        again(Any, LEAF)


def test_arrays_are_stored_alike_in_either_byte_order(monkeypatch):
    items = array("i", [1, 258, 70000])
    ours = file_format.encode(array, items, Encoder(()))
    items.byteswap()
    monkeypatch.setattr(
        blocks.sys, "byteorder", {"little": "big"}.get(blocks.sys.byteorder, "little")
    )
    assert file_format.encode(array, items, Encoder(())) == ours
    assert again(array, items) == items
