"""Compiles a kernel with Numba, to a function that needs nothing of Numba or Python to run."""

from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload, register_jitable

from clausefst.runtime.bulk.kernels import CHUNK, INLINED, copy_chunk

# Reference counts would cost more than the work, and nothing can catch an exception.
_OPTIONS: Any = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
_FROM_THE_C_LIBRARY = ("llvm.", "mem")
_registered: set[object] = set()


def llvm_source(function: Callable[[Any, Any], None], name: str, first: Any, second: Any) -> str:
    """In Numba's calling convention: it takes places for its result and its exception, and here the
    addresses of two arguments like these. It returns a positive number if it fails."""
    for each in INLINED.keys() - _registered:
        register_jitable(forceinline=INLINED[each], **_OPTIONS)(each)
        _registered.add(each)
    read_first, read_second = _reader(_type(first)), _reader(_type(second))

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


def _reader(kind: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        pointer = builder.bitcast(arguments[0], context.get_data_type(kind).as_pointer())
        return context.unpack_value(builder, kind, pointer)

    return intrinsic(lambda _, address: (kind(address), generate))


def _generate_copy(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    def chunk(at: int) -> Any:
        array = context.make_array(signature.args[at])(context, builder, arguments[at])
        place = context.cast(builder, arguments[at + 1], signature.args[at + 1], types.intp)
        vector = ir.VectorType(ir.IntType(8), CHUNK)
        return builder.bitcast(builder.gep(array.data, [place]), vector.as_pointer())

    builder.store(builder.load(chunk(0), align=1), chunk(2), align=1)


_copy: Any = intrinsic(lambda _, a, b, c, d: (types.void(a, b, c, d), _generate_copy))
overload(copy_chunk, jit_options=_OPTIONS | {"forceinline": True}, strict=False)(
    lambda *_: lambda source, start, target, place: _copy(source, start, target, place)
)
