"""Finds the words of a text in a script without spaces."""

from collections.abc import Callable
from typing import NamedTuple

_LONGEST_WORD = 24


class Segment(NamedTuple):
    start: int
    text: str
    known: bool


def segmented(text: str, knows: Callable[[str], bool]) -> list[Segment]:
    """With the fewest characters outside known words, and then the fewest words."""
    best = [(0, 0, 0, True)]  # for each place: those two counts, and the last word's start and kind
    for end in range(1, len(text) + 1):
        unknown, words, start, known = best[-1]
        options = [(unknown + 1, words + known, end - 1 if known else start, False)]
        for start in range(max(end - _LONGEST_WORD, 0), end):
            if knows(text[start:end]):
                options.append((best[start][0], best[start][1] + 1, start, True))
        best.append(min(options))
    found, end = [], len(text)
    while end:
        *_, start, known = best[end]
        found.append(Segment(start, text[start:end], known))
        end = start
    return found[::-1]


def unknown_in(text: str, knows: Callable[[str], bool]) -> list[Segment]:
    return [segment for segment in segmented(text, knows) if not segment.known]
