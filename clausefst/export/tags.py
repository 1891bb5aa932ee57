"""The tags on the analysis side of an exported transducer."""

import re
from collections.abc import Iterable

from clausefst.model.inventory import Inventory, Kind
from clausefst.model.machine import EPSILON
from clausefst.model.tokens import Act, Token

LEMMA_SPACE = 0x110000  # past every code point; AT&T has no upper-side space that all tools read


class Tags:
    """One tag for each value that prints: `[IND;PRS]`, `[NOM(1,SG)]`, and in the list `[1:COM]`
    with `[1:(3,PL)]`."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self.names = {LEMMA_SPACE: "[_]"}
        self._labels: dict[tuple[int, int], int] = {}
        for index, variable in enumerate(inventory.variables[: inventory.bundle_size]):
            place = sum(at <= index for at in inventory.places)
            for value, tags in enumerate(variable.values):
                if tags:
                    name = variable.printed(value)[1:]
                    if variable.kind is Kind.CASE:
                        name = f"{place}:{tags[0]}"
                    elif variable.kind is Kind.MEMBER:
                        name = f"{place}:({','.join(tags)})"
                    label = self._labels[index, value] = LEMMA_SPACE + len(self.names)
                    self.names[label] = f"[{name}]"
        self._values = {label: pair for pair, label in self._labels.items()}

    def label(self, token: Token) -> int:
        if token.act is not Act.VALUE:
            return EPSILON
        return self._labels.get((token.number, token.mask.bit_length() - 1), EPSILON)

    def labels(self, analysis: str) -> list[int]:
        """The labels of an analysis as foma and HFST print it."""
        known = {name: label for label, name in self.names.items()}
        symbols = re.findall("|".join([*map(re.escape, known), "."]), analysis)
        return [known.get(symbol) or ord(symbol) for symbol in symbols]

    def reading(self, labels: Iterable[int]) -> tuple[str, str]:
        """The lemma and the printed bundle of an analysis."""
        variables = self._inventory.variables[: self._inventory.bundle_size]
        values = [
            variable.values.index(()) if () in variable.values else 0 for variable in variables
        ]
        lemma = ""
        for label in labels:
            if label > LEMMA_SPACE:
                variable, value = self._values[label]
                values[variable] = value
            elif label != EPSILON:
                lemma += " " if label == LEMMA_SPACE else chr(label)
        return lemma, self._inventory.print(values)
