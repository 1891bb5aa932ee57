# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""How a sentence was worded, as costs for the wordings of another bundle that depart from it.

A *role* is a place of the clause or of one of its phrases. The verb's role is at the first verb
form, and only the subject is ordered against it, since tenses move the verb among the others.
"""

from collections.abc import Mapping

from clausefst.engine.phrases.steps import Step
from clausefst.lexicon.words import Word
from clausefst.model.network import (
    ALWAYS,
    BODY,
    EMPTY,
    FIRST,
    GUARD,
    JOINED,
    MOST_VALUES,
    NODE_SIZE,
    ONLY_ACCEPTED,
    PHRASE,
    ROW_SIZE,
    ROWS,
    SCRAMBLED,
    SECOND,
    TEXT,
    WORD,
    Network,
)

# A wording that is only understood is not worth a choice, but it is worth the order.
OTHER_ORDER, OTHER_ROW, ACCEPTED_ROW, _MOVED, _SUBJECT = 1, 2, 3, 8, 8
_LOST_CHOICE, _LOST_ACCEPTED = 1, 4  # for a wording that does not come to a marked choice
_NONE, _SEVERAL = -1, -2


class Style:
    def __init__(
        self, network: Network, steps: list[Step], subject: int, continues: Mapping[int, int]
    ) -> None:
        """From the steps of a wording. `subject` is its place in the clause, or -1.

        `continues` has 1 for a node that goes on with a word or a stem, and -1 for one that may.
        """
        self._continues = continues
        self._nodes, self._rows, self._subject = network.nodes, network.rows, subject
        self._size = max(len(self._nodes), MOST_VALUES)
        self._taken: dict[int, int] = {}  # the row of each table
        self._taken_after: dict[int, int] = {}  # the same by the role before, if it stood twice
        self._chosen: set[int] = set()  # the marked alternatives: those that were not the first
        self._marked: dict[int, int] = {}  # a bit like a role's, for each of their tables
        self._losses: list[tuple[int, int]] = []  # each such bit, with the cost of its loss
        self._parts: dict[int, int] = {}  # the turn of each part of a scramble
        self._forms: dict[int, tuple[str, int]] = {}  # those that are not the first doublet
        self._ranks: dict[int, int] = {}  # of the roles, in the order of the text
        self._before: list[int] = []  # for each, a bit for those that must come first
        self._siblings: dict[int, int] = {}
        self._last = 0
        self.keeps_order = self.keeps_subject = True
        for at in range(len(steps) - 1):
            self._note(steps[at], steps[at + 1])
        clause = steps[0].phrase.instance
        self._is_dropped = subject not in self._ranks and subject not in clause.fillings

    def _note(self, step: Step, following: Step) -> None:
        path = step.phrase.path
        if step.kind == ROWS:
            guard = self._rows[step.taken * ROW_SIZE + GUARD]
            if guard != ALWAYS and following.mark == step.mark:
                return  # the row was the only one
            key = self._key(path, step.node)
            self._taken_after[key * 64 + self._last] = step.taken
            if self._taken.setdefault(key, step.taken) != step.taken:
                self._taken[key] = _SEVERAL
            if self._is_choice(step.node):
                self._note_choice(step, key)
        elif step.kind == SCRAMBLED and step.taken >= 0:  # only a part that speaks is taken
            body = self._rows[step.taken * ROW_SIZE + BODY]
            self._parts.setdefault(self._key(path, body), step.number)
        elif step.kind == WORD and step.taken:
            place = self._nodes[step.node * NODE_SIZE + SECOND]
            self._forms[self._key(path, place)] = step.text, step.taken
        if (place := self._role(step)) >= 0:
            self._rank(path, place)

    def forget(self, usual: list[Step]) -> None:
        """The rows that the grammar's own wording of the same bundle takes too."""
        for step in usual:
            key = self._key(step.phrase.path, step.node)
            if step.kind == ROWS and self._taken.get(key) == step.taken:
                del self._taken[key]
                body = self._rows[step.taken * ROW_SIZE + BODY]
                self._chosen.discard(self._key(step.phrase.path, body))

    def _note_choice(self, step: Step, key: int) -> None:
        at, one = step.taken * ROW_SIZE, 1
        is_marked = step.taken > self._nodes[step.node * NODE_SIZE + FIRST]
        if is_marked and key not in self._marked and len(self._before) < MOST_VALUES:
            self._chosen.add(self._key(step.phrase.path, self._rows[at + BODY]))
            self._marked[key] = one << len(self._before)
            loss = _LOST_ACCEPTED if self._rows[at + ONLY_ACCEPTED] else _LOST_CHOICE
            self._losses.append((self._marked[key], loss))
            self._before.append(0)

    def _is_choice(self, node: int) -> bool:
        """Between ways to say something. Whether a word stands here at all is a matter of order."""
        at = node * NODE_SIZE
        for row in range(self._nodes[at + FIRST], self._nodes[at + SECOND]):
            if self._rows[row * ROW_SIZE + GUARD] != ALWAYS:
                return False
            if self._nodes[self._rows[row * ROW_SIZE + BODY] * NODE_SIZE] == EMPTY:
                return False
        return True

    def _rank(self, path: int, place: int) -> None:
        key, rank, one = self._key(path, place), len(self._before), 1
        if key not in self._ranks and rank < MOST_VALUES:
            earlier = self._siblings.get(path, 0)
            self._ranks[key], self._siblings[path] = rank, earlier | one << rank
            if not path and not place:
                earlier &= self._bit(self._subject)
            elif not path and place != self._subject:
                earlier &= ~self._bit(0)
            self._before.append(earlier)
        self._last = self._ranks.get(key, _NONE) + 1

    def _bit(self, place: int) -> int:
        rank, one = self._ranks.get(place, _NONE), 1
        return 0 if rank < 0 else one << rank

    def _key(self, path: int, number: int) -> int:
        return path * self._size + number

    def _role(self, step: Step) -> int:
        """The place that a step says, or -1. An affix is no subject."""
        second = self._nodes[step.node * NODE_SIZE + SECOND]
        if step.kind == WORD or step.kind == PHRASE:
            return second
        if step.kind != TEXT:
            return _NONE
        if second:
            return 0 if step.phrase.caller is None else _NONE
        is_subject = step.phrase.caller is None and step.owner == self._subject >= 0
        return _NONE if is_subject and self._is_affix(step) else step.owner

    def _is_affix(self, step: Step) -> bool:
        rest = step.rest
        while rest is not None and rest.kind == JOINED:
            if (continues := self._continues[self._nodes[rest.node * NODE_SIZE + SECOND]]) >= 0:
                return continues > 0 or (step.count > 0 and not step.space)
            rest = rest.rest
        return step.count > 0 and not step.space

    def row(self, step: Step, first: int, last: int) -> int:
        """The one of a table's rows that was taken, or that says what was said; else -1."""
        path = step.phrase.path
        key = self._key(path, step.node)
        taken = self._taken.get(key, _NONE)
        if taken == _SEVERAL:
            return self._taken_after.get(key * 64 + step.last, _NONE)
        if taken >= 0 or not self._chosen or not self._is_choice(step.node):
            return taken
        for row in range(first, last):
            if self._key(path, self._rows[row * ROW_SIZE + BODY]) in self._chosen:
                return row
        return _NONE

    def mark(self, step: Step) -> int:
        """The bit for taking the row that `row` gives."""
        return self._marked.get(self._key(step.phrase.path, step.node), 0) if self._marked else 0

    def part(self, step: Step, first: int, last: int) -> int:
        """The next row of a scramble. The parts that spoke change places among themselves."""
        position = last
        for row in range(first, last):
            position -= step.left >> row - first & 1
        if self._turn(step, position) < 0:
            return position
        found, least = position, 1 << 30
        for row in range(first, last):
            if step.left >> row - first & 1 and 0 <= (turn := self._turn(step, row)) < least:
                found, least = row, turn
        return found

    def _turn(self, step: Step, row: int) -> int:
        return self._parts.get(
            self._key(step.phrase.path, self._rows[row * ROW_SIZE + BODY]), _NONE
        )

    def doublet(self, step: Step, place: int, word: Word, cell: int) -> int:
        """That of the form which was used, or of one in the same position."""
        if not self._forms or (used := self._forms.get(self._key(step.phrase.path, place))) is None:
            return 0
        produced = word.forms.get(cell, ())
        for number, form in enumerate([*produced, *word.accepted.get(cell, ())]):
            if used[0] in (form, form.partition(" ")[0]):
                return number
        return used[1] if used[1] < len(produced) else 0

    def pass_role(self, step: Step) -> None:
        """Leaves the `cost`, `roles` and `last` after a step that is about to speak."""
        self.cost, self.roles, self.last, one = step.cost, step.roles, step.last, 1
        if (place := self._role(step)) < 0:
            return
        rank = self._ranks.get(self._key(step.phrase.path, place), _NONE)
        self.last = rank + 1
        if rank < 0:
            is_pronoun = step.kind == TEXT and place == self._subject and not step.phrase.path
            if is_pronoun and self._is_dropped and self.keeps_subject:
                self.cost += _SUBJECT
        elif not self.roles >> rank & 1:
            self.roles |= one << rank
            skipped = self._before[rank] if self.keeps_order else 0
            skipped &= ~self.roles
            while skipped:
                self.cost, skipped = self.cost + _MOVED, skipped & skipped - 1

    def closing_cost(self, step: Step) -> int:
        is_lost = self._bit(self._subject) & ~step.roles
        cost = _SUBJECT if is_lost and self.keeps_subject else 0
        for bit, loss in self._losses if self.keeps_order else ():
            cost += 0 if step.roles & bit else loss
        return cost
