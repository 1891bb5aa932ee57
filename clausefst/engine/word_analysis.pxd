cimport cython
from clausefst.lexicon.form_index cimport FormIndex

@cython.final
cdef class WordAnalysis:
    cdef FormIndex _index
    cdef object _others
    cdef bint _every
    @cython.locals(readings=list)
    cpdef list readings(self, str word)
    @cython.locals(keys=list)
    cpdef tuple answer(self, str word)

cpdef list listed_readings(FormIndex index, str form)
