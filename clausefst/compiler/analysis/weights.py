"""Turns the conditions that rank readings into chains of tests."""

from array import array
from collections.abc import Iterable
from math import inf, prod

from clausefst.model.formula import AND, IN, RELATED, Formula, variables_of
from clausefst.model.inventory import Inventory
from clausefst.model.surface import FAILS, HOLDS, Weights

Weight = tuple[Formula, float]
_GROUPED, _KEPT = 4000, 40_000  # combinations: of weights that go together, and of one alone


def compile_weights(inventory: Inventory, weights: Iterable[Weight]) -> Weights:
    sizes = [len(variable.values) for variable in inventory.variables]
    tests, truths = array("i"), bytearray()

    def chain(formula: Formula, if_so: int, if_not: int) -> int:
        """The first test. Each leads only to tests before it."""
        if formula[0] in (IN, RELATED):
            first, second = formula[1], formula[1 if formula[0] == IN else 2]
            masks = [formula[2]] if formula[0] == IN else formula[3]
            row = sizes[second] * (formula[0] == RELATED)
            tests.extend([first, second, row, len(truths), if_so, if_not])
            truths.extend(mask >> value & 1 for mask in masks for value in range(sizes[second]))
            return len(tests) - 6
        for part in reversed(formula[1]):
            start = chain(part, if_so, if_not)
            if_so, if_not = (start, if_not) if formula[0] == AND else (if_so, start)
        return if_so if formula[0] == AND else if_not

    starts, amounts, groups, strides = array("i"), array("d"), array("i"), array("i")
    sums, first_with_facts, facts = 0, 0, set[int]()
    for variables, members in _grouped(inventory, sizes, weights):
        kept = prod(sizes[at] for at in variables) <= _KEPT
        first_weight, first_stride, stride = len(starts), len(strides), 1
        starts.extend(chain(formula, HOLDS, FAILS) for formula, _ in members)
        amounts.extend(amount for _, amount in members)
        for variable in sorted(variables) if kept else ():
            strides.extend([variable, stride])
            stride *= sizes[variable]
        groups.extend([first_weight, len(starts), first_stride, len(strides), sums if kept else -1])
        sums += stride * kept
        facts |= {at for at in variables if at >= inventory.bundle_size}
        first_with_facts = first_with_facts if facts else len(groups)
    return Weights(
        tests=tests,
        truths=bytes(truths),
        starts=starts,
        amounts=amounts,
        groups=groups,
        strides=strides,
        sums=sums,
        first_with_facts=first_with_facts,
        facts=array("i", sorted(facts)),
    )


def _grouped(
    inventory: Inventory, sizes: list[int], weights: Iterable[Weight]
) -> list[tuple[set[int], list[Weight]]]:
    """Groups that test facts come last, and those that can rule a reading out come early."""

    def combinations(variables: set[int]) -> int:
        return prod(sizes[at] for at in variables)

    def has_facts(variables: set[int]) -> bool:
        return max(variables, default=0) >= inventory.bundle_size

    groups: list[tuple[set[int], list[Weight]]] = []
    for weight in sorted(weights, key=lambda at: -combinations(variables_of(at[0]))):
        needed = variables_of(weight[0])
        for variables, members in groups:
            small = combinations(needed | variables) <= _GROUPED
            if needed == variables or (small and has_facts(needed) == has_facts(variables)):
                variables |= needed
                members.append(weight)
                break
        else:
            groups.append((needed, [weight]))
    return sorted(groups, key=lambda at: (has_facts(at[0]), all(each[1] < inf for each in at[1])))
