"""Expands a verb in a frame into a graph of rows.

This composes the clause machine with the sound rules, lazily and depth first. A *place* is a state
of the one with a subset of the other.
"""

from collections.abc import Mapping, Sequence

from clausefst.engine.tables.determinizer import Determinizer, Subset
from clausefst.engine.tables.forms import SpeltVerb
from clausefst.engine.tables.row_graph import (
    FIRST_VARIABLE_FIELD,
    LEMMA_FIELD,
    ORDER_FIELD,
    ROW_END,
    TAIL_FIELD,
    RowGraph,
    RowStore,
)
from clausefst.engine.tables.sharing import Subgraph, SubgraphCache
from clausefst.errors import InputError
from clausefst.model.buffer import IntList
from clausefst.model.compiled import Compiled
from clausefst.model.rewriter import Rewriter
from clausefst.model.tokens import Act, Token

_MOST_WORDS = 12_000_000  # of memory; then all is forgotten
_MOST_DEPTH = 250  # three calls each must fit on the stack


class _Label:
    """A token, as the walk needs it."""

    def __init__(self, token: Token, rank: int) -> None:
        self.token = token
        self.rank = rank  # rows come in this order
        self.number = token.number
        self.text = token.text if token.act is Act.TEXT else None
        self.is_test = bool(token.mask)
        self.is_slot = token.act is Act.SLOT
        self.value = token.mask.bit_length() - 1  # a test of a fact has only this one


class _Selection:
    """What follows from the masks of a frame and a filter."""

    def __init__(self) -> None:
        self.values = IntList()  # as inputs
        self.settings = IntList()  # for each label, what its arcs set; -1 if they are not taken
        self.bundles = IntList()


