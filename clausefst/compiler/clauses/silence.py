"""The condition on which a stretch of clause says nothing."""

from collections.abc import Iterator
from enum import Enum

from clausefst.compiler.terms import CASES, CHOICE, EMIT, EMPTY, FRONT, LEAF, Term, Terms
from clausefst.model.formula import AND, IN, OR
from clausefst.model.tokens import Act
from clausefst.text import TAIL


class Wordings(Enum):
    PREFERRED = "preferred"
    PRODUCED = "produced"
    ACCEPTED = "accepted"


class Silence:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._known: dict[tuple[Term, Wordings], Term] = {}
        self._guards: dict[Term, list[Term]] = {}
        self._bounds: dict[Term, dict[int, int]] = {}

    def of(self, term: Term, wordings: Wordings) -> Term:
        """One of these wordings is empty."""
        if (term, wordings) not in self._known:
            self._known[term, wordings] = self._find(term, wordings)
        return self._known[term, wordings]

    def guards(self, cases: Term) -> list[Term]:
        """For each row, that it is the first to fit."""
        if cases not in self._guards:
            self._guards[cases] = list(self.exclusive(cases.items[::2]))
        return self._guards[cases]

    def bounds(self, condition: Term) -> dict[int, int]:
        """The values to which it confines some of its variables."""
        if condition not in self._bounds:
            parts = [self.bounds(part) for part in condition.items]
            found = dict([condition.data]) if condition.kind == IN else {}
            if condition.kind == AND:
                for variable, mask in (pair for part in parts for pair in part.items()):
                    found[variable] = found.get(variable, mask) & mask
            elif condition.kind == OR and parts:
                for variable in set(parts[0]).intersection(*parts):
                    found[variable] = 0
                    for part in parts:
                        found[variable] |= part[variable]
            self._bounds[condition] = found
        return self._bounds[condition]

    def within(self, condition: Term, bounds: dict[int, int]) -> Term:
        for variable, mask in bounds.items():
            condition = self._terms.narrow(condition, variable, mask)
        return condition

    def exclusive(self, conditions: tuple[Term, ...]) -> Iterator[Term]:
        terms = self._terms
        for at, condition in enumerate(conditions):
            own = self.bounds(condition)
            rivals = (
                other
                for other in conditions[:at]
                if all(mask & own.get(each, -1) for each, mask in self.bounds(other).items())
            )
            yield terms.all([condition, *(terms.negated(self.within(it, own)) for it in rivals)])

    def _find(self, term: Term, wordings: Wordings) -> Term:
        terms = self._terms
        if term.kind == EMIT:
            return terms.constant(not term.data.writes or term.data.text == TAIL)
        if term.kind in (EMPTY, LEAF, FRONT):
            return terms.constant(term.kind == EMPTY)
        if term.kind == CASES:
            rows = [self.of(body, wordings) for body in term.items[1::2]]
            if all(row is rows[0] for row in rows):
                return rows[0]
            return terms.any(map(terms.all, zip(self.guards(term), rows, strict=True)))
        if term.kind != CHOICE:
            return terms.all(self.of(part, wordings) for part in term.items)
        options = [
            option
            for token, option in zip(term.data, term.items, strict=True)
            if token.act is Act.CHOICE or wordings is Wordings.ACCEPTED
        ]
        options = options[:1] if wordings is Wordings.PREFERRED else options
        return terms.any(self.of(option, wordings) for option in options)
