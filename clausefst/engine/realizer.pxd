cimport cython
from clausefst.lexicon.valency cimport Cases, FactView, Use
from clausefst.lexicon.words cimport Word

cdef int _TEST, _TEXT, _SLOT, _CHOICE, _ACCEPT, _GAP, _SILENT, _KIND, _NUMBER, _ALLOWED, _FIELDS
cdef int _MOST_STEPS, _DEEPEST

@cython.final
cdef class Realizer:
    cdef const int[::1] _offsets, _labels, _targets, _tokens, _cells
    cdef int[::1] _values
    cdef int _start, _size, _steps
    cdef const unsigned char[::1] _allowed
    cdef FactView _facts
    cdef list _texts, _pieces, _clauses, _slots
    cdef Py_ssize_t _slot, _place
    cdef Cases _cases
    cdef Word _verb
    cdef object _spell, _spell_all
    cdef bint _every, _splits
    cdef readonly bint takes
    cdef readonly list gaps

    cpdef list realize(self, Word verb, list values, bint every)
    @cython.locals(arc=int, end=int, later=int, token=Py_ssize_t, states_left=Py_ssize_t)
    cdef bint _walk(self, Py_ssize_t state, int depth) except -1
    @cython.locals(value=int, allowed=Py_ssize_t)
    cdef int _passing(self, int arc, int end, int variable) except? -1
    @cython.locals(found=int, least=int, arc=int, token=Py_ssize_t)
    cdef int _choice(self, int first, int end, int after) except? -1
    cdef int _choice_after(self, Py_ssize_t state, int arc) except? -1
    @cython.locals(form=str, clause=str, head=str, tail=str, doublet=int)
    cdef bint _fill(self) except -1
