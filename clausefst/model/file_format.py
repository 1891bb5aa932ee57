"""The frame of a compiled file, which a `.cfsc` and each part in the cache share.

Every version begins the same way: the magic bytes, a checksum of all that follows it, the version,
and a label. Then come the place of the root block, and the blocks. Numbers are little-endian.
"""

import struct
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

from clausefst.model.codec import Annotation, Decoder, Encoder
from clausefst.model.compiled import Compiled
from clausefst.model.word_rules import WordRules

VERSION = 1  # raise it with any change to what is stored, or to how the engine reads it
MAGIC = b"\x89CFSC\r\n\x1a"  # as in PNG, a transfer as text spoils it
LAZY = (Compiled, WordRules)  # a query reads only some of their fields
_CHECKSUM, _PAIR = struct.Struct("<I"), struct.Struct("<II")


class Envelope(NamedTuple):
    version: int
    label: str
    payload: memoryview


def seal(label: str, payload: bytes, version: int = VERSION) -> bytes:
    text = label.encode(errors="backslashreplace")
    checked = b"".join([_PAIR.pack(version, len(text)), text, payload])
    return b"".join([MAGIC, _CHECKSUM.pack(zlib.crc32(checked)), checked])


def unseal(content: bytes) -> Envelope | None:
    """None unless the file is whole."""
    checked = memoryview(content)[len(MAGIC) + _CHECKSUM.size :]
    if not content.startswith(MAGIC + _CHECKSUM.pack(zlib.crc32(checked))):
        return None
    if len(checked) < _PAIR.size:
        return None
    version, size = _PAIR.unpack_from(checked)
    label, payload = checked[_PAIR.size :][:size], checked[_PAIR.size + size :]
    if len(payload) < _PAIR.size and version == VERSION:
        return None
    return Envelope(version, str(label, "utf-8", "replace"), payload)


def encode(kind: Annotation, value: object, encoder: Encoder) -> bytes:
    root = encoder.store(kind, value)
    return _PAIR.pack(*root) + encoder.blocks.body


def decode(
    kind: Annotation,
    payload: memoryview,
    lazy: tuple[type, ...],
    refusal: Callable[[Exception | None], Exception],
) -> Any:
    return Decoder(payload[_PAIR.size :], lazy, refusal).load(kind, [*_PAIR.unpack_from(payload)])
