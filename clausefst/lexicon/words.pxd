cimport cython
from clausefst.lexicon.valency cimport FrameRules, Use, Valency

cdef int _GUESSED, _ACCEPTED, _VALENCY, _CLASS, _DEFAULTED, _FIRST_FORM, _FIELDS

@cython.final
cdef class Word:
    cdef public str lemma, word_class
    cdef public Valency valency
    cdef public double weight
    cdef public int rank
    cdef public bint listed, defaulted
    cdef Lexicon _lexicon
    cdef dict _forms, _accepted
    cdef frozenset _guessed
    cpdef str form(self, int cell, int doublet)
    @cython.locals(word=Word)
    cpdef Word with_homograph(self, Word other)
    cdef void _unpack(self) except *

@cython.final
cdef class Lexicon:
    cdef readonly list lemmas
    cdef object _packed
    cdef FrameRules _rules
    cdef const int[::1] _records, _keys, _offsets
    cdef const double[::1] _weights
    cdef bytes _text
    cdef dict _valencies
    cpdef Word word(self, Py_ssize_t number)
    @cython.locals(low=Py_ssize_t, high=Py_ssize_t, end=Py_ssize_t, middle=Py_ssize_t)
    cdef str form(self, Py_ssize_t number, int cell, int doublet)
    @cython.locals(cells=dict, at=int)
    cdef tuple paradigm(self, Py_ssize_t number)
    cdef Valency _valency(self, int place)
