"""Finds the paths of the surface machine that read a line with a listed verb."""

from clausefst.runtime.bulk.arrays import END, TAIL_SYMBOL, Arrays
from clausefst.runtime.bulk.desk import Desk
from clausefst.runtime.bulk.kernels import Array, kernel, mix, slot_for
from clausefst.runtime.bulk.pages import SPACE
from clausefst.runtime.bulk.ranking import add_readings
from clausefst.runtime.bulk.subsets import DEAD, PASS, UNSEEN, Subsets, learn_symbol, step_by_jump


@kernel
def find_readings(arrays: Arrays, subsets: Subsets, desk: Desk, line: Array) -> None:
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
                spelling = lexicon.spellings[slot_for(lexicon.spellings, key), 1] - 1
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
        text = lexicon.tails.units[lexicon.tails.offsets[tail] : lexicon.tails.offsets[tail + 1]]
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
        add_readings(arrays.bundles, arrays.lexicon, desk, depth, first, last)
