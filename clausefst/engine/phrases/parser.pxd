cimport cython
from clausefst.engine.phrases.completion cimport Completion, Constituent
from clausefst.engine.phrases.lattice cimport Lattice
from clausefst.engine.phrases.layout cimport Layout, Link
from clausefst.engine.phrases.conditions cimport ConditionTable, Index, Mask
from clausefst.engine.phrases.registers cimport Registers
from clausefst.lexicon.spellings cimport SpellingIndex
from clausefst.lexicon.valency cimport FrameRules
from clausefst.lexicon.words cimport Word

cdef int BODY, FIRST, FRONT, GUARD, JOINED, MOST_NESTING, NEVER, NODE_SIZE, ONLY_ACCEPTED, PHRASE
cdef int PLAINLY_SILENT, ROW_SIZE, ROWS, SCRAMBLED, SECOND, SILENT, SPACE, SPACED, TAIL, TEXT, THIRD
cdef int WORD, LAST_WORD, ACCEPTED_SPELLING, _NODE, _AFTER_SPACE, _LEFT, _NEXT, _CELL_SIZE, NODE_STEPS
cdef int _MOST_CELLS, MOST_PHRASES, MOST_SCRAMBLED, _PARTS, _ROUNDS, _BEGUN
cdef double ACCEPTED_COST, FRONTING_COST, SCRAMBLING_COST, inf

cdef class Parser

@cython.final
cdef class Search:
    cdef readonly object network, listed
    cdef readonly Lattice lattice
    cdef readonly ConditionTable conditions
    cdef readonly list layouts
    cdef readonly FrameRules rules
    cdef bint every, brisk, missed_marks
    cdef const Mask[::1] marks
    cdef readonly Index furthest
    cdef Index unfinished
    @cython.locals(phrase=Constituent)
    cdef bint _ends_in_phrase(self) except -1
    cdef list _idle
    cdef dict _chart
    cdef readonly Mask[::1] cycles
    cpdef list sentences(self, bint every, bint brisk)
    @cython.locals(key=Index, found=list, more=bint, turn=Index, other=Index)
    cdef list constituents(self, Index phrase, Index vertex)
    @cython.locals(key=Index, found=list, idle=list, parser=Parser)
    cdef list of_round(self, Index phrase, Index vertex, Index turn)

@cython.final
cdef class Parser:
    cdef Search _search
    cdef Lattice _lattice
    cdef ConditionTable _conditions
    cdef Layout _layout
    cdef Registers _registers
    cdef const int[::1] _nodes, _rows, _needs, _openings, _previous
    cdef const Mask[::1] _beginnings, _needed, _corners
    cdef Mask[::1] _cells
    cdef bint _possible
    cdef Index _has_tail, _root, _turn, _top, _tail
    cdef Mask _cycle, _nesting
    cdef const unsigned char[::1] _is_verb
    cdef list _silent_verbs, _contents
    cdef Completion _completion

    @cython.locals(verbs=list, verb=Word, cases=int, edge=Index, index=SpellingIndex, listing=Index)
    cdef bint _expect_verb(self) except -1
    cdef bint _allow(self, int cases) except -1
    @cython.locals(at=Index, later=Index)
    cdef bint _may_come(self, Index node, Index vertex) except -1
    cdef list parse(self, Index vertex, Index turn)
    @cython.locals(at=Index)
    cdef inline bint _begins(self, Index node, Index vertex) except -1
    @cython.locals(is_next=bint)
    cdef inline bint _is_free(self, Index place) except -1
    @cython.locals(need=Index, at=Index, met=Mask)
    cdef inline bint _has_needs(self, Index node, Index later) except -1
    cdef int _enter(self, Index node, Index vertex, Index rest, double cost) except -1
    cdef inline int _try(self, Index node, Index vertex, Index rest, double cost) except -1
    @cython.locals(cell=Index, at=Index)
    cdef int _try_before(self, Index node, Index vertex, Index later, Mask left, Index rest, double cost) except -1
    @cython.locals(at=Index, number=Index, row=Index, more=double, one=Mask, left=Mask, edge=Index)
    cdef int _read(self, Index node, Index vertex, Index rest, double cost) except -1
    cdef double _pass(self, Index node) except? -1
    @cython.locals(count=Index, one=Mask, number=Index, others=Mask, is_late=Mask, total=double)
    cdef int _scramble(self, Index node, Mask left, Index vertex, Index rest, double cost) except -1
    @cython.locals(index=SpellingIndex, listing=Index, accepted=bint, is_verb=bint, fits=bint, more=double)
    cdef void _read_edge(self, Index at, Index edge, Index rest, double cost)
    @cython.locals(found=list, phrase=Constituent)
    cdef void _read_phrase(self, Index place, Index filler, Index vertex, Index rest, double cost)
    @cython.locals(edge=Index, last=Index)
    cdef Index _last_hope(self, Index rest, Index vertex) except -2
    @cython.locals(row=Index)
    cdef bint _any_begins(self, Index node, Mask left, Index vertex) except -1
    @cython.locals(edge=Index)
    cdef int _go_on(self, Index rest, Index vertex, double cost) except -1
    @cython.locals(row=Index, cost=double)
    cdef double _pass_all(self, Index node, Mask left) except? -1
