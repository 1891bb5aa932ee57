cimport cython

cdef int MAX_TEXT

@cython.final
cdef class _Prefix:
    cdef tuple names, settled, holders
    cdef dict longer

@cython.final
cdef class ExactBundles:
    cdef Py_ssize_t _size, _prefixes
    cdef object _features, _arguments, _items, _others
    cdef _Prefix _tags, _cases
    cpdef list read(self, str text)
    @cython.locals(tags=_Prefix, cases=_Prefix, item=tuple, chosen=list, values=list, variable=Py_ssize_t, value=int, name=str)
    cdef list _by_items(self, str text)
    @cython.locals(longer=_Prefix)
    cdef _Prefix _longer(self, _Prefix prefix, str name)
