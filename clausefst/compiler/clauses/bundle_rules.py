"""The statements about whole bundles: `require`, `order` and the ranking of readings."""

import unicodedata
from math import inf

from clausefst.compiler.alphabet import Alphabet
from clausefst.compiler.clauses.conditions import ClauseConditions
from clausefst.compiler.terms import Term, formula
from clausefst.errors import Report, mistake, suggest
from clausefst.model.compiled import Ranking, Requirement
from clausefst.model.inventory import Order
from clausefst.spec import syntax
from clausefst.spec.loader import Spec
from clausefst.text import describe

_FRAME_WEIGHT = 4.0
_PUNCTUATION = (("", "."), ("", "?"), ("", "!"))


def requirements(conditions: ClauseConditions, report: Report) -> list[tuple[Term, Requirement]]:
    terms, found = conditions.terms, []
    for statement in conditions.spec.all(syntax.Require):
        for row in statement.rows:
            with report.catching():
                parts = []
                for bound, there in conditions.arguments.instances(statement.over):
                    rule = conditions.condition(row.condition, bound)
                    if row.consequence:
                        rule = terms.implies(rule, conditions.condition(row.consequence, bound))
                    parts.append(terms.implies(there, rule))
                whole = terms.all(parts)
                message = statement.message.text.replace('\\"', '"')
                found.append((whole, Requirement(formula(whole), message, row.where)))
    return found


def orders(conditions: ClauseConditions, report: Report) -> list[tuple[Term, Order]]:
    """The rows of `order`, and the order of declaration for bundles that fit none."""
    found = []
    for row in conditions.spec.rows(syntax.Order):
        with report.catching():
            when = conditions.condition(row.guard, {})
            found.append((when, Order(formula(when), _order_items(conditions, row.items))))
    true = conditions.terms.true
    declared = (at for variables in _written(conditions).values() for at in variables)
    return [*found, (true, Order(formula(true), tuple(declared)))]


def _written(conditions: ClauseConditions) -> dict[str, list[int]]:
    scope, size = conditions.scope, conditions.inventory.bundle_size
    written = scope.written.items()
    return {name: [at for at in own if scope.scopes.live or at < size] for name, own in written}


def _order_items(conditions: ClauseConditions, items: syntax.OrderItems) -> tuple[int | str, ...]:
    unplaced = _written(conditions)
    placed: list[int | str] = []
    for item in items:
        if isinstance(item, syntax.String):
            placed.append(";" + item.text)
        elif item.text in unplaced:
            placed += unplaced.pop(item.text)
        else:
            hint = suggest(item.text, unplaced, "names still to place")
            raise mistake(item.where, f"{item.text} is unknown, or stands twice", hint)
    for name, indices in unplaced.items():
        if conditions.scope.is_clause and name in conditions.declared.features:
            raise mistake(items.where, f"this order leaves out {name}", f"add {name}")
        placed += indices
    return tuple(placed)


def weights(conditions: ClauseConditions, report: Report) -> list[tuple[Term, float]]:
    terms, found = conditions.terms, []
    for statement in conditions.spec.all(syntax.Weights):
        for row in statement.rows:
            with report.catching():
                cost = inf if row.number.text == "never" else float(row.number.text)
                for bound, there in conditions.arguments.instances(statement.over):
                    found.append(
                        (terms.all([there, conditions.condition(row.condition, bound)]), cost)
                    )
    return [(when, cost) for when, cost in found if when is not terms.false]


def ranking(conditions: ClauseConditions, alphabet: Alphabet, report: Report) -> Ranking:
    spec = conditions.spec
    typed, optional = dict[str, str](), ""
    for each in spec.all(syntax.Typed):
        with report.catching():
            plain, proper = alphabet.text(each.plain), alphabet.text(each.proper)
            if isinstance(each.proper, syntax.String) and len(proper) != 1:
                raise mistake(
                    each.where, "`typed` gives text for a single character", "use `accept`"
                )
            if plain:
                typed |= dict.fromkeys(proper, plain)
            else:
                optional += _indivisible(proper, each)
    frame_weight, punctuation = spec.get(syntax.FrameWeight), spec.get(syntax.Punctuation)
    return Ranking(
        tuple((formula(when), cost) for when, cost in weights(conditions, report)),
        float(frame_weight.number.text) if frame_weight else _FRAME_WEIGHT,
        tuple(
            (alphabet.text(at.opening) if at.opening else "", alphabet.text(at.closing))
            for at in punctuation.enclosures
        )
        if punctuation
        else _PUNCTUATION,
        typed,
        optional,
        _read_as(spec, alphabet, report),
        _cases(conditions, spec.get(syntax.Adjuncts), report),
        _cases(conditions, spec.get(syntax.Omissible), report),
        bool(spec.get(syntax.Open, "frames")),
        bool(spec.get(syntax.Open, "lemmas")),
    )


def _read_as(spec: Spec, alphabet: Alphabet, report: Report) -> dict[int, str]:
    found: dict[int, str] = {}
    for statement in spec.all(syntax.ReadAs):
        with report.catching():
            characters, text = alphabet.text(statement.characters), alphabet.text(statement.text)
            found |= dict.fromkeys(map(ord, _indivisible(characters, statement)), text)
    return found


def _indivisible(characters: str, statement: syntax.Statement) -> str:
    for character in characters:
        if unicodedata.normalize("NFD", character) != character:
            message = f"{describe(character)} is a letter with a mark"
            raise mistake(statement.where, message, "name the mark alone, as \\u0301")
    return characters


def _cases(
    conditions: ClauseConditions,
    statement: syntax.Adjuncts | syntax.Omissible | None,
    report: Report,
) -> frozenset[str]:
    known = conditions.inventory.cases
    cases = statement.cases.items if statement else ()
    for case in cases:
        if case.text not in known:
            report.add(case.where, f"unknown case {case.text}", suggest(case.text, known, "cases"))
    return frozenset(case.text for case in cases)
