"""Random positions in a table, with no repeats and in memory that grows only with the draws."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
Draw = tuple[int, ...]


def shuffled(size: int, random: Random) -> Iterator[int]:
    """0 to size - 1, by a Fisher-Yates shuffle that stores only what it has moved."""
    moved: dict[int, int] = {}
    for last in range(size - 1, -1, -1):
        chosen = random.randrange(last + 1)
        yield moved.get(chosen, chosen)
        moved[chosen] = moved.get(last, last)


def in_turn(streams: Iterable[Iterator[T]]) -> Iterator[T]:
    """One item from each stream, round and round, until all have run out."""
    waiting = deque(streams)
    while waiting:
        for item in (stream := waiting.popleft()):
            yield item
            waiting.append(stream)
            break


def singles(spans: Sequence[range], random: Random) -> Iterator[Draw]:
    """The spans take turns; within each, every position is as likely."""

    def within(span: range) -> Iterator[Draw]:
        return ((span[at],) for at in shuffled(len(span), random))

    return in_turn(map(within, random.sample(spans, len(spans))))


def pairs(spans: Sequence[range], random: Random) -> Iterator[Draw]:
    """Two different positions. The spans take turns on both sides."""

    def between(sources: range, targets: range) -> Iterator[Draw]:
        for at in shuffled(len(sources) * len(targets), random):
            source, target = sources[at // len(targets)], targets[at % len(targets)]
            if source != target:
                yield source, target

    order = random.sample(spans, len(spans))
    return in_turn(
        between(span, order[(at + offset) % len(order)])
        for offset in shuffled(len(order), random)
        for at, span in enumerate(order)
    )
