"""The C twin of buffer.py. Only compiled modules can add to it."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Realloc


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

    cdef int add_any_span(self, Buffer source, Py_ssize_t start, Py_ssize_t end) except -1:
        if not 0 <= start <= end <= source.size:
            self.refuse()
        if self.size + end - start + 32 > self.capacity:
            self.grow(end - start + 32)
        memcpy(self.data + self.size, source.data + start, end - start)
        self.size = self.size + end - start
        return 0

    cdef int gather(self, Buffer source, IntList spans, IntList chosen) except -1:
        cdef size_t at, start, end, known = spans.size, limit = source.size
        cdef long long* numbers = chosen.items
        cdef long long* items = spans.items
        cdef char[32] moved
        if self.size + chosen.size * source.size > self.capacity:  # room for the worst
            self.grow(chosen.size * source.size)
        cdef char* text = source.data
        cdef char* out = self.data + self.size
        for at in range(<size_t>chosen.size):
            if cython.unlikely(<size_t>numbers[at] >= known):
                spans.refuse()
            start, end = items[numbers[at]] >> 32, items[numbers[at]] & 0x7FFFFFFF
            if cython.unlikely(start > end or end > limit):
                self.refuse()
            if cython.unlikely(end - start > 32):
                memcpy(out, text + start, end - start)
            else:
                memcpy(moved, text + start, 32)
                memcpy(out, moved, 32)
            out += end - start
        self.size = out - self.data
        return 0

    cdef int refuse(self) except -1:
        raise IndexError("the text has no such place")

    cpdef bytes content(self):
        return self.data[:self.size]

    cpdef str text(self):
        return self.data[:self.size].decode()


@cython.final
cdef class IntList:
    def __dealloc__(self):
        PyMem_Free(self.items)

    cdef int grow(self) except -1:
        cdef Py_ssize_t capacity = 2 * self.size + 16
        cdef void* items = PyMem_Realloc(self.items, capacity * sizeof(long long))
        if not items:
            raise MemoryError
        self.items, self.capacity = <long long*>items, capacity
        return 0

    cdef int refuse(self) except -1:
        raise IndexError("the list has no such item")


@cython.final
cdef class IntMap:
    def __cinit__(self):
        self.resize(4)

    def __dealloc__(self):
        PyMem_Free(self.entries)

    cdef int resize(self, int bits) except -1:
        cdef IntMapEntry* old = self.entries
        cdef size_t at, count = <size_t>1 << self.bits if old else 0
        cdef void* entries = PyMem_Calloc(<size_t>1 << bits, sizeof(IntMapEntry))
        if not entries:
            raise MemoryError
        self.entries, self.bits = <IntMapEntry*>entries, bits
        for at in range(count):
            if old[at].value:
                self.entry(old[at].key)[0] = old[at]
        PyMem_Free(old)
        return 0

    cdef int set(self, long long key, long long value) except -1:
        if self.size >= <Py_ssize_t>3 << (self.bits - 2):
            self.resize(self.bits + 1)
        cdef IntMapEntry* entry = self.entry(key)
        self.size += not entry.value
        entry.key, entry.value = key, value + 1
        return 0
