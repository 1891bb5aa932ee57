"""Every error that clausefst raises on purpose."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class ClausefstError(Exception):
    """The root of our errors. Its text is meant for the user."""


class InputError(ClausefstError):
    """A file or an option cannot be used."""


class ArgumentError(InputError, TypeError):
    """A Python call got an argument of the wrong type."""


class NoAnswer(ClausefstError):
    """One query has no result. `cause` is a short phrase by which failures can be counted."""

    def __init__(self, message: str, cause: str = "no answer") -> None:
        super().__init__(message)
        self.cause = cause

    @property
    def kind(self) -> str:
        """The cause, or a wider class of causes that takes less time to tell."""
        return self.cause


class BundleError(NoAnswer):
    """A feature bundle is malformed, or has a tag that the grammar does not."""

    def __init__(self, message: str, cause: str = "bad features") -> None:
        super().__init__(message, cause)


class Location(NamedTuple):
    """A place in a grammar file. Lines and columns count from 1."""

    path: str
    line: int
    column: int
    source: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


class Problem(NamedTuple):
    """One mistake in a grammar."""

    where: Location
    message: str
    fix: str = ""

    def __str__(self) -> str:
        from rich.cells import cell_len

        source = self.where.source.replace("\t", " ")
        caret = " " * cell_len(source[: self.where.column - 1]) + "^"
        lines = [f"{self.where}: {self.message}", f"    {source}", f"    {caret}"]
        return "\n".join([*lines, f"    fix: {self.fix}"] if self.fix else lines)


class GrammarError(ClausefstError):
    """A grammar has mistakes; `problems` holds all that were found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def mistake(where: Location, message: str, fix: str = "") -> GrammarError:
    return GrammarError(Problem(where, message, fix))


class Report:
    """Gathers a grammar's problems, so that one run shows several."""

    def __init__(self) -> None:
        self._problems: dict[Problem, None] = {}

    def add(self, where: Location, message: str, fix: str = "") -> None:
        self._problems[Problem(where, message, fix)] = None

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except GrammarError as error:
            self._problems.update(dict.fromkeys(error.problems))

    def raise_any(self) -> None:
        if self._problems:
            raise GrammarError(*sorted(self._problems))


def suggest(word: str, known: Iterable[str], plural: str) -> str:
    """Name the likeliest intended word, if there is one, and the legal ones."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    if not by_folded:
        return f"there are no {plural}"
    close = get_close_matches(word.casefold(), by_folded, n=1)
    names = list(by_folded.values())
    listing = f"the {plural} are {', '.join(names[:60])}{' ...' if len(names) > 60 else ''}"
    return f"did you mean {by_folded[close[0]]}? ({listing})" if close else listing
