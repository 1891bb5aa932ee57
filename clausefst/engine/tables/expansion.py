"""Expands a verb in a frame into a graph of rows.

This composes the clause machine with the sound rules, lazily and depth first. A *place* is a state
of the one with a subset of the other.
"""

from collections.abc import Sequence

from clausefst.engine.tables.determinizer import Determinizer, Subset
from clausefst.engine.tables.forms import SpeltVerb
from clausefst.engine.tables.row_graph import (
    FIRST_VARIABLE_FIELD,
    LEMMA_FIELD,
    Edge,
    RowGraph,
    Setting,
    Template,
    TemplatePool,
)
from clausefst.engine.tables.sharing import Inputs, Subgraph, SubgraphCache
from clausefst.errors import InputError
from clausefst.model.buffer import Snippet
from clausefst.model.compiled import Compiled
from clausefst.model.inventory import Inventory
from clausefst.model.rewriter import Rewriter
from clausefst.model.tokens import Act, Token

_MOST_KEPT = 500_000
_MOST_DEPTH = 250  # three calls each must fit on the stack
_MOST_ROWS = 1 << 62


class _Label:
    """A token, as the walk needs it."""

    def __init__(self, token: Token, rank: int, inventory: Inventory) -> None:
        act, number = token.act, token.number
        self.rank = rank  # rows come in this order
        self.number = number
        self.mask = token.mask
        self.text = token.text if act is Act.TEXT else None
        self.is_test = bool(token.mask)
        self.is_slot = act is Act.SLOT
        self.is_order = act is Act.ORDER
        self.is_unsaid = act in (Act.GAP, Act.ACCEPT)
        self.field = FIRST_VARIABLE_FIELD + number
        self.value: Snippet | None = None
        if act is Act.VALUE and number < inventory.bundle_size:
            printed = inventory.variables[number].printed(token.mask.bit_length() - 1)
            self.value = Snippet(printed.encode())


