"""Finds the sum of the labels on every path that reads a text.

The forward pass runs a lazily built subset automaton, a piece of text per step. The backward pass
then walks only states that the forward pass reached, so it meets no dead end.
"""

from collections.abc import Callable, Sequence

from clausefst.memo import Memo
from clausefst.model.machine import EPSILON, NO_STATE, Machine

END = ""  # the piece that leads from final states to ACCEPTED
ACCEPTED = -2
Links = list[tuple[int, int]]  # earlier states, each with the labels on the way from it
Piece = str | frozenset[str]  # a set stands for any one of its strings

_MAX_STEPS = 2_000_000


class Step(dict[int, Links]):
    """One forward step. Maps a state after it to the links back to the states before it."""

    __slots__ = ("_links", "target")

    def __init__(self, target: "Node", links: Callable[[int], Links]) -> None:
        self.target = target
        self._links = links

    def __missing__(self, state: int) -> Links:
        links = self[state] = list(dict.fromkeys(self._links(state)))
        return links


class Node(dict[Piece, Step | None]):
    """A set of machine states. Maps a piece to its step, or to None if nothing can read it."""

    __slots__ = ("_exits", "_origins", "_owner", "states")

    def __init__(self, owner: "Recognizer", states: frozenset[int]) -> None:
        self._owner = owner
        self.states = states
        self._exits: dict[str, dict[int, Links]] | None = None
        self._origins: dict[int, Links] = {}

    def __missing__(self, piece: Piece) -> Step | None:
        if isinstance(piece, frozenset):
            step = self._either([step for part in piece if (step := self[part]) is not None])
        else:
            step = self._chain(piece) if len(piece) > 1 else self._symbol(piece)
        self._owner.steps += 1
        self[piece] = step
        return step

    def _symbol(self, symbol: str) -> Step | None:
        if self._exits is None:
            self._exits = self._explore()
        sources = self._exits.get(symbol)
        if sources is None:
            return None
        return Step(self._owner.node(frozenset(sources)), lambda at: self._traced(sources[at]))

    def _chain(self, symbols: str) -> Step | None:
        steps: list[Step] = []
        end = advance(self, symbols, steps)
        return None if end is None else Step(end, lambda at: _walk_back(steps, at))

    def _either(self, steps: list[Step]) -> Step | None:
        if len(steps) < 2:
            return steps[0] if steps else None
        states = frozenset().union(*(step.target.states for step in steps))
        return Step(
            self._owner.node(states),
            lambda at: [link for step in steps if at in step.target.states for link in step[at]],
        )

    def _explore(self) -> dict[str, dict[int, Links]]:
        """Follow the arcs that read nothing, and sort the others by the symbol that they read."""
        exits: dict[str, dict[int, Links]] = {}
        origins: dict[int, Links] = {}  # kept only when whole, as a run can be interrupted
        machine, codes = self._owner.machine, self._owner.codes
        pending = list(self.states)
        for state in pending:
            if state in machine.finals:
                exits.setdefault(END, {}).setdefault(ACCEPTED, []).append((state, 0))
            for read, label, target in machine.arcs(state):
                link = (state, codes[label])
                if read != EPSILON:
                    exits.setdefault(chr(read), {}).setdefault(target, []).append(link)
                elif target in origins:
                    origins[target].append(link)
                else:
                    origins[target] = [link]
                    if target not in self.states:
                        pending.append(target)
        self._origins = origins
        return exits

    def _traced(self, links: Links) -> Links:
        found = []
        while links:
            found += [link for link in links if link[0] in self.states]
            links = [
                (earlier, code + more)
                for state, code in links
                for earlier, more in self._origins.get(state, ())
            ]
        return found


def advance(node: Node, pieces: Sequence[Piece], steps: list[Step]) -> Node | None:
    """Read on from `node`, adding to `steps`. None if the machine cannot."""
    for piece in pieces:
        step = node[piece]
        if step is None:
            return None
        steps.append(step)
        node = step.target
    return node


def _walk_back(steps: list[Step], state: int) -> Links:
    found = []
    pending = [(len(steps), state, 0)]
    for position, state, code in pending:
        while position:
            position -= 1
            links = steps[position][state]
            if len(links) > 1:
                pending += [(position, other, code + more) for other, more in links[1:]]
            state, more = links[0]
            code += more
        found.append((state, code))
    return found


def read_out(steps: list[Step]) -> Links:
    """The start state and label sum of each path through steps that end with END."""
    return _walk_back(steps, ACCEPTED)


class Recognizer:
    def __init__(self, machine: Machine, code_of: Callable[[int], int]) -> None:
        self.machine = machine
        self.codes: Memo[int, int] = Memo(code_of)
        self._forget()

    def start(self) -> Node:
        if self.steps > _MAX_STEPS:
            self._forget()
        return self._start

    def node(self, states: frozenset[int]) -> Node:
        if states not in self._nodes:
            self._nodes[states] = Node(self, states)
        return self._nodes[states]

    def _forget(self) -> None:
        self.steps = 0
        self._nodes: dict[frozenset[int], Node] = {}
        self._start = self.node(frozenset({self.machine.start} - {NO_STATE}))
