"""Remembers each part of a graph with the inputs that it depended on.

It then serves every verb and frame that agree in those inputs, however they differ in the others.
An input is a variable, with its mask in the frame or its value for the verb; or it is a slot, with
the classes of its forms. They are numbered in this order.
"""

from collections.abc import Hashable

from clausefst.engine.tables.row_graph import Edge

_MOST_TRIED = 24


class Inputs:
    """A set of them. Equal sets are one object."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        self.members: list[int] | None = None
        self.by_values: dict[tuple[Hashable, ...], dict[int, Subgraph]] = {}
        self.current: dict[int, Subgraph] = {}  # the entry there for the values of this `turn`
        self.turn = -1


class Subgraph:
    def __init__(self, edge: Edge, inputs: Inputs, whole: bool) -> None:
        self.edge = edge
        self.inputs = inputs
        self.whole = whole  # no bundle under it was lost to a gap, a missing form or a `reject`


class SubgraphCache:
    def __init__(self) -> None:
        self.no_inputs = Inputs(0)
        self._sets = {0: self.no_inputs}
        self._singles: dict[int, Inputs] = {}
        self._tried: dict[int, list[Inputs]] = {}  # by place, the latest first
        self._values: list[Hashable] = []
        self._turn = 0
        self.size = 0

    def begin(self, values: list[Hashable]) -> None:
        """From now on the inputs have these values."""
        self._values = values
        self._turn += 1

    def single(self, number: int) -> Inputs:
        inputs = self._singles.get(number)
        if inputs is None:
            inputs = self._singles[number] = self._set(1 << number)
        return inputs

    def united(self, first: Inputs, second: Inputs) -> Inputs:
        if first is second or second is self.no_inputs:
            return first
        return second if first is self.no_inputs else self._set(first.bits | second.bits)

    def get(self, place: int) -> Subgraph | None:
        tried = self._tried.get(place)
        if tried is not None:
            for inputs in tried:
                found = self._current(inputs).get(place)
                if found is not None:
                    return found
        return None

    def put(self, place: int, subgraph: Subgraph) -> None:
        inputs = subgraph.inputs
        self._current(inputs)[place] = subgraph
        self.size += 1
        tried = self._tried.get(place)
        if tried is None:
            self._tried[place] = [inputs]
        elif inputs not in tried:
            tried.insert(0, inputs)
            del tried[_MOST_TRIED:]

    def _set(self, bits: int) -> Inputs:
        inputs = self._sets.get(bits)
        if inputs is None:
            inputs = self._sets[bits] = Inputs(bits)
            self.size += 1
        return inputs

    def _current(self, inputs: Inputs) -> dict[int, Subgraph]:
        if inputs.turn != self._turn:
            if inputs.members is None:
                inputs.members = [
                    at for at, bit in enumerate(f"{inputs.bits:b}"[::-1]) if bit == "1"
                ]
            values = tuple([self._values[at] for at in inputs.members])
            current = inputs.by_values.get(values)
            if current is None:
                current = inputs.by_values[values] = {}
                self.size += 1 + len(values) // 32
            inputs.current, inputs.turn = current, self._turn
        return inputs.current
