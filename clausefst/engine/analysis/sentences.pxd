cimport cython
from clausefst.engine.analysis.analyzer cimport Analyzer
from clausefst.engine.analysis.found cimport Found
from clausefst.engine.analysis.typed cimport Typed, Typing
from clausefst.lexicon.spellings cimport SpellingIndex

cdef int BEST_KNOWN, DOUBTFUL, KNOWN, UNLISTED
cdef double UNLIKELIER, _UNLIKELY

@cython.final
cdef class Sentences:
    cdef readonly Typing typing
    cdef Analyzer _analyzer
    cdef SpellingIndex _index
    cdef object _vocabulary, _generator, _guesser, _lock, _acquire, _release, _omissions
    cdef readonly object reader
    cdef bint _learned
    cdef double _least_cost
    cpdef list analyze(self, str text, bint guess, bint every=*)
    cpdef tuple doubtful(self, Typed typed)
    @cython.locals(found=Found)
    cdef bint _is_settled(self) except -1
    cdef list _first(self, Typed typed, int goal)
    cdef bint _is_unlikely(self) except -1
    cdef list _attempt(self, Typed typed, attempt, int goal)
    @cython.locals(opening=str, added=str, words=str, closings=tuple, costs=tuple, found=Found, least=double)
    cdef list _listed(self, Typed typed, attempt, int goal)
