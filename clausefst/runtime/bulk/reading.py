"""Finds, ranks and prints the readings of each line of a text."""

from typing import NamedTuple

import numpy as np

from clausefst.runtime.bulk.arrays import (
    ACCEPTED,
    END,
    ORDER,
    TAIL_SYMBOL,
    Array,
    Arrays,
    Bundles,
    Lexicon,
    Texts,
)
from clausefst.runtime.bulk.costs import HOLDS, Costs
from clausefst.runtime.bulk.lookups import DOUBT, NEWLINE, SPACE, find_use, frame_bits, text_table
from clausefst.runtime.bulk.subsets import (
    DEAD,
    FULL,
    PASS,
    UNSEEN,
    Subsets,
    entry_point,
    kernel,
    learn_symbol,
    mix,
    slot_for,
    step_by_jump,
)
from clausefst.runtime.parses import ROUNDER
from clausefst.text import MAX_TEXT

MOST_READINGS = 512
_VERB, _ORDER, _VALUES = range(3)  # the columns of a reading


class Desk(NamedTuple):
    """Room to work on one line."""

    spellings: Array  # a hash table
    symbols: Array
    steps: Array
    forks: Array
    labels: Array
    values: Array
    readings: Array
    costs: Array
    ranks: Array
    found: Array  # the number of readings


class Style(NamedTuple):
    every: bool  # all readings, or the best
    separators: Texts  # after the lemma, and between readings
    small: Array  # by code point: the small letter of a capital, 0 for none, -1 for several
    punctuation: Array  # rows of opening (or 0) and closing


def furnish(arrays: Arrays) -> Desk:
    variables = arrays.bundles.size + arrays.lexicon.profiles.shape[1]
    return Desk(
        text_table(arrays.lexicon.spellings),
        np.zeros(MAX_TEXT + 2, np.int32),
        np.zeros(MAX_TEXT + 4, np.int32),
        np.zeros((MAX_TEXT + 4, 3), np.int32),
        np.zeros(len(arrays.automaton.offsets), np.int32),
        np.zeros(variables, np.int32),
        np.zeros((MOST_READINGS, _VALUES + arrays.bundles.size), np.int32),
        np.zeros(MOST_READINGS),
        np.zeros(MOST_READINGS, np.int32),
        np.zeros(1, np.int64),
    )


@entry_point
def answer_lines(
    arrays: Arrays, subsets: Subsets, desk: Desk, style: Style, text: Array, out: Array, room: int
) -> tuple[int, int]:
    """Writes a line for each line: its readings, or nothing if it has none, or IN_DOUBT.

    Stops when fewer than `room` places are left, or `subsets` is full. Returns how much it read and
    wrote.
    """
    start = written = 0
    while start < len(text) and written + room < len(out) and not subsets.used[FULL]:
        end = start
        while text[end] != NEWLINE:
            end += 1
        line = text[start:end]
        desk.found[0] = 0
        sure = _read_line(arrays, subsets, desk, style, line)
        if not sure or subsets.used[FULL] or desk.found[0] > MOST_READINGS:
            out[written] = DOUBT
            written += 1
        else:
            written = _print_readings(arrays, desk, style, out, written)
        out[written] = NEWLINE
        start, written = end + 1, written + 1
    return start, written


@kernel
def _read_line(arrays: Arrays, subsets: Subsets, desk: Desk, style: Style, line: Array) -> bool:
    """False if the line needs more of `TypingAids` than a small first letter."""
    if not 2 < len(line) <= MAX_TEXT or line[-2] == SPACE:
        return False
    first = -1
    for row in range(len(style.punctuation)):
        if line[-1] == style.punctuation[row, 1]:
            opening = style.punctuation[row, 0]
            if first >= 0 or (opening and line[0] != opening):
                return False
            first = 1 if opening else 0
    if first < 0:
        return False
    letter = line[first]
    small = style.small[min(letter, len(style.small) - 1)]
    for attempt in range(1 + (small > 0)):
        line[first] = small if attempt else letter
        _find_readings(arrays, subsets, desk, line)
    line[first] = letter
    return bool(small >= 0)


