cimport cython
from libc.stdint cimport int64_t

from clausefst.engine.tables.row_graph cimport Records
from clausefst.model.buffer cimport IntList, IntMap

cdef int64_t _MOST_TRIED

@cython.final
cdef class Subgraph:
    cdef int64_t template, settings, node, inputs
    cdef bint whole

@cython.final
cdef class SubgraphCache:
    cdef int64_t _width, _turn
    cdef Records _sets, _contexts
    cdef IntMap _unions, _places, _found
    cdef IntList _latest, _tried, _subgraphs, _values

    cdef int64_t words(self) except -1
    cdef int begin(self, IntList values) except -1
    @cython.locals(one=int64_t, at=int64_t)
    cdef int64_t single(self, int64_t member) except -1
    @cython.locals(at=int64_t)
    cdef int64_t united(self, int64_t first, int64_t second) except -1
    cdef int64_t _end_set(self, int64_t start, int64_t key) except -1
    @cython.locals(place=int64_t)
    cdef int64_t place(self, int64_t key) except -1
    @cython.locals(_=int64_t)
    cdef bint load(self, int64_t place, Subgraph subgraph) except -1
    @cython.locals(_=int64_t)
    cdef store(self, int64_t place, Subgraph subgraph)
    @cython.locals(at=int64_t, member=int64_t)
    cdef int64_t _context(self, int64_t inputs) except -1
