"""Reading feature bundles."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from clausefst.errors import BundleError, NoAnswer
from clausefst.memo import Memo
from clausefst.model.exact_bundles import ExactBundles, Settled
from clausefst.model.filters import Filter
from clausefst.model.inventory import ABSENT, Frame, Inventory, Kind
from clausefst.model.items import ItemReader
from clausefst.model.tags import Tags

TOO_LITTLE = "the bundle says too little"
UNSAYABLE = "the language cannot say this"
_MAX_MEANINGS = 5000


class Option(NamedTuple):
    """A declared value that a typed one may stand for, and the optional tags between them."""

    value: int
    dropped: int = 0
    added: int = 0


def by_closeness(options: list[tuple[Option, ...]]) -> list[list[list[int]]]:
    """What a bundle may mean, in groups from the closest: it keeps all the tags that it can."""
    if prod(map(len, options)) > _MAX_MEANINGS:
        options = [tuple(at for at in each if not at.dropped and not at.added) for each in options]
        if not all(options):
            raise NoAnswer(f"{TOO_LITTLE}; give each argument all its tags", TOO_LITTLE)
    levels: dict[tuple[int, bool], list[list[int]]] = {}
    for choice in product(*options):
        values, dropped, added = zip(*choice, strict=True)
        levels.setdefault((sum(dropped), any(added)), []).append(list(values))
    return [levels[distance] for distance in sorted(levels)]


class BundleReader(ItemReader):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory)
        self._options: Memo[tuple[int, Tags], tuple[Option, ...]] = Memo(self._find_options)
        self._features: Memo[Tags, Settled] = Memo(self._read_features)
        self._cases: Memo[Tags, tuple[Settled, tuple[int, ...]]] = Memo(self._read_cases)
        # The bundle's values, if it names only declared ones.
        self.exact = ExactBundles(
            len(self.variables),
            self._read_item,
            self._features.__getitem__,
            self._simple_cases,
            self._exact_by_options,
        ).read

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
        features = tuple(name for name, tags in items if not tags)
        return self.options(features, [item for item in items if item[1]])[0]

    def options(
        self, features: Tags, arguments: Sequence[tuple[str, Tags | None]]
    ) -> tuple[list[tuple[Option, ...]], tuple[int, ...]]:
        """The same, and each argument's variable. An argument with words in it has no tags."""
        settled = self._features[features]
        cases, holders = self._cases[tuple(name for name, _ in arguments)]
        options: list[tuple[Option, ...]] = [(Option(ABSENT),)] * len(self.variables)
        for variable, value in settled + cases:
            options[variable] = (Option(value),)
        for holder, (name, tags) in zip(holders, arguments, strict=True):
            if tags is not None:
                options[holder] = self._options[holder, tags] or self.refuse(holder, name, tags)
        return options, holders

    def masks(self, frame: Frame, where: str = "") -> list[int]:
        """For each variable, the values that fit a frame and a filter."""
        return Filter(self, frame, self.in_tags(where, as_filter=True)).masks

    def _read_item(self, item: str) -> tuple[str, int]:
        name, tags = self.split(item)
        if not tags:
            return name, -1
        for option in self._options[self.any_holder(name[:-1]), tags]:
            if not option.dropped and not option.added:
                return name, option.value
        raise BundleError(item)

    def _read_features(self, tags: Tags) -> Settled:
        chosen: dict[int, list[str]] = {}
        for tag in self.respelt(list(filter(None, tags))):
            if tag in self.feature_of or not self.is_printed(tag):
                chosen.setdefault(self.feature(tag), []).append(tag)
        return tuple(
            (index, self._feature_value(index, chosen.get(index, [])))
            for index, variable in enumerate(self.variables)
            if variable.kind is Kind.FEATURE
        )

    def _read_cases(self, names: Tags) -> tuple[Settled, tuple[int, ...]]:
        """The cases of the list's places, and for each argument the variable of its value."""
        inventory = self.inventory
        holders, places = [0] * len(names), []
        cases = {at: name[:-1] for at, name in enumerate(names)}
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
                places.append((place, inventory.list_cases.index(case) + 1))
                holders[at] = place + 1
        return tuple(places), tuple(holders)

    def _simple_cases(self, names: Tags) -> tuple[Settled, tuple[int, ...] | None]:
        """No holders if the subject's case stands in the list too, whose values are others."""
        places, holders = self._cases[names]
        listed = {self.inventory.list_cases[value - 1] for _, value in places}
        return places, holders if listed.isdisjoint(self.named) else None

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
