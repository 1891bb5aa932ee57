"""A transducer as arrays, with the jumps that can take the place of its slots."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from clausefst.engine.bulk.kernels import Array
from clausefst.engine.bulk.texts import offsets_of
from clausefst.lexicon.spellings import Jump
from clausefst.model.compiled import FIRST_ENTRY, FIRST_EXIT, FIRST_SLOT
from clausefst.model.machine import Machine
from clausefst.text import TAIL

# Characters are numbered densely, after these. Slots, entries and exits keep their large labels.
EPSILON, UNKNOWN, END, TAIL_SYMBOL = range(4)


class Automaton(NamedTuple):
    start: int
    offsets: Array
    arcs: Array  # symbol, label and target; a final state has an END arc
    symbols: Array  # by code point
    before_slot: Array  # by state: a slot can be next
    follows_slot: Array  # by symbol
    jump_offsets: Array
    jumps: Array  # each jump's ways, as `jump_key` numbers them, sorted


def jump_key(slot: int, entry: int, end: int) -> int:
    return (slot - FIRST_SLOT) << 32 | (entry - FIRST_ENTRY) << 16 | (end - FIRST_EXIT)


def automaton(
    machine: Machine, suffixes: Iterable[str] = (), ways: Iterable[Jump] = ()
) -> Automaton:
    inputs = np.array(machine.inputs)
    letters = np.setdiff1d(inputs[inputs < FIRST_SLOT], [EPSILON, ord(TAIL)])
    size = int(letters.max(initial=0)) + 2  # the last entry is for all higher code points
    symbols = np.full(size, UNKNOWN, np.int32)
    symbols[letters] = np.arange(len(letters)) + TAIL_SYMBOL + 1
    read = np.select(
        [inputs >= FIRST_SLOT, inputs == EPSILON, inputs == ord(TAIL)],
        [inputs, EPSILON, TAIL_SYMBOL],
        symbols[np.minimum(inputs, len(symbols) - 1)],
    )
    finals = np.array(sorted(machine.finals), np.int64)
    offsets = np.array(machine.offsets, np.int64)
    arcs = np.stack([read, machine.outputs, machine.targets], axis=1)
    arcs = np.insert(arcs, offsets[finals], [END, 0, 0], axis=0).astype(np.int32)
    offsets += np.searchsorted(finals, np.arange(len(offsets)))
    follows = np.zeros(len(letters) + TAIL_SYMBOL + 1, np.bool_)
    for suffix in suffixes:
        follows[symbols[min(ord(suffix[0]), len(symbols) - 1)] if suffix else END] = True
    jumps = [sorted(jump_key(*map(ord, way)) for way in jump) for jump in ways]
    keys = np.array([key for jump in jumps for key in jump], np.int64)
    keys_at = offsets_of(map(len, jumps or [[]]))
    return Automaton(
        machine.start, offsets, arcs, symbols, _before_slot(offsets, arcs), follows, keys_at, keys
    )


def _before_slot(offsets: Array, arcs: Array) -> Array:
    sources = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
    silent = arcs[:, 0] == EPSILON
    found = np.zeros(len(offsets), np.bool_)
    new = sources[(arcs[:, 0] >= FIRST_SLOT) & (arcs[:, 0] < FIRST_ENTRY)]
    while len(new):
        found[new] = True
        new = sources[silent & found[arcs[:, 2]] & ~found[sources]]
    return found
