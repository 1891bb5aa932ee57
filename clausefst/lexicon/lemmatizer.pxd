cimport cython

from clausefst.model.rewriter cimport ArcIndex

cdef Py_ssize_t _MOST_FINITE, _MOST_ENDLESS, _MOST_SUBSETS

@cython.final
cdef class _Texts:
    cdef list leaving, entering, starts
    @cython.locals(arcs=list, waiting=list, ready=list, at=Py_ssize_t)
    cdef bint is_finite(self) except -1
    @cython.locals(arcs=list, visits=list, text=str, at=Py_ssize_t)
    cdef list shortest(self, str symbols, Py_ssize_t limit)

@cython.final
cdef class _Composition:
    cdef list _leaving, _pairs, _entering, _finals
    cdef dict _numbers
    cdef ArcIndex _machine
    cdef Py_ssize_t _starts
    @cython.locals(pair=cython.longlong)
    cdef int _compose(self, _Texts texts) except -1
    @cython.locals(arcs=list, at=Py_ssize_t)
    cdef int _expand(self, source, int place, int state) except -1
    @cython.locals(entering=list, arc=int)
    cdef int _follow(self, source, int state, int label, int place) except -1
    @cython.locals(arcs=list, at=Py_ssize_t)
    cdef bint _goes_on(self, int place, int state) except -1
    @cython.locals(pair=object)
    cdef Py_ssize_t _number(self, long long place, int state) except -1
    @cython.locals(texts=_Texts, subset=tuple, number=Py_ssize_t, source=Py_ssize_t)
    cdef _Texts outputs(self)
    @cython.locals(arcs=list, at=Py_ssize_t)
    cdef dict _sources(self, tuple subset)
    @cython.locals(arcs=list, at=Py_ssize_t)
    cdef tuple _closure(self, list states)

@cython.final
cdef class Lemmatizer:
    cdef object _reversal, _machines
    cdef frozenset _alphabet
    cdef dict _labels
    @cython.locals(text=str, letter=object)
    cpdef dict lemmas(self, str spelling, cells)
    cdef list _along(self, tuple machines, _Texts texts)
