cimport cython
from libc.stdint cimport int64_t

from clausefst.engine.tables.forms cimport FormClass
from clausefst.engine.tables.row_graph cimport RowStore

@cython.final
cdef class Subset:
    cdef int64_t number
    cdef frozenset members
    cdef list endings
    cdef dict transitions

@cython.final
cdef class Transition:
    cdef int64_t output
    cdef Subset target

@cython.final
cdef class Determinizer:
    cdef object _sounds
    cdef RowStore _store
    cdef dict _subsets, _runs
    cdef Py_ssize_t size
    cdef Transition start

    @cython.locals(transition=Transition)
    cdef Transition step(self, Subset subset, read)
    cdef list _run(self, state, str text)
    @cython.locals(subset=Subset, first=tuple, last=tuple, size=Py_ssize_t)
    cdef Transition _transition(self, list members)
    cdef int64_t _template(self, tuple symbols) except -1

cdef list _through(state, FormClass form)
cdef tuple _code_points(str text)
