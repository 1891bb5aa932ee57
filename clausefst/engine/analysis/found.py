# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""The readings of one sentence, kept in order of their rank."""

from array import array
from typing import NamedTuple

from clausefst.engine.analysis.bundle import Bundle
from clausefst.engine.analysis.search import ACCEPTED_COST
from clausefst.lexicon.words import Word

_new_tuple = tuple.__new__  # several times as quick as a named tuple's constructor


class Reading(NamedTuple):
    lemma: str
    features: str
    guess: bool = False  # the verb, its frame or its form is not listed


class _Entry:
    def __init__(self, size: int) -> None:
        self.values = array("i", [0]) * size
        self.cost = self.punctuation = 0.0  # the second is a part of the first
        self.verb: Word


class Found:
    """The least cost comes first, then the verb listed first, then the values declared first."""

    def __init__(self, bundle: Bundle, size: int) -> None:
        self._bundle = bundle
        self._size = size + 1  # the order of printing comes first
        self._entries: list[_Entry] = []  # used again for each sentence
        self.count = 0

    def add(self, cost: float, verb: Word, punctuation: float, every: bool) -> None:
        """The bundle as it stands. Unless `every` reading is wanted, only the best is kept."""
        if self.count == len(self._entries):
            self._entries.append(_Entry(self._size))
        new = self._entries[self.count]
        new.cost, new.verb, new.punctuation = cost, verb, punctuation
        self._bundle.save(new.values)
        place = self.count
        while place and self._precedes(new, self._entries[place - 1]):
            self._entries[place] = self._entries[place - 1]
            place -= 1
        self._entries[place] = new
        if every or not self.count:
            self.count += 1

    def least(self) -> float:
        first = self._entries[0]
        return first.cost

    def readings(self, guess: bool) -> list[Reading]:
        found = []
        for place in range(self.count):
            entry = self._entries[place]
            if not place or self._counts(entry, place):
                features = self._bundle.text(entry.values)
                found.append(_new_tuple(Reading, (entry.verb.lemma, features, guess)))
        return found

    def best(self) -> list[Reading]:
        """As a plain tuple, since a named one takes as long to make as its text."""
        if not self.count:
            return []
        entry = self._entries[0]
        return [(entry.verb.lemma, self._bundle.text(entry.values), False)]  # type: ignore[list-item]

    def _counts(self, entry: _Entry, place: int) -> bool:
        """Not a reading again, nor one that needs both an unusual wording and unlikelier marks."""
        for before in range(place):
            other = self._entries[before]
            if entry.cost >= ACCEPTED_COST and other.punctuation < entry.punctuation:
                return False
            if not self._compare(entry, other) and other.verb.lemma == entry.verb.lemma:
                return False
        return True

    def _precedes(self, one: _Entry, other: _Entry) -> bool:
        if one.cost != other.cost:
            return one.cost < other.cost
        if one.verb.rank != other.verb.rank:
            return one.verb.rank < other.verb.rank
        difference = self._compare(one, other)
        return difference < 0 if difference else one.verb.lemma < other.verb.lemma

    def _compare(self, one: _Entry, other: _Entry) -> int:
        at = self._size - 1
        while at and one.values[at] == other.values[at]:
            at -= 1
        return one.values[at] - other.values[at] if at else 0
