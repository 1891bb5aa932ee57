"""Readings as integers, so that a path's labels combine by addition.

Each variable has a field: its value, above one bit that says "present" for an argument and
"was tested" for a fact. The print order and a count of accepted-only choices have fields too.
"""

from collections.abc import Iterable
from itertools import accumulate

from clausefst.model.inventory import Inventory

_ACCEPTED_BITS = 8


class Packing:
    def __init__(self, inventory: Inventory) -> None:
        self._bundle_size = inventory.bundle_size
        order_bits = len(inventory.orders).bit_length()
        self.order_mask = (1 << order_bits) - 1
        self.one_accepted = 1 << order_bits
        self.accepted_mask = ((1 << _ACCEPTED_BITS) - 1) << order_bits
        widths = [(len(variable.values) - 1).bit_length() + 1 for variable in inventory.variables]
        self._shifts = list(accumulate(widths, initial=order_bits + _ACCEPTED_BITS))
        self.frame_mask = self.mask(inventory.places) | sum(
            1 << self._shifts[variable] for variable in inventory.arguments.values()
        )
        self._owners = [index for index, width in enumerate(widths) for _ in range(width)]

    def code(self, variable: int, value: int) -> int:
        flag = value > 0 or variable >= self._bundle_size
        return (value << 1 | flag) << self._shifts[variable]

    def mask(self, variables: Iterable[int]) -> int:
        return sum((1 << self._shifts[at + 1]) - (1 << self._shifts[at]) for at in variables)

    def field(self, code: int, variable: int) -> int:
        return (code & (1 << self._shifts[variable + 1]) - 1) >> self._shifts[variable]

    def values(self, code: int) -> list[int]:
        return [self.field(code, variable) >> 1 for variable in range(self._bundle_size)]

    def presence(self, code: int) -> list[int]:
        """The values, as far as the bits of `frame_mask` tell them."""
        fields = (self.field(code, variable) for variable in range(self._bundle_size))
        return [field >> 1 or field for field in fields]

    def facts(self, code: int) -> tuple[tuple[int, int], ...]:
        """The facts and values that a reading tested."""
        tested = []
        while code >> self._shifts[self._bundle_size]:
            variable = self._owners[code.bit_length() - 1 - self._shifts[0]]
            tested.append((variable, self.field(code, variable) >> 1))
            code &= (1 << self._shifts[variable]) - 1
        return tuple(tested)
