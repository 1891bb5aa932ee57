cimport cython

from clausefst.model.buffer cimport Snippet

@cython.final
cdef class FormClass:
    cdef readonly list fields
    cdef readonly tuple spellings
    cdef int tail

@cython.final
cdef class SpeltVerb:
    cdef list classes, fields

@cython.final
cdef class _SlotClasses:
    cdef Py_ssize_t number
    cdef object slot
    cdef bint has_tail
    cdef dict classes, fields

@cython.final
cdef class FormSpeller:
    cdef object _spellings
    cdef bint _alternatives
    cdef Py_ssize_t _slot_count, _field_count
    cdef dict _by_cell

    @cython.locals(slot=_SlotClasses)
    cpdef SpeltVerb spell(self, verb)
    @cython.locals(found=FormClass, spellings=dict, spelling=str, tail=str, at=Py_ssize_t)
    cdef tuple _fill(self, _SlotClasses slot, tuple forms, list fields)
    cdef FormClass _new_class(self, _SlotClasses slot, rank, tuple pairs)
