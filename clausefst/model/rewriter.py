"""Applies a string-to-string transducer in two passes that never backtrack.

The forward pass runs a lazily built deterministic automaton. Its states are lists of *threads*:
sets of machine states that have written the same text so far. Each step records, for every thread,
its parent and what it wrote. The backward pass follows those records from the threads that accept.
"""

from collections.abc import Iterable, Sequence

from clausefst.memo import Memo
from clausefst.model.machine import EPSILON, NO_STATE, Machine
from clausefst.text import OTHER

Pairs = frozenset[tuple[int, int]]  # the state where a run began, and the one where it is now
Edits = tuple[tuple[int, str], ...]
Moves = list[tuple[str, int]]


class _Node(dict[str, "tuple[_Node, Edits]"]):
    """A state of the forward automaton; maps a character, or a longer piece, to its step."""

    __slots__ = ("accepting", "owner", "threads")

    def __init__(self, owner: "Rewriter", threads: tuple[Pairs, ...]) -> None:
        self.owner = owner
        self.threads = threads
        finals = owner.machine.finals
        self.accepting = [
            index for index, pairs in enumerate(threads) if any(now in finals for _, now in pairs)
        ]

    def __missing__(self, piece: str) -> "tuple[_Node, Edits]":
        if len(piece) == 1:
            step = self.owner.gather(
                (parent, written, origin, target)
                for parent, pairs in enumerate(self.threads)
                for origin, state in pairs
                for written, target in self.owner.moves[state, piece]
            )
        else:
            node, trail = _forward(self, piece)
            step = node, tuple(_backward(trail, index) for index in range(len(node.threads)))
        self[piece] = step
        return step


def _forward(node: _Node, pieces: Iterable[str]) -> tuple[_Node, list[Edits]]:
    trail = []
    for piece in pieces:
        node, edits = node[piece]
        trail.append(edits)
    trail.reverse()
    return node, trail


def _backward(trail: list[Edits], thread: int) -> tuple[int, str]:
    text = ""
    for edits in trail:
        thread, written = edits[thread]
        text = written + text
    return thread, text


class Rewriter:
    """Runs from the machine's start, or from each of `origins` at once."""

    def __init__(self, machine: Machine, alphabet: str, origins: Sequence[int] = ()) -> None:
        self.machine = machine
        self._alphabet = frozenset(alphabet)
        self._nodes: dict[tuple[Pairs, ...], _Node] = {}
        self._arcs: Memo[int, dict[str, Moves]] = Memo(self._read_arcs)
        self.closures: Memo[int, Moves] = Memo(self._close)
        self.moves: Memo[tuple[int, str], Moves] = Memo(self._move)
        opening = self.closures[machine.start] if machine.start != NO_STATE else []
        self._start, self._opening = self.gather(
            [(0, "", origin, origin) for origin in origins]
            or [(0, written, 0, state) for written, state in opening]
        )

    def apply(self, pieces: Iterable[str]) -> list[str]:
        """Every output for a string, or for a list of pieces that are worth remembering whole."""
        node, trail = _forward(self._start, pieces)
        trail.append(self._opening)
        if len(node.accepting) == 1:
            return [_backward(trail, node.accepting[0])[1]]
        return sorted({_backward(trail, thread)[1] for thread in node.accepting})

    def spellings(self, text: str) -> dict[str, Pairs]:
        """Each way to write `text` inside a longer string, and the states it leads between."""
        node, trail = _forward(self._start, text)
        found: dict[str, Pairs] = {}
        for thread, pairs in enumerate(node.threads):
            spelling = _backward(trail, thread)[1]
            found[spelling] = found[spelling] | pairs if spelling in found else pairs
        return found

    def gather(self, steps: Iterable[tuple[int, str, int, int]]) -> tuple[_Node, Edits]:
        threads: dict[tuple[int, str], set[tuple[int, int]]] = {}
        for parent, written, origin, target in steps:
            threads.setdefault((parent, written), set()).add((origin, target))
        edits = tuple(sorted(threads))
        key = tuple(frozenset(threads[edit]) for edit in edits)
        if key not in self._nodes:
            self._nodes[key] = _Node(self, key)
        return self._nodes[key], edits

    def _read_arcs(self, state: int) -> dict[str, Moves]:
        arcs: dict[str, Moves] = {}
        for read, written, target in self.machine.arcs(state):
            arcs.setdefault(_character(read), []).append((_character(written), target))
        return arcs

    def _close(self, state: int) -> Moves:
        """What the machine can write from here without reading, and where it may then wait."""
        arcs = self._arcs[state]
        waits = state in self.machine.finals or any(arcs)
        return [("", state)] * waits + self._continued(arcs.get("", []))

    def _move(self, key: tuple[int, str]) -> Moves:
        state, character = key
        if character in self._alphabet:
            return self._continued(self._arcs[state].get(character, []))
        moves = self._continued(self._arcs[state].get(OTHER, []))
        return [(written.replace(OTHER, character), target) for written, target in moves]

    def _continued(self, moves: Moves) -> Moves:
        return [
            (first + more, end) for first, target in moves for more, end in self.closures[target]
        ]


def _character(label: int) -> str:
    return "" if label == EPSILON else chr(label)


class Cascade:
    """Rewrites applied one after another."""

    def __init__(self, stages: Iterable[Machine], alphabet: str) -> None:
        self._stages = [Rewriter(stage, alphabet) for stage in stages]

    def apply(self, text: str) -> str | None:
        """The result, or None if a rule rejects the text."""
        for stage in self._stages:
            results = stage.apply(text)
            if not results:
                return None
            text = results[0]
        return text
