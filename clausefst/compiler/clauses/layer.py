"""Builds the machines of the clause layer: one for generation, and a looser one for analysis."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from clausefst.compiler import fst
from clausefst.compiler.clauses.checks import check_slots
from clausefst.compiler.clauses.conditions import ClauseConditions
from clausefst.compiler.clauses.machine import ClauseMachine
from clausefst.compiler.sounds.cascade import wording
from clausefst.compiler.terms import JOIN, Term, fingerprint, formula
from clausefst.model.compiled import Act, Requirement, Token
from clausefst.model.formula import AND, RELATED, Formula
from clausefst.model.machine import Machine
from clausefst.spec import syntax

_MACHINES_KEPT = 16


class ClauseLayer(NamedTuple):
    clause: Machine
    analysis_clause: Machine
    wording: Machine
    tokens: tuple[Token, ...]
    deferred: tuple[
        tuple[Formula, float], ...
    ]  # what analysis checks on readings, as infinite weights


class Reuse(dict[object, ClauseLayer]):
    """The latest clause machines, by what they were built from."""


def clause_layer(
    conditions: ClauseConditions,
    body: Term,
    required: Sequence[tuple[Term, Requirement]],
    orders: Sequence[Term],
    reuse: Reuse | None,
) -> ClauseLayer:
    """`orders` has the condition for each way to print a bundle."""
    terms, inventory = conditions.terms, conditions.inventory
    where = (conditions.spec.get(syntax.Clause) or conditions.spec).where
    printing = [(when, terms.emit(Token(Act.ORDER, number=at))) for at, when in enumerate(orders)]
    whole = terms.pair(JOIN, body, terms.cases(printing, where))
    rows = [(term, requirement.where) for term, requirement in required]
    legal = terms.all([conditions.arguments.list_is_filled_in_order(), *(term for term, _ in rows)])
    parts = legal.items if legal.kind == AND else (legal,)

    def build(deferred: Sequence[Term]) -> ClauseLayer:
        builder = ClauseMachine(terms, inventory.bundle_size, where, rows)
        acceptor = builder.build(whole, legal)
        clause = analysis_clause = fst.flatten(acceptor)
        check_slots(clause, builder.tokens, conditions.declared.slots, inventory, where)
        if deferred:
            acceptor = builder.build(whole, terms.all(at for at in parts if at not in deferred))
            analysis_clause = fst.flatten(acceptor)
        tokens = tuple(builder.tokens)
        weights = tuple((formula(terms.negated(part)), inf) for part in deferred)
        return ClauseLayer(clause, analysis_clause, wording(acceptor, tokens), tokens, weights)

    if reuse is None:
        # To check agreement, or what a verb allows, the machine for analysis would have to
        # remember every argument.
        return build([at for at in parts if at.variables >> inventory.bundle_size or _relates(at)])
    key = inventory.variables, fingerprint(whole, {}), fingerprint(legal, {})
    layer = reuse[key] = reuse.pop(key) if key in reuse else build(())
    if len(reuse) > _MACHINES_KEPT:
        del reuse[next(iter(reuse))]
    return layer


def _relates(condition: Term) -> bool:
    return condition.kind == RELATED or any(map(_relates, condition.items))
