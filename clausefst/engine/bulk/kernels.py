"""Marks the functions that Numba compiles, and holds the smallest of them. None may allocate."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"
F = TypeVar("F", bound=Callable[..., Any])

INLINED: dict[Callable[..., Any], bool] = {}
CHUNK = 32


def kernel(function: F) -> F:
    """Inlined, as a call would copy each tuple of arrays."""
    INLINED[function] = True
    return function


def cold_kernel(function: F) -> F:
    """Large and seldom called, so not worth the time that inlining adds to compiling."""
    INLINED[function] = False
    return function


def copy_chunk(source: Array, start: int, target: Array, place: int) -> None:
    """Compiled to one load and one store."""
    target[place : place + CHUNK] = source[start : start + CHUNK]


def prefetch(table: Array, row: int) -> None:
    """Compiled to a hint that a row will soon be read, so that waits for memory overlap."""


@kernel
def copy(source: Array, start: int, size: int, target: Array, place: int) -> int:
    """Returns the place after the bytes. Both arrays need CHUNK more, which it may overwrite."""
    copy_chunk(source, start, target, place)
    done = CHUNK
    while done < size:
        copy_chunk(source, start + done, target, place + done)
        done += CHUNK
    return place + size


@kernel
def mix(digest: Any, value: Any) -> Any:
    """Of numbers, or of whole arrays."""
    digest = (digest ^ value) * 0x5851F42D4C957F2D + 0x14057B7EF767814F
    return digest ^ (digest >> 29 & 0x7FFFFFFFF)


@kernel
def slot_for(table: Array, key: int) -> int:
    """Where a key is, or would go, in an open hash table. A free row has the value 0."""
    mask = len(table) - 1
    slot = (key ^ key >> 32) & mask
    while table[slot, 1] != 0 and table[slot, 0] != key:
        slot = (slot + 1) & mask
    return int(slot)