class Expander:
    def __init__(self, compiled: Compiled, alternatives: bool) -> None:
        inventory = self._inventory = compiled.inventory
        self._alternatives = alternatives
        self._bundle_size, self._variables = inventory.bundle_size, len(inventory.variables)
        machine = compiled.clause
        self._start, self._states = machine.start, machine.size
        self._offsets, self._reads, self._targets = machine.offsets, machine.inputs, machine.targets
        keys = [(token.mask & -token.mask, token.number) for token in compiled.tokens]
        ranks = {key: rank for rank, key in enumerate(sorted(keys))}
        self._labels = [
            _Label(token, ranks[key], inventory)
            for token, key in zip(compiled.tokens, keys, strict=True)
        ]
        self._rules = Rewriter(compiled.written.machine, compiled.alphabet)
        self._no_rows, self._row_end = Edge(0, None), Edge(1, None)
        self._forget()

    def _forget(self) -> None:
        self._pool = TemplatePool()
        self._sounds = Determinizer(self._rules, self._pool)
        self._cache = SubgraphCache()
        self._lemma = self._pool.of([LEMMA_FIELD, "\t"])
        self._bundles: dict[tuple[int, ...], list[Template | None]] = {}

    def expand(self, masks: Sequence[int], profile: bytes, verb: SpeltVerb) -> RowGraph:
        """The rows whose values fit `masks`, for a verb with these facts and forms."""
        if self._cache.size + self._sounds.size + len(self._bundles) > _MOST_KEPT:
            self._forget()
        masks = self._masks = tuple(masks[: self._bundle_size])
        self._profile, self._verb, self._depth_left = profile, verb, _MOST_DEPTH
        self._cache.begin([*masks, *profile, *verb.classes])
        if masks not in self._bundles:
            self._bundles[masks] = [self._bundle(order.items) for order in self._inventory.orders]
        start = self._sounds.start
        edge = self._following(start.output, start.target, self._start).edge
        return RowGraph(edge.after(self._lemma, self._pool), verb.fields, self._bundles[masks])

    def _bundle(self, items: Sequence[int | str]) -> Template | None:
        """What all rows have alike, such as the cases that a frame lacks, is literal."""
        parts = list(items)
        for at, item in enumerate(items):
            if isinstance(item, int):
                mask, variable = self._masks[item], self._inventory.variables[item]
                fixed = mask.bit_count() == 1
                parts[at] = (
                    variable.printed(mask.bit_length() - 1)
                    if fixed
                    else FIRST_VARIABLE_FIELD + item
                )
        return self._pool.of(parts)

    def _following(self, text: Template | None, subset: Subset | None, state: int) -> Subgraph:
        """The text, and all that follows it from this place. The edge is the caller's own."""
        for _ in range(self._states):
            if subset is None:
                return Subgraph(Edge(0, None), self._cache.no_inputs, False)
            arc = self._offsets[state]
            read = self._label(arc).text if arc < self._offsets[state + 1] else None
            if read is None:
                break
            transition, state = self._sounds.step(subset, read), self._targets[arc]
            subset, text = transition.target, self._pool.joined(text, transition.output)
        else:
            raise InputError("the clause machine has a cycle; compile the grammar again")
        place = subset.number * self._states + state
        found = self._cache.get(place)
        if found is None:
            self._depth_left -= 1
            if self._depth_left < 0:
                raise InputError(f"a table's clauses can make at most {_MOST_DEPTH} decisions each")
            found = self._explore(state, subset)
            self._depth_left += 1
            self._cache.put(place, found)
        return Subgraph(found.edge.after(text, self._pool), found.inputs, found.whole)

    def _label(self, arc: int) -> _Label:
        return self._labels[self._reads[arc]]

    def _explore(self, state: int, subset: Subset) -> Subgraph:
        start, end = self._offsets[state], self._offsets[state + 1]
        inputs = self._cache.no_inputs
        if start == end:
            if not subset.accepts:
                return Subgraph(self._no_rows, inputs, False)
            return Subgraph(self._row_end.after(subset.ending, self._pool), inputs, True)
        first, options = self._label(start), []
        if first.is_slot:
            for form in self._verb.classes[first.number] or ():
                transition = self._sounds.step(subset, form)
                option = self._following(transition.output, transition.target, self._targets[start])
                option.edge.tail = form.tail
                options.append(option)
            return self._either(options, self._cache.single(self._variables + first.number))
        allowed, varies = -1, False
        if first.is_test:
            inputs = self._cache.single(first.number)
            if first.number < self._bundle_size:
                allowed = self._masks[first.number]
                varies = allowed & (allowed - 1) != 0
            else:
                value = self._profile[first.number - self._bundle_size]
                allowed = 1 << value
        arcs = []
        for arc in range(start, end):
            label = self._label(arc)
            if label.mask & allowed if first.is_test else not label.is_unsaid:
                arcs.append(label.rank * (end - start) + arc - start)
        arcs.sort()
        for key in arcs:
            arc = start + key % (end - start)
            label = self._label(arc)
            option = self._following(None, subset, self._targets[arc])
            edge = option.edge
            if varies and label.value is not None:
                edge.settings = Setting(label.field, label.value, edge.settings)
            elif label.is_order:
                edge.order = label.number
            options.append(option)
        return self._union(options, inputs) if first.is_test else self._either(options, inputs)

    def _union(self, options: list[Subgraph], inputs: Inputs) -> Subgraph:
        whole, edges = True, []
        for option in options:
            inputs = self._cache.united(inputs, option.inputs)
            whole = whole and option.whole
            if option.edge.count:
                edges.append(option.edge)
        return Subgraph(self._fork(edges), inputs, whole)

    def _either(self, options: list[Subgraph], inputs: Inputs) -> Subgraph:
        """Alternatives for the same bundles: all that differ, or for each bundle the first."""
        if not options:
            return Subgraph(self._no_rows, inputs, False)
        first, most = options[0], 0
        for option in options:
            most = max(most, option.edge.count)
        result = self._union(options, inputs)
        result.whole = first.whole
        if first.whole and first.edge.count == most and not self._alternatives:
            result.edge = first.edge
        elif len(options) > 1:
            rows = self._distinct(result.edge.paths(self._pool))
            result.edge = first.edge if len(rows) == first.edge.count else self._fork(rows)
        return result

    def _distinct(self, rows: list[Edge]) -> list[Edge]:
        """Those of a bundle stand together, where its first one stood."""
        bundles: dict[frozenset[Snippet], dict[Template | None, Edge]] = {}
        for row in rows:
            values, setting = [], row.settings
            while setting is not None:
                values.append(setting.value)  # each belongs to one value of one variable
                setting = setting.rest
            clauses = bundles.setdefault(frozenset(values), {})
            if self._alternatives or not clauses:
                clauses.setdefault(row.text, row)
        return [row for clauses in bundles.values() for row in clauses.values()]

    def _fork(self, edges: list[Edge]) -> Edge:
        if len(edges) < 2:
            return edges[0] if edges else self._no_rows
        count = 0
        for edge in edges:
            count += edge.count
            if count >= _MOST_ROWS:
                raise InputError("the table has too many rows to count; filter it with --where")
        return Edge(count, tuple(edges))
