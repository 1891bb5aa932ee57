"""Joins the arcs of the surface machine, which read a character each, into arcs that read words.

Then it takes a step for each word, and not for each letter. The tests that choose a word stand
before it, so the empty arcs go with the word that follows.
"""

from array import array
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from clausefst.compiler.analysis.subsets import determinized
from clausefst.model.labels import ENTRY_LABELS, EXIT_LABELS, SLOT_LABELS
from clausefst.model.machine import EPSILON, Machine
from clausefst.model.surface import EMPTY, END, FIRST_EXIT, TAIL_SYMBOL
from clausefst.model.trie import build_trie
from clausefst.text import TAIL

_MOST_COPIED = 24  # arcs; a state with more, where paths meet, stays a state
_NO_TARGET = -1

Arc = tuple[str, tuple[int, ...], int]  # a segment, the labels on its way, and the target


class Segmented(NamedTuple):
    nodes: "array[int]"
    links: "array[int]"
    chains: "array[int]"
    segments: "array[int]"
    first_segment: int
    first_port: int
    ports: tuple[tuple[int, int], ...]
    exits: tuple[int, ...]


def segmented(
    machine: Machine,
    labels: Sequence[int],
    cases: Sequence[int],
    facts: range,
    separators: str,
    unspaced: bool,
) -> Segmented:
    """The machine's states are in topological order. Each of its outputs has a label and the bit
    of a case; `facts` are the labels of the verb's facts. No segment runs on into a separator
    or, with no spaces to stop it, past a state where paths meet.
    """
    states = _joined(machine, separators, 0 if unspaced else _MOST_COPIED)
    texts = {text for arcs in states.values() for text, _, target in arcs if target != _NO_TARGET}
    exits = sorted(text for text in texts if text >= chr(EXIT_LABELS))
    ports = sorted(text for text in texts if chr(ENTRY_LABELS) <= text[-1:] < chr(EXIT_LABELS))
    plain = sorted(texts.difference(exits, ports, ["", TAIL]))
    symbols = {text: at for at, text in enumerate([*exits, *plain, *ports], FIRST_EXIT)}
    symbols |= {"": EMPTY, TAIL: TAIL_SYMBOL}
    chains, places = [0, 0, 0], {tuple[int, ...](): 0}
    by_symbol: dict[int, dict[int, list[tuple[int, int]]]] = {state: {} for state in states}
    for state, arcs in states.items():
        for text, written, target in dict.fromkeys(arcs):
            if written not in places:
                places[written] = len(chains)
                fact = next((labels[at] for at in written if labels[at] in facts), 0)
                chains += [sum({cases[at] for at in written}), fact, len(written)]
                chains += [labels[at] for at in written]
            symbol = END if target == _NO_TARGET else symbols[text]
            by_symbol[state].setdefault(symbol, []).append((target, places[written]))
    first_port = FIRST_EXIT + len(exits) + len(plain)
    nodes, links = determinized(by_symbol, machine.start, first_port)
    return Segmented(
        nodes=nodes,
        links=links,
        chains=array("i", chains),
        segments=build_trie({text: number for number, text in enumerate(plain)}),
        first_segment=FIRST_EXIT + len(exits),
        first_port=first_port,
        ports=tuple((ord(at[0]) - SLOT_LABELS, ord(at[1]) - ENTRY_LABELS) for at in ports),
        exits=tuple(ord(text) - EXIT_LABELS for text in exits),
    )


def _joined(machine: Machine, separators: str, most_copied: int) -> dict[int, list[Arc]]:
    """The arcs of the states that remain."""
    offsets, inputs, outputs = machine.offsets, machine.inputs, machine.outputs
    targets, arrivals = machine.targets, Counter(machine.targets)
    begins = {ord(character) for character in separators + " " + TAIL}
    alone = begins - {ord(" ")}
    at_edge = [False] * machine.size  # a separator or the end can come next
    stays = [False] * machine.size
    onward: list[list[Arc]] = [[]] * machine.size
    for state in range(machine.size - 1, -1, -1):
        edge = state in machine.finals
        arcs: list[Arc] = [("", (), _NO_TARGET)] if edge else []
        read = EPSILON
        for arc in range(offsets[state], offsets[state + 1]):
            read, target = inputs[arc], targets[arc]
            text = "" if read == EPSILON else chr(read)
            written = (outputs[arc],) if outputs[arc] else ()
            if read == EPSILON:
                edge, ends = edge or at_edge[target], False
            else:
                edge = edge or read in begins or SLOT_LABELS <= read < ENTRY_LABELS
                ends = read >= ENTRY_LABELS or read in alone or at_edge[target]
            if ends or stays[target]:
                arcs.append((text, written, target))
            else:
                for more, later, end in onward[target]:
                    arcs.append((text + more, written + later, end))
        onward[state], at_edge[state] = arcs, edge
        in_slot = ENTRY_LABELS <= read < EXIT_LABELS
        stays[state] = len(arcs) > most_copied and arrivals[state] > 1 and not in_slot
    kept = {machine.start} if machine.size else set()
    for state in range(machine.size):
        if state in kept:
            kept.update([end for _, _, end in onward[state]])
    return {state: onward[state] for state in sorted(kept - {_NO_TARGET})}
