"""Fits the weights by which the learner's measures rank candidates. learning.py runs it."""

from collections import Counter
from collections.abc import Hashable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from clausefst.learn import learn
from clausefst.learn.cells import Floats
from clausefst.learn.evidence import Evidence, Investigator
from clausefst.learn.knowledge import GROUPS
from clausefst.learn.paradigms import Paradigms
from clausefst.learn.training import cleaned

RIDGE, GROUP_RIDGE, CASES_OF_A_CELL = 20, 50, 10
_STEPS, _STEPS_FROM_PRIOR = 8, 4
_FOLDS, _LARGEST_REHEARSED = 5, 1000
_ROWS_OF_A_CELL, _ROWS_OF_HIDDEN_CELLS, _OTHER_ROWS = 6, 70, 45


class Case(NamedTuple):
    """A query whose answer is known."""

    cell: Hashable
    gold: int | None  # the right form's place among the candidates
    evidence: Evidence


def case_of(cell: Hashable, form: str, evidence: Evidence) -> Case:
    return Case(cell, evidence.forms.index(form) if form in evidence.forms else None, evidence)


def rehearsals(rows):
    """Hides some cells and rows in turn, and gathers the evidence for them from the rest."""
    table = cleaned(rows)
    cells = list(dict.fromkeys(row[3] for row in table))
    Random(0).shuffle(cells)
    for fold in range(_FOLDS if len(table) <= _LARGEST_REHEARSED else 0):
        hidden = set(cells[fold::_FOLDS])
        rest, asked, counts = [], [], Counter()
        for row in Random(fold).sample(table, len(table)):
            if row[3] not in hidden:
                rest.append(row)
            elif counts[row[3]] < _ROWS_OF_A_CELL and len(asked) < _ROWS_OF_HIDDEN_CELLS:
                counts[row[3]] += 1
                asked.append(row)
        if spare := min(len(rest) // 15, _OTHER_ROWS):
            knowledge = learn(row[:3] for row in rest[spare:]).knowledge
            investigator = Investigator(knowledge, Paradigms(knowledge.examples))
            for lemma, form, _, cell in asked + rest[:spare]:
                yield case_of(cell, form, investigator.gather(lemma, cell))


def in_group(cases, group):
    return [case for case in cases if case.evidence.group == group]


def fit_shared(sets):
    """Weights for all cases at once, then for each group near those."""
    cases, counts = [], Counter()
    for each in sets:
        for case in each.dev + each.rehearsed:
            cell = each.name, case.cell
            counts[cell] += 1
            if counts[cell] <= CASES_OF_A_CELL and case.gold is not None:
                cases.append(case._replace(cell=cell))
    pooled = fit_rank(cases, RIDGE)
    fitted = {at: fit_rank(in_group(cases, at), GROUP_RIDGE, pooled) for at in GROUPS}
    return {group: named(cases[0].evidence.names, fitted[group]) for group in GROUPS}


def named(names, weights):
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def fit_rank(cases: Sequence[Case], ridge: float, prior: Floats | None = None) -> Floats:
    """Cases of one cell tell much the same, so together they count as the root of their number."""
    usable = [case for case in cases if case.gold is not None]
    counts = Counter(case.cell for case in usable)
    choices = [(case.evidence.values, case.gold or 0) for case in usable]
    return softmax_regression(choices, [counts[at.cell] ** -0.5 for at in usable], ridge, prior)


def softmax_regression(
    choices: Sequence[tuple[Floats, int]],
    weights: Sequence[float],
    ridge: float,
    prior: Floats | None = None,
) -> Floats:
    """By Newton's method. A choice is the rows of its options, and the right one's place."""
    rows = np.concatenate([values - values[gold] for values, gold in choices], dtype=np.float32)
    sizes = [len(values) for values, _ in choices]
    starts, of_choice = np.cumsum([0, *sizes[:-1]]), np.array(weights, np.float32)
    of_row = np.repeat(of_choice, sizes)
    centre = np.zeros(rows.shape[1]) if prior is None else prior
    fitted = centre.astype(np.float32)
    for step in range(_STEPS if prior is None else _STEPS_FROM_PRIOR):
        odds = np.exp(np.clip(rows @ fitted, -40, 40))
        shares = rows * (odds / np.repeat(np.add.reduceat(odds, starts), sizes))[:, None]
        means = np.add.reduceat(shares, starts)
        curvature = (shares.T * of_row) @ rows - (means.T * of_choice) @ means
        slope = of_choice @ means + ridge * (fitted - centre)
        move = np.linalg.solve(curvature + ridge * np.eye(len(fitted)), slope)
        fitted -= move * (0.7 if step < 2 else 1)
    return fitted
