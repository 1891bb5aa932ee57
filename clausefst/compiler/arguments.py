"""The arguments that a rule can name, bind or range over."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from clausefst.compiler.terms import Term, Terms
from clausefst.errors import mistake, suggest
from clausefst.model.inventory import Inventory, Kind
from clausefst.model.tags import Tags
from clausefst.spec import syntax


class Argument(NamedTuple):
    variable: int
    case: str = ""  # nothing for a place in the list, whose case is the variable before it


# What a parameter stands for: an argument, a stretch of clause, or a table that has parameters.
Operand = Argument | Term | syntax.Name
Bindings = dict[str, Operand]


def bind(
    definition: syntax.Let | syntax.Table, arguments: tuple[Operand, ...], use: syntax.Token
) -> Bindings:
    names = [parameter.text for parameter in definition.parameters]
    if len(names) != len(arguments):
        wanted = f"{use.text}({', '.join(names)})" if names else use.text
        raise mistake(
            use.where,
            f"{use.text} takes {len(names)} argument(s)",
            f"write {wanted}" + ", with no space before `(`" * bool(names and not arguments),
        )
    for parameter, operand in zip(definition.parameters, arguments, strict=True):
        if isinstance(parameter, syntax.Name) and names.count(parameter.text) > 1:
            raise mistake(parameter.where, f"the parameter {parameter.text} stands twice")
        if isinstance(parameter, syntax.Tag) != isinstance(operand, Argument):
            wanted = "an argument" if isinstance(parameter, syntax.Tag) else "a string or a table"
            fix = "a parameter in capitals takes an argument, and one in small letters takes text"
            raise mistake(use.where, f"{parameter.text} of {use.text} must be {wanted}", fix)
    return dict(zip(names, arguments, strict=True))


class Arguments:
    def __init__(self, inventory: Inventory, terms: Terms) -> None:
        self._inventory = inventory
        self._terms = terms
        self.named = {
            variable.name: Argument(index, variable.name)
            for index, variable in enumerate(inventory.variables)
            if variable.kind is Kind.ARGUMENT
        }
        self._members = [Argument(place + 1) for place in inventory.places]
        self.repeated: dict[str, list[Argument]] = {}
        self.list_cases = inventory.list_cases
        self.all = [*self.named.values(), *self._members]
        self.tags = inventory.optional.union(
            *(tags for each in self.all for tags in inventory.variables[each.variable].values)
        )

    def add(self, name: str, variables: list[int], values: Iterable[Tags]) -> None:
        """An argument that no pronoun clause has, and that may repeat."""
        added = [Argument(variable, name) for variable in variables]
        if len(added) == 1:
            self.named[name] = added[0]
        else:
            self.repeated[name] = added
        self.tags = self.tags.union(*values)

    def find(self, name: syntax.Expression | syntax.Token, bound: Bindings) -> Argument:
        if not isinstance(name, syntax.Tag | syntax.Name):
            raise mistake(name.where, "an argument must stand here", "write its case, as ACC")
        if isinstance(found := bound.get(name.text) or self.named.get(name.text), Argument):
            return found
        if name.text in self.list_cases or name.text in self.repeated:
            fix = f"range over it: `each {name.text}`, or `some X in {name.text} (...)`"
            raise mistake(name.where, f"{name.text} has no fixed place in the list", fix)
        hint = suggest(name.text, [*bound, *self.named], "arguments here")
        features = (at for at in self._inventory.variables if at.kind is Kind.FEATURE)
        if any(name.text in value for feature in features for value in feature.values):
            hint = "it is a tag, which is neither text nor a parameter; test it on the left of `->`"
        raise mistake(name.where, f"unknown argument {name.text}", hint)

    def called(self, name: syntax.Token, bound: Bindings) -> list[tuple[Argument, Term]]:
        """Each argument that a name may stand for, and the condition on which it does."""
        if name.text == self._inventory.list_name:
            return [(member, self._present(member)) for member in self._members]
        if name.text in self.repeated and name.text not in bound:
            return [(each, self._present(each)) for each in self.repeated[name.text]]
        if name.text in self.list_cases and name.text not in self.named | bound:
            return [(member, self.in_case(member, name.text)) for member in self._members]
        argument = self.find(name, bound)
        return [(argument, self._present(argument))]

    def group(
        self, node: syntax.Group | syntax.Beside, bound: Bindings
    ) -> Iterator[tuple[Argument, Term]]:
        """The same for `ACC | phrases`, `before X` or `after X`."""
        if not isinstance(node, syntax.Beside):
            return (each for name in node for each in self.called(name, bound))
        side, anchor = node.side.text, self.find(node.anchor, bound)
        members = self.repeated.get(anchor.case, self._members)
        at = members.index(anchor) if anchor in members else -1
        chosen = members[: max(at, 0)] if side == "before" else members[at + 1 :]
        return ((member, self._present(member)) for member in chosen)

    def instances(self, over: syntax.Over | None) -> list[tuple[Bindings, Term]]:
        """The bindings of a heading's `for X in group`, each with the condition for it to count."""
        if not over:
            return [({}, self._terms.true)]
        return [({over.variable.text: at}, there) for at, there in self.group(over.group, {})]

    def in_case(self, argument: Argument, case: str) -> Term:
        if argument.case:
            return self._terms.constant(argument.case == case)
        return self._terms.where(argument.variable - 1, lambda value: case in value)

    def list_is_filled_in_order(self) -> Term:
        terms, rules = self._terms, []
        for at, member in enumerate(self._members):
            there, has_case = self._present(member), terms.where(member.variable - 1, bool)
            rules += [terms.implies(there, has_case), terms.implies(has_case, there)]
            if at:
                rules.append(terms.implies(there, self._present(self._members[at - 1])))
        for earlier, later in (pair for each in self.repeated.values() for pair in pairwise(each)):
            rules.append(terms.implies(self._present(later), self._present(earlier)))
        return terms.all(rules)

    def _present(self, argument: Argument) -> Term:
        return self._terms.where(argument.variable, bool)
