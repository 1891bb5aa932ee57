"""UniMorph tag strings: splitting them, layers and synonyms."""

import re
from collections.abc import Iterable

Tags = tuple[str, ...]
Synonyms = tuple[tuple[Tags, Tags], ...]

# UniMorph's parts of speech. COMP and PART are features in some tables.
NON_VERBS = frozenset(
    {"N", "PROPN", "ADJ", "PRO", "CLF", "ART", "DET", "ADV", "AUX", "ADP", "CONJ", "NUM", "INTJ"}
)
PARTS_OF_SPEECH = NON_VERBS | {"V", "V.PTCP", "V.MSDR", "V.CVB", "COMP", "PART"}

_LAYER = re.compile(r"([^(),;]+)\((.*)\)")
_PIECE = re.compile(r'"(?:[^"\\]|\\.)*"|“[^”]*”|.', re.S)


def split_items(text: str) -> list[str]:
    """The items of a bundle as they were typed, which may hold quoted words."""
    items, depth = [""], 0
    for piece in _PIECE.findall(text):
        depth += (piece == "(") - (piece == ")")
        if piece == ";" and depth <= 0:
            items.append("")
        else:
            items[-1] += piece
    return list(filter(None, map(str.strip, items)))


def split_bundle(text: str) -> list[str]:
    """The items of `IND; nom(1, sg);`, in capitals and without spaces."""
    return [item for item in split_outside("".join(text.split()).upper(), ";") if item]


def split_layer(item: str) -> tuple[str, Tags] | None:
    """`NOM(1,SG)` or `ABL(PL;PSS(2,PL))` as its case and tags, or None for a plain tag."""
    found = _LAYER.fullmatch(item)
    if not found or item.count("(") != item.count(")"):
        return None
    tags = (tag for part in split_outside(found[2], ";") for tag in split_outside(part, ","))
    return found[1], tuple(filter(None, tags))


def split_outside(text: str, separator: str) -> list[str]:
    """Splits at the separators that stand in no parentheses."""
    if "(" not in text:
        return text.split(separator)
    items: list[list[str]] = []
    depth = 0
    for piece in text.split(separator):
        if depth:
            items[-1].append(piece)
        else:
            items.append([piece])
        depth = max(0, depth + piece.count("(") - piece.count(")"))
    return list(map(separator.join, items))


def respell(tags: Iterable[str], synonyms: Synonyms) -> list[str]:
    result = list(tags)
    for old, new in synonyms:
        if all(tag in result for tag in old):
            result = [tag for tag in result if tag not in old and tag not in new] + list(new)
    return result
