"""Charges a machine that outgrows its limit to a place in the grammar."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from clausefst.compiler.fst import TooLarge
from clausefst.errors import Location, mistake
from clausefst.spec import syntax
from clausefst.spec.loader import Spec


@contextmanager
def charged_to(where: Location, what: str, fix: str) -> Iterator[None]:
    """`what` ends in its verb: "this rule needs"."""
    try:
        yield
    except TooLarge as limit:
        raise mistake(where, f"{what} over {limit}", fix) from None


def clause_limits(spec: Spec) -> AbstractContextManager[None]:
    """For the machines that join the clause to its rewrites."""
    return charged_to(
        (spec.get(syntax.Clause) or spec).where,
        "this clause with its rewrites needs",
        "shorten the contexts of the rewrites, or apply them in the word layer",
    )
