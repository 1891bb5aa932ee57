"""A grammar's weights as tables, or as chains of tests where a table would be too large."""

from collections.abc import Iterable
from functools import reduce
from math import prod
from typing import Any, NamedTuple

import numpy as np

from clausefst.features.formula import AND, IN, RELATED, Formula, variables_of
from clausefst.features.inventory import Inventory
from clausefst.runtime.bulk.kernels import Array
from clausefst.runtime.parses import Weight, weight_groups

HOLDS, FAILS = -1, -2  # in place of the next test
_LARGEST_TABLE = 1 << 20


class Costs(NamedTuple):
    """A table is looked up at its offset, plus each of its variables' values times a stride."""

    tables: Array  # offset, and the range of its terms; those to be summed come first
    summed: int
    terms: Array  # variable and stride
    cells: Array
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
    summed = len([add_table(*group) for group in groups if fits(group[0])])
    chained = [weight for variables, members in groups if not fits(variables) for weight in members]
    chains = [add_chain(formula, HOLDS, FAILS) for formula, _ in chained]
    facts = {at for variables, _ in groups for at in variables if at >= inventory.bundle_size}
    return Costs(
        np.array(tables, np.int32).reshape(-1, 3),
        summed,
        np.array(terms, np.int32).reshape(-1, 2),
        np.concatenate(cells),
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
