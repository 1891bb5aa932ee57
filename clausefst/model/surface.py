"""The machines of analysis, as the compiler hands them over.

The *surface machine* reads a clause, and gives the labels of its bundles. Its symbols are
*segments*: stretches of text, mostly words. A slot is two symbols: its *port*, which is the slot
with the state in which the sound rules enter it, and then the state in which they leave.
"""

from array import array
from typing import NamedTuple

NO_SYMBOL, EMPTY, END, TAIL_SYMBOL, FIRST_EXIT = range(-1, 4)  # then come segments, and ports
SPREAD = 11  # a move's place in its node is its symbol times this, or the next one that is free
HAS_EMPTY, HAS_PORTS = 1, 2
PASS = 0  # the links of a move that keeps each thread as it is
LAST_GROUP, LAST_WORD, ONLY_ACCEPTED = 1, 2, 4  # the low bits of a word in the spelling index
VALUE_BITS = 16  # a label is a variable and, in so many bits, its value
CASE_BITS = 31  # a case has the bit of its number modulo this


class Surface(NamedTuple):
    # Each a hash table: its size less one, its flags, and each move's symbol, target and links.
    nodes: "array[int]"
    # For each thread of a move's target: an earlier thread, a chain, and the way to another link.
    links: "array[int]"
    # Each the bits of the cases among its labels, its first label of a fact, a count, and those.
    chains: "array[int]"
    segments: "array[int]"  # a trie
    first_segment: int
    first_port: int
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
