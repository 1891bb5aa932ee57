cimport cython
from clausefst.engine.phrases.conditions cimport Index, Mask
from clausefst.engine.phrases.layout cimport Layout, Link
from clausefst.engine.phrases.registers cimport Registers
from clausefst.lexicon.words cimport Word

cdef int _MOST_SPOKEN

@cython.final
cdef class Spoken:
    cdef const Mask[::1] given, shown
    cdef str text

@cython.final
cdef class Instance:
    cdef readonly Layout layout
    cdef readonly Registers registers
    cdef readonly dict fillings
    cdef readonly bint known
    cdef readonly Index root, agreement
    cdef readonly Mask filled, pronouns
    cdef list spoken
    cdef const Mask[::1] shown

    cpdef str text(self)
    @cython.locals(filling=tuple)
    cdef Link link(self, Index place)
    cpdef Word word(self, Index place)
    cpdef Instance inner(self, Index place)
    cdef int remember(self, Spoken spoken) except -1
