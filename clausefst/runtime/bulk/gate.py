"""Decides when a run of queries is long enough to repay starting the kernels."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from clausefst.readers.files import digest
from clausefst.runtime.cache import cache_folder
from clausefst.runtime.typing_aids import TypingAids

if TYPE_CHECKING:
    from clausefst.runtime.bulk.drivers import BulkAnalyzer, BulkGenerator

T = TypeVar("T")
IN_DOUBT = "?"
# Loading the kernels takes about as long as the first number of clauses in plain Python.
# Compiling them takes much longer, but only once.
CLAUSES_TO_LOAD, CLAUSES_TO_COMPILE = 20_000, 60_000


@cache
def source_digest() -> str:
    return digest(
        b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    )


def kernel_folder() -> Path:
    """Named by all the kernels' source, as Numba itself watches only one file."""
    return cache_folder() / f"kernels-{source_digest()[:16]}"


class _Door(Generic[T]):
    def __init__(self, kernel: str, start: Callable[[], T | None]) -> None:
        self._kernel = kernel
        self._start = start
        self._clauses = 0
        self._opened: T | None = None

    def opened(self, clauses: int) -> T | None:
        """The kernel's driver, if it is worth starting now that so many more clauses are coming."""
        self._clauses += clauses
        if self._opened is None and self._clauses >= CLAUSES_TO_LOAD:
            compiled = any(kernel_folder().glob(f"*/*{self._kernel}*.nbc"))
            if compiled or self._clauses >= CLAUSES_TO_COMPILE:
                self._opened = self._start()
        return self._opened


class Gate:
    def __init__(
        self,
        analyzer: Callable[[], "BulkAnalyzer | None"],
        generator: Callable[[], "BulkGenerator | None"],
        aids: TypingAids,
    ) -> None:
        self.analysis = _Door("answer_lines", analyzer)
        self.generation = _Door("inflect_lines", generator)
        self._aids = aids

    def inflected(self, lemmas: Sequence[str], bundles: Sequence[str]) -> list[str]:
        """The preferred clause for each lemma and bundle, or IN_DOUBT."""
        bulk = self.generation.opened(len(lemmas))
        return bulk.clauses(lemmas, bundles) if bulk else [IN_DOUBT] * len(lemmas)

    def printed(
        self, clauses: Sequence[str], every: bool, separators: tuple[str, str]
    ) -> list[str]:
        """For each clause its best or `every` reading with a listed verb, or IN_DOUBT.

        The separators go after each lemma and between readings.
        """
        bulk = self.analysis.opened(len(clauses))
        if bulk is None:
            return [IN_DOUBT] * len(clauses)
        answers = bulk.answers(clauses, every, separators)
        for at in positions(answers, ""):
            if not self._aids.is_exact(clauses[at]):
                answers[at] = IN_DOUBT
        return answers


def positions(items: list[str], wanted: str) -> list[int]:
    """Quicker than a Python loop when they are few."""
    found = [-1]
    for _ in range(items.count(wanted)):
        found.append(items.index(wanted, found[-1] + 1))
    return found[1:]
