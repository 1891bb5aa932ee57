"""Strings as kernels have them: numbered in one array, or as keys of a hash table."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from clausefst.engine.bulk.kernels import CHUNK, Array, copy, kernel, mix, slot_for


class Texts(NamedTuple):
    units: Array  # bytes of UTF-8, or code points
    offsets: Array


def padded(content: bytes) -> Array:
    return np.frombuffer(content + bytes(CHUNK), np.uint8)


def offsets_of(sizes: Iterable[int]) -> Array:
    return np.fromiter(accumulate(sizes, initial=0), np.int64)


def texts(strings: Iterable[str], wide: bool = False) -> Texts:
    encoded = [text.encode("utf-32-le" if wide else "utf-8") for text in strings]
    units, offsets = padded(b"".join(encoded)), offsets_of(map(len, encoded))
    return Texts(units.view(np.int32), offsets // 4) if wide else Texts(units, offsets)


def text_table(strings: Iterable[str], numbers: Sequence[int] = ()) -> Array:
    """A hash table from each text's 64-bit digest to its number, plus one."""
    points, offsets = texts(strings, wide=True)
    keys = np.zeros(len(offsets) - 1, np.int64)
    for at in range(np.diff(offsets).max(initial=0)):
        longer = np.flatnonzero(np.diff(offsets) > at)
        keys[longer] = mix(keys[longer], points[offsets[longer] + at])
    table = np.zeros((2 << len(keys).bit_length(), 2), np.int64)
    waiting, slots = np.arange(len(keys)), keys ^ keys >> 32
    while len(waiting):
        slots &= len(table) - 1
        free = table[slots, 1] == 0
        table[slots[free]] = np.stack([keys[waiting[free]], waiting[free] + 1], axis=1)
        displaced = table[slots, 1] != waiting + 1
        waiting, slots = waiting[displaced], slots[displaced] + 1
    if numbers:
        table[:, 1] = np.array([-1, *numbers])[table[:, 1]] + 1
    return table


def sieve(table: Array) -> Array:
    """A few bits for each key, which rule out most other keys and fit in the processor's cache."""
    keys, bits = table[table[:, 1] > 0, 0], np.zeros(max(len(table) // 16, 1), np.int64)
    np.bitwise_or.at(bits, keys >> 12 & len(bits) - 1, _sieve_bits(keys))
    return bits


@kernel
def _sieve_bits(key: Any) -> Any:
    return 1 << (key & 63) | 1 << (key >> 6 & 63)


@kernel
def may_have(bits: Array, key: int) -> bool:
    return bool(_sieve_bits(key) & ~bits[key >> 12 & len(bits) - 1] == 0)


@kernel
def find_text(table: Array, points: Array, start: int, end: int) -> int:
    """The number of this stretch of text, or -1."""
    key = 0
    for at in range(start, end):
        key = mix(key, points[at])
    return int(table[slot_for(table, key), 1] - 1)


@kernel
def copy_text(texts: Texts, number: int, skip: int, out: Array, written: int) -> int:
    start = texts.offsets[number] + skip
    return copy(texts.units, start, max(texts.offsets[number + 1] - start, 0), out, written)
