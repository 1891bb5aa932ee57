"""Turns a path into readings, and keeps them in order."""

from math import inf

from clausefst.engine.bulk.bundles import (
    ACCEPTED,
    AMOUNT,
    ORDER,
    PLACE,
    TESTED,
    Bundles,
    frame_bits,
)
from clausefst.engine.bulk.costs import cost_of
from clausefst.engine.bulk.desk import (
    BOUND,
    MOST_READINGS,
    ORDER_OF,
    SLACK,
    SURCHARGE,
    VALUES,
    VERB_OF,
    Desk,
)
from clausefst.engine.bulk.kernels import Array, kernel
from clausefst.engine.bulk.lexicon import GROUP_END, ONLY_ACCEPTED, VERB, Lexicon, find_use
from clausefst.engine.parses import ACCEPTED_COST, ROUNDER


@kernel
def add_readings(bundles: Bundles, lexicon: Lexicon, desk: Desk, depth: int, group: int) -> None:
    """One path, with each verb of a group of listings that has the facts that it tested."""
    values, costs, terms = desk.values, bundles.costs, desk.terms
    shared = cost_of(costs, values, 0, costs.gates)
    frame = frame_bits(bundles, values) if shared < inf else -1
    if frame < 0:
        return
    more = bundles.size + lexicon.profiles.shape[1]
    shared += terms[SURCHARGE] + (values[more + ACCEPTED] > 0) * ACCEPTED_COST
    for listing in range(group, lexicon.listings[group, GROUP_END]):
        verb = lexicon.listings[listing, VERB]
        use = find_use(lexicon, verb, frame)
        profile = lexicon.profiles[lexicon.use_profiles[use]]
        if not _has_facts(desk.labels, depth, more + TESTED, profile):
            continue
        for variable in costs.facts:
            values[variable] = profile[variable - bundles.size]
        cost = shared + cost_of(costs, values, costs.gates, len(costs.parts))
        cost += lexicon.use_costs[use] + lexicon.listings[listing, ONLY_ACCEPTED] * ACCEPTED_COST
        cost = cost + ROUNDER - ROUNDER
        if cost < terms[BOUND]:
            terms[BOUND] = min(terms[BOUND], cost + terms[SLACK])
            _keep(bundles, desk, cost, verb, values[more + ORDER])
            if lexicon.use_frames[use] < 0:  # the plain code knows whether the verb takes it
                desk.readings[min(desk.found[0], MOST_READINGS) - 1, ORDER_OF] = -1


@kernel
def _has_facts(labels: Array, depth: int, first_place: int, profile: Array) -> bool:
    for at in range(depth):
        fact = (labels[at] >> PLACE) - first_place
        if fact >= 0 and profile[fact] + 1 != labels[at] & AMOUNT:
            return False
    return True


@kernel
def _keep(bundles: Bundles, desk: Desk, cost: float, verb: int, order: int) -> None:
    """Inserts a reading by its rank: cost, then verb, then values from the last variable."""
    new = desk.found[0]
    desk.found[0] += 1
    if new >= MOST_READINGS:
        return
    desk.costs[new], desk.readings[new, VERB_OF], desk.readings[new, ORDER_OF] = cost, verb, order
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
    if readings[one, VERB_OF] != readings[other, VERB_OF]:
        column = VERB_OF
    while column > VALUES and readings[one, column] == readings[other, column]:
        column -= 1
    return int(readings[one, column] - readings[other, column])