@kernel
def _find_readings(arrays: Arrays, subsets: Subsets, desk: Desk, line: Array) -> None:
    automaton, lexicon, size = arrays.automaton, arrays.lexicon, len(line)
    symbols = desk.symbols
    for at in range(size):
        symbols[at] = automaton.symbols[min(line[at], len(automaton.symbols) - 1)]
    symbols[size] = END
    node = taken = 0
    for start in range(size):
        key = spaces = 0
        for end in range(
            start, min(start + lexicon.longest, size) + 1 if subsets.nodes[node, 2] else 0
        ):
            if automaton.follows_slot[symbols[end]]:
                spelling = desk.spellings[slot_for(desk.spellings, key), 1] - 1
                if spelling >= 0:
                    _try_spelling(arrays, subsets, desk, line, node, spelling, taken, end)
            if end < size:
                key = mix(key, line[end])
                spaces += line[end] == SPACE
                if spaces > lexicon.most_spaces:
                    break
        if subsets.by_symbol[node, symbols[start], 0] == UNSEEN:
            learn_symbol(automaton, subsets, node, symbols[start])
        desk.steps[taken] = subsets.by_symbol[node, symbols[start], 0]
        taken += desk.steps[taken] != PASS
        node = subsets.by_symbol[node, symbols[start], 1]
        if node == DEAD:
            return


@kernel
def _try_spelling(
    arrays: Arrays,
    subsets: Subsets,
    desk: Desk,
    line: Array,
    node: int,
    spelling: int,
    taken: int,
    end: int,
) -> None:
    """Goes on after the verb once for each jump and tail that the spelling has."""
    lexicon, listings = arrays.lexicon, arrays.lexicon.listings
    last, stop = lexicon.listing_offsets[spelling], lexicon.listing_offsets[spelling + 1]
    while last < stop:
        first, jump, tail = last, listings[last, 0], listings[last, 1]
        while last < stop and listings[last, 0] == jump and listings[last, 1] == tail:
            last += 1
        step = desk.steps[taken] = step_by_jump(arrays.automaton, subsets, node, jump)
        if step == DEAD:
            continue
        text = lexicon.tails.points[lexicon.tails.offsets[tail] : lexicon.tails.offsets[tail + 1]]
        for place in range(end, len(line) - len(text) + 1 if tail else end + 1):
            matched = 0
            while matched < len(text) and line[place + matched] == text[matched]:
                matched += 1
            if matched == len(text):
                steps = _walk_on(arrays, subsets, desk, taken + 1, end, len(line), place, matched)
                if steps:
                    _read_out(arrays, subsets, desk, steps, first, last)


@kernel
def _walk_on(
    arrays: Arrays,
    subsets: Subsets,
    desk: Desk,
    taken: int,
    at: int,
    size: int,
    tail: int,
    tail_size: int,
) -> int:
    """The number of steps to the end of the line, or 0 if the machine cannot get there."""
    node = subsets.steps[desk.steps[taken - 1]]
    while at <= size:
        at_tail = tail_size > 0 and at == tail
        symbol = TAIL_SYMBOL if at_tail else desk.symbols[at]
        if subsets.by_symbol[node, symbol, 0] == UNSEEN:
            learn_symbol(arrays.automaton, subsets, node, symbol)
        desk.steps[taken] = subsets.by_symbol[node, symbol, 0]
        node = subsets.by_symbol[node, symbol, 1]
        if node == DEAD:
            return 0
        at += tail_size if at_tail else 1
        taken += desk.steps[taken] != PASS
    return taken


@kernel
def _read_out(
    arrays: Arrays, subsets: Subsets, desk: Desk, taken: int, first: int, last: int
) -> None:
    """Follows every chain of links back from the end."""
    links, forks = subsets.links, desk.forks
    forks[0, 0], forks[0, 1], forks[0, 2] = taken - 1, subsets.steps[desk.steps[taken - 1] + 1], 0
    top = 1
    while top:
        top -= 1
        position, link, depth = forks[top, 0], forks[top, 1], forks[top, 2]
        while True:
            if links[link, 3]:
                forks[top, 0], forks[top, 1], forks[top, 2] = position, links[link, 3], depth
                top += 1
            for at in range(links[link, 1], links[link, 2]):
                desk.labels[depth] = subsets.labels[at]
                depth += 1
            if position == 0:
                break
            position -= 1
            link = subsets.steps[desk.steps[position] + 1 + links[link, 0]]
        _add_readings(arrays.bundles, arrays.lexicon, desk, depth, first, last)


