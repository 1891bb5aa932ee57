"""The places of a clause where a word of the lexicon stands."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import NamedTuple

from clausefst.model.tokens import Act, Token

VERB = "verb"  # the class of the word that a reading names as its lemma


class Part(Enum):
    WHOLE = "whole"
    HEAD = "head"  # the first word of a form; the rest, its tail, comes later in the clause


class Slot(NamedTuple):
    word_class: str
    cell: int
    part: Part

    def split(self, form: str) -> tuple[str, str]:
        """What stands in the slot, and the tail with its space."""
        if self.part is Part.WHOLE:
            return form, ""
        head, space, tail = form.partition(" ")
        return head, space + tail

    def texts(self, forms: Mapping[int, tuple[str, ...]]) -> list[str]:
        """What it holds of each of a word's forms for its cell."""
        return [self.split(form)[0] for form in forms.get(self.cell, ())]


def verb_slots(cells: int) -> tuple[Slot, ...]:
    return tuple(Slot(VERB, cell, part) for cell in range(cells) for part in Part)


def slots_among(tokens: Iterable[Token]) -> list[int]:
    """The numbers of the slots that some clause has."""
    return sorted({token.number for token in tokens if token.act is Act.SLOT})
