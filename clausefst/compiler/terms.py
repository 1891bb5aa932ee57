"""The clause layer as shared expressions that simplify as features become known.

Equal terms are one object. What remains of a clause after some decisions is therefore a ready name
for a state of its machine.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any

from clausefst.errors import Location
from clausefst.model.compiled import Token
from clausefst.model.formula import AND, IN, OR, RELATED, Formula, bits
from clausefst.model.inventory import Variable
from clausefst.model.tags import Tags

EMPTY, EMIT, CASES, CHOICE = "empty", "emit", "cases", "choice"
JOIN, WORDS, SPACED = "join", "words", "spaced"
LEAF, FRONT, SCRAMBLED = "leaf", "front", "scrambled"  # only in the sentence network


class Term:
    """A condition (IN, RELATED, AND, OR) or a stretch of clause."""

    __slots__ = ("data", "items", "kind", "narrowed", "variables")

    def __init__(self, kind: str, data: Any, items: tuple["Term", ...]) -> None:
        self.kind = kind
        self.data = data
        self.items = items
        self.narrowed: dict[tuple[int, int], Term] = {}
        variables = 1 << data[0] if kind == IN else 0
        if kind == RELATED:
            variables = 1 << data[0] | 1 << data[1]
        for item in items:
            variables |= item.variables
        self.variables: int = variables


class Terms:
    def __init__(self, variables: Sequence[Variable]) -> None:
        self._variables = variables
        self.everything = [variable.everything for variable in variables]
        self._known: dict[tuple[str, Any, tuple[Term, ...]], Term] = {}
        self.true = self._term(AND)
        self.false = self._term(OR)
        self.empty = self._term(EMPTY)

    def __len__(self) -> int:
        return len(self._known)

    def _term(self, kind: str, data: Any = None, items: tuple[Term, ...] = ()) -> Term:
        key = kind, data, items
        term = self._known.get(key)
        if term is None:
            term = self._known[key] = Term(kind, data, items)
        return term

    def constant(self, truth: object) -> Term:
        return self.true if truth else self.false

    def other(self, kind: str, data: object, items: tuple[Term, ...] = ()) -> Term:
        return self._term(kind, data, items)

    def among(self, variable: int, mask: int) -> Term:
        mask &= self.everything[variable]
        if not mask or mask == self.everything[variable]:
            return self.constant(mask)
        return self._term(IN, (variable, mask))

    def where(self, variable: int, test: Callable[[Tags], object]) -> Term:
        return self.among(variable, self._variables[variable].mask(test))

    def related(self, first: int, second: int, masks: tuple[int, ...]) -> Term:
        if first == second:
            return self.among(first, sum(mask & 1 << value for value, mask in enumerate(masks)))
        if self.everything[first] == 1:
            return self.among(second, masks[0])
        if self.everything[second] == 1:
            return self.among(first, sum((mask & 1) << value for value, mask in enumerate(masks)))
        return self._term(RELATED, (first, second, masks))

    def all(self, parts: Iterable[Term]) -> Term:
        return self._connect(AND, parts, self.false)

    def any(self, parts: Iterable[Term]) -> Term:
        return self._connect(OR, parts, self.true)

    def _connect(self, kind: str, parts: Iterable[Term], decisive: Term) -> Term:
        merged: dict[object, Term] = {}
        for whole in parts:
            if whole is decisive:
                return decisive
            for part in whole.items if whole.kind == kind else (whole,):
                if part.kind != IN:
                    merged[part] = part
                elif (other := merged.setdefault(part.data[0], part)) is not part:
                    variable, mask = part.data
                    mask = mask & other.data[1] if kind == AND else mask | other.data[1]
                    merged[variable] = self.among(variable, mask)
                    if merged[variable] is decisive:
                        return decisive
        items = tuple(merged.values())
        return items[0] if len(items) == 1 else self._term(kind, None, items)

    def negated(self, condition: Term) -> Term:
        if condition.kind == IN:
            variable, mask = condition.data
            return self.among(variable, self.everything[variable] ^ mask)
        if condition.kind == RELATED:
            first, second, masks = condition.data
            return self.related(first, second, tuple(self.everything[second] ^ m for m in masks))
        opposite = self.any if condition.kind == AND else self.all
        return opposite(map(self.negated, condition.items))

    def implies(self, premise: Term, conclusion: Term) -> Term:
        return self.any([self.negated(premise), conclusion])

    def emit(self, token: Token) -> Term:
        return self._term(EMIT, token)

    def pair(self, kind: str, first: Term, second: Term) -> Term:
        """JOIN, or WORDS for a space between the two if neither turns out empty."""
        if first is self.empty or second is self.empty:
            return second if first is self.empty else first
        return self._term(kind, None, (first, second))

    def sequence(self, kind: str, parts: Sequence[Term]) -> Term:
        whole = self.empty
        for part in reversed(parts):
            whole = self.pair(kind, part, whole)
        return whole

    def spaced(self, term: Term) -> Term:
        """With a space before it, unless it turns out empty."""
        return term if term is self.empty else self._term(SPACED, None, (term,))

    def cases(self, rows: Iterable[tuple[Term, Term]], where: Location) -> Term:
        """The body of the first row whose condition holds. The last condition must be true."""
        items: list[Term] = []
        for condition, body in rows:
            if condition is self.true:
                while items and items[-1] is body:
                    del items[-2:]
                return self._term(CASES, where, (*items, condition, body)) if items else body
            if condition is not self.false:
                items += (condition, body)
        raise AssertionError("no row fits")

    def choice(self, options: Sequence[tuple[Token, Term]]) -> Term:
        tokens, items = zip(*options, strict=True)
        return self._term(CHOICE, tokens, items)

    def narrow(self, term: Term, variable: int, mask: int) -> Term:
        """What is left of a term once the variable is known to have a value in `mask`."""
        if not term.variables >> variable & 1:
            return term
        result = term.narrowed.get((variable, mask))
        if result is None:
            result = term.narrowed[variable, mask] = self._narrow(term, variable, mask)
        return result

    def _narrow(self, term: Term, variable: int, mask: int) -> Term:
        kind, narrow = term.kind, self.narrow
        if kind == IN:
            shared = term.data[1] & mask
            return self.true if shared == mask else self.among(variable, shared)
        if kind == RELATED:
            rows = {relation_row(term, variable, value) for value in bits(mask)}
            other = term.data[term.data[0] == variable]
            return self.among(other, rows.pop()) if len(rows) == 1 else term
        if kind == CASES:
            conditions = (narrow(each, variable, mask) for each in term.items[::2])
            return self.cases(
                (
                    (condition, narrow(body, variable, mask))
                    for condition, body in zip(conditions, term.items[1::2], strict=True)
                    if condition is not self.false
                ),
                term.data,
            )
        items = [narrow(item, variable, mask) for item in term.items]
        if kind in (AND, OR):
            return self._connect(kind, items, self.false if kind == AND else self.true)
        if kind in (JOIN, WORDS):
            return self.pair(kind, *items)
        return (
            self.spaced(items[0]) if kind == SPACED else self._term(kind, term.data, tuple(items))
        )


def relation_row(term: Term, variable: int, value: int) -> int:
    """The values that a RELATED term allows its other variable, given this one's."""
    first, _, masks = term.data
    if variable == first:
        return int(masks[value])
    return sum((mask >> value & 1) << other for other, mask in enumerate(masks))


