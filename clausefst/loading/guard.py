"""Turns the errors that a compiled file with senseless contents causes into an InputError.

Its checksum and types are checked on opening. Whether each number leads somewhere shows only when
the engine follows it, as it checks every index.
"""

from collections.abc import Callable, Iterator
from functools import cache, wraps
from types import FunctionType, GeneratorType
from typing import Any, TypeVar

from clausefst.engine.tables.sentence_table import SentenceTable
from clausefst.engine.tables.table import Table
from clausefst.errors import ClausefstError
from clausefst.loading.compiled_file import damaged

T = TypeVar("T")
_NAME = "the compiled file"


def guarded(kind: type[T]) -> type[T]:
    """A subclass with every public method guarded, and so the tables and iterators they give."""
    return _subclass(kind)  # type: ignore[arg-type]


@cache
def _subclass(kind: type) -> type:
    methods = {
        name: _guarded_method(method)
        for name, method in vars(kind).items()
        if isinstance(method, FunctionType) and (name[0] != "_" or name in ("__init__", "__iter__"))
    }
    return type(kind.__name__, (kind,), {"__slots__": (), **methods})


def _guarded_method(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            result = method(*arguments, **keywords)
        except ClausefstError:
            raise
        except Exception as error:
            if error.__traceback__ and not error.__traceback__.tb_next:
                raise  # the call itself was wrong
            raise damaged(_NAME, error) from error
        if type(result) in (Table, SentenceTable):
            result.__class__ = guarded(type(result))
        return _guarded_items(result) if type(result) is GeneratorType else result

    return call


def _guarded_items(items: Iterator[T]) -> Iterator[T]:
    try:
        yield from items
    except ClausefstError:
        raise
    except Exception as error:
        raise damaged(_NAME, error) from error
