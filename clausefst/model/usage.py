"""What people say with a grammar's verbs: a probabilistic context-free grammar of bundles."""

from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import accumulate
from typing import NamedTuple


class Sort(Enum):
    TAG = "tag"
    WORD = "word"  # one of its `texts`
    FACTS = "facts"  # a word of the class that its first text names, with the facts after that
    ARGUMENT = "argument"  # with its parts inside
    ALL = "all"
    ONE = "one"


class Part(NamedTuple):
    sort: Sort
    texts: tuple[str, ...] = ()
    parts: tuple[int, ...] = ()  # earlier ones
    sums: tuple[float, ...] = ()  # the running total of the weights of its choices


class VerbUse(NamedTuple):
    lemma: str
    weight: float
    part: int


class Usage(NamedTuple):
    parts: tuple[Part, ...] = ()
    verbs: tuple[VerbUse, ...] = ()


class Parts:
    """Numbers the parts of a usage as they are made."""

    def __init__(self) -> None:
        self.numbers: dict[Part, int] = {}

    def add(self, part: Part) -> int:
        return self.numbers.setdefault(part, len(self.numbers))

    def tag(self, tag: str) -> int:
        return self.add(Part(Sort.TAG, (tag,)))

    def word(self, lemmas: Sequence[str]) -> int:
        """The commonest comes first."""
        return self.add(Part(Sort.WORD, tuple(lemmas), (), tuple(accumulate(by_rank(len(lemmas))))))

    def argument(self, name: str, inner: int) -> int:
        return self.add(Part(Sort.ARGUMENT, (name,), (inner,)))

    def all(self, parts: Iterable[int]) -> int:
        found = tuple(parts)
        return found[0] if len(found) == 1 else self.add(Part(Sort.ALL, (), found))

    def one(self, parts: Sequence[int], weights: Iterable[float]) -> int:
        if len(parts) == 1:
            return parts[0]
        return self.add(Part(Sort.ONE, (), tuple(parts), tuple(accumulate(weights))))


def by_rank(count: int) -> list[float]:
    """Zipf's law, flattened so that the end of a short list still comes up."""
    return [rank**-0.5 for rank in range(1, count + 1)]
