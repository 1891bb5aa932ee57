"""Remembers each part of a graph with the inputs that it depended on.

It then serves every verb and frame that agree in those inputs, however they differ in the others.
An input is a variable, with its mask in the frame or its value for the verb; or it is a slot, with
the classes of its forms. A *context* is a set of inputs with their values.
"""

from clausefst.engine.tables.row_graph import Records
from clausefst.model.buffer import IntList, IntMap

_MOST_TRIED = 24  # sets at one place


class Subgraph:
    """An edge, with all that follows it."""

    template: int
    settings: int
    node: int
    inputs: int
    whole: bool  # no bundle under it was lost to a gap, a missing form or a `reject`


class SubgraphCache:
    def __init__(self, inputs: int) -> None:
        self._width = inputs // 32 + 1
        self._sets, self._unions = Records(), IntMap()  # sets as bits, 32 to a number
        self._contexts = Records()
        self._latest = IntList()  # beside each set, a turn and its context in that turn
        self._places, self._tried = IntMap(), IntList()  # each place's linked list of sets
        self._found, self._subgraphs = IntMap(), IntList()
        self._values, self._turn = IntList(), 0
        self.single(-1)  # the empty set is 0

    def words(self) -> int:
        """Roughly its memory, in words of 8 bytes."""
        lists = self._subgraphs.size + self._tried.size
        records = self._sets.items.size + self._contexts.items.size
        return lists + 2 * records + 4 * (self._unions.size + self._places.size + self._found.size)

    def begin(self, values: IntList) -> None:
        """From now on the inputs are 0, but for these: each is an input above its value."""
        self._values = values
        self._turn += 1

    def single(self, member: int) -> int:
        inputs = self._unions.get(-2 - member)
        if inputs < 0:
            inputs, one = self._sets.begin(), 1
            for at in range(self._width):
                self._sets.items.add(one << (member & 31) if at == member >> 5 else 0)
            inputs = self._end_set(inputs, -2 - member)
        return inputs

    def united(self, first: int, second: int) -> int:
        if first == second or not first or not second:
            return max(first, second)
        inputs = self._unions.get(first << 32 | second)
        if inputs < 0:
            inputs, bits = self._sets.begin(), self._sets.items
            for at in range(1, self._width + 1):
                bits.add(bits.get(first + at) | bits.get(second + at))
            inputs = self._end_set(inputs, first << 32 | second)
        return inputs

    def _end_set(self, start: int, key: int) -> int:
        inputs = self._sets.end(start)
        self._unions.set(key, inputs)
        while self._latest.size < self._sets.items.size:
            self._latest.add(-1)
        return inputs

    def place(self, key: int) -> int:
        """The number for any key."""
        place = self._places.get(key)
        if place < 0:
            place = self._tried.size
            self._places.set(key, place)
            self._tried.add(-1)
        return place

    def load(self, place: int, subgraph: Subgraph) -> bool:
        """Fills it in, if one is known for this place that holds now."""
        link = self._tried.get(place)
        for _ in range(_MOST_TRIED):
            if link < 0:
                break
            inputs, link = self._tried.get(link), self._tried.get(link + 1)
            at = self._found.get(self._context(inputs) << 32 | place)
            if at >= 0:
                labels, target = self._subgraphs.get(at), self._subgraphs.get(at + 1)
                subgraph.template, subgraph.settings = labels >> 32, labels & 0x7FFFFFFF
                subgraph.node, subgraph.whole, subgraph.inputs = (
                    target >> 1,
                    target % 2 == 1,
                    inputs,
                )
                return True
        return False

    def store(self, place: int, subgraph: Subgraph) -> None:
        self._found.set(self._context(subgraph.inputs) << 32 | place, self._subgraphs.size)
        self._subgraphs.add(subgraph.template << 32 | subgraph.settings)
        self._subgraphs.add(subgraph.node << 1 | subgraph.whole)
        tried = self._tried
        link = tried.get(place)
        for _ in range(_MOST_TRIED):
            if link < 0:
                break
            if tried.get(link) == subgraph.inputs:
                return
            link = tried.get(link + 1)
        tried.add(subgraph.inputs)
        tried.add(tried.get(place))
        tried.set(place, tried.size - 2)

    def _context(self, inputs: int) -> int:
        if self._latest.get(inputs) != self._turn:
            bits, values, items = self._sets.items, self._values, self._contexts.items
            context = self._contexts.begin()
            items.add(inputs)
            for at in range(values.size):
                member = values.get(at) >> 32
                if bits.get(inputs + 1 + (member >> 5)) >> (member & 31) & 1:
                    items.add(values.get(at))
            self._latest.set(inputs, self._turn)
            self._latest.set(inputs + 1, self._contexts.end(context))
        return self._latest.get(inputs + 1)
