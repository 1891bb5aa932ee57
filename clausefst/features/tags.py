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

_OUTER_SEMICOLON = re.compile(r";(?![^(]*\))")
_LAYER = re.compile(r"([^(),;]+)\((.*)\)")


def split_bundle(text: str) -> list[str]:
    """The items of `IND; nom(1, sg);`, in capitals and without spaces."""
    return [item for item in _OUTER_SEMICOLON.split("".join(text.split()).upper()) if item]


def split_layer(item: str) -> tuple[str, Tags] | None:
    """`NOM(1,SG)` as its case and tags, or None for a plain tag."""
    found = _LAYER.fullmatch(item)
    return (found[1], tuple(filter(None, re.split("[,;]", found[2])))) if found else None


def respell(tags: Iterable[str], synonyms: Synonyms) -> list[str]:
    result = list(tags)
    for old, new in synonyms:
        if all(tag in result for tag in old):
            result = [tag for tag in result if tag not in old and tag not in new] + list(new)
    return result
