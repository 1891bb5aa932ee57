"""Applies a string-to-string transducer by a depth-first walk over its arcs."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache

from clausefst.errors import InputError, NoAnswer
from clausefst.memo import Memo
from clausefst.model.buffer import Buffer
from clausefst.model.machine import Machine
from clausefst.text import OTHER, nfc, nfd

Pairs = frozenset[tuple[int, int]]  # the state where a run began, and the one where it is now
Moves = list[tuple[str, int]]  # what is written, and the state that is reached
Runs = list[tuple[str, int, frozenset[int]]]  # the same, and the origins that come to that

MOST_ALTERNATIVES = 10_000
_TOO_MANY = f"the rewrites give over {MOST_ALTERNATIVES} alternatives"
_UNNAMED = ord(OTHER)
_MOST_BUCKETS = 1 << 20
_BEGINNING = 3  # characters, after which the runs from most origins have met


class ArcIndex:
    """Finds a state's arcs by input label: a row of hash buckets for each state. -1 is no arc."""

    def __init__(self, machine: Machine) -> None:
        self.inputs, self.outputs, self.targets = machine.inputs, machine.outputs, machine.targets
        self.start, self.size, self._width = machine.start, machine.size, 64
        while self._width > 1 and self.size * self._width > _MOST_BUCKETS:
            self._width //= 2
        self._buckets = array("i", [-1]) * (self.size * self._width)
        self._chained = array("i", [-1]) * len(machine.inputs)
        self.finals = bytearray(self.size)
        self.offsets = machine.offsets
        self._fill(machine.finals)

    def _fill(self, finals: Iterable[int]) -> None:
        for state in finals:
            self.finals[state] = 1
        end = 0
        for state in range(self.size):
            start, end = end, self.offsets[state + 1]
            if end < start:
                raise IndexError("the arcs of two states overlap")
            for arc in range(end - 1, start - 1, -1):
                bucket = state * self._width + (self.inputs[arc] & (self._width - 1))
                self._chained[arc] = self._buckets[bucket]
                self._buckets[bucket] = arc

    def first(self, state: int, label: int) -> int:
        arc = self._buckets[state * self._width + (label & (self._width - 1))]
        while arc >= 0 and self.inputs[arc] != label:
            arc = self._chained[arc]
        return arc

    def after(self, arc: int, label: int) -> int:
        arc = self._chained[arc]
        while arc >= 0 and self.inputs[arc] != label:
            arc = self._chained[arc]
        return arc


