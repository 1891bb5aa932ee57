from array import array
from itertools import accumulate

import pytest

from clausefst.errors import InputError
from clausefst.model.machine import Machine
from clausefst.model.rewriter import Rewriter
from clausefst.text import OTHER


def rewriter(finals, *states, origins=()):
    """Each state is a list of what an arc reads, what it writes and its target."""
    arcs = [(ord(i or "\0"), ord(o or "\0"), to) for state in states for i, o, to in state]
    offsets = array("i", accumulate(map(len, states), initial=0))
    columns = (array("i", column) for column in zip(*arcs, strict=True))
    return Rewriter(Machine(0, frozenset(finals), offsets, *columns), "abc!é" + OTHER, origins)


def test_outputs_come_once_each_and_in_order():
    rule = rewriter(
        [0], [("a", "é", 0), ("!", "!", 0), ("a", "b", 0), ("a", "", 1)], [("", "b", 0)]
    )
    assert rule.apply("a!a") == ["b!b", "b!é", "é!b", "é!é"]
    assert rule.first("a!a") == "b!b"
    assert (rule.apply("c"), rule.first("c"), rule.first("")) == ([], None, "")


def test_unnamed_characters_pass_through():
    text = "жa\0€\ud800😀"
    assert rewriter([0], [(OTHER, OTHER, 0), ("a", "b", 0)]).first(text) == text.replace("a", "b")


def test_paths_that_die_or_agree_are_not_multiplied():
    dying = rewriter([1], [("a", "a", 0), ("a", "b", 0), ("b", "b", 1)], [])
    assert dying.first("a" * 200) is None
    agreeing = rewriter([0], [("a", "b", 0), ("a", "", 1)], [("", "b", 0)])
    assert agreeing.apply("a" * 200) == ["b" * 200]


def test_a_machine_that_never_stops_writing_is_refused():
    with pytest.raises(InputError, match="without end"):
        rewriter([0], [("", "a", 0)]).first("")


def test_spellings_tell_the_states_that_they_lead_between():
    copying = [("a", "a", 0), ("b", "b", 1)]
    rule = rewriter([0, 1], copying, [("a", "c", 0), ("b", "b", 1)], origins=[0, 1])
    assert rule.spellings("aaaab") == {"aaaab": {(0, 1)}, "caaab": {(1, 1)}}
    assert rule.spellings("b")["b"] is rule.spellings("bbbbb")["bbbbb"]
