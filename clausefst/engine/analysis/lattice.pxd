cimport cython
from clausefst.lexicon.spellings cimport SpellingIndex
from clausefst.model.trie cimport Trie

cdef int END, LOOKAHEAD_BITS, PLAIN, PREFIX, TAIL_SYMBOL, _NOWHERE, _ROOT
cdef int SYMBOL, BIT, PORT, EXIT, TARGET, DETAIL, EDGE, ANY_EXIT, _STOP, _SPACE, LAST_GROUP, LAST_WORD

@cython.final
cdef class Lattice:
    cdef Trie _segments
    cdef SpellingIndex _index
    cdef int _first_segment, _first_port, ports, _size, _used, end_of_words
    cdef int[::1] _text, _reached, edges, first_edges
    cdef long long[::1] lookaheads
    cdef long long _lookahead
    cdef list _gaps, _tails

    cdef int _allocate(self, Py_ssize_t size) except -1
    @cython.locals(closing=str)
    cdef int load(self, str opening, str words, tuple closings) except -1
    cdef int _append(self, str text) except -1
    cdef int _stop(self, int closing) except -1
    cdef int fill(self, SpellingIndex index) except -1
    cdef int fill_with_any(self, list gaps, tuple tail) except -1
    @cython.locals(number=int)
    cdef int _find_tails(self, int start) except -1
    cdef int _connect(self) except -1
    @cython.locals(tail_start=int, end=int, number=int)
    cdef void _leave(self, int start)
    @cython.locals(gap_start=int, end=int, group=int)
    cdef void _enter_slots(self, int first_port, int start)
    cdef int _add_words(self, int first_port, int group, int end) except -1
    @cython.locals(start=int, number=int)
    cdef bint _has_tail(self, int tail, int after) except -1
    @cython.locals(bit=cython.longlong)
    cdef int _add(self, int symbol, int exit_symbol, int target, int detail) except -1
