"""Sets of table rows as an acyclic graph, in which a row is a path.

The text on the edges has numbered *fields* for what differs among those that share them: the verb's
lemma and forms, and the value of each variable of the bundle.
"""

from collections.abc import Sequence

from clausefst.model.buffer import Snippet

TAIL_FIELD, LEMMA_FIELD, FIRST_VARIABLE_FIELD = range(3)


class Template:
    """Text with fields, as a linked list of a literal and the field after it (negative if none).

    An empty template is None.
    """

    def __init__(self, literal: Snippet, field: int, rest: "Template | None") -> None:
        self.literal = literal
        self.field = field
        self.rest = rest


class TemplatePool:
    """Hash-conses templates: those that are equal are the same object."""

    def __init__(self) -> None:
        self._templates: dict[tuple[bytes, int, Template | None], Template] = {}
        self._joins: dict[tuple[Template, Template], Template] = {}

    def of(self, parts: Sequence[str | int]) -> Template | None:
        """The template of these literals and fields."""
        rest, literal, field = None, "", -1
        for part in reversed(parts):
            if isinstance(part, str):
                literal = part + literal
                continue
            if literal or field >= 0:
                rest = self._template(literal.encode(), field, rest)
            literal, field = "", part
        return self._template(literal.encode(), field, rest) if literal or field >= 0 else None

    def joined(self, first: Template | None, second: Template | None) -> Template | None:
        if first is None or second is None:
            return second if first is None else first
        key = first, second
        both = self._joins.get(key)
        if both is None:
            literal = first.literal.text
            if first.field < 0:
                both = self._template(literal + second.literal.text, second.field, second.rest)
            else:
                both = self._template(literal, first.field, self.joined(first.rest, second))
            self._joins[key] = both
        return both

    def _template(self, literal: bytes, field: int, rest: Template | None) -> Template:
        key = literal, field, rest
        template = self._templates.get(key)
        if template is None:
            template = self._templates[key] = Template(Snippet(literal), field, rest)
        return template


class Setting:
    """A linked list of fields and their values."""

    def __init__(self, field: int, value: Snippet, rest: "Setting | None") -> None:
        self.field = field
        self.value = value
        self.rest = rest


class Edge:
    """A stretch that `count` rows share, and the `branches` that they take after it, if several."""

    def __init__(self, count: int, branches: "tuple[Edge, ...] | None") -> None:
        self.count = count
        self.branches = branches
        self.text: Template | None = None
        self.settings: Setting | None = None
        self.order = -1  # the way to print the bundle, if this edge chooses it
        self.tail = -1  # likewise, the field whose value TAIL_FIELD takes

    def after(self, text: Template | None, pool: TemplatePool) -> "Edge":
        """A copy that begins with this text."""
        edge = Edge(self.count, self.branches)
        edge.text = pool.joined(text, self.text)
        edge.settings, edge.order, edge.tail = self.settings, self.order, self.tail
        return edge

    def paths(self, pool: TemplatePool) -> "list[Edge]":
        """Each row as an edge of its own."""
        if self.branches is None:
            return [self] if self.count else []
        rows = []
        for branch in self.branches:
            for ending in branch.paths(pool):
                row = ending.after(self.text, pool)
                row.order, row.tail = max(row.order, self.order), max(row.tail, self.tail)
                setting = self.settings
                while setting is not None:
                    row.settings = Setting(setting.field, setting.value, row.settings)
                    setting = setting.rest
                rows.append(row)
        return rows


class RowGraph:
    """The rows of one verb in one frame."""

    def __init__(
        self, root: Edge, fields: list[Snippet | None], bundles: list[Template | None]
    ) -> None:
        self.root = root
        self.count = self.root.count
        self.fields = fields
        self.bundles = bundles  # for each order; a semicolon stands before every item
