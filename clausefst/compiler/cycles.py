"""Finds a definition that depends on itself."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from clausefst.errors import Location, mistake


class Cycles:
    """The definitions of one kind that are being worked out, outermost first."""

    def __init__(self, fix: str) -> None:
        self._fix = fix
        self._names: dict[Hashable, str] = {}

    @contextmanager
    def within(self, name: str, use: Location, key: Hashable = None) -> Iterator[None]:
        """`key` tells definitions apart where their names do not."""
        key = key or name
        if key in self._names:
            cycle = [*list(self._names.values())[list(self._names).index(key) :], name]
            raise mistake(use, f"{name} depends on itself ({' -> '.join(cycle)})", self._fix)
        self._names[key] = name
        try:
            yield
        finally:
            del self._names[key]
