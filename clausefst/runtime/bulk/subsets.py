"""The lazily built subset automaton of `machines.recognizer`, in preallocated arrays.

A node is a run of machine states, its *threads*. A step leads to a node, and holds for each
of that node's threads the links back: the thread before, and the labels on the way.
"""

from typing import NamedTuple

import numpy as np

from clausefst.compiler.compiled import FIRST_ENTRY, FIRST_EXIT, FIRST_SLOT
from clausefst.runtime.bulk.arrays import END, EPSILON, Automaton
from clausefst.runtime.bulk.kernels import Array, cold_kernel, kernel, mix, slot_for

UNSEEN, DEAD = 0, -1
PASS = -2  # a step that hands each thread on as it is, and need not be retraced
NODES, THREADS, STEPS, LINKS, LABELS, JUMPS, FULL = range(7)  # the entries of `used`
_MOST_NODES, _POOL, _SCRATCH = 1 << 18, 1 << 23, 1 << 19
_HASH_SLOTS = 1 << 20


class Subsets(NamedTuple):
    """Pages that are never written cost no memory."""

    used: Array
    nodes: Array  # first thread, number of threads, and whether a slot can follow
    threads: Array
    by_symbol: Array  # for each node and symbol: the step, and its node
    by_jump: Array  # a hash table from node and jump to the step
    by_threads: Array  # a hash table of nodes
    steps: Array  # by number: the node; then, for each of its threads, the first of its links
    links: Array  # the earlier thread, the range of labels, and the thread's next link
    labels: Array
    stack: Array
    path: Array
    heads: Array  # by machine state, while a step is built: its latest link


def allocate(automaton: Automaton) -> Subsets:
    def table(*shape: int) -> Array:
        return np.zeros(shape, np.int32)

    states = len(automaton.offsets)
    subsets = Subsets(
        np.zeros(FULL + 1, np.int64),
        table(_MOST_NODES, 3),
        table(_POOL),
        table(_MOST_NODES, len(automaton.follows_slot), 2),
        np.zeros((_HASH_SLOTS, 2), np.int64),
        np.zeros((_HASH_SLOTS, 2), np.int64),
        table(_POOL),
        table(_POOL, 4),
        table(_POOL),
        np.zeros((_SCRATCH, 4), np.int64),
        table(states),
        table(states),
    )
    subsets.threads[0] = automaton.start
    subsets.nodes[0] = 0, 1, automaton.before_slot[automaton.start]
    subsets.used[[NODES, THREADS, STEPS, LINKS]] = 1  # step 0 is UNSEEN, and link 0 ends a list
    return subsets


@kernel
def step_by_jump(automaton: Automaton, subsets: Subsets, node: int, jump: int) -> int:
    key = mix(mix(0, node), jump)
    slot = slot_for(subsets.by_jump, key)
    if subsets.by_jump[slot, 1] == UNSEEN:
        if subsets.used[JUMPS] > _HASH_SLOTS // 2:
            return _overflow(subsets)
        subsets.used[JUMPS] += 1
        subsets.by_jump[slot, 0] = key
        subsets.by_jump[slot, 1] = _build_step(automaton, subsets, node, FIRST_SLOT, jump)
    return int(subsets.by_jump[slot, 1])


@kernel
def learn_symbol(automaton: Automaton, subsets: Subsets, node: int, symbol: int) -> None:
    step = _build_step(automaton, subsets, node, symbol, 0)
    target = subsets.by_symbol[node, symbol, 1] = DEAD if step == DEAD else subsets.steps[step]
    passes = step != DEAD
    for thread in range(subsets.nodes[target, 1] if passes else 0):
        link = subsets.links[subsets.steps[step + 1 + thread]]
        passes &= link[0] == thread and link[1] == link[2] and not link[3]
    subsets.by_symbol[node, symbol, 0] = PASS if passes and symbol != END else step


@kernel
def _overflow(subsets: Subsets) -> int:
    subsets.used[FULL] = 1
    return DEAD


