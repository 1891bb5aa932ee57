"""Reads a bundle of declared values by remembering its items, its tags and its cases apart."""

from collections.abc import Callable

from clausefst.errors import BundleError
from clausefst.memo import Memo
from clausefst.model.tags import Tags
from clausefst.text import MAX_TEXT

Settled = tuple[tuple[int, int], ...]  # variables and their values
_MOST_PREFIXES = 50_000


class _Prefix:
    """A run of names, and the runs that continue it."""

    def __init__(self, names: Tags) -> None:
        self.names = names
        self.longer: dict[str, _Prefix] = {}
        self.settled: Settled | None = None
        self.holders: tuple[int, ...] | None = None


class ExactBundles:
    def __init__(
        self,
        size: int,
        item: Callable[[str], tuple[str, int]],
        features: Callable[[Tags], Settled],
        arguments: Callable[[Tags], tuple[Settled, tuple[int, ...] | None]],
        otherwise: Callable[[str], list[int] | None],
    ) -> None:
        """An item is a name, with its value if it is an argument and else -1. The cases give the
        variables that hold those values, unless they must be read `otherwise`.
        """
        self._size, self._features, self._arguments = size, features, arguments
        self._items: Memo[str, tuple[str, int] | None] = Memo(lambda text: _or_none(item, text))
        self._others: Memo[str, list[int] | None] = Memo(otherwise, 20_000)
        self._forget()

    def _forget(self) -> None:
        self._tags, self._cases, self._prefixes = _Prefix(()), _Prefix(()), 0

    def read(self, text: str) -> list[int] | None:
        """The bundle's values, if it names only declared ones."""
        if len(text) > MAX_TEXT:
            return None
        try:
            values = self._by_items(text)
        except BundleError:
            values = None
        if values is None and (values := self._others[text]) is not None:
            return values.copy()
        return values

    def _by_items(self, text: str) -> list[int] | None:
        tags, cases, chosen = self._tags, self._cases, []
        for piece in text.split(";"):
            item = self._items[piece]
            if item is None:
                return None
            name, value = item
            if value < 0:
                tags = self._longer(tags, name)
            else:
                cases = self._longer(cases, name)
                chosen.append(value)
        if tags.settled is None:
            tags.settled = self._features(tags.names)
        if cases.settled is None:
            settled, cases.holders = self._arguments(cases.names)
            cases.settled = settled
        if cases.holders is None:
            return None
        values = [0] * self._size
        for variable, value in tags.settled:
            values[variable] = value
        for variable, value in cases.settled:
            values[variable] = value
        for at in range(len(chosen)):
            values[cases.holders[at]] = chosen[at]
        return values

    def _longer(self, prefix: _Prefix, name: str) -> _Prefix:
        longer = prefix.longer.get(name)
        if longer is None:
            longer = prefix.longer[name] = _Prefix((*prefix.names, name))
            self._prefixes += 1
            if self._prefixes > _MOST_PREFIXES:
                self._forget()
        return longer


def _or_none(item: Callable[[str], tuple[str, int]], text: str) -> tuple[str, int] | None:
    try:
        return item(text)
    except BundleError:
        return None
