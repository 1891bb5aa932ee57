cimport cython
from clausefst.engine.phrases.conditions cimport ConditionTable
from clausefst.engine.phrases.filled cimport Instance
from clausefst.engine.phrases.instances cimport Instances
from clausefst.engine.phrases.walk cimport Walk
from clausefst.lexicon.words cimport Word
from clausefst.model.rewriter cimport Rewriter

cdef class Wording:
    cdef readonly Instances instances
    cdef readonly Walk walk
    cdef readonly Rewriter sounds
    cdef readonly object lock
    cdef object _acquire, _release
    cdef ConditionTable _conditions

    @cython.locals(instance=Instance)
    cpdef tuple answer(self, Word verb, str features, bint every)
    @cython.locals(brief=bint, level=list, found=list, clause=Instance)
    cpdef tuple closest(self, Word verb, str features, bint every)
    @cython.locals(found=dict, _=int)
    cdef list _sentences(self, Instance clause, bint every, bint brief)
