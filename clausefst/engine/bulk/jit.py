"""Compiles a kernel with Numba, to a function that needs nothing of Numba or Python to run."""

from collections.abc import Callable
from functools import partial
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload, register_jitable

from clausefst.engine.bulk.kernels import CHUNK, INLINED, copy_chunk, prefetch

# Reference counts would cost more than the work, and nothing can catch an exception.
_OPTIONS: Any = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
_FROM_THE_C_LIBRARY = ("llvm.", "mem")
_BYTE = ir.IntType(8)
_registered: set[object] = set()


def llvm_source(function: Callable[[Any, Any], None], name: str, *samples: tuple[Any, int]) -> str:
    """A function of two arguments like the `samples`, which are given with their sizes in memory.

    By Numba's convention it takes places for its result and its exception before their addresses,
    and returns a positive number if it fails.
    """
    for each in INLINED.keys() - _registered:
        register_jitable(forceinline=INLINED[each], **_OPTIONS)(each)
        _registered.add(each)
    read_first, read_second = (_reader(_type(value), size) for value, size in samples)

    def entry(one: int, other: int) -> None:
        function(read_first(one), read_second(other))

    signature = types.voidptr, types.voidptr
    compiled: Any = numba.njit(signature, **_OPTIONS)(entry)
    module = llvm.parse_assembly(compiled.inspect_llvm(signature))
    module.get_function(compiled.overloads[signature].fndesc.mangled_name).name = name
    needed = [each.name for each in module.functions if each.is_declaration]
    assert all(each.startswith(_FROM_THE_C_LIBRARY) for each in needed), needed
    return str(module)


def _type(value: Any) -> Any:
    if isinstance(value, tuple):
        return types.BaseTuple.from_types(list(map(_type, value)), type(value))
    if isinstance(value, int):
        return types.int64
    array = np.asarray(memoryview(value))
    return types.Array(numba.from_dtype(array.dtype), array.ndim, "C")


def _reader(kind: Any, size: int) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        layout = context.get_data_type(kind)
        assert context.get_abi_sizeof(layout) == size, "Numba lays out its arrays differently"
        pointer = builder.bitcast(arguments[0], layout.as_pointer())
        return context.unpack_value(builder, kind, pointer)

    return intrinsic(lambda _, address: (kind(address), generate))


def _address(context: Any, builder: Any, call: Any, at: int) -> Any:
    """Of a row, where the arguments at this place are an array and the row's number."""
    signature, arguments = call
    array = context.make_array(signature.args[at])(context, builder, arguments[at])
    row = context.cast(builder, arguments[at + 1], signature.args[at + 1], types.intp)
    offset = builder.mul(row, builder.extract_value(array.strides, 0))
    return builder.gep(builder.bitcast(array.data, _BYTE.as_pointer()), [offset])


def _generate_copy(context: Any, builder: Any, *call: Any) -> None:
    chunk = ir.VectorType(_BYTE, CHUNK).as_pointer()
    source, target = (builder.bitcast(_address(context, builder, call, at), chunk) for at in (0, 2))
    builder.store(builder.load(source, align=1), target, align=1)


def _generate_prefetch(context: Any, builder: Any, *call: Any) -> None:
    number = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [_BYTE.as_pointer(), number, number, number])
    hint = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    builder.call(hint, [_address(context, builder, call, 0), number(0), number(3), number(1)])


_copy: Any = intrinsic(lambda _, a, b, c, d: (types.void(a, b, c, d), _generate_copy))
_prefetch: Any = intrinsic(lambda _, a, b: (types.void(a, b), _generate_prefetch))
_implements = partial(overload, jit_options=_OPTIONS | {"forceinline": True}, strict=False)
_implements(copy_chunk)(lambda *_: lambda a, b, c, d: _copy(a, b, c, d))
_implements(prefetch)(lambda *_: lambda a, b: _prefetch(a, b))
