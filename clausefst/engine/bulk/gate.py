"""Decides when a run is long enough to repay starting a kernel."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from operator import length_hint
from pathlib import Path
from typing import Generic, TypeVar

from clausefst.loading.cache import cache_path, compiler_digest
from clausefst.readers.files import digest

T = TypeVar("T")
Item = TypeVar("Item")
_BATCH = 2000
# Loading a kernel takes about as long as the first number of clauses in plain Python.
# Compiling it takes much longer, but only once.
CLAUSES_TO_LOAD, CLAUSES_TO_COMPILE = 3000, 60_000


@cache
def source_digest() -> str:
    files = sorted(Path(__file__).parent.glob("*.py"))
    return digest(b"".join(path.read_bytes() for path in files))


def code_name(kernel: str) -> object:
    """The cache has a part of this name once the kernel has been compiled."""
    return "kernel", kernel, compiler_digest(), source_digest()


class Gate(Generic[T]):
    def __init__(self, kernel: str, start: Callable[[], T | None]) -> None:
        self._kernel = kernel
        self._start = start
        self._clauses = 0.0
        self._driver: T | None = None

    def opened(self, clauses: float) -> T | None:
        """The kernel's driver, if it is worth starting now that so much more work is coming."""
        self._clauses += clauses
        if self._driver is None and self._clauses >= CLAUSES_TO_LOAD:
            compiled = cache_path(code_name(self._kernel)).exists()
            if compiled or self._clauses >= CLAUSES_TO_COMPILE:
                self._driver = self._start()
        return self._driver

    def batches(self, items: Iterable[Item]) -> Iterator[tuple[T | None, list[Item]]]:
        rest, announced = iter(items), length_hint(items)
        self.opened(announced)
        while batch := list(islice(rest, _BATCH)):
            yield self.opened(0 if announced else len(batch)), batch
