"""Turns typed plain data into JSON and blocks, and back. The annotations are the schema.

Values are stored by column: a tuple of records is a list for each field, and a list of tuples is
their lengths and one list of all their items. So a column is checked and built in one pass, and
decoding can only give the types that the annotations name.
"""

import json
import sys
from array import array
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from enum import Enum
from functools import cache, cached_property, partial
from itertools import accumulate, chain, pairwise, repeat
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from clausefst.model.blocks import BlockReader, BlockWriter

Annotation = Any  # an annotation
Values = Sequence[Any]

_SCALARS = (str, bool, float, NoneType)
_COLLECTIONS = {tuple: tuple, list: list, set: set, frozenset: frozenset, Sequence: tuple}
_LARGE = 1 << 63  # JSON's readers refuse very long numbers, and masks may be such
# What may stand where the annotation is `Any`, besides our own records and enums.
_UNTYPED: dict[str, Annotation] = {
    **{kind.__name__: kind for kind in (*_SCALARS, int, bytes, array)},
    "tuple": tuple[Any, ...],
    "list": list[Any],
    "frozenset": frozenset[Any],
    "dict": dict[Any, Any],
}


class _Array:
    def __class_getitem__(cls, _: object) -> type:  # Python 3.11 cannot evaluate `array[int]`
        return array


@cache
def fields(record: type) -> dict[str, Annotation]:
    return get_type_hints(record, localns={"array": _Array})


def _origin(kind: Annotation) -> Annotation:
    return get_origin(kind)


def _is_record(kind: Annotation) -> bool:
    return isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_fields")


def _is_enum(kind: Annotation) -> bool:
    return isinstance(kind, type) and issubclass(kind, Enum)


def _members(kind: Annotation) -> Collection[Annotation]:
    """Of a record, or a tuple of fixed length."""
    if _is_record(kind):
        return fields(kind).values()
    return get_args(kind) if _origin(kind) is tuple and ... not in get_args(kind) else ()


def _name(kind: type) -> str:
    kind = getattr(kind, "_record", kind)
    return kind.__name__ if kind.__name__ in _UNTYPED else f"{kind.__module__}:{kind.__name__}"


def _alternative(kind: Annotation, name: str) -> Annotation:
    """The type that a name stands for, in a union or in `Any`."""
    if kind is not Any:
        return get_args(kind)[int(name)]
    if name in _UNTYPED:
        return _UNTYPED[name]
    module, _, own = name.partition(":")
    found = vars(sys.modules[module])[own] if module.startswith("clausefst.") else None
    if not _is_record(found) and not _is_enum(found):
        raise TypeError(f"{name} is no plain data")
    return found


def _alternative_name(kind: Annotation, value: object) -> str:
    if kind is Any:
        return _name(type(value))
    classes = [get_origin(each) or each for each in get_args(kind)]
    return str([isinstance(value, each) for each in classes].index(True))


def _order(value: Any) -> Any:
    """A key that sorts a set's items the same way in every run."""
    if isinstance(value, frozenset):
        return sorted(map(_order, value))
    if isinstance(value, tuple):
        return list(map(_order, value))
    return value.name if isinstance(value, Enum) else value


class Encoder:
    """Each field of a `lazy` record is a block of its own, unless it is `omitted`."""

    def __init__(
        self,
        lazy: Collection[type],
        omitted: Collection[tuple[type, str]] = (),
        renamed: Mapping[str, str] | None = None,
    ) -> None:
        self.blocks = BlockWriter()
        self._lazy, self._omitted = lazy, omitted
        self._renamed = sorted((renamed or {}).items(), key=lambda pair: -len(pair[0]))

    def store(self, kind: Annotation, value: object) -> list[int]:
        text = json.dumps(self._column(kind, [value]), ensure_ascii=False, separators=(",", ":"))
        return self.blocks.add(text.encode(errors="surrogatepass"))

    def _column(self, kind: Annotation, values: Values) -> Any:
        origin, arguments = _origin(kind), get_args(kind)
        if not values:
            return []
        if kind is int:
            return [int(at) if -_LARGE < at < _LARGE else hex(at) for at in values]
        if kind in _SCALARS:
            if not set(map(type, values)) <= ({float, int} if kind is float else {kind}):
                raise TypeError(f"not all of {values[:5]} are {kind.__name__}")
            for old, new in self._renamed if kind is str else ():
                values = [at.replace(old, new) for at in values]
            return list(map(float, values)) if kind is float else values
        if kind is bytes:
            return [list(map(len, values)), self.blocks.add(b"".join(values))]
        if kind is array:
            return list(map(self.blocks.add_array, values))
        if _is_enum(kind):
            return [at.name for at in values]
        if kind in self._lazy:
            return [[self._field(kind, at, name) for name in fields(kind)] for at in values]
        if members := _members(kind):
            columns = zip(*values, strict=True)
            return [self._column(*pair) for pair in zip(members, columns, strict=True)]
        if origin in _COLLECTIONS:
            if origin in (set, frozenset):
                values = [sorted(at, key=_order) for at in values]
            items = list(chain.from_iterable(values))
            return [list(map(len, values)), self._column(arguments[0], items)]
        if origin in (dict, Mapping):
            pairs = [list(at.items()) for at in values]
            return self._column(list[tuple[arguments]], pairs)  # type: ignore[valid-type]
        if kind is Any or origin in (Union, UnionType):
            groups: dict[str, list[Any]] = {}
            names = [_alternative_name(kind, at) for at in values]
            for name, value in zip(names, values, strict=True):
                groups.setdefault(name, []).append(value)
            stored = {at: self._column(_alternative(kind, at), groups[at]) for at in groups}
            return [list(map(list(groups).index, names)), stored]
        return self._column(dict[str, Any], list(map(vars, values)))  # an object, by attribute

    def _field(self, record: type, value: object, name: str) -> list[int] | None:
        if (record, name) in self._omitted:
            return None
        return self.store(fields(record)[name], getattr(value, name))


