"""Reading the items of a bundle, each a plain tag or an argument, in a grammar's spelling."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from clausefst.errors import BundleError, suggest
from clausefst.model.inventory import Inventory, Kind
from clausefst.model.schema import contradiction, possessor_spellings, with_standard
from clausefst.model.tags import Tags, respell, split_bundle, split_layer
from clausefst.text import MAX_TEXT


class ItemReader:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self.variables = inventory.variables[: inventory.bundle_size]
        self.feature_of = {
            tag: index
            for index, variable in enumerate(self.variables)
            if variable.kind is Kind.FEATURE
            for value in variable.values
            for tag in value
        }
        self.named = dict(inventory.arguments)
        if inventory.subject is not None:
            self.named[self.variables[inventory.subject].name] = inventory.subject
        declared = {tag for each in self.variables for value in each.values for tag in value}
        self.synonyms = with_standard(inventory.synonyms, declared.union(self.named))
        self._respelt = {tag for old, _ in self.synonyms for tag in old}

    def in_tags(self, text: str, as_filter: bool = False) -> str:
        """A bundle or a filter, with tags in place of the glossary's names."""
        if len(text) > MAX_TEXT:
            return text
        return self.inventory.glossary.in_tags(text, self.can_combine, as_filter)

    def can_combine(self, tags: set[str]) -> bool:
        """Whether each feature has a value with all its tags among these."""
        features = {self.feature_of[tag] for tag in tags if tag in self.feature_of}
        return all(
            self.variables[at].mask(
                {tag for tag in tags if self.feature_of.get(tag) == at}.issubset
            )
            for at in features
        )

    def items(self, text: str) -> list[str]:
        if len(text) > MAX_TEXT:
            raise BundleError(f"the bundle is longer than {MAX_TEXT} characters")
        items = split_bundle(text)
        return items if self.named or self.inventory.places else list(self._flat(items))

    def _flat(self, items: Sequence[str]) -> Iterator[str]:
        """For a grammar with no arguments: `ABL(PL;PSS(2,PL))` is `ABL;PL;PSS2P`."""
        for item in map(self._declared, items):
            layer = None if item in self.feature_of else split_layer(item)
            if layer and layer[0] == "NOM" and "V" in items:
                yield from layer[1]
            elif layer and self.case(layer[0]) in self.feature_of:
                yield from (layer[0], *map(self._declared, layer[1]))
            else:
                yield item

    def _declared(self, tag: str) -> str:
        return next((at for at in (tag, *possessor_spellings(tag)) if at in self.feature_of), tag)

    def split(self, item: str) -> tuple[str, Tags]:
        """A plain tag with no tags, or an argument's `CASE(` with its tags."""
        layer = None if item in self.feature_of else split_layer(item)
        if layer is None:
            if ("(" in item or ")" in item) and item not in self.feature_of:
                raise BundleError(f"cannot read {item!r}; write an argument as CASE(TAG,TAG)")
            return item, ()
        case = self.case(layer[0])
        if not layer[1]:
            self.refuse(self.any_holder(case), case + "(", ())
        return case + "(", tuple(self.respelt(layer[1]) or layer[1])

    def respelt(self, tags: Sequence[str]) -> list[str]:
        if self._respelt.isdisjoint(tags):
            return list(tags)
        if pair := contradiction(tags, self.synonyms):
            raise BundleError(f"{' and '.join(pair)} exclude each other; keep one")
        return respell(tags, self.synonyms)

    def case(self, name: str) -> str:
        return name if self.is_case(name) else next(iter(respell([name], self.synonyms)), name)

    def is_case(self, name: str) -> bool:
        return name in self.named or name in self.inventory.cases

    def is_printed(self, tag: str) -> bool:
        """Whether an `order` writes the tag as it stands."""
        return any(f";{tag}" in order.items for order in self.inventory.orders)

    def feature(self, tag: str) -> int:
        if tag in self.feature_of:
            return self.feature_of[tag]
        if self.is_case(tag):
            self.refuse(self.any_holder(tag), tag + "(", ())
        raise BundleError(f"unknown feature {tag!r}; {suggest(tag, self.feature_of, 'features')}")

    def any_holder(self, case: str) -> int:
        if case in self.named:
            return self.named[case]
        if case in self.inventory.cases:
            return self.inventory.places[0] + 1
        known = [*self.named, *self.inventory.list_cases]
        raise BundleError(f"unknown case {case!r}; {suggest(case, known, 'cases')}")

    def refuse(self, holder: int, name: str, tags: Tags) -> NoReturn:
        values = [value for value in self.variables[holder].values if value]
        known = self.inventory.optional.union(*values)
        unknown = next((f"unknown tag {tag!r} in " for tag in tags if tag not in known), "no such ")
        choices = " | ".join(",".join(value) for value in values)
        problem = f"{unknown}argument {name}{','.join(tags)})" if tags else "an argument needs tags"
        raise BundleError(f"{problem}; {name[:-1]} takes one of {choices}")
