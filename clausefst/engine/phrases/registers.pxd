cimport cython

ctypedef long long Mask
ctypedef Py_ssize_t Index

cdef int ALL, AMONG, CONDITION_SIZE, RELATED, ROW_SIZE, FALSE, TRUE, OPEN, _PROPAGATED, _WAITED
cdef int _MOST_STEPS, _DEEPEST
cdef Mask _UNSETTLED

@cython.final
cdef class ConditionTable:
    cdef readonly const Mask[::1] records, parts
    cdef const int[::1] rows
    cdef public Index steps, depth
    cpdef begin(self)
    cpdef int enter(self, int steps) except -1

@cython.final
cdef class Registers:
    cdef ConditionTable _conditions
    cdef readonly Mask[::1] masks
    cdef Mask[::1] _trail, _waiting
    cdef readonly Index mark
    cdef Index _count, _propagated
    cdef Mask _watched
    cdef const Mask[::1] _signs, _records, _parts

    @cython.locals(place=Index)
    cpdef int undo(self, Index mark) except -1
    cpdef int set(self, Index variable, Mask mask) except -1
    @cython.locals(left=Mask)
    cpdef bint narrow(self, Index variable, Mask mask) except -1
    @cython.locals(mask=Mask, value=int)
    cpdef int value(self, Index variable) except -1
    @cython.locals(at=Index, part=Index, result=bint)
    cpdef bint holds(self, Index condition) except -1
    cpdef int truth(self, Index condition) except -1
    @cython.locals(at=Index, variable=Index, mask=Mask, left=Mask)
    cdef inline Index _support(self, Index condition) except -1
    @cython.locals(found=Mask, support=Mask, signs=Mask, part=Index)
    cdef Index _compound_support(self, Index at) except -1
    @cython.locals(at=Index)
    cdef inline bint _assume_part(self, Index condition) except -1
    cpdef Index first_possible(self, Index first, Index end) except -1
    @cython.locals(at=Index, truth=int, part=Index)
    cpdef bint assume(self, Index condition) except -1
    @cython.locals(changed=Mask, at=Index, condition=Index, place=Index)
    cpdef bint propagate(self) except -1
    cdef Index undecided(self) except -2
    @cython.locals(left=Mask, found=bint)
    cpdef bint satisfiable(self) except -1
    cdef inline int _remember(self, Index place, Mask held) except -1
    @cython.locals(at=Index, possible=Index, part=Index, support=Mask, watched=Mask)
    cdef int _reduce(self, Index condition) except -1
    @cython.locals(row=Index, left=Mask, fitting=Mask, some=Mask, every=Mask, bit=Mask, settled=bint)
    cdef int _relate(self, Index at, bint narrowing) except -1
    @cython.locals(at=Index, part=Index)
    cdef Index _open_variable(self, Index condition) except -2
