"""Right-to-left text among left-to-right labels."""

import re

_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def is_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def isolated(text: str) -> str:
    """Such text keeps its final punctuation on its left, and its place among its neighbours."""
    return f"\u2067{text}\u2069" if is_right_to_left(text) else text
