"""Sets aside the lemmas that a command must refuse, so that the others are still answered."""

from argparse import Namespace
from collections.abc import Callable
from typing import NamedTuple

from clausefst.cli.options import selected_lemmas
from clausefst.cli.output import note
from clausefst.errors import ClausefstError
from clausefst.grammar import Grammar


class Accepted(NamedTuple):
    lemmas: list[str] | None  # None if none was named
    status: int  # 1 if any was refused


def accepted_lemmas(arguments: Namespace, check: Callable[[str], object]) -> Accepted:
    """Reports each lemma that makes `check` raise. If none is left, the last error ends the run."""
    if (named := selected_lemmas(arguments)) is None:
        return Accepted(None, 0)
    lemmas, errors = [], []
    for lemma in dict.fromkeys(named):
        try:
            check(lemma)
            lemmas.append(lemma)
        except ClausefstError as error:
            errors.append(error)
    for refusal in errors if lemmas else errors[:-1]:
        note(str(refusal))
    if not lemmas:
        raise errors[-1]
    return Accepted(lemmas, int(bool(errors)))


def table_lemmas(grammar: Grammar, arguments: Namespace) -> Accepted:
    """Those that are verbs, and have frames of their own or from `--frame`."""
    grammar.table([], arguments.frame, arguments.where)  # a bad option is no lemma's fault
    return accepted_lemmas(
        arguments, lambda lemma: grammar.frames(lemma) or grammar.table(lemma, arguments.frame)
    )
