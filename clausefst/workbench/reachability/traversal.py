"""Walks a whole clause machine for many kinds of verb and frame at once.

A set of kinds is an integer with a bit for each. It flows along the arcs that its frames and facts
allow, so one pass over the machine covers every bundle of every kind, and enumerates none.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from clausefst.lexicon.verb_kinds import EVERY_KIND, VerbKind, kinds_by_label
from clausefst.memo import Memo
from clausefst.model.bundles import BundleReader
from clausefst.model.formula import bits
from clausefst.model.machine import Machine
from clausefst.model.tokens import Act, Token

T = TypeVar("T")


class Arrival(Generic[T]):
    """A state of the machine, with what a reader of the text knows there."""

    __slots__ = ("ends", "kinds", "origins", "reading", "state")

    def __init__(self, state: int, reading: T) -> None:
        self.state = state
        self.reading = reading
        self.kinds = 0
        self.ends = False  # set it, and the traversal goes no further from here
        self.origins: list[tuple[int, Arrival[T], int]] = []  # new kinds, from where, by what label


# Given what the reader knows and a token that writes: what it knows next, and for which kinds.
Reader = Callable[[T, Token], Iterable[tuple[T, int]]]
NO_SLOT = -1
EXAMPLES = 40


class Traversal:
    def __init__(
        self,
        machine: Machine,
        tokens: Sequence[Token],
        bundles: BundleReader,
        kinds: Sequence[VerbKind],
        barred: Sequence[Act] = (),
    ) -> None:
        self.machine, self.tokens = machine, tokens
        self._size = bundles.inventory.bundle_size
        self._fits = kinds_by_label(tokens, bundles, kinds, barred)
        self._arcs = [
            [(label, target) for label, _, target in machine.arcs(state) if self._fits[label]]
            for state in range(machine.size)
        ]
        self._order = self._sorted_states()
        self._live = [0] * machine.size  # the kinds that can go on to the end
        for state in reversed(self._order):
            live = (1 << len(kinds)) - 1 if state in machine.finals else 0
            for label, target in self._arcs[state]:
                live |= self._fits[label] & self._live[target]
            self._live[state] = live

    def arrivals(self, start: T, read: Reader[T] | None = None) -> Iterator[Arrival[T]]:
        """Each, once all the ways to it are known. All lie on the path of some whole clause."""
        first = Arrival(self.machine.start, start)
        first.kinds = self._live[first.state]
        waiting = {first.state: {start: first}}

        def move(key: tuple[T, int]) -> list[tuple[T, int]]:
            reading, token = key[0], self.tokens[key[1]]
            ends: dict[T, int] = {}
            for end, kinds in (
                read(reading, token) if read and token.writes else [(reading, EVERY_KIND)]
            ):
                ends[end] = ends.get(end, 0) | kinds
            return list(ends.items())

        moves = Memo(move)
        for state in self._order:
            for here in waiting.pop(state, {}).values():
                yield here
                for label, target in () if here.ends else self._arcs[state]:
                    if kinds := here.kinds & self._fits[label] & self._live[target]:
                        there = waiting.setdefault(target, {})
                        for reading, some in moves[here.reading, label]:
                            if some := some & kinds:
                                arrival = there.get(reading)
                                if arrival is None:
                                    arrival = there[reading] = Arrival(target, reading)
                                if new := some & ~arrival.kinds:
                                    arrival.kinds |= new
                                    arrival.origins.append((new, here, label))

    def bundle(self, arrival: Arrival[T], kind: int, turn: int = 0) -> tuple[list[int], int]:
        """The values and slot of a path of this kind through the arrival; `turn` varies its end."""
        labels, state = [], arrival.state
        while arrival.origins:
            _, arrival, label = next(at for at in arrival.origins if at[0] >> kind & 1)
            labels.append(label)
        while arcs := [
            (label, target)
            for label, target in self._arcs[state]
            if (self._fits[label] & self._live[target]) >> kind & 1
        ]:
            label, state = arcs[turn % len(arcs)]
            labels.append(label)
        values, slot = [0] * self._size, NO_SLOT
        for token in map(self.tokens.__getitem__, labels):
            if token.act is Act.VALUE and token.number < self._size:
                values[token.number] = token.mask.bit_length() - 1
            elif token.act is Act.SLOT:
                slot = token.number
        return values, slot

    def beyond(self, act: Act, numbers: Container[int]) -> dict[int, list[Arrival[None]]]:
        """The arrivals just past each arc with such a token, by its number."""
        wanted = [token.act is act and token.number in numbers for token in self.tokens]
        found: dict[int, list[Arrival[None]]] = {}
        for arrival in self.arrivals(None):
            for label, target in self._arcs[arrival.state]:
                if wanted[label] and (
                    kinds := arrival.kinds & self._fits[label] & self._live[target]
                ):
                    past = Arrival(target, None)
                    past.kinds, past.origins = kinds, [(kinds, arrival, label)]
                    found.setdefault(self.tokens[label].number, []).append(past)
        return found

    def examples(
        self, arrivals: Sequence[Arrival[T]], count: int = EXAMPLES
    ) -> Iterator[tuple[list[int], int, int]]:
        """Values, slot and kind of about `count` paths through these arrivals, simplest first."""
        ordered = sorted(arrivals, key=lambda arrival: arrival.kinds & -arrival.kinds)
        chosen = ordered[:: max(len(ordered) * 4 // count, 1)]
        for turn in (0, 1):
            for arrival in chosen:
                for kind in _spread(arrival.kinds, max(count // len(chosen) // 2, 1)):
                    yield *self.bundle(arrival, kind, turn), kind

    def _sorted_states(self) -> list[int]:
        entering = [0] * self.machine.size
        for arcs in self._arcs:
            for _, target in arcs:
                entering[target] += 1
        order = [state for state, count in enumerate(entering) if not count]
        for state in order:
            for _, target in self._arcs[state]:
                entering[target] -= 1
                if not entering[target]:
                    order.append(target)
        return order


def _spread(kinds: int, most: int) -> list[int]:
    """The first kind, and others from all over the set."""
    every = list(bits(kinds))
    return every[:: max(len(every) // most, 1)][:most]
