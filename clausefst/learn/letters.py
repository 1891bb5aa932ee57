"""The letter model: a logistic regression for each choice in writing a form."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from clausefst.learn.steps import (
    DONE,
    KEEP,
    PREFIX,
    START,
    STEM,
    SUFFIX,
    Cues,
    EditPlan,
    Steps,
    WriterState,
    planned,
)

UNIT = 0.01  # weights are stored as whole numbers of this
_UNLISTED_CHOICE, _UNCHANGEABLE_LETTER = -3, -6  # log chances
_MAX_EXPANSIONS = 80


class LetterWeights(NamedTuple):
    changeable: frozenset[str]
    choices: list[list[str]]  # by phase; column 0 stands for any other choice
    weights: dict[str, dict[str, list[int]]]  # context, cue: column, weight, column, weight...


class LetterModel:
    def __init__(self, stored: LetterWeights, steps: Steps) -> None:
        self.steps = steps
        self.columns = [{each: at for at, each in enumerate(row, 1)} for row in stored.choices]
        next_row = count(1)  # row 0 is unused, so that a row's number is never false
        self.rows = {
            context: dict(zip(cues, next_row, strict=False))
            for context, cues in stored.weights.items()
        }
        packed = [row for cues in stored.weights.values() for row in cues.values()]
        numbers = np.fromiter(chain.from_iterable(packed), int)
        rows = np.repeat(np.arange(1, len(packed) + 1), np.fromiter(map(len, packed), int) // 2)
        self.matrix = np.zeros((len(packed) + 1, max(map(len, stored.choices)) + 1), np.float32)
        self.matrix[rows, numbers[::2]] = numbers[1::2] * UNIT


class Writer:
    """The letter model at work on one lemma and cell."""

    def __init__(self, model: LetterModel, lemma: str, cues: Cues) -> None:
        self._model, self._steps, self._lemma = model, model.steps, lemma
        self._cues = cues
        self._rows: dict[str, list[int]] = {}
        self._known: dict[WriterState, list[float]] = {}

    def log_chances(self, plan: EditPlan) -> list[float]:
        """Of the plan's prefix, cut, stem and suffix."""
        totals = [0.0] * DONE
        for state, choice in self._steps.path(self._lemma, plan):
            column = self._model.columns[state[0]].get(choice, 0)
            totals[state[0]] += self._logs(state)[column] + (0 if column else _UNLISTED_CHOICE)
        for letter, choice in zip(self._lemma, plan.stem, strict=False):
            if choice != KEEP and letter not in self._steps.changeable:
                totals[STEM] += _UNCHANGEABLE_LETTER
        return totals

    def forms(self) -> Iterator[str]:
        """The likeliest first."""

        def options(state: WriterState) -> Iterable[tuple[float, str]]:
            logs = zip(self._logs(state)[1:], self._model.columns[state[0]], strict=False)
            return [(log + 0.15, choice) for log, choice in logs if log > -3]

        return self._search(options)

    def mended(self, plan: EditPlan) -> Iterator[str]:
        """Forms with the plan's affixes, but with the stem and alternating letters chosen anew."""

        def options(state: WriterState) -> Iterable[tuple[float, str]]:
            phase, wanted = state[0], planned(plan, state)
            logs, columns = self._logs(state), self._model.columns[phase]
            in_affix = phase in (PREFIX, SUFFIX)
            others = self._steps.harmony.alternations.get(wanted, ()) if in_affix else columns
            scores = {each: logs[columns[each]] for each in others if each in columns}
            scores[wanted] = logs[columns.get(wanted, 0)] + 0.5
            top = max(scores.values())
            refund = 0.3 - (0.7 * top if phase == SUFFIX else 0)  # the suffix is given
            return [(log + refund, choice) for choice, log in scores.items() if log > top - 1.5]

        return self._search(options)

    def _search(
        self, options: Callable[[WriterState], Iterable[tuple[float, str]]]
    ) -> Iterator[str]:
        heap = [(0.0, START)]
        for _ in range(_MAX_EXPANSIONS):
            if not heap:
                return
            cost, state = heappop(heap)
            if state[0] == DONE:
                yield state[4]
                continue
            for gain, choice in options(state):
                heappush(heap, (cost - gain, self._steps.advance(self._lemma, state, choice)))

    def _logs(self, state: WriterState) -> list[float]:
        if (logs := self._known.get(state)) is None:
            rows: list[int] = []
            looked_up, by_context = self._rows, self._model.rows
            for context, group in self._steps.contexts(self._lemma, state):
                if context in looked_up:
                    rows += looked_up[context]
                elif by_cue := by_context.get(context):
                    found = looked_up[context] = [*filter(None, map(by_cue.get, self._cues[group]))]
                    rows += found
            scores = np.add.reduce(self._model.matrix.take(rows, 0))
            logs = self._known[state] = (scores - np.logaddexp.reduce(scores)).tolist()
        return logs
