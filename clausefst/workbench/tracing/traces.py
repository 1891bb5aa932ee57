"""What tracing finds."""

from collections.abc import Sequence
from typing import NamedTuple

from clausefst.lexicon.words import Word
from clausefst.model.compiled import Branch
from clausefst.model.slots import VERB
from clausefst.model.tokens import Token
from clausefst.workbench.tracing.rules import Firing


class TracedForm(NamedTuple):
    lemma: str
    cell: int
    word_class: str = VERB


class Fact(NamedTuple):
    lemma: str
    variable: int
    word_class: str = VERB


class Piece(NamedTuple):
    """A stretch of a clause before the rewrites."""

    text: str
    rows: tuple[Branch, ...]  # those that it stands in, outermost first
    variables: int  # the ones that chose the innermost row which tests any
    word: TracedForm | None
    tags: str = ""  # the values of those variables, in a sentence with phrases


class Trace(NamedTuple):
    """One way through the grammar for a verb and a bundle."""

    verb: Word
    values: Sequence[int]  # of a pronoun clause
    rows: tuple[Branch, ...]
    facts: tuple[Fact, ...]
    accepted: bool
    gap: Token | None
    pieces: tuple[Piece, ...] = ()
    firings: tuple[Firing, ...] = ()
    tail: str = ""
    text: str | None = None  # None if it ends in a gap, a missing form or a `reject`
    missing: TracedForm | None = None
    features: str = ""  # of a sentence with phrases

    @property
    def words(self) -> list[TracedForm]:
        return list(dict.fromkeys(filter(None, [*(at.word for at in self.pieces), self.missing])))
