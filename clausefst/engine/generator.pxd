cimport cython
from clausefst.engine.realizer cimport Realizer
from clausefst.lexicon.words cimport Word

@cython.final
cdef class Generator:
    cdef object _wording, _requested, _word_tags, _compiled, _inventory, _bundles, _exact, _lock, _acquire, _release
    cdef object _in_tags
    cdef str _subject
    cdef Realizer _realizer
    cdef readonly object relaxed
    cpdef tuple answer(self, Word verb, str features, bint every)
    cpdef str bundle(self, Word verb, str features)
    cpdef bint has_phrases(self, str features) except -1
    cdef list _nearest(self, Word verb, str features, bint every)
