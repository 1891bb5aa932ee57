cimport cython

from clausefst.engine.tables.determinizer cimport Determinizer, Subset, Transition
from clausefst.engine.tables.forms cimport FormClass, SpeltVerb
from clausefst.engine.tables.row_graph cimport Edge, RowGraph, Setting, Template, TemplatePool
from clausefst.engine.tables.sharing cimport Inputs, Subgraph, SubgraphCache
from clausefst.model.buffer cimport Snippet

cdef long long _MOST_ROWS

@cython.final
cdef class _Label:
    cdef Py_ssize_t rank, number, field
    cdef object mask
    cdef str text
    cdef bint is_test, is_slot, is_order, is_unsaid
    cdef Snippet value

@cython.final
cdef class Expander:
    cdef object _inventory, _rules
    cdef bint _alternatives
    cdef Py_ssize_t _bundle_size, _variables, _start, _states, _depth_left
    cdef const int[::1] _offsets, _reads, _targets
    cdef list _labels
    cdef Edge _no_rows, _row_end
    cdef TemplatePool _pool
    cdef Determinizer _sounds
    cdef SubgraphCache _cache
    cdef Template _lemma
    cdef dict _bundles
    cdef tuple _masks
    cdef object _profile
    cdef SpeltVerb _verb

    cpdef RowGraph expand(self, masks, profile, SpeltVerb verb)
    @cython.locals(arc=Py_ssize_t, place=object, _=Py_ssize_t)
    cdef Subgraph _following(self, Template text, Subset subset, Py_ssize_t state)
    cdef _Label _label(self, Py_ssize_t arc)
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, arc=Py_ssize_t, key=Py_ssize_t, form=FormClass, allowed=object, varies=bint)
    cdef Subgraph _explore(self, Py_ssize_t state, Subset subset)
    @cython.locals(option=Subgraph, whole=bint)
    cdef Subgraph _union(self, list options, Inputs inputs)
    @cython.locals(first=Subgraph, option=Subgraph, most=cython.longlong)
    cdef Subgraph _either(self, list options, Inputs inputs)
    @cython.locals(row=Edge, setting=Setting, clauses=dict)
    cdef list _distinct(self, list rows)
    @cython.locals(edge=Edge, count=cython.longlong)
    cdef Edge _fork(self, list edges)
