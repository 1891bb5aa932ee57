cimport cython

cdef int LAST, LEAF, ROOT, NOWHERE

@cython.locals(keys=list, nodes=list, key=str, node=int, low=int, high=int, end=int, depth=int, code=int)
cpdef build_trie(numbers)

@cython.final
cdef class Trie:
    cdef const int[::1] _nodes
    cdef inline int child(self, int node, int code) except -2
    @cython.locals(entry=int, least=int)
    cdef inline int _among(self, unsigned int node, int code) except -2
    cdef inline int number(self, int node) except? -2
    @cython.locals(node=int, is_leaf=int, first=int)
    cdef Py_ssize_t prefixes(self, const int[::1] text, size_t place, int[::1] found, size_t count) except -1
    @cython.locals(code=int, end=Py_ssize_t, part=int)
    cpdef list fuller(self, int node, const int[::1] text, Py_ssize_t place, parts, list found)
    cdef list _ending(self, int leaf, Py_ssize_t place, list found)
    cpdef int get(self, str text) except? -2
