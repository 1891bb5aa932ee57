"""A grammar's weights as tables, or as chains of tests where a table would be too large."""

from collections.abc import Iterable
from functools import reduce
from math import inf, prod
from typing import Any, NamedTuple

import numpy as np

from clausefst.engine.bulk.kernels import Array, kernel
from clausefst.engine.parses import Weight, tests_facts, weight_groups
from clausefst.model.formula import AND, IN, RELATED, Formula, variables_of
from clausefst.model.inventory import Inventory

HOLDS, FAILS = -1, -2  # in place of the next test
_LARGEST_TABLE = 1 << 20


class Costs(NamedTuple):
    """A table is looked up at its offset, plus each of its variables' values times a stride."""

    tables: Array  # offset, and the range of its terms
    parts: Array  # to be summed: the number of a table, or the inverted number of a chain
    gates: int  # the first parts, which need no facts and rule out many paths
    terms: Array  # variable and stride
    cells: Array  # each the number of an amount, which keeps them small enough for the cache
    amounts: Array
    tests: Array  # a table of truths, and the next test if it holds or fails
    chains: Array  # the first test of each remaining weight
    chain_weights: Array
    facts: Array  # those that some weight tests


def lay_out_costs(inventory: Inventory, weights: Iterable[Weight]) -> Costs:
    tables: list[tuple[int, int, int]] = []
    terms: list[tuple[int, int]] = []
    cells = [np.zeros(0)]
    tests: list[tuple[int, int, int]] = []

    def add_table(variables: set[int], members: list[Weight]) -> int:
        shape = [len(inventory.variables[at].values) for at in sorted(variables)]
        axes = dict(zip(sorted(variables), np.indices(shape, sparse=True), strict=True))
        table = np.zeros(shape)
        for formula, weight in members:
            table += np.where(_holds_everywhere(formula, axes), weight, 0.0)
        tables.append((sum(map(len, cells)), len(terms), len(terms) + len(axes)))
        terms.extend((at, prod(shape[rank + 1 :])) for rank, at in enumerate(axes))
        cells.append(table.ravel())
        return len(tables) - 1

    def fits(variables: set[int]) -> bool:
        return prod(len(inventory.variables[at].values) for at in variables) <= _LARGEST_TABLE

    def add_chain(formula: Formula, if_true: int, if_false: int) -> int:
        if formula[0] in (IN, RELATED):
            tests.append((add_table(variables_of(formula), [(formula, 1.0)]), if_true, if_false))
            return len(tests) - 1
        for part in reversed(formula[1]):
            first = add_chain(part, if_true, if_false)
            if_true, if_false = (first, if_false) if formula[0] == AND else (if_true, first)
        return if_true if formula[0] == AND else if_false

    groups = weight_groups(inventory, weights)
    chained: list[Weight] = []
    chains: list[int] = []
    parts = []
    for variables, members in groups:
        bans = any(weight == inf for _, weight in members)
        later = not bans or tests_facts(inventory, variables)
        if fits(variables):
            parts.append((later, not bans, False, add_table(variables, members)))
            continue
        for member in members:
            parts.append((later, not bans, True, ~len(chains)))
            chains.append(add_chain(member[0], HOLDS, FAILS))
            chained.append(member)
    facts = {at for variables, _ in groups for at in variables if at >= inventory.bundle_size}
    amounts, numbers = np.unique(np.concatenate(cells), return_inverse=True)
    return Costs(
        np.array(tables, np.int32).reshape(-1, 3),
        np.array([number for *_, number in sorted(parts)], np.int32),
        sum(not later for later, *_ in parts),
        np.array(terms, np.int32).reshape(-1, 2),
        numbers.astype(np.uint16 if len(amounts) <= 1 << 16 else np.uint32),
        amounts,
        np.array(tests, np.int32).reshape(-1, 3),
        np.array(chains, np.int32),
        np.array([weight for _, weight in chained], np.float64),
        np.array(sorted(facts), np.int32),
    )


def _holds_everywhere(formula: Formula, axes: dict[int, Array]) -> Any:
    """The formula's truth for every combination of values, each variable along its own axis."""

    def allowed(mask: int, variable: int) -> list[bool]:
        return [bool(mask >> value & 1) for value in range(axes[variable].size)]

    if formula[0] == IN:
        return np.array(allowed(formula[2], formula[1]))[axes[formula[1]]]
    if formula[0] == RELATED:
        _, first, second, masks = formula
        return np.array([allowed(mask, second) for mask in masks])[axes[first], axes[second]]
    parts = (_holds_everywhere(part, axes) for part in formula[1])
    return reduce(np.logical_and if formula[0] == AND else np.logical_or, parts, formula[0] == AND)


@kernel
def cost_of(costs: Costs, values: Array, first: int, last: int) -> float:
    """The sum of this range of parts."""
    cost = 0.0
    for at in range(first, last):
        part = costs.parts[at]
        if part >= 0:
            cost += _look_up(costs, part, values)
        else:
            test = costs.chains[~part]
            while test >= 0:
                test = costs.tests[test, 1 if _look_up(costs, costs.tests[test, 0], values) else 2]
            cost += costs.chain_weights[~part] if test == HOLDS else 0.0
        if cost == inf:
            break
    return cost


@kernel
def _look_up(costs: Costs, table: int, values: Array) -> float:
    place = costs.tables[table, 0]
    for term in range(costs.tables[table, 1], costs.tables[table, 2]):
        place += values[costs.terms[term, 0]] * costs.terms[term, 1]
    return float(costs.amounts[costs.cells[place]])
