# cython: wraparound=False, initializedcheck=False, nonecheck=False
"""The conditions of a network, checked for `Registers`, and the effort that a search has spent."""

from array import array

from clausefst.errors import NoAnswer
from clausefst.model.network import AMONG, CONDITION_SIZE, RELATED, Network

TOO_HARD = "the sentence is too long or too ambiguous"
NODE_STEPS = 10  # the effort of a node in a parse, against that of a condition
_MOST_STEPS, _DEEPEST = 40_000_000, 2000
_ENDLESS = 1_000_000_000  # the worst case of one condition, whose test nothing can interrupt


class ConditionTable:
    def __init__(self, network: Network) -> None:
        self.records, self.parts = array("q", network.conditions), array("q", network.parts)
        self.steps = self.depth = 0
        # For each condition: the variables that it needs, its depth, and the most steps it takes.
        self._sizes, self._depths, self._steps = [
            array("q", [1]) * (len(self.records) // CONDITION_SIZE) for _ in range(3)
        ]
        for condition in range(len(self._sizes)):
            self._measure(condition)

    def _measure(self, condition: int) -> None:
        at = condition * CONDITION_SIZE
        kind, first, second = self.records[at], self.records[at + 1], self.records[at + 2]
        other = second if kind == RELATED else first
        if first < 0 or other < 0 or (kind == RELATED and self.records[at + 3] < 0):
            raise IndexError(condition)
        if kind == AMONG or kind == RELATED:  # noqa: SIM109 (these are C integers)
            self._sizes[condition] = min(max(first, other), _MOST_STEPS) + 1
            return
        for place in range(first, second):
            part = self.parts[place]
            if not 0 <= part < condition or self._depths[part] == _DEEPEST:
                raise IndexError(condition)
            self._sizes[condition] = max(self._sizes[condition], self._sizes[part])
            self._depths[condition] = max(self._depths[condition], self._depths[part] + 1)
            self._steps[condition] = min(self._steps[condition] + self._steps[part], _ENDLESS)

    def record(self, condition: int, size: int) -> int:
        """The place of one that is safe to test on so many variables."""
        if condition < 0 or self._sizes[condition] > min(size, _MOST_STEPS):
            raise IndexError(condition)
        if self._steps[condition] == _ENDLESS:
            self._give_up()
        return condition * CONDITION_SIZE

    def begin(self) -> None:
        self.steps = self.depth = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MOST_STEPS:
            self._give_up()

    def enter(self, steps: int) -> None:
        """Compiled code has no limit of its own on recursion."""
        self.spend(steps)
        self.depth += 1
        if self.depth > _DEEPEST:
            self._give_up()

    def _give_up(self) -> None:
        raise NoAnswer(TOO_HARD, "too complex")
