cimport cython
from clausefst.engine.analysis.sentences cimport Sentences
from clausefst.engine.generator cimport Generator

@cython.final
cdef class Inflection:
    cdef Generator _generator
    cdef object _word
    cdef bint _every, _learned
    cpdef tuple clauses(self, str lemma, str features)
    cpdef tuple of_readings(self, list readings, str features)

@cython.final
cdef class Analysis:
    cdef Sentences _sentences
    cdef object _diagnosis, _bundles, _is_bundle
    cdef bint _guess, _every
    cpdef tuple answer(self, str clause)
    cpdef list readings(self, str clause, str source)
    cdef list _fitting(self, list readings, str source)

@cython.final
cdef class Reinflection:
    cdef Analysis _analysis
    cdef Inflection _inflection
    cpdef tuple clauses(self, str source, str clause, str features)

@cython.final
cdef class Answered:
    cdef readonly list answers, guesses
    cdef readonly dict failures
    @cython.locals(line=str, width=Py_ssize_t, longest=Py_ssize_t)
    cdef int _answer_all(self, answer, list lines, list columns, frozenset missing) except -1
    @cython.locals(pieces=list)
    cpdef str after(self, list lines)

@cython.locals(row=list, cells=list)
cdef list _cells(str line, list columns, Py_ssize_t width, frozenset missing)
