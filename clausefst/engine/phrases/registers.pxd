cimport cython
from clausefst.engine.phrases.conditions cimport ConditionTable, Index, Mask

cdef int ALL, AMONG, CONDITION_SIZE, RELATED, FALSE, TRUE, OPEN, _PROPAGATED, _WAITED
cdef Mask _UNSETTLED

@cython.final
cdef class Registers:
    cdef ConditionTable _conditions
    cdef readonly Mask[::1] masks
    cdef Mask[::1] _trail, _waiting
    cdef readonly Index mark
    cdef Index _size, _count, _propagated
    cdef Mask _support
    cdef const Mask[::1] _signs, _records, _parts

    @cython.locals(at=Index, place=Index, held=Mask)
    cpdef void undo(self, Index mark) noexcept
    cpdef int set(self, Index variable, Mask mask) except -1
    cpdef bint narrow(self, Index variable, Mask mask) except -1
    @cython.locals(at=Index)
    cdef bint narrow_all(self, const int[::1] pairs, const Mask[::1] masks) except -1
    @cython.locals(mask=Mask, value=int)
    cpdef int value(self, Index variable) except -1
    cpdef bint holds(self, Index condition) except -1
    cpdef bint may_hold(self, Index condition) except -1
    cpdef bint assume(self, Index condition) except -1
    @cython.locals(changed=Mask, at=Index, place=Index)
    cpdef bint propagate(self) except -1
    @cython.locals(place=Index)
    cdef Index undecided(self) except -2
    @cython.locals(left=Mask, found=bint)
    cpdef bint satisfiable(self) except -1
    cdef inline int _check(self, Index variable) except -1
    cdef int _refuse(self, Index variable) except -1
    @cython.locals(held=Mask)
    cdef inline bint _narrow(self, Index variable, Mask mask) except -1
    cdef inline int _remember(self, Index place, Mask held) except -1
    cdef int _grow(self) except -1
    @cython.locals(part=Index)
    cdef bint _holds(self, Index at) noexcept
    @cython.locals(variable=Index, mask=Mask)
    cdef inline bint _may_hold(self, Index at) noexcept
    @cython.locals(support=Mask, part=Index, truth=int)
    cdef bint _compound_may_hold(self, Index at) noexcept
    cdef inline bint _assume(self, Index at) except -1
    @cython.locals(truth=int, part=Index)
    cdef bint _assume_compound(self, Index at) except -1
    @cython.locals(possible=Index, part=Index, support=Mask)
    cdef int _reduce(self, Index at) except -1
    @cython.locals(row=Index, left=Mask, fitting=Mask, some=Mask, every=Mask, bit=Mask, settled=bint)
    cdef int _relate(self, Index at, bint narrowing) except -1
    @cython.locals(part=Index)
    cdef Index _open_variable(self, Index at) noexcept
