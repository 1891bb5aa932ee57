"""Reading a filter: a partial bundle, whose items may be excluded with `not` or `!`."""

import re
from collections.abc import Callable, Sequence

from clausefst.errors import BundleError
from clausefst.model.inventory import Frame, Kind
from clausefst.model.items import ItemReader
from clausefst.model.schema import DIMENSIONS, MARKED, REDUNDANT, marked
from clausefst.model.tags import NON_VERBS, Tags, respell, split_layer

_NOT = re.compile(r"\bnot\s+", re.IGNORECASE)
_PRESENT = ~1


class Filter:
    """`masks` has, for each variable, the values that fit a frame and the filter."""

    def __init__(self, reader: ItemReader, frame: Frame, text: str) -> None:
        self._reader = reader
        self._variables = reader.variables
        self.holders = dict(reader.named)  # the variable of each case
        self._frame = frame
        self.masks = [variable.everything for variable in self._variables]
        self._fit_frame()
        wanted = []
        for item in reader.items(_NOT.sub("!", text)):
            name, excluded = item.removeprefix("!"), item.startswith("!")
            case, tags = self._split(name)
            if tags or (case not in reader.feature_of and reader.is_case(case)):
                self._argument(case, tags, excluded)
            elif excluded:
                self._exclude(name)
            else:
                wanted.append(name)
        for index, mask in self._feature_masks(wanted).items():
            self.masks[index] &= mask

    def _fit_frame(self) -> None:
        inventory, masks = self._reader.inventory, self.masks
        for case, index in inventory.arguments.items():
            masks[index] &= _PRESENT if case in self._frame else 1
        members = [case for case in self._frame if case not in inventory.arguments]
        for position, place in enumerate(inventory.places):
            if position < len(members):
                masks[place] = 2 << inventory.list_cases.index(members[position])
                masks[place + 1] &= _PRESENT
                self.holders.setdefault(members[position], place + 1)
            else:
                masks[place] = masks[place + 1] = 1

    def _split(self, item: str) -> tuple[str, Tags]:
        """An argument's case and its tags as typed, or a plain tag with none."""
        name, _ = self._reader.split(item)
        layer = split_layer(item) if name.endswith("(") else None
        case = self._reader.case(layer[0] if layer else name)
        return (case, layer[1]) if layer else (case if self._reader.is_case(case) else name, ())

    def _argument(self, case: str, tags: Tags, excluded: bool) -> None:
        any_holder = self._reader.any_holder(case)
        variable = self._variables[any_holder]
        known = {tag for value in variable.values for tag in value}
        wanted = [tag for tag in tags if not tag.startswith("!")]
        fitting = variable.mask(bool) & variable.mask(self._test(wanted, known))
        for tag in (tag[1:] for tag in tags if tag.startswith("!")):
            unwanted = variable.mask(self._test([tag], known))
            if not unwanted:
                self._reader.refuse(any_holder, case + "(", (tag,))
            fitting &= ~unwanted
        if not fitting:
            self._reader.refuse(any_holder, case + "(", tuple(tag.lstrip("!") for tag in tags))
        if case in self.holders:
            self.masks[self.holders[case]] &= ~fitting if excluded else fitting
        elif not excluded:
            self.masks[any_holder] = 0

    def _test(self, tags: Sequence[str], known: set[str]) -> Callable[[Tags], bool]:
        present, unmarked = self._meaning(tags, known)
        absent = {other for tag in unmarked for other in marked(tag, self._reader.synonyms)}
        return lambda value: set(present).issubset(value) and absent.isdisjoint(value)

    def _exclude(self, tag: str) -> None:
        reader = self._reader
        if tag not in reader.feature_of:
            tags = set(respell([tag], reader.synonyms))
            named = {
                index: variable.mask(bool if variable.kind is Kind.FEATURE else tags.issubset)
                for index, variable in enumerate(self._variables)
                if (variable.kind is Kind.FEATURE and variable.name.upper() == tag)
                or (variable.kind in (Kind.ARGUMENT, Kind.MEMBER) and tags)
            }
            if any(named.values()) and not tags & reader.feature_of.keys():
                for index, mask in named.items():
                    self.masks[index] &= ~mask
                return
        masks = self._feature_masks([tag])
        if len(masks) > 1:
            names = " and ".join(self._variables[index].name for index in masks)
            raise BundleError(f"cannot exclude {tag}, which is a matter of {names} together")
        index, mask = next(iter(masks.items()), (0, self._variables[0].everything))
        self.masks[index] &= ~mask

    def _feature_masks(self, tags: Sequence[str]) -> dict[int, int]:
        """For each feature that the tags restrict, the values that have them."""
        reader = self._reader
        present, unmarked = self._meaning(tags, set(reader.feature_of))
        masks: dict[int, int] = {}
        for tag in present:
            if tag not in reader.feature_of and reader.is_printed(tag):
                raise BundleError(f"cannot select by {tag}, which this grammar only prints")
            index = reader.feature(tag)
            masks[index] = masks.get(index, -1) & self._variables[index].mask({tag}.issubset)
        for tag in unmarked:
            rivals = marked(tag, reader.synonyms)
            if tag == "FIN" and "V" in reader.feature_of:
                rivals |= NON_VERBS
            for index, variable in enumerate(self._variables):
                if variable.kind is Kind.FEATURE:
                    mask = variable.mask(rivals.isdisjoint)
                    if mask == variable.everything and variable.name in DIMENSIONS.get(tag, ()):
                        mask = variable.mask(lambda value: not value) or mask
                    if mask != variable.everything:
                        masks[index] = masks.get(index, -1) & mask
        return masks

    def _meaning(self, tags: Sequence[str], known: set[str]) -> tuple[list[str], list[str]]:
        """The tags that a row must have, and those that stand for the lack of a marked one."""
        reader, synonyms = self._reader, self._reader.synonyms
        respelt = reader.respelt(tags)
        unmarked = []
        for tag in tags:
            alone = respell([tag], synonyms)
            if tag in known and tag in respelt:
                continue
            if tag in MARKED and alone in ([], [tag]) and tag not in known:
                if marked(tag, synonyms) & known or (tag in REDUNDANT and self._is_features(known)):
                    unmarked.append(tag)
                    continue
            elif tag == "V" and (not alone or reader.is_printed(tag)) and self._is_features(known):
                unmarked.append(tag)  # every row is a verb's
                continue
            others = respell((other for other in tags if other != tag), synonyms)
            if set(others) == set(respelt) and not (alone and set(alone) <= set(respelt)):
                raise BundleError(f"cannot select by {tag}, which this grammar does not mark here")
        typed = [tag for tag in tags if tag not in unmarked]
        if set(typed) <= set(respelt):  # the synonyms only fill in defaults, which would narrow it
            return typed, unmarked
        return [tag for tag in respelt if tag not in unmarked], unmarked

    def _is_features(self, known: set[str]) -> bool:
        return known == self._reader.feature_of.keys()
