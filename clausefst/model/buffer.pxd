cimport cython
from libc.string cimport memcpy, memmove

# Every allocation has 32 spare bytes, so that a short span is one move of a fixed size.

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

@cython.final
cdef class IntList:
    cdef long long* items
    cdef readonly Py_ssize_t size
    cdef Py_ssize_t capacity

    cdef int grow(self) except -1

    cdef inline int add(self, long long item) except -1:
        if self.size == self.capacity:
            self.grow()
        self.items[self.size] = item
        self.size += 1
        return 0

    cdef inline long long get(self, long long at) except? -0x7000000000000000:
        if <unsigned long long>at >= <size_t>self.size:
            raise IndexError("no such item")
        return self.items[at]

    cdef inline int set(self, long long at, long long item) except -1:
        if <unsigned long long>at >= <size_t>self.size:
            raise IndexError("no such item")
        self.items[at] = item
        return 0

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

    cdef inline IntMapEntry* entry(self, long long key) noexcept:
        cdef size_t at = (<unsigned long long>key * 0x9E3779B97F4A7C15ULL) >> (64 - self.bits)
        while self.entries[at].value and self.entries[at].key != key:
            at = (at + 1) & ((<size_t>1 << self.bits) - 1)
        return self.entries + at

    cdef inline long long get(self, long long key) noexcept:
        return self.entry(key).value - 1
