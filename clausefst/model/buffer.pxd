cimport cython
from libc.string cimport memcpy

# Every allocation has 32 spare bytes, so that a short span is one move of a fixed size. The inline
# methods leave all that is rare to others, or the C compiler would not inline them. Their callers
# check that `self` is not None.

@cython.final
cdef class Buffer:
    cdef char* data
    cdef readonly Py_ssize_t size
    cdef Py_ssize_t capacity

    cdef int grow(self, Py_ssize_t more) except -1
    cdef int add_any_span(self, Buffer source, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int gather(self, Buffer source, IntList spans, IntList chosen) except -1
    cdef int refuse(self) except -1
    cpdef bytes content(self)
    cpdef str text(self)

    cdef inline int add(self, bytes text) except -1:
        cdef Py_ssize_t size = len(text)
        if cython.unlikely(self.size + size > self.capacity):
            self.grow(size)
        memcpy(self.data + self.size, <char*>text, size)
        self.size = self.size + size
        return 0

    @cython.nonecheck(False)
    cdef inline int add_byte(self, unsigned char byte) except -1:
        cdef Py_ssize_t size = self.size
        if cython.unlikely(size == self.capacity):
            self.grow(1)
        self.data[size] = byte
        self.size = size + 1
        return 0

    @cython.nonecheck(False)
    cdef inline int add_span(self, Buffer source, Py_ssize_t start, Py_ssize_t end) except -1:
        cdef char[32] moved
        cdef Py_ssize_t size = self.size
        if cython.unlikely(
            source is None
            or <size_t>end > <size_t>source.size
            or <size_t>start > <size_t>end
            or end - start > 32
            or size + 32 > self.capacity
        ):
            return self.add_any_span(source, start, end)
        memcpy(moved, source.data + start, 32)
        memcpy(self.data + size, moved, 32)
        self.size = size + end - start
        return 0

    @cython.nonecheck(False)
    cdef inline int set_byte(self, Py_ssize_t at, unsigned char byte) except -1:
        if cython.unlikely(<size_t>at >= <size_t>self.size):
            return self.refuse()
        self.data[at] = byte
        return 0

    @cython.nonecheck(False)
    cdef inline int truncate(self, Py_ssize_t size) except -1:
        if cython.unlikely(<size_t>size > <size_t>self.size):
            return self.refuse()
        self.size = size
        return 0

@cython.final
cdef class IntList:
    cdef long long* items
    cdef readonly Py_ssize_t size
    cdef Py_ssize_t capacity

    cdef int grow(self) except -1
    cdef int refuse(self) except -1

    @cython.nonecheck(False)
    cdef inline int add(self, long long item) except -1:
        if cython.unlikely(self.size == self.capacity):
            self.grow()
        self.items[self.size] = item
        self.size = self.size + 1
        return 0

    @cython.nonecheck(False)
    cdef inline long long get(self, long long at) except? -0x7FFFFFFF:
        if cython.unlikely(<unsigned long long>at >= <size_t>self.size):
            return self.refuse()
        return self.items[at]

    @cython.nonecheck(False)
    cdef inline int set(self, long long at, long long item) except -1:
        if cython.unlikely(<unsigned long long>at >= <size_t>self.size):
            return self.refuse()
        self.items[at] = item
        return 0

    @cython.nonecheck(False)
    cdef inline void truncate(self, size_t size) noexcept:
        self.size = min(size, <size_t>self.size)

cdef struct IntMapEntry:
    long long key
    long long value  # one more than it is, so that 0 marks a free entry

# Open addressing with linear probing, at most three quarters full.

@cython.final
cdef class IntMap:
    cdef IntMapEntry* entries
    cdef readonly Py_ssize_t size
    cdef int bits

    cdef int resize(self, int bits) except -1
    cdef int set(self, long long key, long long value) except -1

    @cython.nonecheck(False)
    cdef inline IntMapEntry* entry(self, long long key) noexcept:
        cdef size_t at = (<unsigned long long>key * 0x9E3779B97F4A7C15ULL) >> (64 - self.bits)
        while self.entries[at].value and self.entries[at].key != key:
            at = (at + 1) & ((<size_t>1 << self.bits) - 1)
        return self.entries + at

    @cython.nonecheck(False)
    cdef inline long long get(self, long long key) noexcept:
        return self.entry(key).value - 1
