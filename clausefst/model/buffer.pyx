"""The C twin of buffer.py. Only compiled modules can add to it."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc


@cython.final
@cython.no_gc
cdef class Snippet:
    def __cinit__(self, bytes text not None):
        self.text, self.size = text, len(text)
        memcpy(self.start, <char*>text, min(self.size, 32))


@cython.final
cdef class Buffer:
    def __cinit__(self):
        self.grow(256)

    def __dealloc__(self):
        PyMem_Free(self.data)

    cdef int grow(self, Py_ssize_t more) except -1:
        cdef Py_ssize_t capacity = 2 * (self.size + more)
        cdef char* data = <char*>PyMem_Realloc(self.data, capacity + 32)
        if not data:
            raise MemoryError
        self.data, self.capacity = data, capacity
        return 0

    cpdef bytes content(self):
        return self.data[:self.size]

    cpdef str text(self):
        return self.data[:self.size].decode()
