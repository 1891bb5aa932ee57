cimport cython
from clausefst.engine.phrases.conditions cimport ConditionTable, Index, Mask
from clausefst.engine.phrases.filled cimport Instance, Spoken
from clausefst.engine.phrases.layout cimport Layout, Link
from clausefst.engine.phrases.matcher cimport Matcher
from clausefst.engine.phrases.registers cimport Registers
from clausefst.engine.phrases.steps cimport Phrase, Rows, Step
from clausefst.engine.phrases.style cimport Style
from clausefst.lexicon.words cimport Word

cdef int BODY, EMPTY, FIRST, FRONT, GAP, GUARD, JOINED, NODE_SIZE, ONLY_ACCEPTED, PHRASE, ROW_SIZE
cdef int ROWS, SCRAMBLED, SECOND, SPACED, TAIL, TEXT, WORD, UNKNOWN
cdef int _NODE, _OPEN, _CLOSE, _RETURN, _END, _IN_ORDER, _ANY_ORDER, _SILENTLY, _NO_NODE
cdef int _STEP, _MOST_STEPS, _PATHS, _OTHER_ORDER, _OTHER_ROW, _ACCEPTED_ROW

cdef str _TAIL_MARK

cdef class Walk:
    cdef object _network, _classes
    cdef const int[::1] _nodes, _rows
    cdef list _texts, _terminals, _steps
    cdef dict _tables
    cdef ConditionTable _conditions
    cdef Step _state
    cdef Phrase _returning
    cdef Matcher _matcher
    cdef Style _style
    cdef Index _top, _has_tail
    cdef bint _brief, _accepting
    cdef public Index bound, cost
    cdef public str reason, tail

    cpdef begin(self, Instance instance, bint brief, bint accepting, Matcher matcher, Style style)
    @cython.locals(step=Step, top=Index)
    cpdef bint advance(self) except -1
    @cython.locals(step=Step)
    cpdef stop(self)
    cpdef list steps(self)
    cpdef str text(self)
    cpdef meet_gap(self, Step step)
    cpdef lack_form(self, Step step, Word word, int cell)
    cpdef lose(self, Step step, Mask lost)
    @cython.final
    @cython.locals(step=Step, at=Index)
    cdef str _text(self, Index first)
    @cython.final
    @cython.locals(rows=Rows, phrase=Phrase)
    cdef Phrase _phrase(self, Instance instance, Step caller, Index place)
    @cython.final
    @cython.locals(step=Step)
    cdef Step _push(self, int action, Index node, Step rest)
    @cython.final
    @cython.locals(at=Index)
    cdef bint _take(self, Step step) except -1
    @cython.final
    @cython.locals(spoke=bint)
    cdef bint _go_on(self, Step rest) except -1
    @cython.final
    @cython.locals(is_tail=bint)
    cdef bint _say(self, Step step, str text) except -1
    @cython.final
    cdef int _pass_role(self, Step step) except -1
    @cython.final
    @cython.locals(kept=Index, row=Index, at=Index, following=Step)
    cdef bint _choose(self, Step step, Index tried, Index first, Index last) except -1
    @cython.final
    @cython.locals(owner=Mask)
    cdef bint _enter(self, Step step, Index row) except -1
    @cython.final
    @cython.locals(one=Mask, cell=int, doublet=Index, kept=Index, form=str, head=str, tail=str)
    cdef bint _word(self, Step step, Index tried, Index terminal, Index place) except -1
    @cython.final
    @cython.locals(one=Mask, keeps=bint, is_free=bint)
    cdef bint _order(self, Step step, Index tried, Index count) except -1
    @cython.final
    @cython.locals(one=Mask, at=Index, part=Index, first=Index, last=Index)
    cdef bint _scramble(self, Step step, Index tried) except -1
    @cython.final
    cdef bint _call(self, Step step, Index place) except -1
    @cython.final
    @cython.locals(spoken=Spoken)
    cdef bint _open(self, Step step, Index tried) except -1
    @cython.final
    @cython.locals(lost=Mask, shown=object)
    cdef bint _close(self, Step step) except -1
    @cython.final
    @cython.locals(one=Mask)
    cdef bint _leave(self, Phrase phrase) except -1
    @cython.final
    cdef bint _return(self, Step step) except -1

cdef inline int _copy(Step old, Step new) except -1
@cython.locals(left=Mask, possible=Mask, mark=Index, holds=bint)
cdef bint _can_hold(Registers registers, Index agreement) except -1
