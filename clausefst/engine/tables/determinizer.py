"""Determinizes the sound rules on the fly, by the subset construction for transducers.

A subset pairs each state with its *residual*: output that is delayed, since it may yet be wrong.
"""

import sys
from bisect import bisect

from clausefst.engine.tables.forms import FormClass
from clausefst.engine.tables.row_graph import EMPTY, TAIL_FIELD, RowStore
from clausefst.model.rewriter import Rewriter
from clausefst.text import TAIL

Residual = tuple[int, ...]  # code points; the numbers after the last of those are fields
_CODE_POINTS = sys.maxunicode + 1


class Subset:
    def __init__(self, number: int, members: frozenset[tuple[int, Residual]]) -> None:
        self.number = number
        self.members = members
        self.endings: list[int] = []  # what is left to write if the clause ends; preferred first
        self.transitions: dict[str | FormClass, Transition] = {}


class Transition:
    def __init__(self, output: int, target: Subset | None) -> None:
        self.output = output
        self.target = target  # None if the rules reject the input


class Determinizer:
    def __init__(self, sounds: Rewriter, store: RowStore) -> None:
        self._sounds = sounds
        self._store = store
        self._subsets: dict[frozenset[tuple[int, Residual]], Subset] = {}
        self._runs: dict[tuple[int, str], list[tuple[int, Residual]]] = {}
        self.size = 0
        opening = sounds.closures[sounds.machine.start]
        self.start = self._transition([(state, _code_points(text)) for text, state in opening])

    def step(self, subset: Subset, read: str | FormClass) -> Transition:
        transition = subset.transitions.get(read)
        if transition is None:
            members = [
                (end, residual + written)
                for state, residual in subset.members
                for end, written in (
                    self._run(state, read) if isinstance(read, str) else _through(state, read)
                )
            ]
            transition = subset.transitions[read] = self._transition(members)
        return transition

    def _run(self, state: int, text: str) -> list[tuple[int, Residual]]:
        found = self._runs.get((state, text))
        if found is None:
            runs, moves = {(state, "")}, self._sounds.moves
            for character in text:
                runs = {
                    (end, said + more) for at, said in runs for more, end in moves[at, character]
                }
            found = self._runs[state, text] = [(end, _code_points(said)) for end, said in runs]
        return found

    def _transition(self, members: list[tuple[int, Residual]]) -> Transition:
        """It writes what all the residuals begin with."""
        self.size += 1
        if not members:
            return Transition(EMPTY, None)
        residuals = [residual for _, residual in members]
        first, last, size = min(residuals), max(residuals), 0
        while size < len(first) and first[size] == last[size]:
            size += 1
        rest = frozenset([(state, residual[size:]) for state, residual in members])
        subset = self._subsets.get(rest)
        if subset is None:
            subset = self._subsets[rest] = Subset(len(self._subsets), rest)
            finals, tiers = self._sounds.machine.finals, self._sounds.machine.tiers
            endings = sorted(
                [(bisect(tiers, state), left) for state, left in rest if state in finals]
            )
            distinct = dict.fromkeys([left for _, left in endings[: None if tiers else 1]])
            subset.endings = [self._template(left) for left in distinct]
        return Transition(self._template(first[:size]), subset)

    def _template(self, symbols: Residual) -> int:
        parts = [chr(at) if at < _CODE_POINTS else at - _CODE_POINTS for at in symbols]
        return self._store.template([TAIL_FIELD if part == TAIL else part for part in parts])


def _code_points(text: str) -> Residual:
    return tuple([ord(character) for character in text])


def _through(state: int, form: FormClass) -> list[tuple[int, Residual]]:
    return [
        (end, (_CODE_POINTS + field,))
        for field, pairs in zip(form.fields, form.spellings, strict=True)
        for entry, end in pairs
        if entry == state
    ]
