"""Joins the arcs of the surface machine, which read a character each, into arcs that read words.

The tests that choose a word stand before it, so the empty arcs go with the word that follows. A
step of analysis then takes only the arcs of the word at hand.
"""

from array import array
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from clausefst.model.machine import EPSILON, Machine
from clausefst.model.surface import (
    EMPTY,
    END,
    FIRST_EXIT,
    LOOKAHEAD_BITS,
    PLAIN,
    PREFIX,
    TAIL_SYMBOL,
)
from clausefst.model.trie import build_trie
from clausefst.text import TAIL

# In the machine of characters a slot is three labels: the slot, and the states of the sound rules
# before and after the word.
SLOT_LABELS, ENTRY_LABELS, EXIT_LABELS = 0xF0000, 0x100000, 0x108000
_MOST_COPIED = 24  # arcs; a state with more, where paths meet, stays a state
_NO_TARGET = -1

Arc = tuple[str, tuple[int, ...], int]  # a segment, the labels on its way, and the target


class Segmented(NamedTuple):
    start: int
    machine: "array[int]"
    chains: "array[int]"
    segments: "array[int]"
    first_segment: int
    first_port: int
    ports: tuple[tuple[int, int], ...]
    exits: tuple[int, ...]


def segmented(
    machine: Machine, labels: Sequence[int], cases: Sequence[int], separators: str
) -> Segmented:
    """The machine's states are in topological order. Each of its outputs has a label and the bit
    of a case. A segment never runs on past the start of a separator.
    """
    states = _joined(machine, separators)
    texts = {text for arcs in states.values() for text, _, target in arcs if target != _NO_TARGET}
    exits = sorted(text for text in texts if text >= chr(EXIT_LABELS))
    slots = {text for text in texts if chr(ENTRY_LABELS) <= text[-1:] < chr(EXIT_LABELS)}
    plain = texts.difference(exits, slots, ["", TAIL])
    prefixes = {text[:-2] for text in slots}
    ports = {port: at for at, port in enumerate(sorted({text[-2:] for text in slots}))}
    numbers = {text: at for at, text in enumerate([*sorted(prefixes), *sorted(plain - prefixes)])}
    first_segment = FIRST_EXIT + len(exits)
    first_port = first_segment + len(numbers)
    symbols = {
        "": EMPTY,
        TAIL: TAIL_SYMBOL,
        **{text: at for at, text in enumerate(exits, FIRST_EXIT)},
        **{text: first_segment + numbers[text] for text in plain},
        **{at: first_port + numbers[at[:-2]] * len(ports) + ports[at[-2:]] for at in slots},
    }
    segments = {
        text: number << 2 | PLAIN * (text in plain) | PREFIX * (text in prefixes)
        for text, number in numbers.items()
    }
    start, packed, chains = _packed(states, symbols, labels, cases)
    return Segmented(
        start=start,
        machine=packed,
        chains=chains,
        segments=build_trie(segments),
        first_segment=first_segment,
        first_port=first_port,
        ports=tuple((ord(at[0]) - SLOT_LABELS, ord(at[1]) - ENTRY_LABELS) for at in ports),
        exits=tuple(ord(text) - EXIT_LABELS for text in exits),
    )


def _joined(machine: Machine, separators: str) -> dict[int, list[Arc]]:
    """The arcs of the states that remain, the last state first."""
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
                edge = edge or read in begins
                ends = read >= ENTRY_LABELS or read in alone or at_edge[target]
            if ends or stays[target]:
                arcs.append((text, written, target))
            else:
                for more, later, end in onward[target]:
                    arcs.append((text + more, written + later, end))
        onward[state], at_edge[state] = arcs, edge
        in_slot = ENTRY_LABELS <= read < EXIT_LABELS
        stays[state] = len(arcs) > _MOST_COPIED and arrivals[state] > 1 and not in_slot
    kept = {machine.start} if machine.size else set()
    for state in range(machine.size):
        if state in kept:
            kept.update([end for _, _, end in onward[state]])
    return {state: onward[state] for state in sorted(kept - {_NO_TARGET}, reverse=True)}


def _packed(
    states: dict[int, list[Arc]],
    symbols: dict[str, int],
    labels: Sequence[int],
    cases: Sequence[int],
) -> tuple[int, "array[int]", "array[int]"]:
    machine, chains = [0, 0, 0], [0, 0]  # a state with no arcs, and the empty chain
    places, chain_places = {_NO_TARGET: 0}, {tuple[int, ...](): 0}
    lookaheads = {_NO_TARGET: 0}  # of each state; within a slot, of those after it
    place = 0
    for state, arcs in states.items():
        by_symbol: dict[int, dict[int, int]] = {}
        for text, written, target in arcs:
            if written not in chain_places:
                chain_places[written] = len(chains)
                chains += [sum({cases[at] for at in written}), len(written)]
                chains += [labels[at] for at in written]
            symbol = END if target == _NO_TARGET else symbols[text]
            arc = places[target] << 32 | chain_places[written]
            by_symbol.setdefault(symbol, {})[arc] = lookaheads[target]
        place, own, later = len(machine), 0, 0
        first = place + 3 + len(by_symbol)
        index, rest = list[int](), list[int]()
        for symbol in sorted(by_symbol):
            index.append(symbol << 32 | first + len(rest))
            is_exit = chr(EXIT_LABELS) <= arcs[0][0]
            for arc, lookahead in by_symbol[symbol].items():
                rest += [arc, lookahead]
                later |= lookahead if symbol == EMPTY or is_exit else 1 << symbol % LOOKAHEAD_BITS
            own |= 1 << symbol % LOOKAHEAD_BITS
        machine += [own, len(index), *index, first + len(rest), *rest]
        places[state], lookaheads[state] = place, later
    return place, array("q", machine), array("i", chains)
