cimport cython

cdef int LAST, LEAF, ROOT, NOWHERE

@cython.locals(keys=list, nodes=list, key=str, node=int, low=int, high=int, end=int, depth=int, code=int)
cpdef build_trie(numbers)

@cython.final
cdef class Trie:
    cdef const int[::1] _nodes
    @cython.locals(entry=int, least=int)
    cdef inline int child(self, int node, int code) except -2
    cdef inline int number(self, int node) except? -2
    cdef Py_ssize_t prefixes(self, const int[::1] text, Py_ssize_t place, int[::1] found, Py_ssize_t count) except -1
    @cython.locals(code=int, end=Py_ssize_t, part=int)
    cpdef list fuller(self, int node, const int[::1] text, Py_ssize_t place, parts, list found)
    cdef list _ending(self, int leaf, Py_ssize_t place, list found)
    cpdef int get(self, str text) except? -2
