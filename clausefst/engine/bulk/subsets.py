"""The lazily built subset automaton of `machines.recognizer`, in preallocated arrays.

A node is a run of machine states, its *threads*. A step leads to a node, and holds for each
of that node's threads the links back: the thread before, and the chain of labels on the way.
The layout spares cache misses, which take most of the time.
"""

from typing import NamedTuple

import numpy as np

from clausefst.engine.bulk.automaton import END, EPSILON, Automaton
from clausefst.engine.bulk.kernels import Array, cold_kernel, kernel, mix, slot_for
from clausefst.model.compiled import FIRST_ENTRY, FIRST_EXIT, FIRST_SLOT

DEAD = 0  # the node with no threads
START = 1
PASS = 1  # a step that hands each thread on as it is, and need not be retraced
NODES, THREADS, LINKS, CHAINS, MOVES, FULL = range(6)  # the entries of `used`
SYMBOL, STEP, TARGET, BEFORE_SLOT = range(4)  # the columns of a node
EARLIER, CHAIN, OTHER = range(3)  # the columns of a link
_MOST, _POOL = 1 << 19, 1 << 23


class Subsets(NamedTuple):
    """Pages that are never written cost no memory."""

    used: Array
    nodes: Array  # each with the first move that was made from it, as most have only one
    moves: Array  # a hash table from a node and another symbol to the step and its target
    links: Array  # a step is where its threads' first links are; OTHER leads to a further one
    chains: Array  # the last label, and the chain before it; 0 is the empty chain
    # Only for building:
    thread_offsets: Array
    threads: Array
    by_threads: Array  # a hash table of nodes
    by_labels: Array  # and of chains
    stack: Array
    found: Array  # the links of the step being built
    heads: Array  # by machine state: the latest of those


def allocate(automaton: Automaton) -> Subsets:
    def table(*shape: int) -> Array:
        return np.zeros(shape, np.int32)

    def hash_table() -> Array:
        return np.zeros((2 * _MOST, 2), np.int64)

    subsets = Subsets(
        np.array([START + 1, 1, PASS + 1, 1, 0, 0]),
        table(_MOST, 4),
        hash_table(),
        table(_POOL, 3),
        table(_MOST, 2),
        table(_MOST + 1),
        table(_POOL),
        hash_table(),
        hash_table(),
        np.zeros((_MOST, 3), np.int64),
        table(_MOST, 3),
        table(len(automaton.offsets)),
    )
    subsets.threads[0], subsets.thread_offsets[START + 1] = automaton.start, 1
    subsets.nodes[START, BEFORE_SLOT] = automaton.before_slot[automaton.start]
    return subsets


@kernel
def move(automaton: Automaton, subsets: Subsets, node: int, symbol: int) -> tuple[int, int]:
    """The step and its target. A jump is read as the symbol FIRST_SLOT plus its number."""
    nodes, moves = subsets.nodes, subsets.moves
    if nodes[node, SYMBOL] == symbol:
        return int(nodes[node, STEP]), int(nodes[node, TARGET])
    key = mix(0, node << 32 | symbol)
    both = moves[slot_for(moves, key), 1] or _learn_move(automaton, subsets, node, symbol, key)
    return both >> 32, both & 0xFFFFFFFF


@cold_kernel
def _learn_move(automaton: Automaton, subsets: Subsets, node: int, symbol: int, key: int) -> int:
    used, step, target = subsets.used, PASS, DEAD
    crowded = max(used[NODES], used[MOVES]) + 1 >= _MOST
    if crowded or max(used[THREADS], used[LINKS]) + _MOST >= _POOL:
        used[FULL] = 1
    reached = 0 if used[FULL] else _follow_arcs(automaton, subsets, node, symbol)
    if used[FULL]:
        return PASS << 32 | DEAD
    if reached:
        target = _intern(automaton, subsets, reached)
        step = _store_links(subsets, target, symbol != END and symbol < FIRST_SLOT)
    if reached and not subsets.nodes[node, SYMBOL]:
        row = subsets.nodes[node]
        row[SYMBOL], row[STEP], row[TARGET] = symbol, step, target
    else:
        slot = slot_for(subsets.moves, key)
        subsets.moves[slot, 0], subsets.moves[slot, 1] = key, step << 32 | target
        used[MOVES] += 1
    return step << 32 | target


