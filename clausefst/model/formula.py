"""Conditions on variables, in the plain form that is stored and evaluated."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

# (IN, variable, mask), (RELATED, first, second, masks), (AND, parts) or (OR, parts).
# A mask has a bit for each allowed value; RELATED has one for each value of its first variable.
Formula = tuple[Any, ...]
IN, RELATED, AND, OR = "in", "related", "and", "or"


def holds(formula: Formula, values: Sequence[int] | Mapping[int, int]) -> bool:
    kind = formula[0]
    if kind == IN:
        return bool(formula[2] >> values[formula[1]] & 1)
    if kind == RELATED:
        return bool(formula[3][values[formula[1]]] >> values[formula[2]] & 1)
    results = (holds(part, values) for part in formula[1])
    return all(results) if kind == AND else any(results)


def variables_of(formula: Formula) -> set[int]:
    if formula[0] == IN:
        return {formula[1]}
    if formula[0] == RELATED:
        return {formula[1], formula[2]}
    return set().union(*map(variables_of, formula[1]))


def bits(mask: int) -> Iterator[int]:
    """The positions of a mask's set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
