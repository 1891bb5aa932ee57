"""Builds the clause machine: the intersection of a clause term with the grammar's requirements.

A state is what remains of both, and the values that each variable may still have. A variable is
tested only as far as the next word needs, and gets its label once nothing later depends on it. No
bundle is ever enumerated, so size depends only on what is live across each position.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

import pynini
from pynini import Fst

from clausefst.compiler import fst
from clausefst.compiler.terms import CASES, CHOICE, EMIT, JOIN, SPACED, Term, Terms, relation_row
from clausefst.errors import Location, mistake
from clausefst.model.compiled import Act, Token
from clausefst.model.formula import AND, IN, RELATED, bits
from clausefst.text import TAIL

MAX_STATES = 600_000
MAX_TERMS = 3_000_000
_SETTLED = 0
_SPACE = Token(Act.TEXT, " ")

# What is left of the clause and of the requirements, and the mask of each variable's open values.
State = tuple[Term, Term, tuple[int, ...]]


class _Front(NamedTuple):
    """What a term does first: test a table's conditions, or take one of these steps, or end."""

    cases: Term | None = None
    steps: tuple[tuple[Token, Term], ...] = ()


class ClauseMachine:
    def __init__(
        self,
        terms: Terms,
        bundle_size: int,
        where: Location,
        required: Sequence[tuple[Term, Location]] = (),
    ) -> None:
        """`required` has the rows of `require`, so that one can be named if it is too costly."""
        self._required = required
        self._where = where
        self._labels = {Token(Act.TEXT): 0}
        self._terms = terms
        self._bundle_size = bundle_size
        self._fronts: dict[Term, _Front] = {}
        self._splits: dict[tuple[Term, int], list[int]] = {}
        self._tests: dict[tuple[int, int], Token] = {}
        self._states_by_table: Counter[Location] = Counter()

    @property
    def tokens(self) -> list[Token]:
        """What each label of the machines built so far stands for."""
        return list(self._labels)

    def build(self, clause: Term, requirement: Term) -> Fst:
        """A minimal acceptor."""
        machine = self._explore(clause, requirement, MAX_STATES, MAX_TERMS)
        if machine is None:
            raise mistake(
                self._culprit(clause),
                f"the clause machine grows too large here (the limit is {MAX_STATES} states)",
                "test fewer features at once, or test them nearer to where they show",
            )
        return pynini.minimize(pynini.connect(machine))

    def _explore(
        self, clause: Term, requirement: Term, max_states: int, max_terms: int
    ) -> Fst | None:
        start = (clause, requirement, tuple(self._terms.everything[: self._bundle_size]))
        numbers, states = {start: 0}, [start]
        labels = self._labels
        arcs, finals = [], []
        for number, state in enumerate(states):
            for token, target in self._moves(state):
                if token is None:
                    finals.append(number)
                    continue
                label = labels.setdefault(token, len(labels))
                arcs.append((number, label, label, numbers.setdefault(target, len(states))))
                if len(numbers) > len(states):
                    states.append(target)
            if len(states) > max_states or len(self._terms) > max_terms:
                return None
        return fst.build(arcs, len(states), finals)

    def _culprit(self, clause: Term) -> Location:
        """The busiest table, or the widest requirement if the tables are small by themselves."""
        terms = self._terms
        table = self._states_by_table.most_common(1)[0][0] if self._states_by_table else self._where
        room = MAX_STATES // 5, len(terms) + MAX_TERMS // 5
        if not self._required or self._explore(clause, terms.true, *room) is None:
            return table
        sizes = [mask.bit_count() for mask in terms.everything]
        return max(
            self._required, key=lambda row: prod(sizes[at] for at in bits(row[0].variables))
        )[1]

    def _moves(self, state: State) -> Iterator[tuple[Token | None, State]]:
        term, requirement, open_values = state
        if requirement is self._terms.false:
            return
        if (variable := self._due(state)) is not None:
            yield from self._branch(state, variable, self._singly(state, variable))
            return
        front = self._front(term)
        if front.cases is not None:
            self._states_by_table[front.cases.data] += 1
            variable = _first_variable(front.cases)
            if variable >= self._bundle_size:
                masks = self._singly(state, variable)
            else:
                masks = self._split(front.cases, variable, open_values[variable])
            yield from self._branch(state, variable, masks)
        elif front.steps:
            yield from ((token, (rest, requirement, open_values)) for token, rest in front.steps)
        elif any(open_values) or requirement.variables:
            unsettled = (at for at, mask in enumerate(open_values) if mask)
            variable = next(unsettled) if any(open_values) else _first_variable(requirement)
            yield from self._branch(state, variable, self._singly(state, variable))
        else:
            yield None, state

    def _due(self, state: State) -> int | None:
        """A variable that is due its label: it has one value left, or its last test is past."""
        term, requirement, open_values = state
        for part in requirement.items if requirement.kind == AND else (requirement,):
            if part.kind == IN and part.data[0] < self._bundle_size:
                left = part.data[1] & open_values[part.data[0]]
                if left.bit_count() <= 1:
                    return int(part.data[0])
        everything = self._terms.everything
        for variable, mask in enumerate(open_values):
            if mask and mask != everything[variable] and not term.variables >> variable & 1:
                return variable
        return None

    def _singly(self, state: State, variable: int) -> list[int]:
        mask = (
            state[2][variable] if variable < self._bundle_size else self._terms.everything[variable]
        )
        return [1 << value for value in bits(mask)]

    def _branch(
        self, state: State, variable: int, masks: list[int]
    ) -> Iterator[tuple[Token, State]]:
        term, requirement, open_values = state
        narrow = self._terms.narrow
        for mask in masks:
            rest = narrow(requirement, variable, mask)
            if rest is self._terms.false:
                continue
            several = mask.bit_count() > 1
            values = open_values
            if variable < self._bundle_size:
                left = mask if several else _SETTLED
                values = (*open_values[:variable], left, *open_values[variable + 1 :])
            token = self._tests.get((variable, mask))
            if token is None:
                token = Token(Act.TEST if several else Act.VALUE, "", variable, mask)
                self._tests[variable, mask] = token
            yield token, (narrow(term, variable, mask), rest, values)

    def _split(self, cases: Term, variable: int, mask: int) -> list[int]:
        """The open values, grouped as coarsely as the table's own conditions allow."""
        if (cases, mask) not in self._splits:
            atoms = {atom for each in cases.items[::2] for atom in _atoms(each, variable)}
            groups: dict[tuple[int, ...], int] = {}
            for value in bits(mask):
                behaviour = tuple(
                    atom.data[1] >> value & 1
                    if atom.kind == IN
                    else relation_row(atom, variable, value)
                    for atom in atoms
                )
                groups[behaviour] = groups.get(behaviour, 0) | 1 << value
            self._splits[cases, mask] = list(groups.values())
        return self._splits[cases, mask]

    def _front(self, term: Term) -> _Front:
        if term not in self._fronts:
            self._fronts[term] = self._find_front(term)
        return self._fronts[term]

    def _find_front(self, term: Term) -> _Front:
        terms = self._terms
        if term.kind == CASES:
            return _Front(term)
        if term.kind == EMIT:
            return _Front(steps=((term.data, terms.empty),))
        if term.kind == CHOICE:
            return _Front(steps=tuple(zip(term.data, term.items, strict=True)))
        if not term.items:
            return _Front()
        inner = self._front(term.items[0])
        if inner.cases is not None:
            return inner
        return _Front(steps=tuple(self._within(term, *step) for step in inner.steps))

    def _within(self, term: Term, token: Token, rest: Term) -> tuple[Token, Term]:
        """A step of the term's first item, as a step of the whole."""
        terms = self._terms
        writes = token.writes and token.text != TAIL  # a tail brings its own space
        if token.act is Act.GAP:
            return token, terms.empty
        if term.kind == SPACED:
            if token.act is Act.SLOT:
                return _SPACE, term.items[0]
            if writes:
                return Token(Act.TEXT, " " + token.text), rest
            return token, terms.spaced(rest)
        if writes and term.kind != JOIN:
            return token, terms.pair(JOIN, rest, terms.spaced(term.items[1]))
        return token, terms.pair(term.kind, rest, term.items[1])


def _first_variable(term: Term) -> int:
    while term.kind not in (IN, RELATED):
        term = term.items[0]
    return int(term.data[0])


def _atoms(condition: Term, variable: int) -> Iterator[Term]:
    if condition.variables >> variable & 1:
        if not condition.items:
            yield condition
        for item in condition.items:
            yield from _atoms(item, variable)
