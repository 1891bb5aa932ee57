"""Reading feature bundles."""

from typing import NamedTuple

from clausefst.errors import BundleError
from clausefst.memo import Memo
from clausefst.model.filters import Filter
from clausefst.model.inventory import ABSENT, Frame, Inventory, Kind
from clausefst.model.items import ItemReader
from clausefst.model.tags import Tags


class Option(NamedTuple):
    """A declared value that a typed one may stand for, and the optional tags between them."""

    value: int
    dropped: int = 0
    added: int = 0


class _Shape(NamedTuple):
    """What the plain tags and the cases of a bundle settle."""

    values: tuple[int, ...]
    holders: tuple[int, ...]  # for each item, the variable that takes its value, or a spare one
    simple: bool  # the subject's case stands only once, so each case has one list of values


class BundleReader(ItemReader):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory)
        self._items: Memo[str, tuple[str, int]] = Memo(self._read_item)
        self._shapes: Memo[Tags, _Shape] = Memo(self._read_shape)
        self._options: Memo[tuple[int, Tags], tuple[Option, ...]] = Memo(self._find_options)

    def exact(self, text: str) -> list[int] | None:
        """The bundle's values, if it names only declared ones."""
        try:
            names, chosen = zip(*map(self._items.__getitem__, text.split(";")), strict=False)
            base, holders, simple = self._shapes[names]
        except BundleError:
            simple = False
        if not simple:
            return self._exact_by_options(text)
        values = list(base)
        for holder, value in zip(holders, chosen, strict=False):
            values[holder] = value
        del values[-1]
        return values

    def _exact_by_options(self, text: str) -> list[int] | None:
        try:
            closest = [min(each, key=lambda at: at.dropped + at.added) for each in self.read(text)]
        except BundleError:
            return None
        return (
            None if any(at.dropped or at.added for at in closest) else [at.value for at in closest]
        )

    def read(self, text: str) -> list[tuple[Option, ...]]:
        """For each variable, the values that the bundle may mean. Raises BundleError."""
        items = [self.split(item) for item in self.items(text)]
        base, holders, _ = self._shapes[tuple(name for name, _ in items)]
        options: list[tuple[Option, ...]] = [(Option(value),) for value in base[:-1]]
        for holder, (name, tags) in zip(holders, items, strict=True):
            if tags:
                options[holder] = self._options[holder, tags] or self.refuse(holder, name, tags)
        return options

    def masks(self, frame: Frame, where: str = "") -> list[int]:
        """For each variable, the values that fit a frame and a filter."""
        return Filter(self, frame, where).masks

    def _read_item(self, item: str) -> tuple[str, int]:
        name, tags = self.split(item)
        if not tags:
            return name, ABSENT
        for option in self._options[self.any_holder(name[:-1]), tags]:
            if not option.dropped and not option.added:
                return name, option.value
        raise BundleError(item)

    def _read_shape(self, names: Tags) -> _Shape:
        inventory = self.inventory
        spare = len(self.variables)
        values = [ABSENT] * (spare + 1)
        plain = self.respelt([name for name in names if name and name[-1] != "("])
        chosen: dict[int, list[str]] = {}
        for tag in plain:
            if tag in self.feature_of or not self.is_printed(tag):
                chosen.setdefault(self.feature(tag), []).append(tag)
        for index, variable in enumerate(self.variables):
            if variable.kind is Kind.FEATURE:
                values[index] = self._feature_value(index, chosen.get(index, []))

        holders = [spare] * len(names)
        cases = {at: name[:-1] for at, name in enumerate(names) if name.endswith("(")}
        if inventory.subject is not None:
            subject = self.variables[inventory.subject]
            at = next((at for at, case in cases.items() if case == subject.name), None)
            if at is not None:
                holders[at] = inventory.subject
                del cases[at]
            elif subject.values[ABSENT]:
                example = subject.printed(ABSENT)[1:]
                raise BundleError(f"the bundle has no subject; add one such as {example}")
            if subject.name in cases.values() and subject.name not in inventory.cases:
                raise BundleError(f"{subject.name} stands twice; a clause has one subject")
        frame = inventory.frame(cases.values())
        members = [case for case in frame if case not in inventory.arguments]
        for at, case in cases.items():
            if case in inventory.arguments:
                holders[at] = inventory.arguments[case]
            else:
                place = inventory.places[members.index(case)]
                values[place] = inventory.list_cases.index(case) + 1
                holders[at] = place + 1
        return _Shape(tuple(values), tuple(holders), not self.named.keys() & set(members))

    def _feature_value(self, index: int, tags: list[str]) -> int:
        variable, given = self.variables[index], set(tags)
        for number, value in enumerate(variable.values):
            if given == set(value):
                return number
        near = [value for value in variable.values if given < set(value)] or variable.values
        choices = " | ".join(";".join(value) or "none" for value in near[:60])
        problem = f"{';'.join(tags)} is no {variable.name}" if tags else f"no {variable.name} given"
        raise BundleError(f"{problem}; choose one of {choices}")

    def _find_options(self, key: tuple[int, Tags]) -> tuple[Option, ...]:
        given = set(key[1])
        return tuple(
            Option(number, len(given - tags), len(tags - given))
            for number, tags in enumerate(map(set, self.variables[key[0]].values))
            if tags and given ^ tags <= self.inventory.optional and (given <= tags or tags <= given)
        )
