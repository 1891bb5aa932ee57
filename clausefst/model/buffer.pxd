cimport cython
from libc.string cimport memcpy, memmove

# Every allocation has 32 spare bytes, so that a short span is one move of a fixed size.

@cython.final
cdef class Snippet:
    cdef readonly bytes text
    cdef Py_ssize_t size
    cdef char start[32]

@cython.final
cdef class Buffer:
    cdef char* data
    cdef readonly Py_ssize_t size
    cdef Py_ssize_t capacity

    cdef int grow(self, Py_ssize_t more) except -1
    cpdef bytes content(self)
    cpdef str text(self)

    cdef inline int add(self, bytes text) except -1:
        cdef Py_ssize_t size = len(text)
        if self.size + size > self.capacity:
            self.grow(size)
        memcpy(self.data + self.size, <char*>text, size)
        self.size += size
        return 0

    cdef inline int add_byte(self, unsigned char byte) except -1:
        if self.size == self.capacity:
            self.grow(1)
        self.data[self.size] = byte
        self.size += 1
        return 0

    cdef inline int add_snippet(self, Snippet snippet) except -1:
        cdef Py_ssize_t size = self.size + snippet.size
        if snippet.size > 32 or size > self.capacity:
            return self.add(snippet.text)
        memcpy(self.data + self.size, snippet.start, 32)
        self.size = size
        return 0

    cdef inline int add_span(self, Buffer source, Py_ssize_t start, Py_ssize_t end) except -1:
        if not 0 <= start <= end <= source.size:
            raise IndexError("no such span")
        if self.size + end - start > self.capacity:
            self.grow(end - start)
        if end - start <= 32:
            memmove(self.data + self.size, source.data + start, 32)
        else:
            memmove(self.data + self.size, source.data + start, end - start)
        self.size += end - start
        return 0

    cdef inline int set_byte(self, Py_ssize_t at, unsigned char byte) except -1:
        if not 0 <= at < self.size:
            raise IndexError("no such byte")
        self.data[at] = byte
        return 0

    cdef inline int truncate(self, Py_ssize_t size) except -1:
        if not 0 <= size <= self.size:
            raise IndexError("no such size")
        self.size = size
        return 0
