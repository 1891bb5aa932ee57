"""Turns the tables of the clause, or of a phrase, into one term of the sentence network."""

from functools import cached_property
from typing import NamedTuple

from clausefst.compiler.arguments import Argument, Operand
from clausefst.compiler.clauses.stretches import no_rewritten_tail, within
from clausefst.compiler.clauses.tables import ClauseTerms
from clausefst.compiler.terms import FRONT, LEAF, SCRAMBLED, Term
from clausefst.errors import Location, mistake
from clausefst.model.entries import Forms
from clausefst.model.network import TAILS
from clausefst.model.slots import VERB, Part, Slot
from clausefst.model.tokens import Act, Token
from clausefst.spec import syntax
from clausefst.spec.nodes import Node


class Leaf(NamedTuple):
    """A word or a phrase in a place, or the verb's tail."""

    place: int  # its variable
    filler: str
    slot: Slot | None  # None for a phrase


class NetworkTerms(ClauseTerms):
    """Those of the pronoun clauses, with the verbs as a network has them."""

    def root(self) -> Term:
        return self.clause()

    def _verb(self, cell: int, part: Part, node: Node) -> Term:
        return self._terms.other(LEAF, Leaf(self._verb_place(node), VERB, Slot(VERB, cell, part)))

    def _fixed_form(self, forms: Forms, verb: syntax.Token, cell: int) -> Term:
        """Each text tells its verb and its cell."""
        number = list(self._fixed or ()).index(self._alphabet.text(verb)) + 1
        return self._choice(
            [
                (self._terms.emit(Token(Act.TEXT, text, number, cell)), accepted)
                if text
                else (self._terms.empty, accepted)
                for text, accepted in forms
            ]
        )

    def _verb_place(self, node: Node) -> int:
        if not self._scope.is_clause:
            raise mistake(node.where, "the clause's verb cannot stand in a phrase")
        return next(iter(self._scope.places))


class PhraseTerms(NetworkTerms):
    @cached_property
    def _fronted(self) -> set[str]:
        return {
            _table_name(call.operands[0])
            for statement in self._spec.all(syntax.Clause, syntax.Table)
            for call in syntax.calls_in(statement)
            if call.name.text == "front" and not self._spec.get(syntax.Table, "front")
        }

    @cached_property
    def rewritten_phrases(self) -> dict[str, Location]:
        """Those that stand in a part with rewrites of its own."""
        return {}

    def _rewritten(self, term: Term, names: tuple[syntax.Name, ...]) -> Term:
        for leaf in (at.data for at in within(term) if at.kind == LEAF) if names else ():
            if leaf.slot is None:
                self.rewritten_phrases[leaf.filler] = names[0].where
            elif leaf.slot.word_class == TAILS:
                raise no_rewritten_tail(names[0].where)
        return super()._rewritten(term, names)

    def root(self) -> Term:
        scope = self._scope
        if scope.is_clause and (clause := scope.spec.get(syntax.Clause)):
            return self._rows(clause, {})
        return self._table(syntax.Name(scope.name, where=scope.spec.heading), ())

    def _table(self, name: syntax.Token, operands: tuple[Operand, ...]) -> Term:
        terms, body = self._terms, super()._table(name, operands)
        if name.text not in self._fronted:
            return body
        rows = [(terms.among(self._moved(name, operands), 2), terms.empty), (terms.true, body)]
        return terms.cases(rows, name.where)

    def _front(self, name: syntax.Token, operands: tuple[Operand, ...]) -> Term:
        body = super()._table(name, operands)
        return self._terms.other(FRONT, (self._moved(name, operands), name.where), (body,))

    def _moved(self, name: syntax.Token, operands: tuple[Operand, ...]) -> int:
        moved = self._scope.moved
        if (name.text, operands) not in moved:
            moved[name.text, operands] = self._scope.flag(f"{name.text} has moved")
        return moved[name.text, operands]

    def _scrambled(self, parts: list[Term]) -> Term:
        parts = [part for part in parts if part is not self._terms.empty]
        if len(parts) < 2:
            return super()._scrambled(parts)
        return self._terms.other(SCRAMBLED, None, tuple(parts))

    def _silent(self, lemma: str, node: syntax.Call) -> Term:
        terms, verb = self._terms, self._scope.places[self._verb_place(node)]
        gap = self._gap(f"only {lemma} is silent here", node.where, meant=True)
        rows = [(self._scope.has_lemma(verb, lemma), terms.empty), (terms.true, gap)]
        return terms.cases(rows, node.where)

    def _tail(self, name: syntax.Token) -> Term:
        terms = self._terms
        tail = Leaf(self._verb_place(name), VERB, Slot(TAILS, 0, Part.WHOLE))
        rows = [(terms.among(self._scope.has_tail, 2), terms.other(LEAF, tail))]
        return terms.cases([*rows, (terms.true, terms.empty)], name.where)

    def _word(self, argument: Argument, word_class: str, cell: int) -> Term:
        slot = Slot(word_class, cell, Part.WHOLE)
        return self._terms.other(LEAF, Leaf(argument.variable, word_class, slot))

    def _phrase(self, argument: Argument, phrase: str) -> Term:
        return self._terms.other(LEAF, Leaf(argument.variable, phrase, None))


def _table_name(node: syntax.Expression) -> str:
    return node.name.text if isinstance(node, syntax.Call | syntax.Each) else syntax.text_of(node)
