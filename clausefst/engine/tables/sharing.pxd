cimport cython

from clausefst.engine.tables.row_graph cimport Edge

@cython.final
cdef class Inputs:
    cdef object bits
    cdef list members
    cdef dict by_values, current
    cdef long long turn

@cython.final
cdef class Subgraph:
    cdef Edge edge
    cdef Inputs inputs
    cdef bint whole

@cython.final
cdef class SubgraphCache:
    cdef Inputs no_inputs
    cdef dict _sets, _singles, _tried
    cdef list _values
    cdef long long _turn, size

    cdef begin(self, list values)
    cdef Inputs single(self, number)
    cdef Inputs united(self, Inputs first, Inputs second)
    @cython.locals(tried=list, inputs=Inputs)
    cdef Subgraph get(self, place)
    @cython.locals(tried=list)
    cdef put(self, place, Subgraph subgraph)
    cdef Inputs _set(self, bits)
    @cython.locals(bit=Py_UCS4)
    cdef dict _current(self, Inputs inputs)
