cimport cython
from libc.stdint cimport int64_t

from clausefst.model.buffer cimport Buffer, IntList

@cython.final
cdef class FormClass:
    cdef readonly list fields
    cdef readonly tuple spellings
    cdef int64_t tail

@cython.final
cdef class SpeltVerb:
    cdef dict classes
    cdef IntList kinds, fields
    cdef Buffer text

    @cython.locals(start=int64_t)
    cdef int fill(self, int64_t field, str value) except -1

@cython.final
cdef class _SlotClasses:
    cdef int64_t number
    cdef object slot
    cdef bint has_tail
    cdef dict classes, kinds, fields

@cython.final
cdef class FormSpeller:
    cdef object _spellings
    cdef bint _alternatives
    cdef int64_t _field_count, _first_form
    cdef dict _by_cell
    cdef readonly dict value_spans
    cdef bytes _values

    @cython.locals(slot=_SlotClasses, kind=int64_t)
    cpdef SpeltVerb spell(self, verb)
    @cython.locals(found=FormClass, spellings=dict, at=Py_ssize_t)
    cdef tuple _classes(self, _SlotClasses slot, tuple forms, SpeltVerb spelt)
    cdef FormClass _new_class(self, _SlotClasses slot, rank, tuple pairs)
