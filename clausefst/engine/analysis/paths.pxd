cimport cython
from clausefst.engine.analysis.bundle cimport Bundle
from clausefst.engine.analysis.found cimport Found
from clausefst.lexicon.spellings cimport SpellingIndex
from clausefst.lexicon.valency cimport FactView, Use, Valency
from clausefst.lexicon.words cimport Word

cdef int BEST_KNOWN, DOUBTFUL, LAST_WORD, ONLY_ACCEPTED, VALUE_BITS, _MOST_PATHS, _MOST_READINGS
cdef double ACCEPTED_COST, ROUNDER, inf

@cython.final
cdef class Paths:
    cdef const int[::1] _links, _chains
    cdef int[::1] _path, steps
    cdef Py_ssize_t _verbs, _followed, _first_fact
    cdef FactView _facts
    cdef int _goal
    cdef bint _distinct
    cdef double _punctuation, surcharge
    cdef Bundle _bundle
    cdef SpellingIndex _index
    cdef readonly Found found

    cdef int begin(self, int goal) except -1
    @cython.locals(allowed=int)
    cdef int follow(self, Py_ssize_t taken, SpellingIndex index, Py_ssize_t verbs, double punctuation) except -1
    @cython.locals(link=Py_ssize_t, listing=Py_ssize_t, later=int, fits=bint)
    cdef void _back(self, Py_ssize_t taken, Py_ssize_t thread, Py_ssize_t depth, int banned)
    cdef inline bint _has_fact(self, int label) except -1
    @cython.locals(cost=double)
    cdef bint _keep(self, Py_ssize_t listing) except -1
