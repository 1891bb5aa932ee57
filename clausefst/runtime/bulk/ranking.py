"""Turns a path into readings, and keeps them in order."""

import numpy as np

from clausefst.runtime.bulk.arrays import ACCEPTED, ORDER, Bundles, Lexicon
from clausefst.runtime.bulk.costs import HOLDS, Costs
from clausefst.runtime.bulk.desk import MOST_READINGS, ORDER_OF, VALUES, VERB, Desk
from clausefst.runtime.bulk.kernels import Array, kernel
from clausefst.runtime.bulk.lookups import find_use, frame_bits
from clausefst.runtime.parses import ACCEPTED_COST, ROUNDER


@kernel
def add_readings(
    bundles: Bundles, lexicon: Lexicon, desk: Desk, depth: int, first: int, last: int
) -> None:
    """One path, with each verb that has the facts that it tested."""
    values, order, accepted = desk.values, 0, 0.0
    for variable in range(bundles.size):
        values[variable] = 0  # a variable's first value has no label
    for at in range(depth):
        variable, value = bundles.labels[desk.labels[at], 0], bundles.labels[desk.labels[at], 1]
        if variable == ORDER:
            order = value
        elif variable == ACCEPTED:
            accepted = ACCEPTED_COST
        elif 0 <= variable < bundles.size:
            values[variable] = value
    frame = frame_bits(bundles, values)
    if frame < 0:
        return
    for listing in range(first, last):
        verb = lexicon.listings[listing, 2]
        use = find_use(lexicon, verb, frame)
        cost = _cost(bundles, desk, depth, lexicon.profiles[lexicon.use_profiles[use]])
        cost += desk.surcharge[0] + accepted + lexicon.use_costs[use] + lexicon.weights[verb]
        cost = cost + lexicon.listings[listing, 3] * ACCEPTED_COST + ROUNDER - ROUNDER
        if cost < desk.surcharge[1]:
            _keep(bundles, desk, cost, verb, order)


@kernel
def _cost(bundles: Bundles, desk: Desk, depth: int, profile: Array) -> float:
    for at in range(depth):
        variable, value = bundles.labels[desk.labels[at], 0], bundles.labels[desk.labels[at], 1]
        if variable >= bundles.size and profile[variable - bundles.size] != value:
            return np.inf
    costs, cost = bundles.costs, 0.0
    for variable in costs.facts:
        desk.values[variable] = profile[variable - bundles.size]
    for table in range(costs.summed):
        cost += _look_up(costs, table, desk.values)
    for chain in range(len(costs.chains)):
        test = costs.chains[chain]
        while test >= 0:
            test = costs.tests[test, 1 if _look_up(costs, costs.tests[test, 0], desk.values) else 2]
        cost += costs.chain_weights[chain] if test == HOLDS else 0.0
    return cost


@kernel
def _look_up(costs: Costs, table: int, values: Array) -> float:
    place = costs.tables[table, 0]
    for term in range(costs.tables[table, 1], costs.tables[table, 2]):
        place += values[costs.terms[term, 0]] * costs.terms[term, 1]
    return float(costs.cells[place])


@kernel
def _keep(bundles: Bundles, desk: Desk, cost: float, verb: int, order: int) -> None:
    """Inserts a reading by its rank: cost, then verb, then values from the last variable."""
    new = desk.found[0]
    desk.found[0] += 1
    if new >= MOST_READINGS:
        return
    desk.costs[new], desk.readings[new, VERB], desk.readings[new, ORDER_OF] = cost, verb, order
    for variable in range(bundles.size):
        desk.readings[new, VALUES + variable] = desk.values[variable]
    place = new
    while place:
        other = desk.ranks[place - 1]
        if desk.costs[other] < cost or (
            desk.costs[other] == cost and compare(desk, other, new) <= 0
        ):
            break
        desk.ranks[place] = other
        place -= 1
    desk.ranks[place] = new


@kernel
def compare(desk: Desk, one: int, other: int) -> int:
    readings, column = desk.readings, desk.readings.shape[1] - 1
    if readings[one, VERB] != readings[other, VERB]:
        column = VERB
    while column > VALUES and readings[one, column] == readings[other, column]:
        column -= 1
    return int(readings[one, column] - readings[other, column])
