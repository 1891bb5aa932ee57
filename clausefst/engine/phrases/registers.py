# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""What is known so far of the variables of one phrase, as in a finite-domain constraint solver.

A condition narrows the masks as far as it can, and waits if that does not settle it. Every change
goes on a trail, so that a search can take it back.
"""

from array import array

from clausefst.errors import NoAnswer
from clausefst.model.network import ALL, AMONG, CONDITION_SIZE, RELATED, ROW_SIZE, Network

TOO_HARD = "the sentence is too long or too ambiguous"
FALSE, TRUE, OPEN = range(3)
# On the trail, in place of a variable. A lower number is for a condition that waits no longer.
_PROPAGATED, _WAITED = -1, -2
_MOST_STEPS, _DEEPEST = 40_000_000, 2000
_UNSETTLED = 1 << 62  # beside the signs of a support: it needs a choice that is still to be made


class ConditionTable:
    """Those of a network, and the effort that one search has spent."""

    def __init__(self, network: Network) -> None:
        self.records, self.parts, self.rows = network.conditions, network.parts, network.rows
        self.steps = self.depth = 0

    def begin(self) -> None:
        self.steps = self.depth = 0

    def enter(self, steps: int) -> None:
        """Compiled code has no limit of its own on recursion."""
        self.steps += steps
        self.depth += 1
        if self.steps > _MOST_STEPS or self.depth > _DEEPEST:
            raise NoAnswer(TOO_HARD, "too complex")


class Registers:
    def __init__(
        self, conditions: ConditionTable, start: "array[int]", signs: "array[int] | None" = None
    ) -> None:
        """Without the variables' `signs`, each change wakes all the conditions."""
        self._conditions = conditions
        self._records, self._parts = conditions.records, conditions.parts
        self._signs = array("q", [1]) * len(start) if signs is None else signs
        self.masks = array("q", start)
        self._trail = array("q", bytes(1024))  # a place, and what it held
        self._waiting = array("q", bytes(512))  # a condition, and the signs that wake it
        self.mark = self._count = 0
        self._propagated = 0  # the waiting conditions have seen the trail up to here

    def undo(self, mark: int) -> None:
        while self.mark > mark:
            self.mark -= 2
            place = self._trail[self.mark]
            if place >= 0:
                self.masks[place] = self._trail[self.mark + 1]
            elif place == _PROPAGATED:
                self._propagated = self._trail[self.mark + 1]
            elif place == _WAITED:
                self._count -= 1
            else:
                self._waiting[_WAITED - 1 - place] = self._trail[self.mark + 1]

    def set(self, variable: int, mask: int) -> None:
        self._remember(variable, self.masks[variable])
        self.masks[variable] = mask

    def narrow(self, variable: int, mask: int) -> bool:
        """False if no value is left."""
        left = self.masks[variable] & mask
        if left and left != self.masks[variable]:
            self.set(variable, left)
        return left != 0

    def value(self, variable: int) -> int:
        """The first that is still possible."""
        mask, value = self.masks[variable], 0
        while mask and not mask & 1:
            mask, value = mask >> 1, value + 1
        return value

    def holds(self, condition: int) -> bool:
        """Whichever values are yet chosen."""
        at = condition * CONDITION_SIZE
        kind, first, second = self._records[at], self._records[at + 1], self._records[at + 2]
        if kind == AMONG:
            return not self.masks[first] & ~second
        if kind == RELATED:
            return self._relate(at, False) == TRUE
        result = kind == ALL
        self._conditions.enter(1)
        for part in range(first, second):
            if self.holds(self._parts[part]) != result:
                result = not result
                break
        self._conditions.depth -= 1
        return result

    def truth(self, condition: int) -> int:
        support = self._support(condition)
        if not support:
            return FALSE
        return OPEN if support & _UNSETTLED and not self.holds(condition) else TRUE

    def _support(self, condition: int) -> int:
        """0 if it cannot hold. Or else the signs of the variables in the first way that it can."""
        at = condition * CONDITION_SIZE
        if self._records[at] != AMONG:
            return self._compound_support(at)
        variable = self._records[at + 1]
        mask = self.masks[variable]
        left = mask & self._records[at + 2]
        return self._signs[variable] | (_UNSETTLED if left != mask else 0) if left else 0

    def _compound_support(self, at: int) -> int:
        kind, first, second = self._records[at], self._records[at + 1], self._records[at + 2]
        if kind == RELATED:
            truth = self._relate(at, False)
            signs = self._signs[first] | self._signs[second]
            return 0 if truth == FALSE else signs if truth == TRUE else signs | _UNSETTLED
        self._conditions.enter(1)
        found = 0
        if kind == ALL:
            for part in range(first, second):
                if not (support := self._support(self._parts[part])):
                    found = 0
                    break
                found |= support
            else:
                found = found or 1
        else:
            for part in range(first, second):
                if found := self._support(self._parts[part]):
                    break
        self._conditions.depth -= 1
        return found

    def first_possible(self, first: int, end: int) -> int:
        """The first of these rows whose guard may hold, or `end`."""
        while first < end and not self._support(self._conditions.rows[first * ROW_SIZE]):
            first += 1
        return first

    def assume(self, condition: int) -> bool:
        """False if it cannot hold. The masks may then be narrowed in part."""
        at = condition * CONDITION_SIZE
        kind, first, second = self._records[at], self._records[at + 1], self._records[at + 2]
        if kind == AMONG:
            return self.narrow(first, second)
        truth = TRUE
        self._conditions.enter(1)
        if kind == ALL:
            for part in range(first, second):
                if not self._assume_part(self._parts[part]):
                    truth = FALSE
                    break
        else:
            truth = self._reduce(condition)
        self._conditions.depth -= 1
        if truth == OPEN:
            if 2 * self._count == len(self._waiting):
                self._waiting = array("q", bytes(self._waiting) * 2)
            self._waiting[2 * self._count] = condition
            self._waiting[2 * self._count + 1] = self._watched
            self._count += 1
            self._remember(_WAITED, 0)
        return truth != FALSE

    def _assume_part(self, condition: int) -> bool:
        at = condition * CONDITION_SIZE
        if self._records[at] == AMONG:
            return self.narrow(self._records[at + 1], self._records[at + 2])
        return self.assume(condition)

    def propagate(self) -> bool:
        """Tries again the waiting conditions whose variables have changed, until none has."""
        while True:
            changed = 0
            for at in range(self._propagated >> 1, self.mark >> 1):
                if self._trail[2 * at] >= 0:
                    changed |= self._signs[self._trail[2 * at]]
            if not changed:
                return True
            self._remember(_PROPAGATED, self._propagated)
            self._propagated = self.mark
            for place in range(self._count):
                condition = self._waiting[2 * place]
                if condition and changed & self._waiting[2 * place + 1]:
                    truth = self._reduce(condition)
                    if truth == FALSE:
                        return False
                    if truth == OPEN:
                        self._waiting[2 * place + 1] = self._watched
                    else:
                        self._remember(_WAITED - 1 - 2 * place, condition)
                        self._waiting[2 * place] = 0

    def undecided(self) -> int:
        """A variable on which a waiting condition hangs, or -1."""
        for place in range(self._count):
            if self._waiting[2 * place]:
                variable = self._open_variable(self._waiting[2 * place])
                if variable >= 0:
                    return variable
        return -1

    def satisfiable(self) -> bool:
        """If so, the masks are left at the first values that meet all conditions."""
        if not self.propagate():
            return False
        variable = self.undecided()
        if variable < 0:
            return True
        left, mark, found = self.masks[variable], self.mark, False
        self._conditions.enter(1)
        while left and not found:
            self.undo(mark)
            self.set(variable, left & -left)
            left &= left - 1
            found = self.satisfiable()
        self._conditions.depth -= 1
        return found

    def _remember(self, place: int, held: int) -> None:
        if self.mark == len(self._trail):
            self._trail = array("q", bytes(self._trail) * 2)
        self._trail[self.mark], self._trail[self.mark + 1] = place, held
        self.mark += 2

    def _reduce(self, condition: int) -> int:
        """Assumes a relation, or the only part of a disjunction that can hold.

        If two parts can, nothing follows until one of them changes. Their signs go in `_watched`.
        """
        at = condition * CONDITION_SIZE
        if self._records[at] == RELATED:
            self._watched = self._signs[self._records[at + 1]] | self._signs[self._records[at + 2]]
            return self._relate(at, True)
        self._conditions.steps += 1
        possible = watched = 0
        for part in range(self._records[at + 1], self._records[at + 2]):
            if support := self._support(self._parts[part]):
                if not support & _UNSETTLED:
                    return TRUE
                if possible:
                    self._watched = watched | support
                    return OPEN  # a later part may be true, which `undecided` will see
                possible, watched = self._parts[part], support
        return TRUE if possible and self.assume(possible) else FALSE

    def _relate(self, at: int, narrowing: bool) -> int:
        first, second, row = self._records[at + 1], self._records[at + 2], self._records[at + 3]
        left, others = self.masks[first], self.masks[second]
        fitting = some = 0
        every, bit = -1, 1
        while left > 0:
            if left & 1 and self._parts[row] & others:
                fitting, some = fitting | bit, some | self._parts[row] & others
                every &= self._parts[row]
            left, bit, row = left >> 1, bit << 1, row + 1
        if not fitting:
            return FALSE
        if narrowing:
            self.narrow(first, fitting)
            self.narrow(second, some)
        settled = fitting == self.masks[first] and not self.masks[second] & ~every
        return TRUE if settled else OPEN

    def _open_variable(self, condition: int) -> int:
        at = condition * CONDITION_SIZE
        kind, first, second = self._records[at], self._records[at + 1], self._records[at + 2]
        if self.truth(condition) != OPEN:
            return -1
        if kind == AMONG:
            return first
        if kind == RELATED:
            return first if self.masks[first] & self.masks[first] - 1 else second
        for part in range(first, second):
            variable = self._open_variable(self._parts[part])
            if variable >= 0:
                return variable
        return -1
