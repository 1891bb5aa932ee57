"""Sets of table rows as an acyclic graph in flat arrays. A row is a path.

An edge has a *template* and *settings*, and leads to a *node*. Each of the three is hash-consed and
named by its place in an array, so equal ones have the same number. A template is literal text with
numbered *fields* for what differs among the rows that share it, such as the verb's forms. A setting
gives a field its value: a *span* of text, which is its start and its end in one number.
"""

from collections.abc import Sequence

from clausefst.errors import InputError
from clausefst.model.buffer import Buffer, IntList, IntMap

TAIL_FIELD, ORDER_FIELD, LEMMA_FIELD, FIRST_VARIABLE_FIELD = range(4)
EMPTY = 0  # the template, and the settings
NO_ROWS, ROW_END = 0, 2  # nodes
_MOST_ROWS = 1 << 62
_HASH_MASK = (1 << 60) - 1


class Records:
    """Hash-conses runs of integers. Each begins with the place where it ends."""

    def __init__(self) -> None:
        self.items = IntList()
        self._by_hash = IntMap()

    def begin(self) -> int:
        self.items.add(0)
        return self.items.size - 1

    def end(self, start: int) -> int:
        """The place of the record that was added since `begin`, or of an equal one before it."""
        items, size, code = self.items, self.items.size - start, 0
        for at in range(1, size):
            code = ((code ^ code >> 29) * 0x2545F491 + items.get(start + at)) & _HASH_MASK
        known = self._by_hash.get(code)
        if known >= 0 and items.get(known) == known + size:
            for at in range(1, size):
                if items.get(known + at) != items.get(start + at):
                    break
            else:
                items.truncate(start)
                return known
        items.set(start, items.size)
        self._by_hash.set(code, start)
        return start


class RowStore:
    """It only grows, so that a graph can be printed while others are added."""

    def __init__(self) -> None:
        self.literals = Buffer()
        self.templates = IntList()  # linked: a span of `literals` or ~field, and the rest
        self.settings = IntList()  # linked, by field: it, a span or ~field, the rest, itself alone
        self.nodes = Records()  # a count of rows; each edge's template and settings, and its node
        self._spans: dict[bytes, int] = {}
        self._texts: dict[int, bytes] = {}
        self._singles: dict[tuple[int, int], int] = {}
        self._cells, self._joins, self._unions = IntMap(), IntMap(), IntMap()
        self.templates.add(0)
        self.settings.add(0)
        for count in range(2):
            self.nodes.begin()
            self.nodes.items.add(count)
            self.nodes.end(2 * count)

    def words(self) -> int:
        """Roughly its memory, in words of 8 bytes."""
        lists = 4 * self.templates.size + self.settings.size + 2 * self.nodes.items.size
        return lists + 4 * (self._joins.size + self._unions.size) + 32 * len(self._texts)

    def template(self, parts: Sequence[str | int]) -> int:
        """That of these literals and fields."""
        rest, literal = EMPTY, ""
        for part in reversed(parts):
            if isinstance(part, str):
                literal = part + literal
            else:
                rest, literal = self._cell(~part, self._literal(literal.encode(), rest)), ""
        return self._literal(literal.encode(), rest)

    def joined(self, first: int, second: int) -> int:
        """One template after another. Literals that meet become one."""
        if not first or not second:
            return first + second
        both = self._joins.get(first << 32 | second)
        if both < 0:
            cells = self.templates
            piece, rest = cells.get(first), self.joined(cells.get(first + 1), second)
            if piece >= 0 and cells.get(rest) >= 0:
                text = self._texts[piece] + self._texts[cells.get(rest)]
                both = self._literal(text, cells.get(rest + 1))
            else:
                both = self._cell(piece, rest)
            self._joins.set(first << 32 | second, both)
        return both

    def _literal(self, text: bytes, rest: int) -> int:
        if not text:
            return rest
        if text not in self._spans:
            start = self.literals.size
            self._spans[text] = start << 32 | start + len(text)
            self.literals.add(text)
            self._texts[self._spans[text]] = text
        return self._cell(self._spans[text], rest)

    def _cell(self, piece: int, rest: int) -> int:
        key = piece << 32 | rest if piece < 0 else piece >> 32 << 32 | rest
        cell = self._cells.get(key)
        if cell < 0:
            cell = self.templates.size
            self.templates.add(piece)
            self.templates.add(rest)
            self._cells.set(key, cell)
        return cell

    def setting(self, field: int, value: int) -> int:
        if (field, value) not in self._singles:
            self._singles[field, value] = self._setting(field, value, EMPTY, self.settings.size)
        return self._singles[field, value]

    def united(self, first: int, second: int) -> int:
        """Both lists of settings, which have no field in common."""
        if not first or not second:
            return first + second
        cells = self.settings
        if cells.get(first) > cells.get(second):
            first, second = second, first
        both = self._unions.get(first << 32 | second)
        if both < 0:
            single = cells.get(first + 3)
            if first == single:
                both = self._setting(cells.get(first), cells.get(first + 1), second, single)
            else:
                both = self.united(single, self.united(cells.get(first + 2), second))
            self._unions.set(first << 32 | second, both)
        return both

    def _setting(self, field: int, value: int, rest: int, single: int) -> int:
        self.settings.add(field)
        self.settings.add(value)
        self.settings.add(rest)
        self.settings.add(single)
        return self.settings.size - 4

    def bundle(self, settings: int) -> int:
        """The settings without the tail's, which would be the first."""
        has_tail = settings and self.settings.get(settings) == TAIL_FIELD
        return self.settings.get(settings + 2) if has_tail else settings

    def count(self, node: int) -> int:
        return self.nodes.items.get(node + 1)

    def node(self, edges: IntList, start: int) -> int:
        """That of the edges from `start` on, which are three numbers each."""
        items, node, count = self.nodes.items, self.nodes.begin(), 0
        items.add(0)
        for at in range(start, edges.size, 3):
            items.add(edges.get(at) << 32 | edges.get(at + 1))
            items.add(edges.get(at + 2))
            count += self.count(edges.get(at + 2))
            if count >= _MOST_ROWS:
                raise InputError("the table has too many rows to count; filter it with --where")
        items.set(node + 1, count)
        return self.nodes.end(node)

    def add_paths(self, template: int, settings: int, node: int, edges: IntList) -> None:
        """Adds each row as an edge of its own."""
        items = self.nodes.items
        if self.count(node) and items.get(node) == node + 2:  # the end of a row
            edges.add(template)
            edges.add(settings)
            edges.add(node)
        for at in range(node + 2, items.get(node), 2):
            longer = self.joined(template, items.get(at) >> 32)
            more = self.united(settings, items.get(at) & 0x7FFFFFFF)
            self.add_paths(longer, more, items.get(at + 1), edges)


class RowGraph:
    """The rows of one verb in one frame."""

    def __init__(
        self, store: RowStore, root: int, text: Buffer, fields: IntList, bundles: IntList
    ) -> None:
        self.store = store
        self.root = root
        self.count = self.store.count(root)
        self.text = text  # what the spans of the fields, and of all settings, are spans of
        self.fields = fields
        self.bundles = bundles  # a template for each order, with a semicolon before every item
