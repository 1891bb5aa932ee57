"""The compressed blocks that make up the body of a compiled file.

A reference to a block is its offset and its size in the body. An array is stored as byte planes:
the lowest byte of every item, then the next byte of every item, and so on. Planes compress far
better than items do, have no byte order, and are left out if they are all zero.
"""

import hashlib
import sys
import zlib
from array import array
from typing import Any

_ITEM_SIZES = {"b": 1, "B": 1, "h": 2, "H": 2, "i": 4, "I": 4, "q": 8, "Q": 8, "f": 4, "d": 8}
MOST_BYTES = 1 << 31  # unpacked, from one file
_LEVEL = 4


def _places(size: int) -> range:
    """Of an item's bytes in this machine's memory, lowest first."""
    return range(size) if sys.byteorder == "little" else range(size - 1, -1, -1)


class BlockWriter:
    """Equal blocks are stored once."""

    def __init__(self) -> None:
        self.body = bytearray()
        self._stored: dict[bytes, list[int]] = {}

    def add(self, content: bytes) -> list[int]:
        key = hashlib.sha256(content).digest()
        if key not in self._stored:
            packed = zlib.compress(content, _LEVEL, -zlib.MAX_WBITS)
            self._stored[key] = [len(self.body), len(packed)]
            self.body += packed
        return self._stored[key]

    def add_array(self, items: "array[Any]") -> list[Any]:
        size, content = _ITEM_SIZES[items.typecode], items.tobytes()
        planes = (content[place::size] for place in _places(size))
        references = [self.add(at) if at.count(0) < len(at) else None for at in planes]
        return [items.typecode, len(items), references]


class BlockReader:
    """Raises ValueError, or an error of zlib's, for a reference that makes no sense."""

    def __init__(self, body: memoryview) -> None:
        self._body = body
        self._room = MOST_BYTES
        self._arrays: dict[str, array[Any]] = {}

    def get(self, reference: list[int]) -> bytes:
        offset, size = reference
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        content = inflater.decompress(self._body[offset : offset + size], self._room + 1)
        self._spend(len(content))
        if not inflater.eof:
            raise ValueError("a block has no end")
        return content

    def get_array(self, reference: list[Any]) -> "array[Any]":
        key = repr(reference)
        if key not in self._arrays:
            typecode, length, planes = reference
            size = _ITEM_SIZES[typecode]
            self._spend(length * size)
            content = bytearray(length * size)
            for place, plane in zip(_places(size), planes, strict=True):
                if plane:
                    content[place::size] = self.get(plane)
            self._arrays[key] = array(typecode, content)
        return self._arrays[key]

    def _spend(self, size: int) -> None:
        if not 0 <= size <= self._room:
            raise ValueError("it is too large")
        self._room -= size
