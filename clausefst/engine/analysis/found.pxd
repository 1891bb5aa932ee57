cimport cython
from clausefst.engine.analysis.bundle cimport Bundle
from clausefst.lexicon.words cimport Word

cdef double ACCEPTED_COST

@cython.final
cdef class _Entry:
    cdef int[::1] values
    cdef double cost, punctuation
    cdef Word verb

@cython.final
cdef class Found:
    cdef Bundle _bundle
    cdef Py_ssize_t _size
    cdef list _entries
    cdef public Py_ssize_t count

    @cython.locals(new=_Entry)
    cdef int add(self, double cost, Word verb, double punctuation, bint every) except -1
    @cython.locals(first=_Entry)
    cdef double least(self) except? -1
    @cython.locals(entry=_Entry)
    cpdef list readings(self, bint guess)
    @cython.locals(entry=_Entry)
    cdef list best(self)
    @cython.locals(other=_Entry)
    cdef bint _counts(self, _Entry entry, Py_ssize_t place) except -1
    cdef bint _precedes(self, _Entry one, _Entry other) except -1
    cdef int _compare(self, _Entry one, _Entry other) except? -1
