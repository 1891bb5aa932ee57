cimport cython

from clausefst.engine.tables.forms cimport FormClass
from clausefst.engine.tables.row_graph cimport Template, TemplatePool

@cython.final
cdef class Subset:
    cdef long long number
    cdef frozenset members
    cdef bint accepts
    cdef Template ending
    cdef dict transitions

@cython.final
cdef class Transition:
    cdef Template output
    cdef Subset target

@cython.final
cdef class Determinizer:
    cdef object _sounds
    cdef TemplatePool _pool
    cdef dict _subsets, _runs
    cdef Py_ssize_t size
    cdef Transition start

    @cython.locals(transition=Transition)
    cdef Transition step(self, Subset subset, read)
    cdef list _run(self, state, str text)
    @cython.locals(subset=Subset, first=tuple, last=tuple, size=Py_ssize_t)
    cdef Transition _transition(self, list members)
    cdef Template _template(self, tuple symbols)

cdef list _through(state, FormClass form)
cdef tuple _code_points(str text)
