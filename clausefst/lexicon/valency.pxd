cimport cython

cdef double FRAME_STEP
cdef int CASE_BITS

@cython.final
cdef class FrameRules:
    cdef readonly dict numbers
    cdef const unsigned char[::1] adjuncts, omissible
    cdef int adjunct_bits, omissible_bits, bundle_size
    cdef bint open, sorted_list
    cdef double weight
    cdef const int[::1] arguments, places

@cython.final
cdef class Cases:
    cdef FrameRules _rules
    cdef int[::1] present
    cdef int bits, count, governed
    cdef bint read(self, const int[::1] values) except -1
    @cython.locals(case=int)
    cdef bint add_named(self, str name) except -1
    cdef int _add(self, int case) except -1

@cython.final
cdef class FactView:
    cdef const unsigned char[::1] values

@cython.final
cdef class Use:
    cdef FactView facts
    cdef readonly tuple frame, cases
    cdef readonly int rank, bits
    cdef readonly bytes fact_values

@cython.final
cdef class Valency:
    cdef readonly FrameRules rules
    cdef FactView facts, only_facts
    cdef readonly bytes fact_values
    cdef readonly tuple uses
    cdef readonly Use usual
    cdef readonly bint open
    cdef int bits
    @cython.locals(use=Use, closest=Use, case=int, least=long)
    cpdef Use find(self, Cases cases)
    @cython.locals(case=int)
    cdef double cost(self, Cases cases, Use use) except? -1
