cimport cython

ctypedef long long Mask
ctypedef Py_ssize_t Index

cdef int AMONG, CONDITION_SIZE, RELATED, _MOST_STEPS, _DEEPEST, _ENDLESS

@cython.final
cdef class ConditionTable:
    cdef const Mask[::1] records, parts
    cdef Mask[::1] _sizes, _depths, _steps
    cdef public Index steps, depth
    @cython.locals(at=Index, place=Index)
    cdef void _measure(self, Index condition)
    cdef Index record(self, Index condition, Index size) except -1
    cpdef begin(self)
    cdef int spend(self, Index steps) except -1
    cpdef int enter(self, Index steps) except -1
    cdef int _give_up(self) except -1
