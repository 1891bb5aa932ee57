"""Words and tags as the learner sees them."""

import re
import unicodedata
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from clausefst.learn.rules import EditRule
from clausefst.model.tags import split_bundle, split_layer
from clausefst.text import clean

T = TypeVar("T")
Cell = frozenset[str]

_SYLLABLE_BLOCKS = re.compile("[\uac00-\ud7a3]+")
_PERSON_TAG = re.compile("([A-Z]+)([1-4])([SPD])")


class WordExample(NamedTuple):
    lemma: str
    form: str
    tags: str  # as the table wrote them
    cell: Cell
    rule: EditRule


def letters_of(text: str) -> str:
    """Clean text with its syllable blocks taken apart, since affixes end inside them."""
    return _SYLLABLE_BLOCKS.sub(lambda found: unicodedata.normalize("NFD", found[0]), clean(text))


def cell_of(tags: str) -> Cell:
    """The smallest parts of a tag string, so that `PSS1S` and `PSS1P` have something in common."""
    parts: set[str] = set()
    for item in split_bundle(tags):
        if layer := split_layer(item):
            parts.update([layer[0], *(f"{layer[0]}:{tag}" for tag in layer[1])])
            continue
        for tag in filter(None, item.split("+")):
            found = _PERSON_TAG.fullmatch(tag)
            if found and tags.upper().count(found[1]) == 1:
                parts.update([found[1], found[1] + found[2], found[1] + found[3]])
            else:
                parts.add(tag)
    return frozenset(parts)


def sample(items: Sequence[T], limit: int) -> Sequence[T]:
    """All the items, or always the same `limit` of them."""
    return items if len(items) <= limit else Random(0).sample(items, limit)
