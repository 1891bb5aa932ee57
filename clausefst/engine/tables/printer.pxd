cimport cython
from libc.stdint cimport int64_t

from clausefst.engine.tables.row_graph cimport RowGraph
from clausefst.model.buffer cimport Buffer, IntList

@cython.final
cdef class Printer:
    cdef Buffer _out, _row, _text
    cdef RowGraph _graph
    cdef list _bundles
    cdef IntList _fields, _stack
    cdef int64_t _skip, _left

    @cython.locals(at=int64_t, start=int64_t)
    cdef int _load(self, RowGraph graph) except -1
    cdef int _begin(self, RowGraph graph, int64_t start, int64_t stop) except -1
    cdef int _push(self, int64_t at, int64_t end, int64_t size) except -1
    @cython.locals(full=int64_t, row_end=int64_t, order=int64_t, at=int64_t, end=int64_t, size=int64_t, top=int64_t)
    cdef int _fill(self, RowGraph graph) except -1

cdef int _write(
    int64_t template, IntList templates, Buffer literals, IntList fields, Buffer text, Buffer out
) except -1
