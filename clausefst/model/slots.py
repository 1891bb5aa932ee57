"""The places of a clause where the verb stands.

A slot's number is twice its cell's, plus one if it holds only the head of a form of several words.
"""

from collections.abc import Iterable, Mapping

from clausefst.model.compiled import Act, Token


def slots_among(tokens: Iterable[Token]) -> list[int]:
    return sorted({token.number for token in tokens if token.act is Act.SLOT})


def cell_in(slot: int) -> int:
    return slot >> 1


def holds_head(slot: int) -> bool:
    return bool(slot & 1)


def split_form(slot: int, form: str) -> tuple[str, str]:
    """What stands in the slot, and the tail with its space."""
    head, space, tail = form.partition(" ") if slot & 1 else (form, "", "")
    return head, space + tail


def slot_texts(forms: Mapping[int, tuple[str, ...]], slot: int) -> list[str]:
    """What the slot holds of each of a verb's forms for its cell."""
    return [split_form(slot, form)[0] for form in forms.get(cell_in(slot), ())]
