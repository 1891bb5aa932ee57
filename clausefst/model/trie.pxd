cimport cython

cdef int LAST, LEAF, ROOT, NOWHERE

@cython.locals(keys=list, nodes=list, key=str, node=int, low=int, high=int, end=int, depth=int, code=int)
cpdef build_trie(numbers)

@cython.final
cdef class Trie:
    cdef const int[::1] _nodes
    cdef int child(self, int node, int code) except -2
    cdef int number(self, int node) except? -2
    cpdef int get(self, str text) except? -2
