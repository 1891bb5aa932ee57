"""Prints the rows of a graph, walking it depth first."""

from collections.abc import Iterator

from clausefst.engine.tables.row_graph import TAIL_FIELD, Edge, RowGraph, Template
from clausefst.model.buffer import Buffer, Snippet

_CHUNK_BYTES = 1 << 17


class _Visit:
    """The branches after an edge, the next one to take, and how long the row is before them."""

    def __init__(self, branches: tuple[Edge, ...]) -> None:
        self.branches = branches
        self.next = 0
        self.size = 0


class Printer:
    """Serves one reader, with one graph at a time."""

    def __init__(self) -> None:
        self._out, self._row = Buffer(), Buffer()
        self._stack: list[_Visit] = []

    def chunks(self, graph: RowGraph, start: int, stop: int) -> Iterator[bytes]:
        """The rows from `start` up to `stop`, as lines of lemma, clause and features."""
        self._begin(graph, start, stop)
        while self._left > 0:
            self._fill()
            yield self._out.content()

    def _begin(self, graph: RowGraph, start: int, stop: int) -> None:
        self._stack[:1] = [_Visit((graph.root,))]
        self._fields: list[Snippet | None] = graph.fields.copy()
        self._bundles = graph.bundles
        self._depth, self._order = 0, 0
        self._skip, self._left = start, stop - start

    def _fill(self) -> None:
        out, row, stack, fields = self._out, self._row, self._stack, self._fields
        visit, full, tail_field = stack[self._depth], _CHUNK_BYTES, TAIL_FIELD
        out.truncate(0)
        while self._left and out.size < full:
            if visit.next == len(visit.branches):
                self._depth -= 1
                visit = stack[self._depth]
                continue
            edge = visit.branches[visit.next]
            visit.next += 1
            if self._skip >= edge.count:
                self._skip -= edge.count
                continue
            setting = edge.settings
            while setting is not None:
                fields[setting.field] = setting.value
                setting = setting.rest
            if edge.tail >= 0:
                fields[tail_field] = fields[edge.tail]
            if edge.order >= 0:
                self._order = edge.order
            if edge.branches is None:
                out.add_span(row, 0, visit.size)
                _write(edge.text, fields, out)
                tab = out.size
                _write(self._bundles[self._order], fields, out)
                if out.size == tab:
                    out.add_byte(ord(";"))
                out.set_byte(tab, ord("\t"))  # in place of the first semicolon
                out.add_byte(ord("\n"))
                self._left -= 1
            else:
                row.truncate(visit.size)
                _write(edge.text, fields, row)
                self._depth += 1
                if self._depth == len(stack):
                    stack.append(_Visit(()))
                visit = stack[self._depth]
                visit.branches, visit.next, visit.size = edge.branches, 0, row.size


def _write(template: Template | None, fields: list[Snippet | None], out: Buffer) -> None:
    while template is not None:
        out.add_snippet(template.literal)
        if template.field >= 0:
            value = fields[template.field]
            if value is not None:
                out.add_snippet(value)
        template = template.rest
