"""The machines of analysis, as the compiler hands them over.

The *surface machine* reads a clause and writes the labels of its bundle. Its symbols are
*segments*: stretches of text, mostly words. A slot is two symbols. The first is the text before
it with its *port*, which is the slot and the state in which the sound rules enter it. The second
is the state in which they leave.
"""

from array import array
from typing import NamedTuple

EMPTY, END, TAIL_SYMBOL, FIRST_EXIT = range(4)  # the segments come after the exits
PLAIN, PREFIX = 1, 2  # a segment's two low bits: whether it stands alone, and before a slot
LAST_GROUP, LAST_WORD, ONLY_ACCEPTED = 1, 2, 4  # the low bits of a word in the spelling index
VALUE_BITS = 16  # a label is a variable and, in so many bits, its value
LOOKAHEAD_BITS, CASE_BITS = 61, 31  # a symbol or a case has the bit of its number modulo these


class Surface(NamedTuple):
    """In `machine`, a state is the bits of the symbols that it can read next, their count, each
    of them above the place of its first arc (sorted), and the place after its last arc. An arc is
    its target above its chain, and the target's bits again.
    """

    start: int
    machine: "array[int]"
    chains: "array[int]"  # each the bits of the cases among its labels, their count, and those
    segments: "array[int]"  # a trie; the prefixes have the lowest numbers
    first_segment: int
    first_port: int  # then each prefix has a symbol for each port
    ports: tuple[tuple[int, int], ...]
    exits: tuple[int, ...]
    words: frozenset[str]  # those with no slot in them; all three sets keep a following space
    prefixes: frozenset[str]  # what can stand before a slot in its word
    suffixes: frozenset[str]
    weights: "Weights"


class Weights(NamedTuple):
    """The conditions of `weights`, and of the requirements that are checked on readings."""

    tests: (
        "array[int]"  # two variables, a row's length, a place in `truths`, the next if so, if not
    )
    truths: bytes
    starts: "array[int]"  # each weight's first test
    amounts: "array[float]"
    # Weights whose sum is kept for each combination of their variables: the range of the weights,
    # that of the `strides`, and the place of the sums, or -1 if those would be too many.
    groups: "array[int]"
    strides: "array[int]"  # a variable, and what its value is multiplied by
    sums: int
    first_with_facts: int  # in `groups`
    facts: "array[int]"  # the variables of the verb that some weight tests


HOLDS, FAILS = -1, -2  # in place of the next test
