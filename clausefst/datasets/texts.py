"""Texts as scoring compares them."""

from clausefst.errors import NoAnswer
from clausefst.text import clean, nfc


def comparable(text: str) -> str:
    """In NFC, with single plain spaces. A prediction may hold anything, so nothing is refused."""
    try:
        return clean(text)
    except NoAnswer:
        return nfc(" ".join(text.split()))
