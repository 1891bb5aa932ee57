cimport cython
from clausefst.engine.analysis.paths cimport Paths
from clausefst.lexicon.spellings cimport SpellingIndex
from clausefst.model.trie cimport Trie

cdef int ANY_WORD, KNOWN, MOST_SEGMENTS, EMPTY, END, HAS_EMPTY, HAS_PORTS, LAST_GROUP, LAST_WORD
cdef int NO_SYMBOL, PASS, TAIL_SYMBOL, _STOP, _SPACE, _DEAD_ENDS, _MOST_VISITS
cdef long long SPREAD

ctypedef Py_ssize_t Place

@cython.final
cdef class Analyzer:
    cdef const int[::1] _nodes
    cdef int[::1] _text, _matched, _matches
    cdef long long[::1] _dead_ends
    cdef Place _searches, _visits, _first_segment, _first_port, _size, _end_of_words, _furthest
    cdef Place _verbs, _tail, _count
    cdef int _goal
    cdef list _slots, _tails, _gaps
    cdef tuple _costs
    cdef set _cells
    cdef object _parts
    cdef Trie _segments
    cdef SpellingIndex _index
    cdef readonly Paths paths
    cdef readonly Place fitting
    cdef readonly bint whole

    cpdef begin(self, int goal)
    cpdef read(self, SpellingIndex index, str opening, str words, tuple closings, tuple costs)
    cdef inline int _reserve(self, Place room) except -1
    cpdef set cells_in(self, str text, list gaps, tuple tail)
    @cython.locals(needed=Place, closing=str, place=Place)
    cdef int _search(self, str opening, str words, tuple closings, Place tail) except -1
    @cython.locals(size=size_t)
    cdef inline int _append(self, str text) except -1
    cdef inline int _stop(self, int closing) except -1
    @cython.locals(at=Place)
    cdef inline Place _starting_at(self, Place place, int are_words) except -1
    cdef int _match(self, Trie trie, Place place) except -1
    cdef int _grow(self, Place room) except -1
    cdef int _give_up(self) except -1
    @cython.locals(mask=Place)
    cdef inline Place _move(self, Place node, Place symbol) except -1
    @cython.locals(step=int)
    cdef inline bint _take(self, Place move, Place place, Place taken, Place depth) except -1
    @cython.locals(key=Place, alive=bint)
    cdef bint _visit(self, Place node, Place place, Place taken, Place depth) except -1
    @cython.locals(alive=bint, at=Place, move=Place)
    cdef inline bint _leave(self, Place node, Place place, Place taken, Place depth) except -1
    @cython.locals(step=int, cost=double)
    cdef bint _finish(self, Place move, Place closing, Place taken) except -1
    @cython.locals(alive=bint, at=Place, group=Place)
    cdef bint _try_words(self, Place node, Place place, Place taken, Place depth) except -1
    @cython.locals(alive=bint, at=Place, way=Place, entry=Place, leaving=Place, step=int)
    cdef bint _try_group(self, Place node, Place group, Place end, Place taken, Place depth) except -1
    @cython.locals(start=Place, end=Place, number=int, prefix=int)
    cdef bint _has_tail(self, Place tail, Place after) except -1
    @cython.locals(start=Place, end=Place, number=Place, move=Place, alive=bint)
    cdef bint _try_tail(self, Place node, Place place, Place taken, Place depth) except -1
    @cython.locals(start=Place, end=Place, entry=Place)
    cdef int _try_any_word(self, Place node, Place place, Place depth) except -1
    @cython.locals(leaving=Place)
    cdef bint _leads_on(self, Place node, Place place, Place depth) except -1