@kernel
def _follow_arcs(automaton: Automaton, subsets: Subsets, node: int, symbol: int) -> int:
    """Lists the links, and the states that they reach after the used threads. Returns how many."""
    used, stack, arcs, jump = (
        subsets.used,
        subsets.stack,
        automaton.arcs,
        max(symbol - FIRST_SLOT, 0),
    )
    ways = automaton.jumps[automaton.jump_offsets[jump] : automaton.jump_offsets[jump + 1]]
    first, reached, links = subsets.thread_offsets[node], 0, 1
    for thread in range(subsets.thread_offsets[node + 1] - first):
        state, top, chain, way = subsets.threads[first + thread], 0, 0, 0
        while state >= 0:
            crowded = top + automaton.offsets[state + 1] - automaton.offsets[state] >= _MOST
            for arc in range(
                automaton.offsets[state], 0 if crowded else automaton.offsets[state + 1]
            ):
                read = arcs[arc, 0]
                if (
                    read == EPSILON
                    or read == symbol < FIRST_SLOT
                    or min(read, symbol) >= FIRST_SLOT
                ):
                    stack[top, 0], stack[top, 1], stack[top, 2] = arc, chain, way
                    top += 1
            state = -1
            while crowded or (top and state < 0):
                if crowded or max(links, used[CHAINS]) == _MOST:
                    used[FULL] = 1
                    return 0
                top -= 1
                arc, chain, way = stack[top, 0], stack[top, 1], stack[top, 2]
                read, label, target = arcs[arc, 0], arcs[arc, 1], arcs[arc, 2]
                if read >= FIRST_SLOT:
                    way = _way_on(ways, way, read)
                    if way < 0:
                        continue
                if label:
                    chain = _longer_chain(subsets, chain, label)
                if read == EPSILON or FIRST_SLOT <= read < FIRST_EXIT:
                    state = target
                    continue
                if not subsets.heads[target]:
                    subsets.threads[used[THREADS] + reached] = target
                    reached += 1
                links = _add_link(subsets, links, thread, chain, target)
    return reached


@kernel
def _way_on(ways: Array, way: int, read: int) -> int:
    """A way's key, with its next symbol; -1 if none of the sorted `ways` begins like that."""
    first, shift = (
        (FIRST_SLOT, 32)
        if read < FIRST_ENTRY
        else (FIRST_ENTRY, 16)
        if read < FIRST_EXIT
        else (FIRST_EXIT, 0)
    )
    way |= read - first << shift
    low, high = 0, len(ways)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ways[middle] < way else (low, middle)
    return way if low < len(ways) and ways[low] >> shift == way >> shift else -1


@kernel
def _longer_chain(subsets: Subsets, chain: int, label: int) -> int:
    key, table = mix(0, chain << 32 | label), subsets.by_labels
    slot = slot_for(table, key)
    if not table[slot, 1]:
        new = subsets.used[CHAINS]
        subsets.used[CHAINS] += 1
        table[slot, 0], table[slot, 1] = key, new
        subsets.chains[new, 0], subsets.chains[new, 1] = label, chain
    return int(table[slot, 1])


@kernel
def _add_link(subsets: Subsets, links: int, thread: int, chain: int, target: int) -> int:
    """Unless the target has it already. Returns the new number of links."""
    found, link = subsets.found, subsets.heads[target]
    while link and found[link, EARLIER] == thread:
        if found[link, CHAIN] == chain:
            return links
        link = found[link, OTHER]
    found[links, EARLIER], found[links, CHAIN] = thread, chain
    found[links, OTHER], subsets.heads[target] = subsets.heads[target], links
    return links + 1


@kernel
def _store_links(subsets: Subsets, node: int, may_pass: bool) -> int:
    links, found, first = subsets.links, subsets.found, subsets.thread_offsets[node]
    step, size = subsets.used[LINKS], subsets.thread_offsets[node + 1] - first
    free = step + size
    for thread in range(size):
        state, place = subsets.threads[first + thread], step + thread
        link, subsets.heads[state] = subsets.heads[state], 0
        while link:
            links[place, EARLIER], links[place, CHAIN] = found[link, EARLIER], found[link, CHAIN]
            may_pass &= found[link, EARLIER] == thread and found[link, CHAIN] == 0
            link = found[link, OTHER]
            links[place, OTHER] = free if link else 0
            place, free = free, free + (link > 0)
    if may_pass:
        return PASS
    subsets.used[LINKS] = free
    return int(step)


@kernel
def _intern(automaton: Automaton, subsets: Subsets, size: int) -> int:
    """The node for the states just written after the used threads, in whatever order."""
    used, key = subsets.used, 0
    for at in range(used[THREADS], used[THREADS] + size):
        key += mix(mix(0, subsets.threads[at]), 0)
    slot = slot_for(subsets.by_threads, key)
    if not subsets.by_threads[slot, 1]:
        node = used[NODES]
        for at in range(used[THREADS], used[THREADS] + size):
            subsets.nodes[node, BEFORE_SLOT] |= automaton.before_slot[subsets.threads[at]]
        subsets.by_threads[slot, 0], subsets.by_threads[slot, 1] = key, node
        used[NODES] += 1
        used[THREADS] += size
        subsets.thread_offsets[node + 1] = used[THREADS]
    return int(subsets.by_threads[slot, 1])
