"""Small kernels that analysis and generation share."""

import numpy as np

from clausefst.runtime.bulk.arrays import Array, Bundles, Lexicon, Texts
from clausefst.runtime.bulk.gate import IN_DOUBT
from clausefst.runtime.bulk.subsets import entry_point, kernel, mix, slot_for

NEWLINE, SPACE, DOUBT = ord("\n"), ord(" "), ord(IN_DOUBT)


def text_table(texts: Texts) -> Array:
    """A hash table from each text's 64-bit digest to its number, plus one."""
    table = np.zeros((2 << len(texts.offsets).bit_length(), 2), np.int64)
    _enter_texts(texts, table)
    return table


@entry_point
def _enter_texts(texts: Texts, table: Array) -> None:
    for number in range(len(texts.offsets) - 1):
        key = _digest(texts.points, texts.offsets[number], texts.offsets[number + 1])
        slot = slot_for(table, key)
        table[slot, 0], table[slot, 1] = key, number + 1


@kernel
def _digest(text: Array, start: int, end: int) -> int:
    key = 0
    for at in range(start, end):
        key = mix(key, text[at])
    return key


@kernel
def find_text(table: Array, text: Array, start: int, end: int) -> int:
    """The number of this stretch of text, or -1."""
    return int(table[slot_for(table, _digest(text, start, end)), 1] - 1)


@kernel
def frame_bits(bundles: Bundles, values: Array) -> int:
    """A bit for each case, or -1 if one stands twice or out of order."""
    frame = 0
    for variable in range(bundles.size):
        case = bundles.case_bits[variable, values[variable]]
        if frame & case:
            return -1
        frame |= case
    for at in range(1, len(bundles.places)):
        if 0 < values[bundles.places[at]] < values[bundles.places[at - 1]]:
            return -1
    return frame


@kernel
def find_use(lexicon: Lexicon, verb: int, frame: int) -> int:
    use = lexicon.use_offsets[verb]
    while lexicon.use_frames[use] != frame and lexicon.use_frames[use] >= 0:
        use += 1
    return int(use)
