"""Users' text, and the private characters that it must never be confused with."""

import re
import unicodedata

from clausefst.errors import NoAnswer

MAX_TEXT = 1000

# A grammar's marks are numbered from FIRST_MARK; the engine's own symbols come before it.
OTHER = "\ue000"  # any character that the grammar never mentions
TAIL = "\ue001"  # where the rest of a split form goes
HOLE = "\ue002"  # where another form goes in a conjugation rule's result
TICK = "\ue004"  # one character matched by a part of a pattern
CUT = "\ue003"  # the end of a part; sorts before TICK, so that longer parts win
FIRST_MARK = 0xE010
MAX_MARKS = 1000
STRETCH_END = "\ue400"  # of a part with rewrites of its own; the marks that open one follow it

FORBIDDEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\uf8ff\U000f0000-\U0010ffff]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u00ad\u202a-\u202e\u2060\u2066-\u2069]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_TYPOGRAPHY = dict.fromkeys("’‘ʼ´′", "'") | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
_STRETCH_MARKS = re.compile("[\ue400-\uf0ff]")
_MARKS = re.compile("[\ue000-\uf8ff]")


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def nfd(text: str) -> str:
    return unicodedata.normalize("NFD", text)


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def clean(text: str) -> str:
    """The text in NFC with single spaces; control and private-use characters are refused."""
    if len(text) > MAX_TEXT:
        raise NoAnswer(f"the text is longer than {MAX_TEXT} characters", "text too long")
    if not text.isprintable():
        if found := FORBIDDEN.search(text):
            raise NoAnswer(f"{describe(found[0])} is not allowed in text", "unknown character")
        text = _INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def describe(character: str) -> str:
    name = unicodedata.name(character, "a control or private-use character")
    shown = f"'{character}' " if character.isprintable() else ""
    return f"{shown}(U+{ord(character):04X}, {name.lower()})"


def without_marks(text: str) -> str:
    return _MARKS.sub("", text)


def is_stretch_mark(symbol: str) -> bool:
    return bool(_STRETCH_MARKS.match(symbol))


def without_stretch_marks(text: str) -> str:
    return _STRETCH_MARKS.sub("", text)


def straighten(text: str, alphabet: str) -> str:
    """With plain apostrophes and hyphens, unless the language writes the others."""
    if text.isascii():
        return text
    for fancy, plain in _TYPOGRAPHY.items():
        if fancy in text and fancy not in alphabet:
            text = text.replace(fancy, plain)
    return text


def folded(text: str, read_as: dict[int, str]) -> str:
    """With a grammar's `read` statements applied."""
    return nfc(unicodedata.normalize("NFD", text).translate(read_as)) if read_as else text


def without_accents(text: str) -> str:
    """What is left of a word on a keyboard of plain letters."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())).replace("ı", "i")
