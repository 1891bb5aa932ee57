cimport cython
from clausefst.model.trie cimport Trie

cdef int NOWHERE, ROOT

@cython.final
cdef class FormIndex:
    cdef Trie _stems, _endings
    cdef const int[::1] _lists
    cdef list _lemmas
    cdef tuple _tags
    @cython.locals(node=int, stem=int, cut=Py_ssize_t)
    cpdef list find(self, str form)
    cpdef str lemma(self, long long key)
    cpdef str tags(self, long long key)
    @cython.locals(node=int, at=Py_ssize_t)
    cdef int _ending(self, str form, Py_ssize_t cut) except? -2
    @cython.locals(is_swapped=bint, few=Py_ssize_t, many=Py_ssize_t, each=Py_ssize_t, at=Py_ssize_t, number=int, word=cython.longlong, code=cython.longlong)
    cdef void _meet(self, Py_ssize_t stem, Py_ssize_t ending, list found) except *
    @cython.locals(low=Py_ssize_t, high=Py_ssize_t, middle=Py_ssize_t)
    cdef Py_ssize_t _first(self, Py_ssize_t place, int number) except -1
