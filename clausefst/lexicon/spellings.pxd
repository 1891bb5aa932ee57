cimport cython
from clausefst.lexicon.words cimport Word
from clausefst.model.trie cimport Trie

cdef int LAST_GROUP, LAST_WORD, ONLY_ACCEPTED

@cython.final
cdef class Speller:
    cdef object _sounds, _cross, _crossings, _unions, _spellings
    cdef dict _slots
    cdef list _typed
    cdef int _accepted
    @cython.locals(cells=dict, form=str, spelling=str)
    cpdef dict spell(self, Word word)
    cdef void _add(self, dict spelt, tuple key, crossings) except *

@cython.locals(spelt=dict, listed=list, spelling=str, tail=str, place=cython.longlong, number=cython.longlong, only=bint, ends=bint)
cpdef pack_spellings(words)

@cython.final
cdef class SpellingIndex:
    cdef readonly Trie spellings, tails
    cdef const int[::1] listings, crossings
    cdef readonly frozenset parts
    cdef object _lexicon
    cdef list _words
    @cython.locals(word=Word)
    cdef Word word(self, Py_ssize_t listing)
    cpdef list words_spelt(self, str spelling, int first=*)