@cold_kernel
def _build_step(automaton: Automaton, subsets: Subsets, node: int, symbol: int, jump: int) -> int:
    """The step that reads a symbol or, if that is FIRST_SLOT, the three symbols of a jump."""
    used, stack, arcs = subsets.used, subsets.stack, automaton.arcs
    ways = automaton.jumps[automaton.jump_offsets[jump] : automaton.jump_offsets[jump + 1]]
    reached = 0
    if used[FULL] or max(used[THREADS], used[STEPS]) + len(subsets.path) >= _POOL:
        return _overflow(subsets)
    for thread in range(subsets.nodes[node, 1]):
        state = subsets.threads[subsets.nodes[node, 0] + thread]
        top, depth, way = 0, 0, 0
        while state >= 0:
            for arc in range(automaton.offsets[state], automaton.offsets[state + 1]):
                read = arcs[arc, 0]
                if read == EPSILON or read == symbol < FIRST_SLOT or FIRST_SLOT == symbol <= read:
                    if top == _SCRATCH:
                        return _overflow(subsets)
                    stack[top, 0], stack[top, 1], stack[top, 2] = arc, depth, way
                    top += 1
            state = -1
            while top and state < 0:
                top -= 1
                arc, depth, way = stack[top, 0], stack[top, 1], stack[top, 2]
                read, label, target = arcs[arc, 0], arcs[arc, 1], arcs[arc, 2]
                if label:
                    subsets.path[depth] = label
                    depth += 1
                if read == EPSILON:
                    state = target
                elif FIRST_SLOT <= read < FIRST_ENTRY:
                    way = (read - FIRST_SLOT) << 32
                    state = target if ways[0] >> 32 == way >> 32 else -1
                elif FIRST_ENTRY <= read < FIRST_EXIT:
                    way, state = way | (read - FIRST_ENTRY) << 16, target
                elif read < FIRST_SLOT or _contains(ways, way | read - FIRST_EXIT):
                    if max(used[LINKS], used[LABELS] + depth) >= _POOL:
                        return _overflow(subsets)
                    reached = _link(subsets, thread, target, depth, reached)
    return _finish_step(automaton, subsets, reached) if reached else DEAD


@kernel
def _contains(ordered: Array, key: int) -> bool:
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ordered[middle] < key else (low, middle)
    return bool(low < len(ordered) and ordered[low] == key)


@kernel
def _link(subsets: Subsets, thread: int, target: int, depth: int, reached: int) -> int:
    """Adds a link to the list of its target. Returns how many states have been reached."""
    used, link = subsets.used, subsets.used[LINKS]
    if not subsets.heads[target]:
        subsets.threads[used[THREADS] + reached] = target
        reached += 1
    subsets.links[link, 0] = thread
    subsets.links[link, 1] = used[LABELS]
    subsets.links[link, 2] = used[LABELS] + depth
    subsets.links[link, 3] = subsets.heads[target]
    for at in range(depth):
        subsets.labels[used[LABELS] + at] = subsets.path[at]
    subsets.heads[target] = link
    used[LINKS] += 1
    used[LABELS] += depth
    return reached


@kernel
def _finish_step(automaton: Automaton, subsets: Subsets, reached: int) -> int:
    if subsets.used[NODES] == _MOST_NODES:
        return _overflow(subsets)
    step = subsets.used[STEPS]
    node = subsets.steps[step] = _intern(automaton, subsets, reached)
    for thread in range(reached):
        state = subsets.threads[subsets.nodes[node, 0] + thread]
        subsets.steps[step + 1 + thread] = subsets.heads[state]
        subsets.heads[state] = 0
    subsets.used[STEPS] += 1 + reached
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
        subsets.nodes[node, 0], subsets.nodes[node, 1] = used[THREADS], size
        for at in range(used[THREADS], used[THREADS] + size):
            subsets.nodes[node, 2] |= automaton.before_slot[subsets.threads[at]]
        subsets.by_threads[slot, 0], subsets.by_threads[slot, 1] = key, node + 1
        used[NODES] += 1
        used[THREADS] += size
    return int(subsets.by_threads[slot, 1] - 1)
