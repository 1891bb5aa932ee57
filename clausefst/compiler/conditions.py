"""What conditions mean in both layers: connectives, facts and `let`."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from clausefst.compiler.arguments import Bindings, Operand, bind
from clausefst.compiler.cycles import Cycles
from clausefst.compiler.declarations import Declarations
from clausefst.compiler.terms import Term, Terms
from clausefst.errors import mistake, suggest
from clausefst.spec import syntax
from clausefst.spec.limits import misplaced
from clausefst.spec.loader import Spec


class Conditions(ABC):
    def __init__(self, spec: Spec, declared: Declarations, terms: Terms) -> None:
        self.spec = spec
        self.declared = declared
        self.inventory = declared.inventory
        self.terms = terms
        self._fact_values = declared.fact_values
        self._cycles = Cycles("spell it out")
        self._lets: dict[tuple[str, tuple[Operand, ...]], Term] = {}

    def condition(self, node: syntax.Guard | None, bound: Bindings) -> Term:
        return self._logic(node, lambda test: self._test(test, bound))

    @abstractmethod
    def _test(self, node: syntax.Test, bound: Bindings) -> Term:
        """A condition that is no connective."""

    def _logic(self, node: syntax.Guard | None, test: Callable[[syntax.Test], Term]) -> Term:
        match node:
            case None | syntax.Else():
                return self.terms.true
            case syntax.Not(condition):
                return self.terms.negated(self._logic(condition, test))
            case syntax.And(parts):
                return self.terms.all([self._logic(part, test) for part in parts])
            case syntax.Or(parts):
                return self.terms.any([self._logic(part, test) for part in parts])
        return test(node)

    def _fact_or_let(self, name: syntax.Name, arguments: tuple[Operand, ...] = ()) -> Term:
        if name.text in self._fact_values and not arguments:
            variable, value = self._fact_values[name.text]
            return self.terms.among(variable, 1 << value)
        statement = self.spec.get(syntax.Let, name.text)
        if statement is None:
            known = [*self._fact_values, *self.spec.names(syntax.Let)]
            hint = suggest(name.text, known, "facts and `let` names")
            hint = misplaced("condition", name.text, self.spec.kinds_of(name.text)) or hint
            raise mistake(name.where, f"unknown condition {name.text}", hint)
        if (name.text, arguments) not in self._lets:
            with self._cycles.within(name.text, name.where):
                bound = bind(statement, arguments, name)
                self._lets[name.text, arguments] = self.condition(statement.condition, bound)
        return self._lets[name.text, arguments]

    def _listed(self, cell: int | None) -> Term:
        if cell is None:
            return self.terms.false
        return self.terms.where(self.inventory.first_listed + cell, lambda value: "yes" in value)
