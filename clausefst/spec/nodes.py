"""What all nodes of the syntax tree share. The nodes themselves are in syntax.py."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar, dataclass_transform

from clausefst.errors import Location

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

BY_RULE: dict[str, type["Node"]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _Dataclass:
    """Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if inspect.get_annotations(cls) or len(cls.__bases__) > 1:
            dataclass(frozen=True)(cls)


class Node(_Dataclass):
    """Nodes that are written alike are equal, wherever they stand."""

    kind: ClassVar[str]  # its rule in syntax.lark
    where: Location = field(compare=False, repr=False, kw_only=True)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = re.sub(r"\B(?=[A-Z])", "_", cls.__name__).lower()
        BY_RULE[cls.kind] = cls

    def find(self, *kinds: type[T]) -> Iterator[T]:
        """The nodes of these kinds within it, at any depth."""
        pending: list[object] = [self]
        while pending:
            part = pending.pop()
            if isinstance(part, kinds):
                yield part
            elif type(part) is tuple:
                pending += reversed(part)
            elif isinstance(part, Node):
                pending += [getattr(part, name) for name in reversed(part.__dataclass_fields__)]


class Series(Node, Generic[T_co]):
    """Holds all the children of its rule, however many."""

    items: tuple[T_co, ...]

    def __iter__(self) -> Iterator[T_co]:
        return iter(self.items)
