cimport cython
from clausefst.engine.phrases.conditions cimport ConditionTable, Index, Mask
from clausefst.engine.phrases.layout cimport Layout, Link
from clausefst.engine.phrases.registers cimport Registers
from clausefst.lexicon.valency cimport Cases, FrameRules, Use
from clausefst.lexicon.words cimport Word

cdef int MOST_NESTING, NODE_STEPS
cdef double ROUNDER, inf

@cython.final
cdef class Constituent:
    cdef readonly Index end
    cdef readonly double cost
    cdef readonly str text
    cdef readonly Word verb
    cdef readonly bint known
    cdef const Mask[::1] shown
    cdef Mask nesting

@cython.final
cdef class Completion:
    cdef Layout _layout
    cdef Registers _registers
    cdef ConditionTable _conditions
    cdef FrameRules _rules
    cdef object _listed
    cdef const int[::1] _written, _unsaid
    cdef Index _has_tail, _end, shift
    cdef double _cost
    cdef Mask _nesting
    cdef bint _every
    cdef list contents, found
    cdef Word verb

    cdef void begin(self, bint every)
    @cython.locals(place=Index)
    cdef void complete(self, Index end, double cost, Mask nesting)
    @cython.locals(is_verb=bint)
    cdef inline bint _is_named(self, Index place) except -1
    @cython.locals(link=Link, word=Word, is_verb=bint)
    cdef void _name(self, Index place)
    @cython.locals(variable=Index, mask=Mask, place=Index, left=Mask)
    cdef void _label(self, Index first)
    @cython.locals(known=bint)
    cdef void _keep_sentence(self)
    @cython.locals(other=Constituent, new=Constituent, levels=Mask, nesting=Mask, text=str, at=Index)
    cdef void _keep(self, double cost, Word verb, bint known)
