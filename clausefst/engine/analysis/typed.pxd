cimport cython

cdef int _SEEN, _TIDY, _STABLE, _LEADS, _TRAILS, _CAPITAL, _CLASSIFIED, MAX_TEXT

@cython.final
cdef class Typed:
    cdef readonly list spellings
    cdef readonly tuple attempts
    cdef inline Typed _fill(self, list spellings, tuple attempts)

@cython.final
cdef class Typing:
    cdef str _alphabet, _leading, _trailing
    cdef object _typed, _read_as, _declared, _small, _initials, _attempts
    cdef unsigned char[::1] _classes
    @cython.locals(text=str, words=str, start=Py_ssize_t, end=Py_ssize_t, sentence=Typed)
    cpdef Typed read(self, str typed)
    @cython.locals(shared=int, previous=int, code=int)
    cdef bint _is_tidy(self, str text) except -1
    @cython.locals(character=Py_UCS4)
    cdef inline int _class_at(self, str text, Py_ssize_t place) except -1
    cdef inline int _class_of(self, int code) except -1
