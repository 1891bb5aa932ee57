"""Finds the paths of the surface machine that read a line with a listed verb."""

from clausefst.engine.bulk.arrays import Arrays
from clausefst.engine.bulk.automaton import END, TAIL_SYMBOL
from clausefst.engine.bulk.bundles import AMOUNT, PLACE
from clausefst.engine.bulk.desk import Desk
from clausefst.engine.bulk.kernels import Array, kernel, mix, prefetch, slot_for
from clausefst.engine.bulk.lexicon import GROUP_END, JUMP, LAST, TAIL_NUMBER
from clausefst.engine.bulk.pages import SPACE
from clausefst.engine.bulk.ranking import add_readings
from clausefst.engine.bulk.subsets import (
    BEFORE_SLOT,
    CHAIN,
    DEAD,
    EARLIER,
    OTHER,
    PASS,
    START,
    Subsets,
    move,
)
from clausefst.engine.bulk.texts import may_have
from clausefst.model.compiled import FIRST_SLOT


@kernel
def find_readings(arrays: Arrays, subsets: Subsets, desk: Desk, line: Array) -> None:
    automaton, lexicon, size = arrays.automaton, arrays.lexicon, len(line)
    symbols = desk.symbols
    for at in range(size):
        symbols[at] = automaton.symbols[min(line[at], len(automaton.symbols) - 1)]
    symbols[size] = END
    node, taken = START, 0
    for start in range(size):
        key = spaces = 0
        longest = lexicon.longest if subsets.nodes[node, BEFORE_SLOT] else -1
        for end in range(start, min(start + longest, size) + 1):
            if automaton.follows_slot[symbols[end]] & may_have(lexicon.sieve, key):
                spelling = lexicon.spellings[slot_for(lexicon.spellings, key), 1] - 1
                if spelling >= 0:
                    _try_spelling(arrays, subsets, desk, line, node, spelling, taken, end)
            key = mix(key, desk.line[end])
            spaces += desk.line[end] == SPACE
            if spaces > lexicon.most_spaces:
                break
        step, node = move(automaton, subsets, node, symbols[start])
        if node == DEAD:
            return
        desk.steps[taken] = step
        prefetch(subsets.links, step)
        prefetch(subsets.links, step + 5)
        taken += step != PASS


@kernel
def _try_spelling(
    arrays: Arrays,
    subsets: Subsets,
    desk: Desk,
    line: Array,
    node: int,
    listing: int,
    taken: int,
    end: int,
) -> None:
    """Goes on after the verb once for each group of the listings that begin here."""
    tails, listings, last = arrays.lexicon.tails, arrays.lexicon.listings, False
    while not last:
        first, tail, last = listing, listings[listing, TAIL_NUMBER], listings[listing, LAST] > 0
        listing = listings[first, GROUP_END]
        step, after = move(arrays.automaton, subsets, node, FIRST_SLOT + listings[first, JUMP])
        if after == DEAD:
            continue
        desk.steps[taken] = step
        prefetch(subsets.links, step)
        prefetch(subsets.links, step + 5)
        text = tails.units[tails.offsets[tail] : tails.offsets[tail + 1]]
        for place in range(end, len(line) - len(text) + 1 if tail else end + 1):
            matched = 0
            while matched < len(text) and line[place + matched] == text[matched]:
                matched += 1
            if matched == len(text):
                hidden = place if tail else -1, matched
                steps = _walk_on(arrays, subsets, desk, after, taken + 1, end, len(line), hidden)
                if steps:
                    _read_out(arrays, subsets, desk, steps, first)


@kernel
def _walk_on(
    arrays: Arrays,
    subsets: Subsets,
    desk: Desk,
    node: int,
    taken: int,
    at: int,
    size: int,
    tail: tuple[int, int],
) -> int:
    """The number of steps to the end of the line, or 0. `tail` is a tail's place and size."""
    while at <= size:
        symbol = TAIL_SYMBOL if at == tail[0] else desk.symbols[at]
        step, node = move(arrays.automaton, subsets, node, symbol)
        if node == DEAD:
            return 0
        at += tail[1] if at == tail[0] else 1
        desk.steps[taken] = step
        prefetch(subsets.links, step)
        prefetch(subsets.links, step + 5)
        taken += step != PASS
    return taken


@kernel
def _read_out(arrays: Arrays, subsets: Subsets, desk: Desk, taken: int, listing: int) -> None:
    """Follows every run of links back from the end, and keeps `desk.values` up with its labels."""
    links, chains, forks = subsets.links, subsets.chains, desk.forks
    position, link, depth, top = taken - 1, desk.steps[taken - 1], 0, 0
    while top >= 0:
        while position >= 0:
            forks[top, 0], forks[top, 1], forks[top, 2] = position, links[link, OTHER], depth
            top += links[link, OTHER] != 0
            chain = links[link, CHAIN]
            while chain:
                label, chain = chains[chain, 0], chains[chain, 1]
                desk.values[label >> PLACE] += label & AMOUNT
                desk.labels[depth] = label
                depth += 1
            position -= 1
            link = desk.steps[max(position, 0)] + links[link, EARLIER]
        add_readings(arrays.bundles, arrays.lexicon, desk, depth, listing)
        top -= 1
        for _ in range(depth - (forks[top, 2] if top >= 0 else 0)):
            depth -= 1
            desk.values[desk.labels[depth] >> PLACE] -= desk.labels[depth] & AMOUNT
        position, link = forks[top, 0], forks[top, 1]
