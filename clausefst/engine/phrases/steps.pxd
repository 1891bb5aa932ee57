cimport cython
from clausefst.engine.phrases.conditions cimport Index, Mask
from clausefst.engine.phrases.filled cimport Instance
from clausefst.engine.phrases.registers cimport Registers

cdef class Step

@cython.final
cdef class Rows:
    cdef readonly object guards
    cdef const Mask[::1] owners, named, tested

@cython.final
cdef class Phrase:
    cdef readonly Instance instance
    cdef readonly Rows rows
    cdef readonly Step caller
    cdef readonly Index place
    cdef Registers registers
    cdef Mask path
    cdef object given
    cdef const Mask[::1] shown

@cython.final
cdef class Step:
    cdef readonly Phrase phrase
    cdef readonly Step rest, row
    cdef readonly str text
    cdef public object note
    cdef readonly Index number, node, kind, taken, count, owner, mark
    cdef readonly bint space
    cdef Index action, tried, low, high, cost, last
    cdef Mask left, part, said, named, tested, roles
