cimport cython
from clausefst.lexicon.form_index cimport FormIndex

cdef int _REMEMBERED

@cython.final
cdef class WordAnalysis:
    cdef FormIndex _index
    cdef object _others
    cdef dict _answers
    cdef bint _every
    @cython.locals(readings=list)
    cpdef list readings(self, str word)
    cpdef object answer(self, str word)
    @cython.locals(keys=list, readings=list)
    cdef tuple _answer(self, str word)

cpdef list listed_readings(FormIndex index, str form)
