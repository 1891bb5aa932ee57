# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""Follows the links of a search back from the end. Each path is a bundle, and may be a reading."""

from array import array
from math import inf

from clausefst.engine.analysis.bundle import Bundle
from clausefst.engine.analysis.found import Found
from clausefst.engine.analysis.search import (
    ACCEPTED_COST,
    BEST_KNOWN,
    DOUBTFUL,
    MOST_SEGMENTS,
    ROUNDER,
)
from clausefst.errors import NoAnswer
from clausefst.lexicon.spellings import SpellingIndex
from clausefst.lexicon.valency import FrameRules
from clausefst.model.inventory import Inventory
from clausefst.model.surface import CASE_BITS, LAST_WORD, ONLY_ACCEPTED, VALUE_BITS, Surface

_MOST_PATHS, _MOST_READINGS = 10_000_000, 20_000


class Paths:
    def __init__(self, inventory: Inventory, rules: FrameRules, surface: Surface) -> None:
        self._links, self._chains = surface.links, surface.chains
        self._bundle = Bundle(inventory, rules, surface)
        self._distinct = len(inventory.cases) <= CASE_BITS  # each case has a bit of its own
        self._first_fact = inventory.bundle_size
        self._path = array("i", [0]) * (MOST_SEGMENTS + 2)
        self.steps = array("i", [0]) * (MOST_SEGMENTS + 2)  # the links of each move, to be filled
        self.surcharge = 0.0  # on every reading
        self.found = Found(self._bundle, inventory.bundle_size)

    def begin(self, goal: int) -> None:
        self._goal = goal
        self._followed = self.found.count = 0

    def follow(self, taken: int, index: SpellingIndex, verbs: int, punctuation: float) -> None:
        """Back through so many steps. The slot holds the group of listings at `verbs`."""
        self._index, self._verbs = index, verbs
        self._punctuation = punctuation
        allowed = -1 if self._goal == DOUBTFUL else index.word(verbs + 1).valency.bits
        self._facts = index.word(verbs + 1).valency.only_facts
        while not index.listings[verbs + 1] & LAST_WORD:
            verbs, self._facts = verbs + 1, None
            allowed |= index.word(verbs + 1).valency.bits
        self._back(taken, 0, 0, ~allowed)

    def _back(self, taken: int, thread: int, depth: int, banned: int) -> None:
        """`banned` has the bits of the cases that the verbs lack, or that the path has already."""
        while taken:
            taken -= 1
            link = self.steps[taken] + 3 * thread
            while True:
                thread, chain, more = (
                    self._links[link],
                    self._links[link + 1],
                    self._links[link + 2],
                )
                cases = self._chains[chain]
                fits = not cases & banned and self._has_fact(self._chains[chain + 1])
                self._path[depth] = chain
                later = banned | cases if self._distinct else banned
                if more <= 0:
                    break
                if fits:
                    self._back(taken, thread, depth + (chain > 0), later)
                link += more
            if not fits:
                return
            depth, banned = depth + (chain > 0), later
        self._followed += 1
        if self._followed > _MOST_PATHS or self.found.count > _MOST_READINGS:
            raise NoAnswer("the clause is too ambiguous to read", "too complex")
        if self._bundle.read(self._path, depth):
            listing = self._verbs + 1
            self._keep(listing)
            while not self._index.listings[listing] & LAST_WORD:
                listing += 1
                self._keep(listing)

    def _has_fact(self, label: int) -> bool:
        """False only if the slot has one verb, and it lacks the fact in all its frames."""
        if not label or self._facts is None:
            return True
        value = self._facts.values[(label >> VALUE_BITS) - self._first_fact]
        return value == label & (1 << VALUE_BITS) - 1

    def _keep(self, listing: int) -> bool:
        """The bundle with one verb, if that makes a reading of the kind that is sought."""
        bundle, verb = self._bundle, self._index.word(listing)
        valency = verb.valency
        use = valency.find(bundle.cases)
        if (verb.listed and (valency.open or use is not None)) == (self._goal == DOUBTFUL):
            return False
        cost = bundle.cost(valency.facts if use is None else use.facts)
        if cost == inf:
            return False
        cost += self.surcharge + self._punctuation + valency.cost(bundle.cases, use) + verb.weight
        if self._index.listings[listing] & ONLY_ACCEPTED:
            cost += ACCEPTED_COST
        if bundle.only_accepted():
            cost += ACCEPTED_COST
        found, every = self.found, self._goal != BEST_KNOWN
        cost = cost + ROUNDER - ROUNDER
        if every or not found.count or cost <= found.least():
            found.add(cost, verb, self._punctuation, every)
        return True
