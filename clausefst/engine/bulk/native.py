"""Runs kernels as machine code.

Numba takes half a second to start, so it only compiles them (`jit`). The code is cached, and
llvmlite loads it in a few milliseconds.
"""

import ctypes
from array import array
from collections.abc import Callable, Iterator
from functools import cache
from struct import pack
from typing import Any

import llvmlite.binding as llvm

from clausefst.engine.bulk.gate import code_name
from clausefst.loading.cache import cached

_ENTRY = "entry"


class Argument:
    """Nested named tuples of arrays and integers, laid out in memory as Numba has them."""

    def __init__(self, value: Any) -> None:
        self.value = value
        self.kinds, memory = zip(*map(_laid_out, _leaves(value)), strict=True)
        self.memory = b"".join(memory)


def _leaves(value: Any) -> Iterator[Any]:
    for field in value:
        if isinstance(field, tuple):
            yield from _leaves(field)
        else:
            yield field


def _laid_out(leaf: Any) -> tuple[object, bytes]:
    if isinstance(leaf, int):
        return int, pack("q", leaf)
    view: Any = memoryview(leaf)
    assert view.c_contiguous
    address = leaf.buffer_info()[0] if isinstance(leaf, array) else leaf.ctypes.data
    words = 0, 0, view.nbytes // view.itemsize, view.itemsize, address, *view.shape, *view.strides
    return (view.format, view.ndim), pack(f"{len(words)}q", *words)


Kernel = Callable[[Any, Any], None]
_loaded: dict[object, tuple[Callable[..., int], object]] = {}


def call(function: Kernel, lasting: Argument, passing: Argument) -> None:
    """Holds the GIL throughout, so threads can share the `lasting` argument."""
    key = function, lasting.kinds, passing.kinds
    if key not in _loaded:
        _loaded[key] = _load(_machine_code(function, lasting, passing))
    unused = ctypes.create_string_buffer(16)
    if _loaded[key][0](unused, unused, lasting.memory, passing.memory) > 0:
        raise RuntimeError(f"the kernel {function.__name__} failed")


def _machine_code(function: Kernel, *arguments: Argument) -> bytes:
    def build() -> bytes:
        from clausefst.engine.bulk.jit import llvm_source

        source = llvm_source(function, _ENTRY, *((at.value, len(at.memory)) for at in arguments))
        return bytes(_target().emit_object(llvm.parse_assembly(source)))

    # Machines that share a cache may have different processors.
    name = code_name(function.__name__)
    code = cached((name, _processor(), [each.kinds for each in arguments]), None, build)
    cached(name, None, bool)  # tells the gate, which does without llvmlite
    return code


def _load(code: bytes) -> tuple[Callable[..., int], object]:
    """The function, and the engine that must outlive it."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    signature = ctypes.PYFUNCTYPE(ctypes.c_int32, *[ctypes.c_char_p] * 4)
    return signature(engine.get_function_address(_ENTRY)), engine


@cache
def _processor() -> tuple[str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def _target() -> Any:
    name, features = _processor()
    return llvm.Target.from_default_triple().create_target_machine(name, features, 3, jit=True)
