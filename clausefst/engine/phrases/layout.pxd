cimport cython
from clausefst.engine.phrases.conditions cimport Index, Mask
from clausefst.engine.phrases.registers cimport Registers
from clausefst.lexicon.valency cimport Cases, FrameRules, Use, Valency
from clausefst.lexicon.words cimport Word

cdef int CASE_BITS

@cython.final
cdef class Link:
    cdef readonly str name
    cdef readonly Index phrase
    cdef Index _variable, _filler, _lemma, _agreement
    cdef Mask _bit
    cdef dict _lemmas
    cdef const Mask[::1] _values
    cdef const int[::1] _links, _shown

    @cython.locals(at=Index, mask=Mask, word=Word)
    cdef bint expect(self, Registers registers, list words) except -1
    @cython.locals(one=Mask, mask=Mask, other=Use)
    cdef inline Mask _fact(self, Index link, Word word, Use use) except *
    @cython.locals(at=Index)
    cpdef bint take_word(self, Registers registers, Word word, Use use) except -1
    @cython.locals(at=Index, left=Mask, mask=Mask, value=Index)
    cpdef bint take_phrase(self, Registers registers, const Mask[::1] shown) except -1
    @cython.locals(at=Index)
    cpdef bint pass_down(self, Registers registers, Registers inner) except -1
    cdef bint _take(self, Registers registers, Mask mask) except -1

@cython.final
cdef class Layout:
    cdef readonly object phrase
    cdef readonly bint is_clause
    cdef readonly list links
    cdef const Mask[::1] _places
    cdef const int[::1] _lemmas, _shown, _weighed
    cdef int[::1] place_of, _values
    cdef Cases _cases
    cdef const double[::1] _amounts
    cdef list _orders, _understood
    cdef dict _printed

    @cython.locals(links=list)
    cdef Link link(self, Index place, Index filler)
    cpdef bint leave_unfilled(self, Registers registers, Index place) except -1
    @cython.locals(at=Index)
    cpdef object shown(self, Registers registers)
    @cython.locals(at=Index)
    cdef bint shows(self, Registers registers, const Mask[::1] shown) except -1
    @cython.locals(total=double)
    cdef double weight(self, Registers registers) except? -1
    @cython.locals(count=Index, case=Index, place=Index, listed=Mask, one=Mask)
    cdef bint allow_cases(self, Registers registers, FrameRules rules, int bits) except -1
    @cython.locals(variable=Index)
    cpdef Cases frame(self, Registers registers, FrameRules rules)
    @cython.locals(pieces=list, items=tuple, values=list, place=Index, variable=Index)
    cpdef str text(self, Registers registers, list contents)
