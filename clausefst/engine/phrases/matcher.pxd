cimport cython
from clausefst.engine.phrases.conditions cimport Index
from clausefst.model.rewriter cimport ArcIndex, Rewriter

cdef int _OTHER, _TAIL, _SPACE, _MOST_PAIRS

@cython.final
cdef class Matcher:
    cdef Rewriter _sounds
    cdef ArcIndex _arcs
    cdef object _letters
    cdef list _starts
    cdef int[::1] _pairs
    cdef str _text, tail
    cdef Index low, high, opening

    @cython.locals(text=str, start=Index, end=Index)
    cpdef begin(self, str sentence)
    cdef bint extend(self, Index low, Index high, bint space, str text) except -1
    @cython.locals(at=Index)
    cdef bint ends(self, Index low, Index high) except -1
    @cython.locals(at=Index, low=Index, high=Index, label=int)
    cdef bint _read(self, int code) except -1
    @cython.locals(arc=int, written=int, end=Index)
    cdef int _follow(self, int state, Index place, int label, int code) except -1
    @cython.locals(at=Index)
    cdef void _add(self, int state, Index place, int code) except *
    @cython.locals(letters=str, letter=Py_UCS4, size=Index)
    cdef Index _after(self, int code, Index place) except -2
