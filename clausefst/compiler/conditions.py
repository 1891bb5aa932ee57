"""What conditions mean in both layers: connectives, facts and `let`."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from clausefst.compiler.arguments import Argument, Bindings, bind
from clausefst.compiler.cycles import Cycles
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.terms import Term, Terms
from clausefst.errors import mistake, suggest
from clausefst.spec.loader import Spec
from clausefst.spec.nodes import Node


class Conditions(ABC):
    def __init__(self, spec: Spec, declared: Declarations, terms: Terms) -> None:
        self.spec = spec
        self.declared = declared
        self.inventory = declared.inventory
        self.terms = terms
        self._cycles = Cycles("spell it out")
        self._lets: dict[tuple[str, tuple[Argument, ...]], Term] = {}

    def condition(self, node: Node, bound: Bindings) -> Term:
        return self._logic(node, lambda test: self._test(test, bound))

    @abstractmethod
    def _test(self, node: Node, bound: Bindings) -> Term:
        """A condition that is no connective."""

    def _logic(self, node: Node, test: Callable[[Node], Term]) -> Term:
        if node.kind == "ELSE" or not node:
            return self.terms.true
        if node.kind not in ("and", "or", "not"):
            return test(node)
        parts = [self._logic(item, test) for item in node]
        if node.kind == "not":
            return self.terms.negated(parts[0])
        return self.terms.all(parts) if node.kind == "and" else self.terms.any(parts)

    def _fact_or_let(self, name: Node, arguments: tuple[Argument, ...] = ()) -> Term:
        if name.text in self.declared.fact_values and not arguments:
            variable, value = self.declared.fact_values[name.text]
            return self.terms.among(variable, 1 << value)
        statement = self.spec.get("let", name.text)
        if statement is None:
            known = [*self.declared.fact_values, *self.spec.names("let")]
            hint = suggest(name.text, known, "facts and `let` names")
            raise mistake(name.where, f"unknown condition {name.text}", hint)
        if (name.text, arguments) not in self._lets:
            with self._cycles.within(name.text, name.where):
                bound = bind(statement.heading, arguments, name)
                self._lets[name.text, arguments] = self.condition(statement.heading[-1], bound)
        return self._lets[name.text, arguments]

    def _listed(self, cell: int | None) -> Term:
        if cell is None:
            return self.terms.false
        return self.terms.where(self.inventory.first_listed + cell, lambda value: "yes" in value)
