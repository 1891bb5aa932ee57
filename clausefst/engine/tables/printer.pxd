cimport cython

from clausefst.engine.tables.row_graph cimport Edge, RowGraph, Setting, Template
from clausefst.model.buffer cimport Buffer, Snippet

@cython.final
cdef class _Visit:
    cdef tuple branches
    cdef Py_ssize_t next, size

@cython.final
cdef class Printer:
    cdef Buffer _out, _row
    cdef list _stack, _fields, _bundles
    cdef Py_ssize_t _depth, _order
    cdef long long _skip, _left

    cdef _begin(self, RowGraph graph, long long start, long long stop)
    @cython.locals(visit=_Visit, edge=Edge, setting=Setting, full=Py_ssize_t, tail_field=int)
    cdef _fill(self)

@cython.locals(value=Snippet)
cdef int _write(Template template, list fields, Buffer out) except -1
