cimport cython
from clausefst.engine.analysis.typed cimport Typed
from clausefst.engine.phrases.completion cimport Constituent
from clausefst.engine.phrases.conditions cimport Index
from clausefst.engine.phrases.lattice cimport Lattice
from clausefst.engine.phrases.parser cimport Search
from clausefst.lexicon.spellings cimport SpellingIndex

cdef int BEST_KNOWN, KNOWN, UNLISTED
cdef double ACCEPTED_COST

@cython.final
cdef class SentenceReader:
    cdef Lattice _lattice
    cdef Search _search
    cdef SpellingIndex _listed
    cdef bint _unspaced
    cdef int _goal
    cdef object _omissions, _unlisted, _spelt, _by_cost
    cdef list _spellings, _known, _doubtful
    cdef set _given_up
    cdef dict _dead_ends
    cpdef read(self, Typed typed, attempt, int goal)
    cdef _parse(self, attempt)
    @cython.locals(word=str)
    cdef list _unlisted_in(self, list spellings)
    cdef list _unspelt(self, list spellings)
    @cython.locals(fitting=Index, furthest=Index, opening=str, added=str, words=str, text=str)
    cdef _read(self, list searches, attempt)
    @cython.locals(each=Constituent)
    cdef Index _keep(self, list indexes, str text, tuple closings, tuple costs, omissions) except -2

@cython.locals(word=str)
cdef list _words(str sentence)
cdef list _readings(list ranked, bint guess)
