cimport cython
from libc.stdint cimport int64_t

from clausefst.model.buffer cimport Buffer, IntList, IntMap

cdef int64_t _MOST_ROWS, _HASH_MASK

@cython.final
cdef class Records:
    cdef IntList items
    cdef IntMap _by_hash

    cdef int64_t begin(self) except -1
    @cython.locals(size=int64_t, code=int64_t, at=int64_t)
    cdef int64_t end(self, int64_t start) except -1

@cython.final
cdef class RowStore:
    cdef Buffer literals
    cdef IntList templates, settings
    cdef Records nodes
    cdef dict _spans, _texts, _singles
    cdef IntMap _cells, _joins, _unions

    cdef int64_t words(self) except -1
    cpdef int64_t template(self, parts) except -1
    cdef int64_t joined(self, int64_t first, int64_t second) except -1
    @cython.locals(start=int64_t)
    cdef int64_t _literal(self, bytes text, int64_t rest) except -1
    @cython.locals(key=int64_t, cell=int64_t)
    cdef int64_t _cell(self, int64_t piece, int64_t rest) except -1
    cdef int64_t setting(self, field, value) except -1
    cdef int64_t united(self, int64_t first, int64_t second) except -1
    cdef int64_t _setting(self, int64_t field, int64_t value, int64_t rest, int64_t single) except -1
    cdef int64_t bundle(self, int64_t settings) except -1
    cdef int64_t count(self, int64_t node) except -1
    @cython.locals(count=int64_t, at=int64_t)
    cdef int64_t node(self, IntList edges, int64_t start) except -1
    @cython.locals(at=int64_t)
    cdef int add_paths(self, int64_t template, int64_t settings, int64_t node, IntList edges) except -1

@cython.final
cdef class RowGraph:
    cdef RowStore store
    cdef int64_t root
    cdef readonly int64_t count
    cdef Buffer text
    cdef IntList fields, bundles
