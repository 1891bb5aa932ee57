cimport cython
from clausefst.engine.analysis.bundle cimport Bundle
from clausefst.engine.analysis.lattice cimport Lattice
from clausefst.lexicon.spellings cimport SpellingIndex
from clausefst.lexicon.valency cimport Use, Valency
from clausefst.lexicon.words cimport Word

cdef int ANY_EXIT, ANY_WORD, BEST_KNOWN, BIT, DETAIL, DOUBTFUL, EDGE, EXIT, KNOWN, PORT, SYMBOL, TARGET
cdef int EMPTY, END, LAST_WORD, ONLY_ACCEPTED, TAIL_SYMBOL
cdef int MOST_SEGMENTS, MOST_STEPS, _DEAD_ENDS, _LOW
cdef double ACCEPTED_COST, _ROUNDER, inf

@cython.final
cdef class Analyzer:
    cdef const long long[::1] _machine
    cdef const int[::1] _chains
    cdef int[::1] _path
    cdef long long[::1] _dead_ends
    cdef long long _searches, _steps
    cdef int _start, _goal, _furthest, _banned, _verbs, _tail
    cdef list _slots, _others
    cdef const unsigned char[::1] _for_verb
    cdef tuple _costs
    cdef set _cells
    cdef Lattice _lattice
    cdef Bundle _bundle
    cdef SpellingIndex _index
    cdef readonly list found
    cdef readonly double least
    cdef readonly Py_ssize_t fitting
    cdef readonly bint accepted, whole

    cpdef begin(self, int goal)
    cpdef read(self, SpellingIndex index, str opening, str words, tuple closings, tuple costs)
    cpdef set cells_in(self, str text, list gaps, tuple tail)
    cdef int _search(self, int tail) except -1
    @cython.locals(key=cython.longlong, alive=bint, edge=int, end=int)
    cdef bint _visit(self, long long state, int place, int depth, int cases) except -1
    cdef Py_ssize_t _find(self, Py_ssize_t state, int symbol) except? -1
    @cython.locals(alive=bint)
    cdef bint _take(self, Py_ssize_t entry, int edge, int depth, int cases) except -1
    @cython.locals(alive=bint, arc=Py_ssize_t, way=Py_ssize_t, target=Py_ssize_t, chain=int, more=int, exit_found=int)
    cdef bint _follow(self, Py_ssize_t entry, int symbol, int exit_symbol, int place, int depth, int cases) except -1
    @cython.locals(symbol=int)
    cdef int _try_any_word(self, Py_ssize_t state, int edge, int depth) except -1
    cdef int _case_bits(self, Py_ssize_t group) except? -1
    @cython.locals(arc=Py_ssize_t, listing=Py_ssize_t)
    cdef bint _finish(self, Py_ssize_t entry, int closing, int depth) except -1
    @cython.locals(cost=double)
    cdef void _keep(self, Py_ssize_t listing, double punctuation)
    cdef double _cost(self, Word word, Py_ssize_t listing) except? -1
    cdef list _choices(self, str role, Py_ssize_t listing)
    cdef void _add(self, double cost, Word verb, tuple others, double punctuation)
