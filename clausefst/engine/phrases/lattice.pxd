cimport cython
from clausefst.engine.phrases.conditions cimport Index, Mask
from clausefst.lexicon.spellings cimport SpellingIndex

cdef int LAST_GROUP, LAST_WORD, ONLY_ACCEPTED, MOST_VALUES, _STOP, _MOST_VERTICES, _MOST_EDGES, _DEAD

@cython.final
cdef class Lattice:
    cdef list _beginnings, indexes
    cdef const unsigned char[::1] _finals
    cdef set _tails
    cdef Index _tail_terminal, _count, width, _end_of_words, _length, _closings, _edges, size, starts
    cdef int[::1] _text, _latest, places, _states, _earlier, closings, offsets
    cdef int[::1] _images, terminals, targets, groups, sources
    cdef Mask[::1] ahead, later, _allowed
    cdef const Mask[::1] _follows

    @cython.locals(vertex=Index, written=str)
    cpdef bint read(self, list indexes, str words, tuple closings, omissions=*) except -1
    cdef Index place(self, Index vertex) except -1
    cdef bint is_past_words(self, Index vertex) except -1
    cdef bint has_tail(self, Index tail) except -1
    @cython.locals(index=SpellingIndex)
    cdef Index tail(self, Index edge) except -2
    cpdef int closing(self, Index vertex) except -2
    @cython.locals(end=Index, vertex=Index, edge=Index, at=Index)
    cdef list outline(self, const Mask[::1] marks)
    @cython.locals(earlier=Index, vertex=Index)
    cdef bint is_redundant(self, Index start) except -1
    @cython.locals(edge=Index, twin=Index)
    cdef bint _maps(self, Index vertex, Index image) except -1
    @cython.locals(index=SpellingIndex, at=Index, other_at=Index, is_last=bint, listing=int, other_listing=int)
    cdef bint _covers(self, Index edge, Index other) except -1
    @cython.locals(size=Index, closing=str)
    cdef int _lay_out(self, str words, tuple closings) except -1
    cdef int _append(self, str text, int closing) except -1
    @cython.locals(vertex=Index, closing=int, ends=bint)
    cdef Index _vertex(self, Index place, int state) except -1
    @cython.locals(index=SpellingIndex)
    cdef int _add_groups(self, Index vertex, Index source, Index group, Index end) except -1
    @cython.locals(index=SpellingIndex)
    cdef int _extend(self, Index vertex, Index source, int prefix, Index place) except -1
    @cython.locals(index=SpellingIndex, at=Index, least=Index, way=Index, terminal=Index, edge=Index)
    cdef int _add_group(self, Index vertex, Index source, Index group, Index end) except -1
    @cython.locals(spelt=bint, one=Mask, at=Index, vertex=Index, edge=Index)
    cdef bint _prune(self) except -1
    @cython.locals(again=bint, at=Index, vertex=Index, edge=Index)
    cdef bint _pass_forwards(self) except -1
    @cython.locals(changed=bint, backwards=bint, one=Mask, bit=Mask, at=Index, vertex=Index, edge=Index)
    cdef bint _pass_backwards(self) except -1
    cdef inline bint _is_allowed(self, Index vertex, Index terminal) except -1
    @cython.locals(at=Index)
    cdef inline bint _is_alive(self, Index vertex, Index edge) except -1
