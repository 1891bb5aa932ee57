cimport cython

@cython.locals(character=Py_UCS4, closing=Py_UCS4, escaped=bint, start=Py_ssize_t, at=Py_ssize_t, depth=Py_ssize_t, found=list)
cpdef list split(str bundle)

@cython.final
cdef class Item:
    cdef readonly object tree
    cdef readonly str shape
    cdef dict fillings
