# cython: boundscheck=False, wraparound=False, initializedcheck=False, nonecheck=False
"""What is known so far of the variables of one phrase, as in a finite-domain constraint solver.

A condition narrows the masks as far as it can, and waits if that does not settle it. Every change
goes on a trail, so that a search can take it back.

Most of a parse is spent here, so no index is checked where it is used: `ConditionTable` checks
those inside conditions once, and each public method those that it is given.
"""

from array import array

from clausefst.engine.phrases.conditions import ConditionTable
from clausefst.model.network import ALL, AMONG, CONDITION_SIZE, RELATED

FALSE, TRUE, OPEN = range(3)
# On the trail, in place of a variable. A lower number is for a condition that waits no longer.
_PROPAGATED, _WAITED = -1, -2
_UNSETTLED = 1 << 62  # beside the signs of a support: it needs a choice that is still to be made


class Registers:
    def __init__(
        self, conditions: ConditionTable, start: "array[int]", signs: "array[int] | None" = None
    ) -> None:
        """Without the variables' `signs`, each change wakes all the conditions."""
        self._conditions = conditions
        self._records, self._parts = self._conditions.records, self._conditions.parts
        self._signs = array("q", [1]) * len(start) if signs is None else signs
        self.masks = array("q", start)
        self._size = min(len(self.masks), len(self._signs))
        self._trail = array("q", bytes(1024))  # a place, and what it held
        self._waiting = array("q", bytes(512))  # a condition, and the signs that wake it
        self.mark = self._count = 0
        self._propagated = 0  # the waiting conditions have seen the trail up to here
        self._support = 0

    def undo(self, mark: int) -> None:
        at = self.mark
        while at > mark and at > 0:
            at -= 2
            place, held = self._trail[at], self._trail[at + 1]
            if place >= 0:
                self.masks[place] = held
            elif place == _PROPAGATED:
                self._propagated = held
            elif place == _WAITED:
                self._count -= 1
            else:
                self._waiting[_WAITED - 1 - place] = held
        self.mark = at

    def set(self, variable: int, mask: int) -> None:
        self._check(variable)
        self._remember(variable, self.masks[variable])
        self.masks[variable] = mask

    def narrow(self, variable: int, mask: int) -> bool:
        """False if no value is left."""
        self._check(variable)
        return self._narrow(variable, mask)

    def narrow_all(self, pairs: "array[int]", masks: "array[int]") -> bool:
        """Pairs of a variable and the place of its mask. If one fails, none is narrowed."""
        for at in range(0, len(pairs) - 1, 2):
            self._check(pairs[at])
            if not 0 <= pairs[at + 1] < len(masks):
                self._refuse(pairs[at + 1])
            if not self.masks[pairs[at]] & masks[pairs[at + 1]]:
                return False
        for at in range(0, len(pairs) - 1, 2):
            self._narrow(pairs[at], masks[pairs[at + 1]])
        return True

    def value(self, variable: int) -> int:
        """The first that is still possible."""
        self._check(variable)
        mask, value = self.masks[variable], 0
        while mask and not mask & 1:
            mask, value = mask >> 1, value + 1
        return value

    def holds(self, condition: int) -> bool:
        """Whichever values are yet chosen."""
        return self._holds(self._conditions.record(condition, self._size))

    def may_hold(self, condition: int) -> bool:
        return self._may_hold(self._conditions.record(condition, self._size))

    def truth(self, condition: int) -> int:
        return TRUE if self.holds(condition) else OPEN if self.may_hold(condition) else FALSE

    def assume(self, condition: int) -> bool:
        """False if it cannot hold. The masks may then be narrowed in part."""
        return self._assume(self._conditions.record(condition, self._size))

    def propagate(self) -> bool:
        """Tries again the waiting conditions whose variables have changed, until none has."""
        while True:
            changed = 0
            for at in range(self._propagated, self.mark, 2):
                if self._trail[at] >= 0:
                    changed |= self._signs[self._trail[at]]
            if not changed:
                return True
            self._conditions.spend(self._count >> 3)
            self._remember(_PROPAGATED, self._propagated)
            self._propagated = self.mark
            for place in range(0, 2 * self._count, 2):
                if changed & self._waiting[place + 1] and (at := self._waiting[place]):
                    truth = self._reduce(at)
                    if truth == FALSE:
                        return False
                    if truth == OPEN:
                        self._waiting[place + 1] = self._support
                    else:
                        self._remember(_WAITED - 1 - place, at)
                        self._waiting[place] = 0

    def undecided(self) -> int:
        """A variable on which a waiting condition hangs, or -1."""
        for place in range(0, 2 * self._count, 2):
            if self._waiting[place]:
                variable = self._open_variable(self._waiting[place])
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

    def _check(self, variable: int) -> None:
        if variable < 0 or variable >= self._size:
            self._refuse(variable)

    def _refuse(self, variable: int) -> None:
        raise IndexError(variable)

    def _narrow(self, variable: int, mask: int) -> bool:
        held = self.masks[variable]
        if held & mask and held & ~mask:
            self._remember(variable, held)
            self.masks[variable] = held & mask
        return held & mask != 0

    def _remember(self, place: int, held: int) -> None:
        if self.mark == len(self._trail):
            self._grow()
        self._trail[self.mark], self._trail[self.mark + 1] = place, held
        self.mark += 2

    def _grow(self) -> None:
        if self.mark == len(self._trail):
            self._trail = array("q", bytes(self._trail) * 2)
        if 2 * self._count == len(self._waiting):
            self._waiting = array("q", bytes(self._waiting) * 2)

    # From here on a condition is the place of its record.

    def _holds(self, at: int) -> bool:
        kind, first, second = self._records[at], self._records[at + 1], self._records[at + 2]
        if kind == AMONG:
            return not self.masks[first] & ~second
        if kind == RELATED:
            return self._relate(at, False) == TRUE
        self._conditions.steps += 1
        for part in range(first, second):
            if self._holds(CONDITION_SIZE * self._parts[part]) != (kind == ALL):
                return kind != ALL
        return kind == ALL

    def _may_hold(self, at: int) -> bool:
        """If so, `_support` gains the signs of the variables in the first way that it can."""
        if self._records[at] != AMONG:
            return self._compound_may_hold(at)
        variable, mask = self._records[at + 1], self._records[at + 2]
        if not self.masks[variable] & mask:
            return False
        self._support |= self._signs[variable] | (_UNSETTLED if self.masks[variable] & ~mask else 0)
        return True

    def _compound_may_hold(self, at: int) -> bool:
        kind, first, second = self._records[at], self._records[at + 1], self._records[at + 2]
        self._conditions.steps += 1
        if kind == RELATED:
            if (truth := self._relate(at, False)) != FALSE:
                self._support |= self._signs[first] | self._signs[second]
                self._support |= _UNSETTLED if truth == OPEN else 0
            return truth != FALSE
        if kind == ALL:
            support = self._support
            for part in range(first, second):
                if not self._may_hold(CONDITION_SIZE * self._parts[part]):
                    self._support = support
                    return False
            return True
        for part in range(first, second):
            if self._may_hold(CONDITION_SIZE * self._parts[part]):
                return True
        return False

    def _assume(self, at: int) -> bool:
        if self._records[at] == AMONG:
            return self._narrow(self._records[at + 1], self._records[at + 2])
        return self._assume_compound(at)

    def _assume_compound(self, at: int) -> bool:
        if self._records[at] == ALL:
            self._conditions.steps += 1
            for part in range(self._records[at + 1], self._records[at + 2]):
                if not self._assume(CONDITION_SIZE * self._parts[part]):
                    return False
            return True
        truth = self._reduce(at)
        if truth == OPEN:
            if 2 * self._count == len(self._waiting):
                self._grow()
            self._waiting[2 * self._count], self._waiting[2 * self._count + 1] = at, self._support
            self._count += 1
            self._remember(_WAITED, 0)
        return truth != FALSE

    def _reduce(self, at: int) -> int:
        """Assumes a relation, or the only part of a disjunction that can hold.

        If two parts can, nothing follows until their `_support` changes.
        """
        if self._records[at] == RELATED:
            self._support = self._signs[self._records[at + 1]] | self._signs[self._records[at + 2]]
            return self._relate(at, True)
        self._conditions.steps += 1
        possible, support = -1, 0
        for part in range(self._records[at + 1], self._records[at + 2]):
            self._support = 0
            if self._may_hold(CONDITION_SIZE * self._parts[part]):
                if not self._support & _UNSETTLED:
                    return TRUE
                if possible >= 0:
                    self._support |= support
                    return OPEN  # a later part may be true, which `undecided` will see
                possible, support = CONDITION_SIZE * self._parts[part], self._support
        return TRUE if possible >= 0 and self._assume(possible) else FALSE

    def _relate(self, at: int, narrowing: bool) -> int:
        first, second, row = self._records[at + 1], self._records[at + 2], self._records[at + 3]
        left, others = self.masks[first], self.masks[second]
        fitting = some = 0
        every, bit = -1, 1
        while left > 0 and row < len(self._parts):
            if left & 1 and self._parts[row] & others:
                fitting, some = fitting | bit, some | self._parts[row] & others
                every &= self._parts[row]
            left, bit, row = left >> 1, bit << 1, row + 1
        if not fitting:
            return FALSE
        if narrowing:
            self._narrow(first, fitting)
            self._narrow(second, some)
        settled = fitting == self.masks[first] and not self.masks[second] & ~every
        return TRUE if settled else OPEN

    def _open_variable(self, at: int) -> int:
        kind, first, second = self._records[at], self._records[at + 1], self._records[at + 2]
        if self._holds(at) or not self._may_hold(at):
            return -1
        if kind == AMONG:
            return first
        if kind == RELATED:
            return first if self.masks[first] & self.masks[first] - 1 else second
        for part in range(first, second):
            variable = self._open_variable(CONDITION_SIZE * self._parts[part])
            if variable >= 0:
                return variable
        return -1
