"""The syntax tree. A node's kind is the name of its rule or terminal in syntax.lark."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from clausefst.errors import Location

ABSENT = "absent"


@dataclass(frozen=True, slots=True)
class Node:
    """Nodes that are written alike are equal, wherever they stand."""

    kind: str
    text: str
    items: tuple["Node", ...]
    where: Location = field(compare=False)

    def __getitem__(self, index: int) -> "Node":
        return self.items[index]

    def __iter__(self) -> Iterator["Node"]:
        return iter(self.items)

    def __bool__(self) -> bool:
        """False for an optional part that was left out."""
        return self.kind != ABSENT

    def part(self, *kinds: str) -> "Node":
        """The first item of one of these kinds, or an absent node."""
        return next((item for item in self.items if item.kind in kinds), self.absent())

    def absent(self) -> "Node":
        return Node(ABSENT, "", (), self.where)

    def alternatives(self) -> list[tuple["Node", bool]]:
        """The items of `a | accept b`, each with whether it is only accepted."""
        return [(item[0], True) if item.kind == "accepted" else (item, False) for item in self]

    def walk(self) -> Iterator["Node"]:
        yield self
        for item in self.items:
            yield from item.walk()


@dataclass(frozen=True)
class Statement:
    heading: Node
    rows: tuple[Node, ...]
    extends: bool = False
    variant: str = ""

    @property
    def kind(self) -> str:
        return self.heading.kind

    @property
    def where(self) -> Location:
        return self.heading.where

    @property
    def name(self) -> str:
        """What it defines, or nothing if a grammar has only one of its kind."""
        if self.kind == "argument":
            return self.heading[0][0].text
        if self.kind in ("subject", "arguments", "clause"):
            return ""
        if self.kind in ("respell", "open"):
            return self.heading[0].text
        return self.heading.part("NAME", "NAME_CALL", "CLASS").text

    @property
    def title(self) -> str:
        return f"{self.kind} {self.name}".strip()

    def walk(self) -> Iterator[Node]:
        for root in (self.heading, *self.rows):
            yield from root.walk()
