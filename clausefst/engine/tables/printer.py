"""Prints the rows of a graph: in plain Python while they are few, then by the kernel."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from clausefst.engine.bulk.gate import Gate
from clausefst.engine.tables.row_graph import Edge, Fields, Symbols, cut, printed

if TYPE_CHECKING:
    from clausefst.engine.bulk.printing import BulkPrinter

_PLAIN_ROWS = 2000  # at a time
_ROWS_FOR_A_CLAUSE = 10  # that take as long in plain Python as analysing one


class TablePrinter:
    def __init__(self, symbols: Symbols, deepest: int) -> None:
        self._symbols = symbols
        self._deepest = deepest
        self._gate = Gate("print_rows", _bulk_printer)
        self._idle: list[BulkPrinter] = []

    def chunks(self, edge: Edge, fields: Fields) -> Iterator[bytes]:
        if new_printer := self._gate.opened(edge[2].count / _ROWS_FOR_A_CLAUSE):
            # A printer serves one run at a time, and a table can have several readers.
            printer = self._idle.pop() if self._idle else new_printer(self._symbols, self._deepest)
            try:
                yield from printer.chunks(edge, fields)
            finally:
                self._idle.append(printer)
        else:
            for part in cut(edge, _PLAIN_ROWS):
                yield "".join(printed([part], self._symbols, fields)).encode()


def _bulk_printer() -> "type[BulkPrinter]":
    from clausefst.engine.bulk.printing import BulkPrinter

    return BulkPrinter
