"""Makes the surface machine deterministic, by the subset construction.

A node is a set of states, its *threads*. The labels cannot be settled until the clause ends, so
each move keeps the links back: for each thread of its target, the threads that it can come from,
with the labels on the way.
"""

from array import array
from collections.abc import Mapping

from clausefst.compiler.fst import TooLarge
from clausefst.model.surface import EMPTY, HAS_EMPTY, HAS_PORTS, NO_SYMBOL, PASS, SPREAD

MOST_LINKS = 20_000_000

ArcsBySymbol = Mapping[
    int, list[tuple[int, int]]
]  # of one state, by symbol: each one's target and chain
Links = tuple[tuple[tuple[int, int], ...], ...]  # for each thread: earlier threads and chains


def determinized(
    states: Mapping[int, ArcsBySymbol], start: int, first_port: int
) -> tuple["array[int]", "array[int]"]:
    """The nodes, of which the first is the start, and the links. Ports are the last symbols."""
    subsets: list[tuple[int, ...]] = [(start,)]
    numbers = {subsets[0]: 0}
    steps: dict[Links, int] = {}
    links, moves, work = [0, 0, 0], [], 0
    for subset in subsets:
        arrivals: dict[int, dict[int, list[tuple[int, int]]]] = {}
        for thread, state in enumerate(subset):
            for symbol, arcs in states.get(state, {}).items():
                targets = arrivals.setdefault(symbol, {})
                work += len(arcs)
                for target, chain in arcs:
                    targets.setdefault(target, []).append((thread, chain))
        if work > MOST_LINKS:
            raise TooLarge(f"{MOST_LINKS} links between words")
        own = []
        for symbol, targets in arrivals.items():
            threads = tuple(sorted(targets))
            if threads not in numbers:
                numbers[threads] = len(subsets)
                subsets.append(threads)
            back = tuple([tuple(targets[state]) for state in threads])
            if back not in steps:
                steps[back] = _store(back, links)
            own.append((symbol, numbers[threads], steps[back]))
        moves.append(own)
    return _hashed(moves, first_port), array("i", links)


def _store(back: Links, links: list[int]) -> int:
    if all(own == ((thread, 0),) for thread, own in enumerate(back)):
        return PASS
    step = len(links)
    links += [0] * (3 * len(back))
    for thread, own in enumerate(back):
        at = step + 3 * thread
        links[at : at + 2] = own[0]
        for link in own[1:]:
            links[at + 2], at = len(links) - at, len(links)
            links += (*link, 0)
    return step


def _hashed(moves: list[list[tuple[int, int, int]]], first_port: int) -> "array[int]":
    sizes = [1 << (len(own) * 3 // 2).bit_length() for own in moves]
    places = [0]
    for size in sizes:
        places.append(places[-1] + 2 + 3 * size)
    nodes = array("i", [NO_SYMBOL]) * places[-1]
    for own, size, place in zip(moves, sizes, places, strict=False):
        flags = 0
        for symbol, target, step in own:
            slot = symbol * SPREAD & size - 1
            while nodes[place + 2 + 3 * slot] != NO_SYMBOL:
                slot = slot + 1 & size - 1
            at = place + 2 + 3 * slot
            nodes[at], nodes[at + 1], nodes[at + 2] = symbol, places[target], step
            flags |= HAS_PORTS * (symbol >= first_port) | HAS_EMPTY * (symbol == EMPTY)
        nodes[place], nodes[place + 1] = size - 1, flags
    return nodes