class Decoder:
    """`refusal` makes the error for data that makes no sense, or (given None) that is omitted."""

    def __init__(
        self,
        body: memoryview,
        lazy: Collection[type],
        refusal: Callable[[Exception | None], Exception],
    ) -> None:
        self._blocks = BlockReader(body)
        self._lazy, self._refusal = lazy, refusal

    def load(self, kind: Annotation, reference: list[int] | None) -> Any:
        if reference is None:
            raise self._refusal(None)
        try:
            return self._column(kind, json.loads(self._blocks.get(reference)), 1)[0]
        except Exception as error:
            raise self._refusal(error) from error

    def _column(self, kind: Annotation, data: Any, count: int) -> Values:
        values = self._values(kind, data, count) if count else []
        if type(values) is not list or len(values) != count:
            raise ValueError("a column has the wrong length")
        return values

    def _values(self, kind: Annotation, data: Any, count: int) -> Any:
        if kind is int or kind in _SCALARS:
            if set(map(type, data)) == {kind}:
                return data
            if kind is int:
                return [at if type(at) is int else int(at, 16) for at in data]
            raise TypeError(f"expected {kind.__name__}")
        if kind is array:
            return list(map(self._blocks.get_array, data))
        if kind is bytes:
            return list(_cut(self._blocks.get(data[1]), data[0]))
        if _is_enum(kind):
            return list(map(kind.__members__.__getitem__, data))
        if kind in self._lazy:
            return [_lazy_record(kind)(self, at) for at in data]
        if members := _members(kind):
            columns = [self._column(*pair, count) for pair in zip(members, data, strict=True)]
            rows = zip(*columns, strict=True)
            return list(map(tuple.__new__, repeat(kind), rows) if _is_record(kind) else rows)
        origin, arguments = _origin(kind), get_args(kind)
        if origin in _COLLECTIONS or origin in (dict, Mapping):
            lengths, items = data
            item = arguments[0] if origin in _COLLECTIONS else tuple[arguments]  # type: ignore[valid-type]
            parts = _cut(self._column(item, items, sum(lengths)), lengths)
            return list(map(_COLLECTIONS.get(origin, dict), parts))
        if kind is Any or origin in (Union, UnionType):
            choices, stored = data
            groups = [
                iter(self._column(_alternative(kind, name), column, choices.count(number)))
                for number, (name, column) in enumerate(stored.items())
            ]
            return [next(groups[number]) for number in choices]
        objects = []
        for attributes in self._column(dict[str, Any], data, count):
            objects.append(object.__new__(kind))
            vars(objects[-1]).update(attributes)
        return objects


def _cut(items: Values, lengths: list[int]) -> Iterator[Any]:
    if min(lengths) < 0 or sum(lengths) != len(items):
        raise ValueError("the lengths do not fit")
    return (items[start:end] for start, end in pairwise(accumulate(lengths, initial=0)))


class _Lazy:
    """A record that decodes each field when it is first read."""

    _record: Any
    _decoder: Decoder
    _references: dict[str, list[int] | None]

    def __new__(cls, decoder: Decoder, references: list[list[int] | None]) -> "_Lazy":
        record = tuple.__new__(cls)  # type: ignore[type-var]
        record._decoder = decoder
        record._references = dict(zip(cls._record._fields, references, strict=True))
        return record

    def _load(self, name: str) -> Any:
        return self._decoder.load(fields(self._record)[name], self._references[name])

    def __iter__(self) -> Iterator[Any]:
        return (getattr(self, name) for name in self._references)

    def __len__(self) -> int:
        return len(self._references)

    def __getitem__(self, place: Any) -> Any:
        return tuple(self)[place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"<stored {self._record.__name__}>"

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return self._record, tuple(self)

    def _replace(self, **changes: Any) -> Any:
        return self._record(*self)._replace(**changes)


@cache
def _lazy_record(record: Any) -> Any:
    loaders = {at: cached_property(partial(_Lazy._load, name=at)) for at in record._fields}
    return type(record.__name__, (_Lazy, record), {"_record": record, **loaders})
