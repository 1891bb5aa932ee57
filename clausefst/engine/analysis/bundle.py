# cython: wraparound=False, initializedcheck=False, nonecheck=False, cdivision=True
"""The bundle on one path of the surface machine: its values, its cost and its text."""

from array import array
from itertools import accumulate
from math import inf, nan

from clausefst.lexicon.valency import Cases, FactView, FrameRules
from clausefst.model.buffer import Buffer
from clausefst.model.inventory import Inventory
from clausefst.model.surface import HOLDS, VALUE_BITS, Surface


class Bundle:
    """After the variables come two more values: the order of printing, and `accept`."""

    def __init__(self, inventory: Inventory, rules: FrameRules, surface: Surface) -> None:
        self._size, self._order = inventory.bundle_size, len(inventory.variables)
        self._values = array("i", [0]) * (self._order + 2)
        self._tested = array("i", [0]) * (self._order + 1)  # the labels of facts
        self._chains = surface.chains
        self.cases = Cases(rules)

        weights = surface.weights
        self._tests, self._truths = weights.tests, weights.truths
        self._starts, self._amounts = weights.starts, weights.amounts
        self._groups, self._strides = weights.groups, weights.strides
        self._first_with_facts, self._facts = weights.first_with_facts, weights.facts
        self._sums = array("d", [nan]) * weights.sums

        # An item of an order is a variable, or 0 for a fixed text, and the place of its first text.
        texts, firsts, items = list[str](), [], list[int]()
        for variable in inventory.variables[: self._size]:
            firsts.append(len(texts))
            texts += map(variable.printed, range(len(variable.values)))
        self._orders = array("i", [0]) * (len(inventory.orders) + 1)
        for number, order in enumerate(inventory.orders):
            for item in order.items:
                items += (0, len(texts)) if isinstance(item, str) else (item + 1, firsts[item])
                texts += [item] if isinstance(item, str) else []
            self._orders[number + 1] = len(items)
        self._items = array("i", [*items, 0])
        self._offsets = array("i", accumulate([len(text.encode()) for text in texts], initial=0))
        self._texts, self._buffer = Buffer(), Buffer()
        self._texts.add("".join(texts).encode())

    def read(self, path: "array[int]", depth: int) -> bool:
        """Takes the labels of a path's chains. False if they make no frame."""
        for variable in range(self._size):
            self._values[variable] = 0
        self._values[self._order] = self._values[self._order + 1] = self._facts_tested = 0
        for step in range(depth):
            chain = path[step]
            for at in range(self._chains[chain + 2]):
                label = self._chains[chain + 3 + at]
                variable = label >> VALUE_BITS
                if self._size <= variable < self._order:
                    self._tested[self._facts_tested] = label
                    self._facts_tested += 1
                else:
                    self._values[variable] = label & (1 << VALUE_BITS) - 1
        self._own_cost = nan
        return self.cases.read(self._values)

    def only_accepted(self) -> bool:
        return self._values[self._order + 1] > 0

    def cost(self, facts: FactView) -> float:
        """For a verb with these facts; infinite if they, or the grammar, rule the bundle out."""
        for at in range(self._facts_tested):
            label = self._tested[at]
            if facts.values[(label >> VALUE_BITS) - self._size] != label & (1 << VALUE_BITS) - 1:
                return inf
        if self._own_cost != self._own_cost:
            self._own_cost = self._sum(0, self._first_with_facts)
        if self._own_cost == inf:
            return inf
        for at in range(len(self._facts)):
            self._values[self._facts[at]] = facts.values[self._facts[at] - self._size]
        return self._own_cost + self._sum(self._first_with_facts, len(self._groups))

    def _sum(self, first: int, last: int) -> float:
        total = 0.0
        for group in range(first, last, 5):
            place = self._groups[group + 4]
            if place < 0:
                total += self._weigh(group)
            else:
                for at in range(self._groups[group + 2], self._groups[group + 3], 2):
                    place += self._values[self._strides[at]] * self._strides[at + 1]
                if self._sums[place] != self._sums[place]:
                    self._sums[place] = self._weigh(group)
                total += self._sums[place]
            if total == inf:
                break
        return total

    def _weigh(self, group: int) -> float:
        total = 0.0
        for weight in range(self._groups[group], self._groups[group + 1]):
            test, before = self._starts[weight], len(self._tests)
            while 0 <= test < before:
                truth = self._values[self._tests[test]] * self._tests[test + 2]
                truth += self._values[self._tests[test + 1]] + self._tests[test + 3]
                before, test = test, self._tests[test + (4 if self._truths[truth] else 5)]
            if test == HOLDS:
                total += self._amounts[weight]
        return total

    def save(self, kept: "array[int]") -> None:
        """The order of printing, and then the values."""
        kept[0] = self._values[self._order]
        for variable in range(self._size):
            kept[variable + 1] = self._values[variable]

    def text(self, kept: "array[int]") -> str:
        buffer, separator = self._buffer, 1  # that of the first item is left out
        buffer.truncate(0)
        for at in range(self._orders[kept[0]], self._orders[kept[0] + 1], 2):
            text = self._items[at + 1] + (kept[self._items[at]] if self._items[at] else 0)
            if self._offsets[text] < self._offsets[text + 1]:
                start, separator = self._offsets[text] + separator, 0
                buffer.add_span(self._texts, start, self._offsets[text + 1])
        return buffer.text()