def solutions(
    terms: Terms, first: Term, rest: Term, hopeless: set[tuple[Term, Term]]
) -> Iterator[dict[int, int]]:
    """Values that satisfy both. `first` is settled first, so it should be the likelier to fail."""
    if terms.false in (first, rest) or (first, rest) in hopeless:
        return
    if not first.variables | rest.variables:
        yield {}
        return
    variable, solved = next(bits(first.variables or rest.variables)), False
    for value in bits(terms.everything[variable]):
        first_left, rest_left = (terms.narrow(term, variable, 1 << value) for term in (first, rest))
        for solution in solutions(terms, first_left, rest_left, hopeless):
            solved = True
            yield solution | {variable: value}
    if not solved:
        hopeless.add((first, rest))


def fingerprint(term: Term, known: dict[Term, bytes]) -> bytes:
    """Equal for terms of different compilations that say the same."""
    if term not in known:
        digest = sha256(repr((term.kind, None if term.kind == CASES else term.data)).encode())
        for item in term.items:
            digest.update(fingerprint(item, known))
        known[term] = digest.digest()
    return known[term]


def formula(condition: Term) -> Formula:
    if condition.kind in (IN, RELATED):
        return (condition.kind, *condition.data)
    return condition.kind, tuple(map(formula, condition.items))
