from array import array

from clausefst.lexicon.lemmatizer import Lemmatizer
from clausefst.model.labels import FIRST_CELL
from clausefst.model.machine import Machine
from clausefst.model.reversal import Reversal, Route


def test_a_rule_that_deletes_without_bound_gives_the_thirty_shortest_lemmas():
    # Writes the cell, then any run of a and b, and then copies one a.
    columns = [0, 1, 4, 4], [0, 0, 0, 1], [3, 1, 2, 1], [1, 1, 1, 2]
    machine = Machine(0, frozenset([2]), *(array("B", column) for column in columns))
    reversal = Reversal("\0ab" + chr(FIRST_CELL), (machine,), (Route(frozenset([0]), (0,)),))
    lemmatizer = Lemmatizer(reversal, "ab")
    found = list(lemmatizer.lemmas("a", [0]))
    assert found[:7] == ["a", "aa", "ab", "aaa", "aab", "aba", "abb"]
    assert (len(found), len(found[-1])) == (30, 5)
    assert lemmatizer.lemmas("b", [0]) == lemmatizer.lemmas("a", [1]) == {}
