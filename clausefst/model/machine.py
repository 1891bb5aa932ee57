"""An unweighted transducer as flat arrays, which load at once and without Pynini."""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

EPSILON = 0
NO_STATE = -1


class Machine(NamedTuple):
    start: int
    finals: frozenset[int]
    offsets: "array[int]"  # a state's arcs run from its offset to the next state's
    inputs: "array[int]"
    outputs: "array[int]"
    targets: "array[int]"
    # Rewrites with alternatives are a union of *tiers*, each of which allows more than the one
    # before. A tier's states lie together, from its start on.
    tiers: tuple[int, ...] = ()
    accepted: int = 0  # the start of the last tier, if what that adds is only understood

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    def arcs(self, state: int) -> Iterator[tuple[int, int, int]]:
        """Input label, output label and target of each arc."""
        span = slice(self.offsets[state], self.offsets[state + 1])
        return zip(self.inputs[span], self.outputs[span], self.targets[span], strict=True)
