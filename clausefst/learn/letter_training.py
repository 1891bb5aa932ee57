"""Fits the letter model's weights by AdaGrad, a word at a time."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count, pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from clausefst.learn.cells import Floats
from clausefst.learn.examples import WordExample
from clausefst.learn.letters import UNIT, LetterWeights
from clausefst.learn.paradigms import Paradigms
from clausefst.learn.sounds import Harmony
from clausefst.learn.steps import DONE, KEEP, EditPlan, Steps, plan_of

_Batch = tuple[NDArray[np.int32], Floats]  # each step of a word: rows of weights, the right choice

_MAX_CHOICES = 47
_RATE = 0.09
_SMALLEST_WEIGHT = 3  # in UNITs; smaller ones are most of the file and none of the accuracy


def train_letters(
    examples: Sequence[WordExample], paradigms: Paradigms, harmony: Harmony, endings: frozenset[str]
) -> LetterWeights:
    plans = [plan_of(each.lemma, each.form, endings) for each in examples]
    steps = Steps(harmony, _changeable(examples, plans))
    paths = [list(steps.path(at.lemma, plan)) for at, plan in zip(examples, plans, strict=True)]
    made = Counter((state[0], choice) for path in paths for state, choice in path).most_common()
    choices = [[at[1] for at, _ in made if at[0] == phase][:_MAX_CHOICES] for phase in range(DONE)]
    columns = [{choice: at for at, choice in enumerate(row, 1)} for row in choices]
    targets = np.eye(max(map(len, choices)) + 1, dtype=np.float32)

    next_row = count(1).__next__  # row 0 is padding
    rows: defaultdict[str, defaultdict[str, int]] = defaultdict(lambda: defaultdict(next_row))
    words = []
    for (lemma, _, _, cell, _), path in zip(examples, paths, strict=True):
        cues = steps.cues(lemma, cell, paradigms.by_lemma[lemma].values())
        table: list[list[int]] = [[] for _ in path]
        for used, (state, _) in zip(table, path, strict=True):
            for context, group in steps.contexts(lemma, state):
                used.extend(map(rows[context].__getitem__, cues[group]))
        width = max(map(len, table))
        padded = np.array([used + [0] * (width - len(used)) for used in table], np.int32)
        words.append((padded, targets[[columns[at[0]].get(choice, 0) for at, choice in path]]))

    packed = _packed(_descend(words, next_row(), len(targets)))
    weights = {
        context: kept
        for context, cues_used in rows.items()
        if (kept := {cue: packed[row] for cue, row in cues_used.items() if row in packed})
    }
    return LetterWeights(steps.changeable, choices, weights)


def _changeable(examples: Sequence[WordExample], plans: Sequence[EditPlan]) -> frozenset[str]:
    totals = Counter("".join(each.lemma for each in examples))
    changed = Counter(
        letter
        for example, plan in zip(examples, plans, strict=True)
        for letter, choice in zip(example.lemma, plan.stem, strict=False)
        if choice != KEEP
    )
    return frozenset(at for at, times in changed.items() if times > max(1, totals[at] / 100))


def _descend(words: list[_Batch], height: int, width: int) -> Floats:
    weights = np.zeros((height, width), np.float32)
    squares = np.full(height, 0.3, np.float32)
    shuffle = Random(0).shuffle
    for _ in range(5 if len(words) < 3000 else 3):
        shuffle(words)
        for rows, targets in words:
            scores = np.einsum("srw->sw", weights.take(rows, 0))
            chances = np.exp(scores - scores.max(1, keepdims=True))
            errors = targets - chances / chances.sum(1, keepdims=True)
            sizes = (errors * errors).sum(1)
            if (wrong := sizes > 0.005).any():
                used = rows[wrong]
                squares[used] += sizes[wrong, None]
                weights[used] += (_RATE / np.sqrt(squares[used]))[..., None] * errors[wrong, None]
                weights[0] = 0
    return weights


def _packed(weights: Floats) -> dict[int, list[int]]:
    """The rows that have weights worth keeping, as column, weight, column, weight..."""
    least = (_SMALLEST_WEIGHT - 0.5) * UNIT
    rows, columns = np.nonzero((weights > least) | (weights < -least))
    values = np.rint(weights[rows, columns] / UNIT).astype(int)
    numbers = np.column_stack([columns, values]).ravel().tolist()
    kept, starts = np.unique(rows, return_index=True)
    spans = pairwise([*(2 * starts).tolist(), len(numbers)])
    return {row: numbers[a:b] for row, (a, b) in zip(kept.tolist(), spans, strict=True)}
