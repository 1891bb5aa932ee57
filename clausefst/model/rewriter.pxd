cimport cython

from clausefst.model.buffer cimport Buffer

cdef int _UNNAMED
cdef Py_ssize_t _MOST_BUCKETS, _BEGINNING
cdef list _spare_paths

@cython.final
cdef class ArcIndex:
    cdef const int[::1] inputs, outputs, targets, offsets
    cdef int[::1] _buckets, _chained
    cdef unsigned char[::1] finals
    cdef Py_ssize_t start, size, _width
    @cython.locals(state=Py_ssize_t, start=int, end=int, arc=int, bucket=Py_ssize_t)
    cdef _fill(self, finals)
    @cython.locals(arc=int)
    cdef inline int first(self, Py_ssize_t state, int label) except -2
    cdef inline int after(self, int arc, int label) except -2

@cython.final
cdef class _Path:
    cdef Buffer written
    cdef int[::1] stack
    cdef Py_ssize_t top
    cdef int push(self, int first, int second, int third, int fourth) except -1
    @cython.locals(shift=int)
    cdef inline int write(self, int code) except -1

@cython.final
cdef class Rewriter:
    cdef readonly object machine, closures, moves
    cdef ArcIndex _arcs
    cdef const unsigned char[::1] _named
    cdef object _origins, _beginnings, _pairs
    cdef dict _interned
    cdef tuple _tiers, _produced
    cpdef list apply(self, text)
    @cython.locals(found=list)
    cpdef str first(self, str text)
    cpdef dict ranked(self, str text)
    @cython.locals(found=dict, ends=list, rests=list, written=str, at=Py_ssize_t)
    cpdef dict spellings(self, str text)
    cdef inline int _label(self, int code) except -1
    @cython.locals(
        path=_Path, arc=int, silent=int, other=int, label=int, code=int, idle=int, successes=int,
        patience=Py_ssize_t, top=Py_ssize_t, length=Py_ssize_t, begun=Py_ssize_t, dead=set, visited=set,
    )
    cdef list _walk(self, str text, Py_ssize_t at, Py_ssize_t state, list ends)
    @cython.locals(count=int)
    cdef bint _waits(self, Py_ssize_t state, int silent) except -1

@cython.final
cdef class Cascade:
    cdef list _stages
    cdef bint _branches, _decomposed
    cpdef dict ranked(self, str text)
    @cython.locals(stage=Rewriter)
    cpdef str apply(self, str text)
