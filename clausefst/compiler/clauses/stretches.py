"""Puts marks around a stretch of clause that has rewrites of its own (see sounds/stretches.py)."""

from collections.abc import Callable
from functools import cache

from clausefst.compiler.clauses.silence import Silence, Wordings
from clausefst.compiler.scopes import Scope
from clausefst.compiler.sounds import stretches
from clausefst.compiler.terms import CASES, CHOICE, EMIT, JOIN, SCRAMBLED, WORDS, Term
from clausefst.errors import GrammarError, Location, mistake
from clausefst.model.tokens import Act, Token
from clausefst.spec import syntax
from clausefst.text import STRETCH_END, TAIL


class Stretches:
    def __init__(self, scope: Scope) -> None:
        self._terms, self._spec = scope.terms, scope.scopes.clause.spec
        self._silence = Silence(scope.terms)
        self._first_turn = stretches.MAX_DEPTH * scope.is_clause  # after those of its phrases
        self._enclosed = cache(self._enclose)
        self.marks: set[str] = set()

    def marked(self, term: Term, names: tuple[syntax.Name, ...]) -> Term:
        rewrites = [self._spec.find(syntax.Rewrite, name) for name in names]
        if not any(rewrite.rows for rewrite in rewrites):
            return term
        where, cascade = names[0].where, stretches.cascades(self._spec).index(names)
        text = "".join(at.data.text for at in within(term) if at.kind == EMIT)
        if TAIL in text:
            raise no_rewritten_tail(where)
        inner = (stretches.opened_by(mark)[0] + 1 for mark in stretches.opening_marks(text))
        turn = max(inner, default=self._first_turn)
        if turn - self._first_turn >= stretches.MAX_DEPTH:
            raise mistake(where, f"parts with `then` are nested over {stretches.MAX_DEPTH} deep")
        if cascade >= stretches.MAX_CASCADES:
            raise mistake(where, f"the tables have over {stretches.MAX_CASCADES} kinds of `then`")
        mark = stretches.opening_mark(turn, cascade)
        self.marks |= {mark, STRETCH_END}
        return self._enclosed(term, mark)

    def _enclose(self, term: Term, mark: str) -> Term:
        """Marks around nothing would get spaces, so they wait for a choice that says something."""
        terms = self._terms
        if self._silence.of(term, Wordings.ACCEPTED) is terms.false:
            opening, closing = (terms.emit(Token(Act.TEXT, at)) for at in (mark, STRETCH_END))
            return terms.sequence(JOIN, [opening, term, closing])
        return self._branched(term, lambda branch: self._enclosed(branch, mark)) or term

    def _branched(self, term: Term, finish: Callable[[Term], Term]) -> Term | None:
        """With its first table or choice taken outermost, and `finish` applied to each branch."""
        terms, items = self._terms, term.items
        if term.kind == CASES:
            return terms.cases(zip(items[::2], map(finish, items[1::2]), strict=True), term.data)
        if term.kind == CHOICE:
            return terms.other(CHOICE, term.data, tuple(map(finish, items)))
        for at, item in enumerate(items):

            def in_place(branch: Term, at: int = at) -> Term:
                parts = [
                    it for it in (*items[:at], branch, *items[at + 1 :]) if it is not terms.empty
                ]
                if term.kind == SCRAMBLED and len(parts) > 1:
                    return finish(terms.other(SCRAMBLED, None, tuple(parts)))
                return finish(terms.sequence(JOIN if term.kind == JOIN else WORDS, parts))

            if found := self._branched(item, in_place):
                return found
        return None


def no_rewritten_tail(where: Location) -> GrammarError:
    return mistake(where, "`then` cannot rewrite a `tail`", "leave `tail` outside this part")


def within(term: Term) -> list[Term]:
    """The stretches of clause that it is made of, each once."""
    found, seen = [term], {term}
    for each in found:
        new = set(each.items[1::2] if each.kind == CASES else each.items) - seen
        seen |= new
        found += new
    return found
