"""Turns the label sum of a path into a printed bundle, its frame and its cost."""

from collections.abc import Callable, Iterable
from functools import partial
from math import inf, prod
from typing import NamedTuple

from clausefst.errors import BundleError
from clausefst.lexicon.verbs import Profile
from clausefst.memo import Memo
from clausefst.model.compiled import Compiled
from clausefst.model.formula import Formula, holds, variables_of
from clausefst.model.inventory import Frame, Inventory, Order
from clausefst.model.packing import Packing

ACCEPTED_COST = 1000.0  # puts readings that are only accepted after all others
ROUNDER = 2.0**30  # added and taken away, it evens out sums that were made in different orders
_GROUP_SIZE = 4000  # variables are decoded together while they have at most this many combinations


Weight = tuple[Formula, float]


def weight_groups(
    inventory: Inventory, weights: Iterable[Weight]
) -> list[tuple[set[int], list[Weight]]]:
    """Weights that can be looked up together, with the variables that they test.

    Those that test a fact of the verb stay apart from those that do not.
    """
    groups: list[tuple[set[int], list[Weight]]] = []
    for weight in sorted(weights, key=lambda at: -_combinations(inventory, variables_of(at[0]))):
        needed = variables_of(weight[0])
        for variables, members in groups:
            alike = tests_facts(inventory, needed) == tests_facts(inventory, variables)
            if needed == variables or (
                alike and _combinations(inventory, needed | variables) <= _GROUP_SIZE
            ):
                variables |= needed
                members.append(weight)
                break
        else:
            groups.append((needed, [weight]))
    return groups


def tests_facts(inventory: Inventory, variables: set[int]) -> bool:
    return max(variables, default=0) >= inventory.bundle_size


def _combinations(inventory: Inventory, variables: set[int]) -> int:
    return prod(len(inventory.variables[variable].values) for variable in variables)


def _by_profile(cost: Callable[[int, Profile], float], code: int) -> Memo[Profile, float]:
    return Memo(partial(cost, code))


class Parse(NamedTuple):
    """A reading without its verb."""

    features: str
    cost: float
    rank: int  # breaks ties: earlier declared values come first
    sorted_frame: Frame
    by_facts: Memo[Profile, float] | None  # a further cost; infinite if the path needs other facts


class Parses:
    """Each part of a code is decoded once, so a new bundle costs a few lookups."""

    def __init__(self, compiled: Compiled) -> None:
        self._inventory = compiled.inventory
        packing = self.packing = Packing(compiled.inventory)
        self._orders = [self._printers(order) for order in compiled.inventory.orders]
        size, weights = compiled.inventory.bundle_size, compiled.ranking.weights
        self._costs: list[tuple[int, Memo[int, float]]] = []
        self._costs_by_facts: list[tuple[int, Memo[int, Memo[Profile, float]]]] = []
        facts_mask = packing.mask(range(size, len(compiled.inventory.variables)))
        for variables, members in weight_groups(self._inventory, weights):
            own = {at for at in variables if at < size}
            cost, mask = partial(self._cost, own, members), packing.mask(own)
            if own == variables:
                self._costs.append((mask, Memo(cost)))
            else:
                self._costs_by_facts.append((mask, Memo(partial(_by_profile, cost))))
                facts_mask |= mask
        self._frames: Memo[int, Frame | None] = Memo(self._frame)
        self._facts: Memo[int, Memo[Profile, float] | None] = Memo(self._fact_costs)
        self._masks = packing.order_mask, packing.frame_mask, packing.accepted_mask, facts_mask
        self._bundle_mask = packing.mask(range(size))
        self.by_code: Memo[int, Parse | None] = Memo(self._parse)

    def _parse(self, code: int) -> Parse | None:
        order_mask, frame_mask, accepted_mask, facts_mask = self._masks
        frame = self._frames[code & frame_mask]
        if frame is None:
            return None
        features, cost = "", ACCEPTED_COST if code & accepted_mask else 0.0
        for mask, costs in self._costs:
            cost += costs[code & mask]
        if cost == inf:
            return None
        for mask, texts in self._orders[code & order_mask]:
            features += texts[code & mask]
        return Parse(
            features[1:], cost, code & self._bundle_mask, frame, self._facts[code & facts_mask]
        )

    def _frame(self, code: int) -> Frame | None:
        """None for a path with a case twice or out of order, which the machine allows."""
        frame = self._inventory.frame_of(self.packing.presence(code))
        try:
            return tuple(sorted(frame)) if self._inventory.frame(frame) == frame else None
        except BundleError:
            return None

    def _fact_costs(self, code: int) -> Memo[Profile, float] | None:
        tested, size = self.packing.facts(code), self._inventory.bundle_size

        def cost(profile: Profile) -> float:
            if any(profile[variable - size] != value for variable, value in tested):
                return inf
            return sum([costs[code & mask][profile] for mask, costs in self._costs_by_facts])

        return Memo(cost) if tested or self._costs_by_facts else None

    def _printers(self, order: Order) -> list[tuple[int, Memo[int, str]]]:
        runs: list[list[int | str]] = [[]]
        for item in order.items:
            if (
                _combinations(
                    self._inventory, {at for at in [*runs[-1], item] if isinstance(at, int)}
                )
                > _GROUP_SIZE
            ):
                runs.append([])
            runs[-1].append(item)
        return [
            (self.packing.mask(at for at in run if isinstance(at, int)), Memo(self._printer(run)))
            for run in runs
        ]

    def _printer(self, run: list[int | str]) -> Callable[[int], str]:
        variables, field = self._inventory.variables, self.packing.field
        return lambda code: "".join(
            at if isinstance(at, str) else variables[at].printed(field(code, at) >> 1) for at in run
        )

    def _cost(
        self, variables: set[int], weights: list[Weight], code: int, profile: Profile = b""
    ) -> float:
        values = dict(enumerate(profile, self._inventory.bundle_size))
        values |= {at: self.packing.field(code, at) >> 1 for at in variables}
        return sum(weight for formula, weight in weights if holds(formula, values))
