cimport cython
from clausefst.lexicon.valency cimport Cases, FactView
from clausefst.model.buffer cimport Buffer

cdef int HOLDS, VALUE_BITS
cdef double inf, nan

@cython.final
cdef class Bundle:
    cdef int _size, _order, _facts_tested, _first_with_facts
    cdef int[::1] _values, _tested
    cdef const int[::1] _chains, _tests, _starts, _groups, _strides, _facts
    cdef const double[::1] _amounts
    cdef double[::1] _sums
    cdef double _own_cost
    cdef const unsigned char[::1] _truths
    cdef int[::1] _orders, _items, _offsets
    cdef Buffer _texts, _buffer
    cdef Cases cases

    cdef bint read(self, const int[::1] path, int depth) except -1
    cdef bint only_accepted(self) except -1
    cdef double cost(self, FactView facts) except? -1
    @cython.locals(total=double, group=int, at=int)
    cdef double _sum(self, int first, int last) except? -1
    @cython.locals(total=double, test=Py_ssize_t, before=Py_ssize_t)
    cdef double _weigh(self, int group) except? -1
    @cython.locals(at=Py_ssize_t, text=Py_ssize_t, start=Py_ssize_t, separator=Py_ssize_t)
    cdef str text(self, const int[::1] kept)
    cdef int save(self, int[::1] kept) except -1