class Expander:
    def __init__(
        self, compiled: Compiled, value_spans: Mapping[tuple[int, int], int], alternatives: bool
    ) -> None:
        inventory = self._inventory = compiled.inventory
        self._value_spans = value_spans
        self._alternatives = alternatives
        self._bundle_size, self._variables = inventory.bundle_size, len(inventory.variables)
        self._slots = len(compiled.slots)
        machine = compiled.clause
        self._start, self._states = machine.start, machine.size
        self._offsets, self._reads, self._targets = machine.offsets, machine.inputs, machine.targets
        keys = [(token.mask & -token.mask, token.number) for token in compiled.tokens]
        ranks = {key: rank for rank, key in enumerate(sorted(keys))}
        self._labels = list(map(_Label, compiled.tokens, map(ranks.__getitem__, keys)))
        self._rules = Rewriter(compiled.written.machine, compiled.alphabet)
        self._arcs, self._edges = IntList(), IntList()  # stacks, for the places being explored
        self._forget()

    def _forget(self) -> None:
        self._store = RowStore()
        self._sounds = Determinizer(self._rules, self._store)
        self._cache = SubgraphCache(self._variables + self._slots)
        self._lemma = self._store.template([LEMMA_FIELD, "\t"])
        self._selections: dict[tuple[int, ...], _Selection] = {}
        self._mask_numbers: dict[int, int] = {}

    def expand(self, masks: Sequence[int], fact_values: bytes, verb: SpeltVerb) -> RowGraph:
        """The rows whose values fit `masks`, for a verb with these facts and forms."""
        words = len(self._selections) * len(self._labels) + 100 * self._sounds.size
        if words + self._store.words() + self._cache.words() > _MOST_WORDS:
            self._forget()
        masks = tuple(masks[: self._bundle_size])
        if masks not in self._selections:
            self._selections[masks] = self._select(masks)
        selection = self._selections[masks]
        self._settings, self._packed_facts, self._verb = selection.settings, fact_values, verb
        self._cache.begin(self._inputs(selection))
        self._depth_left = _MOST_DEPTH
        self._arcs.truncate(0)
        self._edges.truncate(0)
        start, rows = self._sounds.start, Subgraph()
        lemma = self._store.joined(self._lemma, start.output)
        self._follow(lemma, start.target, self._start, rows)
        self._add_edge(rows)
        root = self._store.node(self._edges, 0)
        return RowGraph(self._store, root, verb.text, verb.fields, selection.bundles)

    def _select(self, masks: tuple[int, ...]) -> _Selection:
        selection, store = _Selection(), self._store
        for at, mask in enumerate(masks):
            number = self._mask_numbers.setdefault(mask, len(self._mask_numbers))
            selection.values.add(at << 32 | number)
        for label in self._labels:
            act, _, at, mask = label.token
            setting = -1 if act is Act.GAP or act is Act.ACCEPT else 0
            if act is Act.ORDER and len(self._inventory.orders) > 1:
                setting = store.setting(ORDER_FIELD, at)
            elif mask and at < len(masks):
                if not mask & masks[at]:
                    setting = -1
                elif act is Act.VALUE and masks[at].bit_count() > 1:
                    value = self._value_spans[at, label.value]
                    setting = store.setting(FIRST_VARIABLE_FIELD + at, value)
            selection.settings.add(setting)
        # What all rows have alike, such as the cases that a frame lacks, is literal.
        parts: dict[int | str, int | str] = {}
        for at, mask in enumerate(masks):
            printed = self._inventory.variables[at].printed(mask.bit_length() - 1)
            parts[at] = printed if mask.bit_count() == 1 else FIRST_VARIABLE_FIELD + at
        for order in self._inventory.orders:
            selection.bundles.add(store.template([parts.get(item, item) for item in order.items]))
        return selection

    def _inputs(self, selection: _Selection) -> IntList:
        values, kinds = IntList(), self._verb.kinds
        for at in range(selection.values.size):
            values.add(selection.values.get(at))
        for at in range(len(self._packed_facts)):
            if self._packed_facts[at]:
                values.add(self._bundle_size + at << 32 | self._packed_facts[at])
        for at in range(kinds.size):
            values.add((self._variables << 32) + kinds.get(at))
        return values

    def _follow(self, template: int, subset: Subset | None, state: int, rows: Subgraph) -> None:
        """Makes `rows` the template and all that follows it from this place."""
        for _ in range(self._states):
            if subset is None:
                _clear(rows, False)
                return
            arc = self._offsets[state]
            read = self._label(arc).text if arc < self._offsets[state + 1] else None
            if read is None:
                break
            transition, state = self._sounds.step(subset, read), self._targets[arc]
            subset, template = transition.target, self._store.joined(template, transition.output)
        else:
            raise InputError("the clause machine has a cycle; compile the grammar again")
        place = self._cache.place(subset.number << 32 | state)
        if not self._cache.load(place, rows):
            self._depth_left -= 1
            if self._depth_left < 0:
                raise InputError(f"a table's clauses can make at most {_MOST_DEPTH} decisions each")
            self._explore(state, subset, rows)
            self._depth_left += 1
            self._cache.store(place, rows)
        rows.template = self._store.joined(template, rows.template)

    def _label(self, arc: int) -> _Label:
        return self._labels[self._reads[arc]]

    def _explore(self, state: int, subset: Subset, rows: Subgraph) -> None:
        start, end = self._offsets[state], self._offsets[state + 1]
        _clear(rows, True)
        if start == end:
            self._end(subset.endings, rows)
            return
        first, option, edges, options = self._label(start), Subgraph(), self._edges.size, 0
        if first.is_slot:
            rows.inputs = self._cache.single(self._variables + first.number)
            for form in self._verb.classes.get(first.number, ()):
                transition = self._sounds.step(subset, form)
                self._follow(transition.output, transition.target, self._targets[start], option)
                tail = self._store.setting(TAIL_FIELD, ~form.tail) if form.tail >= 0 else 0
                self._include(option, tail, rows, options == 0)
                options += 1
        else:
            rows.inputs = self._cache.single(first.number) if first.is_test else 0
            arcs = self._arcs.size
            self._push_arcs(start, end, first)
            for at in range(arcs, self._arcs.size):
                arc = self._arcs.get(at) & 0x7FFFFFFF
                self._follow(0, subset, self._targets[arc], option)
                setting = self._settings.get(self._reads[arc])
                self._include(option, setting, rows, options == 0)
                rows.whole = rows.whole and (option.whole or not first.is_test)
                options += 1
            self._arcs.truncate(arcs)
        if first.is_test:
            self._branch(edges, rows)
        elif options > 1:
            self._choose(edges, rows)
        elif not options:
            rows.whole = False
        self._edges.truncate(edges)

    def _end(self, endings: list[int], rows: Subgraph) -> None:
        rows.whole = bool(endings)
        if endings:
            rows.template, rows.node = endings[0], ROW_END
        if self._alternatives and len(endings) > 1:
            edges = self._edges.size
            for ending in endings:
                rows.template = ending
                self._add_edge(rows)
            self._branch(edges, rows)
            self._edges.truncate(edges)

    def _push_arcs(self, start: int, end: int, first: _Label) -> None:
        """Those that the frame and the verb allow, sorted by insertion."""
        arcs, bottom, fact = self._arcs, self._arcs.size, -1
        if first.is_test and first.number >= self._bundle_size:
            fact = self._packed_facts[first.number - self._bundle_size]
        for arc in range(start, end):
            if self._settings.get(self._reads[arc]) < 0:
                continue
            label = self._label(arc)
            if fact < 0 or label.value == fact:
                at, key = arcs.size, label.rank << 32 | arc
                arcs.add(key)
                while at > bottom and arcs.get(at - 1) > key:
                    arcs.set(at, arcs.get(at - 1))
                    at -= 1
                arcs.set(at, key)

    def _include(self, option: Subgraph, setting: int, rows: Subgraph, is_first: bool) -> None:
        """Pushes its edge. The first option stands for all, until they are put together."""
        rows.inputs = self._cache.united(rows.inputs, option.inputs)
        if option.node:
            option.settings = self._store.united(setting, option.settings)
            self._add_edge(option)
        if is_first:
            rows.template, rows.settings = option.template, option.settings
            rows.node, rows.whole = option.node, option.whole

    def _add_edge(self, rows: Subgraph) -> None:
        self._edges.add(rows.template)
        self._edges.add(rows.settings)
        self._edges.add(rows.node)

    def _branch(self, start: int, rows: Subgraph) -> None:
        """The edges from `start` on become one. No node has a single edge."""
        edges = self._edges
        if edges.size == start + 3:
            rows.template, rows.settings = edges.get(start), edges.get(start + 1)
            rows.node = edges.get(start + 2)
        elif edges.size > start:
            rows.template, rows.settings, rows.node = 0, 0, self._store.node(edges, start)

    def _choose(self, start: int, rows: Subgraph) -> None:
        """Of alternatives for the same bundles: all that differ, or for each bundle the first."""
        edges, store, paths = self._edges, self._store, IntList()
        count = most = store.count(rows.node)
        for at in range(start, edges.size, 3):
            most = max(most, store.count(edges.get(at + 2)))
        if rows.whole and count == most and not self._alternatives:
            return
        for at in range(start, edges.size, 3):
            store.add_paths(edges.get(at), edges.get(at + 1), edges.get(at + 2), paths)
        bundles: dict[int, dict[int, int]] = {}
        for at in range(0, paths.size, 3):
            clauses = bundles.setdefault(store.bundle(paths.get(at + 1)), {})
            if self._alternatives or not clauses:
                clauses.setdefault(paths.get(at), at)
        edges.truncate(start)
        for clauses in bundles.values():
            for at in clauses.values():
                for part in range(3):
                    edges.add(paths.get(at + part))
        if edges.size > start + 3 * count:  # or else these are the first option's rows
            self._branch(start, rows)


def _clear(rows: Subgraph, whole: bool) -> None:
    rows.template = rows.settings = rows.node = rows.inputs = 0
    rows.whole = whole
