cimport cython
from clausefst.engine.phrases.conditions cimport Index, Mask
from clausefst.engine.phrases.steps cimport Step
from clausefst.lexicon.words cimport Word

cdef int ALWAYS, BODY, EMPTY, GUARD, MOST_VALUES, NODE_SIZE, PHRASE, ROW_SIZE, ROWS, SCRAMBLED, SECOND
cdef int FIRST, JOINED, ONLY_ACCEPTED, _LOST_CHOICE, _LOST_ACCEPTED, TEXT, WORD, _MOVED, _SUBJECT, _NONE, _SEVERAL

@cython.final
cdef class Style:
    cdef const int[::1] _nodes, _rows
    cdef Index _subject, _last, cost, last
    cdef Mask _size, roles
    cdef dict _taken, _taken_after, _parts, _forms, _ranks, _siblings
    cdef dict _marked
    cdef object _continues
    cdef set _chosen
    cdef list _before, _losses
    cdef bint _is_dropped
    cdef public bint keeps_order, keeps_subject

    @cython.locals(key=Mask, place=Index)
    cdef void _note(self, Step step, Step following) except *
    @cython.locals(rank=Index, one=Mask, earlier=Mask)
    cdef int _rank(self, Mask path, Index place) except -1
    @cython.locals(rank=Index, one=Mask)
    cdef Mask _bit(self, Index place) except *
    @cython.locals(one=Mask, at=Index)
    cdef int _note_choice(self, Step step, Mask key) except -1
    @cython.locals(at=Index, row=Index)
    cdef bint _is_choice(self, Index node) except -1
    cdef Mask mark(self, Step step) except *
    @cython.locals(step=Step)
    cpdef forget(self, list usual)
    cdef inline Mask _key(self, Mask path, Index number) noexcept
    cdef Index _role(self, Step step) except -2
    @cython.locals(rest=Step, continues=int)
    cdef bint _is_affix(self, Step step) except -1
    @cython.locals(taken=Index, row=Index, key=Mask)
    cdef Index row(self, Step step, Index first, Index last) except -2
    @cython.locals(position=Index, row=Index, found=Index, least=Index, turn=Index)
    cdef Index part(self, Step step, Index first, Index last) except -2
    cdef Index _turn(self, Step step, Index row) except -2
    cdef Index doublet(self, Step step, Index place, Word word, int cell) except -1
    @cython.locals(one=Mask, place=Index, rank=Index, skipped=Mask)
    cdef void pass_role(self, Step step) except *
    @cython.locals(cost=Index, bit=Mask, loss=Index)
    cdef Index closing_cost(self, Step step) except -1
