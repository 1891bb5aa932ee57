"""Analyses each line of a page, and prints its readings."""

from typing import NamedTuple

import numpy as np

from clausefst.engine.bulk.arrays import Arrays
from clausefst.engine.bulk.bundles import Bundles
from clausefst.engine.bulk.desk import (
    BOUND,
    MOST_READINGS,
    ORDER_OF,
    SLACK,
    SURCHARGE,
    VALUES,
    VERB_OF,
    Desk,
)
from clausefst.engine.bulk.drafts import IN_DOUBT, NO_READING
from clausefst.engine.bulk.kernels import Array, kernel
from clausefst.engine.bulk.pages import SPACE, Page, begin_line, decode, end_line, has_more
from clausefst.engine.bulk.paths import find_readings
from clausefst.engine.bulk.ranking import compare
from clausefst.engine.bulk.subsets import FULL, Subsets
from clausefst.engine.bulk.texts import Texts, copy_text
from clausefst.engine.parses import ACCEPTED_COST
from clausefst.engine.typing_aids import UNLIKELIER_PUNCTUATION
from clausefst.text import MAX_TEXT

# In place of a clause as typed, a line can hold all that it may mean: each text after MEANT and
# one byte, which is FIRST_RANK plus the rank of its punctuation.
MEANT, FIRST_RANK = 0x1F, 0x20
_LEAST_COST = 2.0**-30  # below the steps that costs are rounded to


class Reader(NamedTuple):
    arrays: Arrays
    desk: Desk
    small: Array  # by code point: the small letter of a capital, 0 for none, -1 for several
    punctuation: Array  # rows of opening (or 0) and closing
    room: int  # bytes for one answer
    subsets: Subsets


class Request(NamedTuple):
    page: Page  # its column is the clause; with a bundle as its second, answer with that lemma
    typed: int  # the clause as it was typed, or all that it may mean
    every: int  # all readings, or the best
    separators: Texts  # after the lemma, and between readings


@kernel
def analyze_lines(reader: Reader, request: Request) -> None:
    """Stops early if `subsets` is full."""
    page, desk, used = request.page, reader.desk, reader.subsets.used
    desk.terms[SLACK] = np.inf if request.every else _LEAST_COST
    while has_more(page, reader.room) and not used[FULL]:
        written = begin_line(page)
        desk.found[0] = 0
        sure = written >= 0 and _read_column(reader, request)
        if not sure or used[FULL] or desk.found[0] > MOST_READINGS:
            written = IN_DOUBT
        elif desk.found[0] == 0:
            written = NO_READING
        else:
            written = _print_readings(reader.arrays, desk, request, written)
        end_line(page, written)


@kernel
def _read_column(reader: Reader, request: Request) -> bool:
    """False if a typed clause needs more of `TypingAids` than a small first letter."""
    text, desk = request.page.text, reader.desk
    stop, end = request.page.spans[0, 0], request.page.spans[0, 1]
    if stop == end:
        return False
    while stop < end:
        start, stop, rank = stop, end, 0
        if not request.typed:
            rank, start = text[start + 1] - FIRST_RANK, start + 2
            stop = start
            while stop < end and text[stop] != MEANT:
                stop += 1
        desk.terms[SURCHARGE] = rank * UNLIKELIER_PUNCTUATION
        desk.terms[BOUND] = ACCEPTED_COST if rank and desk.found[0] else np.inf
        size = decode(text, start, stop, desk.line)
        line, small = desk.line[:size], 0
        first = _first_letter(reader.punctuation, line) if request.typed else 0
        if request.typed and first >= 0:
            small = reader.small[min(line[first], len(reader.small) - 1)]
        if first < 0 or small < 0 or size > MAX_TEXT:
            return False
        for _ in range(1 + (small > 0)):
            find_readings(reader.arrays, reader.subsets, desk, line)
            desk.line[first] = small
    return True


@kernel
def _first_letter(punctuation: Array, line: Array) -> int:
    """Its place, or -1 unless the line has just one kind of punctuation, in full."""
    if len(line) < 3 or line[-2] == SPACE:
        return -1
    first = -1
    for row in range(len(punctuation)):
        if line[-1] == punctuation[row, 1]:
            opening = punctuation[row, 0]
            if first >= 0 or (opening and line[0] != opening):
                return -1
            first = 1 if opening else 0
    return first


@kernel
def _print_readings(arrays: Arrays, desk: Desk, request: Request, start: int) -> int:
    page, written = request.page, start
    by_bundle = len(page.columns) > 1
    for rank in range(desk.found[0] if request.every else 1):
        reading, earlier = desk.ranks[rank], 0
        while compare(desk, desk.ranks[earlier], reading):
            earlier += 1
        if earlier < rank:
            continue
        if desk.readings[reading, ORDER_OF] < 0 or desk.costs[reading] >= UNLIKELIER_PUNCTUATION:
            return IN_DOUBT
        if by_bundle:
            written = start
        elif rank:
            written = copy_text(request.separators, 1, 0, page.out, written)
        lemma = copy_text(
            arrays.lexicon.lemmas, desk.readings[reading, VERB_OF], 0, page.out, written
        )
        bundle = copy_text(request.separators, 0, 0, page.out, lemma)
        written = _print_bundle(arrays.bundles, desk.readings[reading], page.out, bundle)
        if by_bundle and _is_second_column(page, bundle, written):
            return lemma
    return IN_DOUBT if by_bundle else written


@kernel
def _print_bundle(bundles: Bundles, reading: Array, out: Array, start: int) -> int:
    order, written = reading[ORDER_OF], start
    for at in range(bundles.order_sizes[order]):
        item = bundles.orders[order, at]
        if item < 0:
            text = bundles.first_text[bundles.size] + ~item
        else:
            text = bundles.first_text[item] + reading[VALUES + item]
        first_semicolon = int(written == start)
        written = copy_text(bundles.texts, text, first_semicolon, out, written)
    return written


@kernel
def _is_second_column(page: Page, start: int, end: int) -> bool:
    same = end - start == page.spans[1, 1] - page.spans[1, 0]
    for at in range(end - start if same else 0):
        same &= page.out[start + at] == page.text[page.spans[1, 0] + at]
    return bool(same)
