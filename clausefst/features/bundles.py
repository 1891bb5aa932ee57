"""Reading feature bundles, whole or partial."""

from collections.abc import Iterable
from typing import NamedTuple

from clausefst.errors import BundleError, suggest
from clausefst.features.inventory import ABSENT, Frame, Inventory, Kind
from clausefst.features.tags import Tags, respell, split_bundle, split_layer
from clausefst.memo import Memo
from clausefst.text import MAX_TEXT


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


class BundleReader:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self._variables = inventory.variables[: inventory.bundle_size]
        self._feature_of = {
            tag: index
            for index, variable in enumerate(self._variables)
            if variable.kind is Kind.FEATURE
            for value in variable.values
            for tag in value
        }
        self._named = dict(inventory.arguments)
        if inventory.subject is not None:
            self._named[self._variables[inventory.subject].name] = inventory.subject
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
        items = [self._split(item) for item in self._tidy(text)]
        base, holders, _ = self._shapes[tuple(name for name, _ in items)]
        options: list[tuple[Option, ...]] = [(Option(value),) for value in base[:-1]]
        for holder, (name, tags) in zip(holders, items, strict=True):
            if tags:
                options[holder] = self._options[holder, tags] or self._refuse(holder, name, tags)
        return options

    def masks(self, frame: Frame, where: str = "") -> list[int]:
        """For each variable, the values that fit a frame and a partial bundle."""
        inventory, variables = self.inventory, self._variables
        masks = [variable.everything for variable in variables]
        holder_of = dict(self._named)
        for case, index in inventory.arguments.items():
            masks[index] = masks[index] & ~1 if case in frame else 1
        members = [case for case in frame if case not in inventory.arguments]
        for position, place in enumerate(inventory.places):
            if position < len(members):
                masks[place] = 2 << inventory.list_cases.index(members[position])
                masks[place + 1] &= ~1
                holder_of.setdefault(members[position], place + 1)
            else:
                masks[place] = masks[place + 1] = 1
        items = [self._split(item) for item in self._tidy(where)]
        for tag in self._plain(name for name, tags in items if not tags):
            if tag not in self._feature_of and (tag in self._named or tag in inventory.cases):
                masks[0] *= tag in frame or tag not in inventory.cases  # any argument in this case
                continue
            index = self._feature(tag)
            masks[index] &= variables[index].mask({tag}.issubset)
        for name, tags in items:
            if tags:
                holder = self._any_holder(name[:-1])
                fitting = variables[holder].mask(set(tags).issubset)
                if not fitting:
                    self._refuse(holder, name, tags)
                masks[holder_of.get(name[:-1], holder)] &= fitting if name[:-1] in holder_of else 0
        return masks

    def _plain(self, tags: Iterable[str]) -> list[str]:
        """Through the synonyms, and without the tags that `order` merely prints."""
        printed = {item for order in self.inventory.orders for item in order.items}
        respelt = respell(tags, self.inventory.synonyms)
        return [tag for tag in respelt if tag in self._feature_of or f";{tag}" not in printed]

    @staticmethod
    def _tidy(text: str) -> list[str]:
        if len(text) > MAX_TEXT:
            raise BundleError(f"the bundle is longer than {MAX_TEXT} characters")
        return split_bundle(text)

    def _split(self, item: str) -> tuple[str, Tags]:
        """A plain tag with no tags, or an argument's `CASE(` with its tags."""
        layer = None if item in self._feature_of else split_layer(item)
        if layer is None:
            if ("(" in item or ")" in item) and item not in self._feature_of:
                raise BundleError(f"cannot read {item!r}; write an argument as CASE(TAG,TAG)")
            return item, ()
        synonyms = self.inventory.synonyms
        case, tags = layer[0], tuple(respell(layer[1], synonyms))
        if case not in self._named and case not in self.inventory.cases:
            case = next(iter(respell([case], synonyms)), case)
        if not tags:
            self._refuse(self._any_holder(case), case + "(", tags)
        return case + "(", tags

    def _read_item(self, item: str) -> tuple[str, int]:
        name, tags = self._split(item)
        if not tags:
            return name, ABSENT
        for option in self._options[self._any_holder(name[:-1]), tags]:
            if not option.dropped and not option.added:
                return name, option.value
        raise BundleError(item)

    def _read_shape(self, names: Tags) -> _Shape:
        inventory = self.inventory
        spare = len(self._variables)
        values = [ABSENT] * (spare + 1)
        plain = self._plain(name for name in names if name and name[-1] != "(")
        chosen: dict[int, list[str]] = {}
        for tag in plain:
            chosen.setdefault(self._feature(tag), []).append(tag)
        for index, variable in enumerate(self._variables):
            if variable.kind is Kind.FEATURE:
                values[index] = self._feature_value(index, chosen.get(index, []))

        holders = [spare] * len(names)
        cases = {at: name[:-1] for at, name in enumerate(names) if name.endswith("(")}
        if inventory.subject is not None:
            subject = self._variables[inventory.subject]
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
        return _Shape(tuple(values), tuple(holders), not self._named.keys() & set(members))

    def _feature(self, tag: str) -> int:
        if tag in self._feature_of:
            return self._feature_of[tag]
        if tag in self._named or tag in self.inventory.cases:
            self._refuse(self._any_holder(tag), tag + "(", ())
        raise BundleError(f"unknown feature {tag!r}; {suggest(tag, self._feature_of, 'features')}")

    def _feature_value(self, index: int, tags: list[str]) -> int:
        variable, given = self._variables[index], set(tags)
        for number, value in enumerate(variable.values):
            if given == set(value):
                return number
        near = [value for value in variable.values if given < set(value)] or variable.values
        choices = " | ".join(";".join(value) or "none" for value in near[:60])
        problem = f"{';'.join(tags)} is no {variable.name}" if tags else f"no {variable.name} given"
        raise BundleError(f"{problem}; choose one of {choices}")

    def _any_holder(self, case: str) -> int:
        if case in self._named:
            return self._named[case]
        if case in self.inventory.cases:
            return self.inventory.places[0] + 1
        known = [*self._named, *self.inventory.list_cases]
        raise BundleError(f"unknown case {case!r}; {suggest(case, known, 'cases')}")

    def _find_options(self, key: tuple[int, Tags]) -> tuple[Option, ...]:
        given = set(key[1])
        return tuple(
            Option(number, len(given - tags), len(tags - given))
            for number, tags in enumerate(map(set, self._variables[key[0]].values))
            if tags and given ^ tags <= self.inventory.optional and (given <= tags or tags <= given)
        )

    def _refuse(self, holder: int, name: str, tags: Tags) -> tuple[Option, ...]:
        values = [value for value in self._variables[holder].values if value]
        known = self.inventory.optional.union(*values)
        unknown = next((f"unknown tag {tag!r} in " for tag in tags if tag not in known), "no such ")
        choices = " | ".join(",".join(value) for value in values)
        problem = f"{unknown}argument {name}{','.join(tags)})" if tags else "an argument needs tags"
        raise BundleError(f"{problem}; {name[:-1]} takes one of {choices}")
