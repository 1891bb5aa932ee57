"""Prints the rows of a graph, walking it depth first."""

from collections.abc import Iterator

from clausefst.engine.tables.row_graph import ORDER_FIELD, ROW_END, RowGraph
from clausefst.model.buffer import Buffer, IntList

_CHUNK_BYTES = 1 << 17


class Printer:
    """Serves one reader, with one graph at a time."""

    def __init__(self) -> None:
        self._out, self._row = Buffer(), Buffer()
        self._graph: RowGraph | None = None
        self._text, self._fields = Buffer(), IntList()
        self._bundles: list[IntList] = []  # for each order, the fields to print
        self._stack = IntList()  # for each node: its next edge, its end, and the row's size there

    def chunks(self, graph: RowGraph, start: int, stop: int) -> Iterator[bytes]:
        """The rows from `start` up to `stop`, as lines of lemma, clause and features."""
        self._begin(graph, start, stop)
        while self._left > 0:
            self._fill(graph)
            yield self._out.content()

    def _begin(self, graph: RowGraph, start: int, stop: int) -> None:
        self._skip, self._left = start, stop - start
        if graph is not self._graph:
            self._load(graph)
        self._stack.truncate(0)
        self._push(graph.root + 2, graph.store.nodes.items.get(graph.root), 0)

    def _load(self, graph: RowGraph) -> None:
        """Copies the fields, and adds one for each literal of a bundle."""
        text, fields, templates = self._text, self._fields, graph.store.templates
        text.truncate(0)
        text.add_span(graph.text, 0, graph.text.size)
        fields.truncate(0)
        for at in range(graph.fields.size):
            fields.add(graph.fields.get(at))
        self._graph, self._bundles = graph, []
        for at in range(graph.bundles.size):
            template, bundle = graph.bundles.get(at), IntList()
            while template:
                piece, start = templates.get(template), text.size
                bundle.add(~piece if piece < 0 else fields.size)
                if piece >= 0:
                    text.add_span(graph.store.literals, piece >> 32, piece & 0x7FFFFFFF)
                    fields.add(start << 32 | text.size)
                template = templates.get(template + 1)
            self._bundles.append(bundle)

    def _push(self, at: int, end: int, size: int) -> None:
        self._stack.add(at)
        self._stack.add(end)
        self._stack.add(size)

    def _fill(self, graph: RowGraph) -> None:
        out, row, stack, fields = self._out, self._row, self._stack, self._fields
        nodes, settings, bundles = graph.store.nodes.items, graph.store.settings, self._bundles
        templates, literals, text = graph.store.templates, graph.store.literals, self._text
        full, row_end, order, skip, left = (
            _CHUNK_BYTES,
            ROW_END,
            ORDER_FIELD,
            self._skip,
            self._left,
        )
        at = end = size = 0
        out.truncate(0)
        while left and out.size < full:
            if at == end:
                top = stack.size - 3
                at, end, size = stack.get(top), stack.get(top + 1), stack.get(top + 2)
                stack.truncate(top)
                continue
            labels, node = nodes.get(at), nodes.get(at + 1)
            at += 2
            if skip and skip >= nodes.get(node + 1):
                skip -= nodes.get(node + 1)
                continue
            setting = labels & 0x7FFFFFFF
            while setting:
                value = settings.get(setting + 1)
                fields.set(settings.get(setting), value if value >= 0 else fields.get(~value))
                setting = settings.get(setting + 2)
            if node == row_end:
                out.add_span(row, 0, size)
                _write(labels >> 32, templates, literals, fields, text, out)
                tab = out.size
                out.gather(text, fields, bundles[fields.get(order)])
                if out.size == tab:
                    out.add_byte(ord(";"))
                out.set_byte(tab, ord("\t"))  # in place of the first semicolon
                out.add_byte(ord("\n"))
                left -= 1
            else:
                if at < end:
                    self._push(at, end, size)
                row.truncate(size)
                _write(labels >> 32, templates, literals, fields, text, row)
                at, end, size = node + 2, nodes.get(node), row.size
        self._push(at, end, size)
        self._skip, self._left = skip, left


def _write(
    template: int, templates: IntList, literals: Buffer, fields: IntList, text: Buffer, out: Buffer
) -> None:
    while template:
        span = templates.get(template)
        if span >= 0:
            out.add_span(literals, span >> 32, span & 0x7FFFFFFF)
        else:
            span = fields.get(~span)
            out.add_span(text, span >> 32, span & 0x7FFFFFFF)
        template = templates.get(template + 1)