class _Path:
    """What a walk has written, and the arcs that it has yet to try."""

    def __init__(self) -> None:
        self.written = Buffer()
        self.stack = array("i", [0]) * 256
        self.top = 0

    def push(self, first: int, second: int, third: int, fourth: int) -> None:
        top = self.top
        if top == len(self.stack):
            self.stack = array("i", bytes(self.stack) * 2)
        self.stack[top], self.stack[top + 1] = first, second
        self.stack[top + 2], self.stack[top + 3] = third, fourth
        self.top = top + 4

    def write(self, code: int) -> None:
        """As UTF-8."""
        shift = 0 if code < 0x80 else 6 if code < 0x800 else 12 if code < 0x10000 else 18
        self.written.add_byte((0xFF80 >> (shift // 6) | code >> shift) & 0xFF if shift else code)
        while shift:
            shift -= 6
            self.written.add_byte(0x80 | code >> shift & 0x3F)


_spare_paths: list[_Path] = []  # each walk takes one for itself, so threads share none


@cache
def _members(alphabet: str) -> bytes:
    members = bytearray(ord(max(alphabet, default="\0")) + 1)
    for character in alphabet:
        members[ord(character)] = character != "\0"
    return bytes(members)


class Rewriter:
    """Runs from the machine's start; `spellings` runs from each of `origins`."""

    def __init__(self, machine: Machine, alphabet: str, origins: Sequence[int] = ()) -> None:
        self.machine = machine
        self._arcs = ArcIndex(machine)
        self._named = _members(alphabet)
        self._origins = origins
        self._tiers = machine.tiers
        self._produced = machine.tiers[: -1 if machine.accepted else None] or (machine.start,)
        self.closures: Memo[int, Moves] = Memo(self._close)
        self.moves: Memo[tuple[int, str], Moves] = Memo(self._move)
        self._beginnings: Memo[str, Runs] = Memo(self._begin)
        self._pairs: Memo[tuple[tuple[frozenset[int], int], ...], Pairs] = Memo(self._unite)
        self._interned: dict[Pairs, Pairs] = {}

    def apply(self, text: Iterable[str]) -> list[str]:
        """Every output, in order."""
        whole = text if isinstance(text, str) else "".join(text)
        found = self._walk(whole, 0, self._arcs.start, None)
        return sorted(set(found)) if len(found) > 1 else found

    def first(self, text: str) -> str | None:
        """The smallest output of the first tier that has any, unless it is only understood."""
        for start in self._produced:
            if found := self._walk(text, 0, start, None):
                return found[0] if len(found) == 1 else min(found)
        return None

    def ranked(self, text: str) -> dict[str, bool]:
        """Preferred first, each with whether it is only understood."""
        if not self._tiers:
            first = self.first(text)
            return {} if first is None else {first: False}
        tiers, produced = self.by_tier(text), len(self._produced)
        return {output: at >= produced for at, tier in enumerate(tiers) for output in tier}

    def by_tier(self, text: str) -> list[list[str]]:
        """The outputs that each tier adds, in order."""
        tiers: list[list[str]] = []
        seen: set[str] = set()
        for start in self._tiers or self._produced:
            tiers.append(sorted(set(self._walk(text, 0, start, None)) - seen))
            seen.update(tiers[-1])
        return tiers

    def spellings(self, text: str) -> dict[str, Pairs]:
        """Each way to write `text` inside a longer string, and the states it leads between.

        Equal sets of pairs are one object.
        """
        beginning = text[:_BEGINNING]
        found: dict[str, list[tuple[frozenset[int], int]]] = {}
        for written, state, origins in self._beginnings[beginning]:
            ends: list[int] = []
            if len(text) > len(beginning):
                rests = self._walk(text, len(beginning), state, ends)
            else:
                rests, ends = [""], [state]
            for at in range(len(rests)):
                found.setdefault(written + rests[at], []).append((origins, ends[at]))
        spellings = {}
        for spelling in sorted(found) if len(found) > 1 else found:
            spellings[spelling] = self._pairs[tuple(found[spelling])]
        return spellings

    def _unite(self, runs: tuple[tuple[frozenset[int], int], ...]) -> Pairs:
        pairs = frozenset([(origin, end) for origins, end in runs for origin in origins])
        return self._interned.setdefault(pairs, pairs)

    def _begin(self, text: str) -> Runs:
        if not text:
            return [("", origin, frozenset([origin])) for origin in self._origins]
        reached: dict[tuple[str, int], frozenset[int]] = {}
        for written, state, origins in self._beginnings[text[:-1]]:
            for more, target in self.moves[state, text[-1]]:
                run = written + more, target
                reached[run] = reached[run] | origins if run in reached else origins
        return [(run[0], run[1], origins) for run, origins in reached.items()]

    def _label(self, code: int) -> int:
        return code if code < len(self._named) and self._named[code] else _UNNAMED

    def _walk(self, text: str, at: int, state: int, ends: list[int] | None) -> list[str]:
        """The outputs from `state` to a final one; or to any, which is then noted in `ends`."""
        arcs, length, begun = self._arcs, len(text), at
        found: list[str] = []
        if state < 0:
            return found
        try:
            path = _spare_paths.pop()
        except IndexError:
            path = _Path()
        written = path.written
        written.truncate(0)
        # A walk that takes long starts to remember its forks, which keeps its time polynomial.
        patience, successes, idle = 1000 + 50 * length, 0, 0
        dead: set[tuple[int, int]] | None = None
        visited: set[tuple[int, int, bytes]] | None = None
        while True:
            arc, silent = -1, arcs.first(state, 0)
            if at < length:
                label = self._label(ord(text[at]))
                arc = arcs.first(state, label)
                if ends is not None and at == begun:
                    silent = -1  # the run that led here has taken those
            elif arcs.finals[state] or (ends is not None and self._waits(state, silent)):
                successes += 1
                if self._tiers and successes > MOST_ALTERNATIVES:
                    raise NoAnswer(_TOO_MANY, "too complex")
                found.append(written.content().decode("utf-8", "surrogatepass"))
                if ends is not None:
                    ends.append(state)
            patience -= 1
            if patience < 0:
                if dead is None or visited is None:
                    dead, visited = set(), set()
                if (state, at) in dead:
                    arc = silent = -1
                elif (visit := (state, at, written.content())) in visited:
                    arc = silent = -1
                    successes += 1
                else:
                    visited.add(visit)
                    path.push(-1, at, state, successes)
            if arc < 0:
                arc = silent
            elif silent >= 0:
                path.push(silent, at, written.size, idle)
            while arc < 0:
                if not path.top:
                    _spare_paths.append(path)
                    return found
                path.top = top = path.top - 4
                arc, at = path.stack[top], path.stack[top + 1]
                if arc >= 0:
                    written.truncate(path.stack[top + 2])
                    idle = path.stack[top + 3]
                elif dead is not None and path.stack[top + 3] == successes:
                    dead.add((path.stack[top + 2], at))
            label = arcs.inputs[arc]
            other = arcs.after(arc, label)
            if other >= 0:
                path.push(other, at, written.size, idle)
            if label:
                at, idle = at + 1, 0
            else:
                idle += 1
                if idle > arcs.size:
                    raise InputError("a rule of the grammar writes without end")
            code, state = arcs.outputs[arc], arcs.targets[arc]
            if code == _UNNAMED and at and self._label(ord(text[at - 1])) == _UNNAMED:
                path.write(ord(text[at - 1]))
            elif code:
                path.write(code)

    def _waits(self, state: int, silent: int) -> bool:
        """Whether a run can rest here, given the first arc that reads nothing."""
        if self._arcs.finals[state]:
            return True
        count = 0
        while silent >= 0:
            count, silent = count + 1, self._arcs.after(silent, 0)
        return count < self._arcs.offsets[state + 1] - self._arcs.offsets[state]

    def _close(self, state: int) -> Moves:
        """What the machine can write from here without reading, and where it may then wait."""
        waits = self._waits(state, self._arcs.first(state, 0))
        return [("", state)] * waits + self._following(state, 0)

    def _move(self, key: tuple[int, str]) -> Moves:
        state, character = key
        label = self._label(ord(character))
        moves = self._following(state, label)
        if label != _UNNAMED:
            return moves
        return [(written.replace(OTHER, character), target) for written, target in moves]

    def _following(self, state: int, label: int) -> Moves:
        arcs, moves = self._arcs, []
        arc = arcs.first(state, label)
        while arc >= 0:
            first = chr(arcs.outputs[arc]) if arcs.outputs[arc] else ""
            moves += [(first + more, end) for more, end in self.closures[arcs.targets[arc]]]
            arc = arcs.after(arc, label)
        return moves


class Cascade:
    """Rewrites applied one after another."""

    def __init__(self, stages: Iterable[Machine], alphabet: str, decomposed: bool = False) -> None:
        self._decomposed = decomposed
        self._stages = [Rewriter(stage, alphabet) for stage in stages]
        self._branches = any(stage.machine.tiers for stage in self._stages)

    def ranked(self, text: str) -> dict[str, bool]:
        """The results, preferred first, each with whether it is only understood."""
        if not self._branches:
            result = self.apply(text)
            return {} if result is None else {result: False}
        found = {nfd(text) if self._decomposed else text: False}
        for stage in self._stages:
            earlier, found = found, {}
            for before, only in earlier.items():
                for after, accepted in stage.ranked(before).items():
                    found[after] = (only or accepted) and found.get(after, True)
                if len(found) > MOST_ALTERNATIVES:
                    raise NoAnswer(_TOO_MANY, "too complex")
        return {nfc(at): only for at, only in found.items()} if self._decomposed else found

    def apply(self, text: str) -> str | None:
        """The result of rules that have no alternatives, or None if one rejects the text."""
        text = nfd(text) if self._decomposed else text
        for stage in self._stages:
            result = stage.first(text)
            if result is None:
                return None
            text = result
        return nfc(text) if self._decomposed else text