@kernel
def _add_readings(
    bundles: Bundles, lexicon: Lexicon, desk: Desk, depth: int, first: int, last: int
) -> None:
    """One path, with each verb that has the facts that it tested."""
    values, order, accepted = desk.values, 0, 0.0
    for variable in range(bundles.size):
        values[variable] = 0  # a variable's first value has no label
    for at in range(depth):
        variable, value = bundles.labels[desk.labels[at], 0], bundles.labels[desk.labels[at], 1]
        if variable == ORDER:
            order = value
        elif variable == ACCEPTED:
            accepted = bundles.accepted_cost
        elif 0 <= variable < bundles.size:
            values[variable] = value
    frame = frame_bits(bundles, values)
    if frame < 0:
        return
    for listing in range(first, last):
        verb = lexicon.listings[listing, 2]
        use = find_use(lexicon, verb, frame)
        cost = _cost(bundles, desk, depth, lexicon.profiles[lexicon.use_profiles[use]])
        if cost < np.inf:
            cost += accepted + lexicon.use_costs[use] + lexicon.weights[verb]
            cost += lexicon.listings[listing, 3] * bundles.accepted_cost
            _keep(bundles, desk, cost + ROUNDER - ROUNDER, verb, order)


@kernel
def _cost(bundles: Bundles, desk: Desk, depth: int, profile: Array) -> float:
    for at in range(depth):
        variable, value = bundles.labels[desk.labels[at], 0], bundles.labels[desk.labels[at], 1]
        if variable >= bundles.size and profile[variable - bundles.size] != value:
            return np.inf
    costs, cost = bundles.costs, 0.0
    for variable in costs.facts:
        desk.values[variable] = profile[variable - bundles.size]
    for table in range(costs.summed):
        cost += _look_up(costs, table, desk.values)
    for chain in range(len(costs.chains)):
        test = costs.chains[chain]
        while test >= 0:
            test = costs.tests[test, 1 if _look_up(costs, costs.tests[test, 0], desk.values) else 2]
        cost += costs.chain_weights[chain] if test == HOLDS else 0.0
    return cost


@kernel
def _look_up(costs: Costs, table: int, values: Array) -> float:
    place = costs.tables[table, 0]
    for term in range(costs.tables[table, 1], costs.tables[table, 2]):
        place += values[costs.terms[term, 0]] * costs.terms[term, 1]
    return float(costs.cells[place])


@kernel
def _keep(bundles: Bundles, desk: Desk, cost: float, verb: int, order: int) -> None:
    """Inserts a reading by its rank: cost, then verb, then values from the last variable."""
    new = desk.found[0]
    desk.found[0] += 1
    if new >= MOST_READINGS:
        return
    desk.costs[new], desk.readings[new, _VERB], desk.readings[new, _ORDER] = cost, verb, order
    for variable in range(bundles.size):
        desk.readings[new, _VALUES + variable] = desk.values[variable]
    place = new
    while place:
        other = desk.ranks[place - 1]
        if desk.costs[other] < cost or (
            desk.costs[other] == cost and _compare(desk, other, new) <= 0
        ):
            break
        desk.ranks[place] = other
        place -= 1
    desk.ranks[place] = new


@kernel
def _compare(desk: Desk, one: int, other: int) -> int:
    readings, column = desk.readings, desk.readings.shape[1] - 1
    if readings[one, _VERB] != readings[other, _VERB]:
        column = _VERB
    while column > _VALUES and readings[one, column] == readings[other, column]:
        column -= 1
    return int(readings[one, column] - readings[other, column])


@kernel
def _print_readings(arrays: Arrays, desk: Desk, style: Style, out: Array, written: int) -> int:
    bundles = arrays.bundles
    for rank in range(desk.found[0] if style.every else min(desk.found[0], 1)):
        reading, earlier = desk.ranks[rank], 0
        while _compare(desk, desk.ranks[earlier], reading):
            earlier += 1
        if earlier < rank:
            continue
        if rank:
            written = _copy(style.separators, 1, 0, out, written)
        written = _copy(arrays.lexicon.lemmas, desk.readings[reading, _VERB], 0, out, written)
        start = written = _copy(style.separators, 0, 0, out, written)
        order, skip = desk.readings[reading, _ORDER], 1  # the first semicolon
        for at in range(bundles.order_sizes[order]):
            item = bundles.orders[order, at]
            if item < 0:
                text = bundles.first_text[bundles.size] + ~item
            else:
                text = bundles.first_text[item] + desk.readings[reading, _VALUES + item]
            written = _copy(bundles.texts, text, skip, out, written)
            skip = int(written == start)
    return written


@kernel
def _copy(texts: Texts, number: int, skip: int, out: Array, written: int) -> int:
    for at in range(texts.offsets[number] + skip, texts.offsets[number + 1]):
        out[written] = texts.points[at]
        written += 1
    return written
