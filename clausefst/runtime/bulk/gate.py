"""Decides when a run of clauses is long enough to repay starting the kernels."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from clausefst.readers.files import digest
from clausefst.runtime.cache import cache_folder
from clausefst.runtime.typing_aids import TypingAids

if TYPE_CHECKING:
    from clausefst.runtime.bulk.analyzer import BulkAnalyzer

IN_DOUBT = "?"
# About as many clauses as the plain analyzer reads while Numba loads, or compiles, the kernels.
CLAUSES_TO_LOAD, CLAUSES_TO_COMPILE = 15_000, 200_000


@cache
def source_digest() -> str:
    return digest(
        b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    )


def kernel_folder() -> Path:
    """Named by all the kernels' source, as Numba itself watches only one file."""
    return cache_folder() / f"kernels-{source_digest()[:16]}"


class Gate:
    def __init__(self, start: Callable[[], "BulkAnalyzer | None"], aids: TypingAids) -> None:
        self._start = start
        self._aids = aids
        self._clauses = 0
        self._bulk: BulkAnalyzer | None = None

    def expect(self, clauses: int) -> None:
        """Says that about so many more clauses are on their way."""
        self._clauses += clauses
        if self._bulk is None and self._clauses >= CLAUSES_TO_LOAD:
            compiled = any(kernel_folder().glob("*/*answer_lines*.nbc"))
            if compiled or self._clauses >= CLAUSES_TO_COMPILE:
                self._bulk = self._start()

    def printed(
        self, clauses: Sequence[str], every: bool, separators: tuple[str, str]
    ) -> list[str]:
        """For each clause its best or `every` reading with a listed verb, or IN_DOUBT.

        The separators go after each lemma and between readings.
        """
        self.expect(len(clauses))
        if self._bulk is None:
            return [IN_DOUBT] * len(clauses)
        answers = self._bulk.answers(clauses, every, separators)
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
