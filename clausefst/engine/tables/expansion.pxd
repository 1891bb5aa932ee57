cimport cython
from libc.stdint cimport int64_t

from clausefst.engine.tables.determinizer cimport Determinizer, Subset, Transition
from clausefst.engine.tables.forms cimport FormClass, SpeltVerb
from clausefst.engine.tables.row_graph cimport RowGraph, RowStore
from clausefst.engine.tables.sharing cimport Subgraph, SubgraphCache
from clausefst.model.buffer cimport IntList

@cython.final
cdef class _Label:
    cdef object token
    cdef int64_t rank, number, value
    cdef str text
    cdef bint is_test, is_slot

@cython.final
cdef class _Selection:
    cdef IntList values, settings, bundles

@cython.final
cdef class Expander:
    cdef object _inventory, _value_spans, _rules
    cdef bint _alternatives
    cdef int64_t _bundle_size, _variables, _slots, _start, _states, _depth_left, _lemma
    cdef const int[::1] _offsets, _reads, _targets
    cdef list _labels
    cdef IntList _arcs, _edges, _settings
    cdef RowStore _store
    cdef Determinizer _sounds
    cdef SubgraphCache _cache
    cdef dict _selections, _mask_numbers
    cdef bytes _packed_facts
    cdef SpeltVerb _verb

    @cython.locals(selection=_Selection)
    cpdef RowGraph expand(self, masks, fact_values, SpeltVerb verb)
    @cython.locals(label=_Label, at=object, setting=int64_t)
    cdef _Selection _select(self, tuple masks)
    @cython.locals(at=int64_t)
    cdef IntList _inputs(self, _Selection selection)
    @cython.locals(arc=int64_t, _=int64_t)
    cdef _follow(self, int64_t template, Subset subset, int64_t state, Subgraph rows)
    cdef _Label _label(self, int64_t arc)
    @cython.locals(start=int64_t, end=int64_t, at=int64_t, arc=int64_t, options=int64_t, form=FormClass, tail=int64_t)
    cdef _explore(self, int64_t state, Subset subset, Subgraph rows)
    cdef _end(self, list endings, Subgraph rows)
    @cython.locals(fact=int64_t, arc=int64_t, at=int64_t, key=int64_t)
    cdef int _push_arcs(self, int64_t start, int64_t end, _Label first) except -1
    cdef int _include(self, Subgraph option, int64_t setting, Subgraph rows, bint is_first) except -1
    cdef int _add_edge(self, Subgraph rows) except -1
    cdef int _branch(self, int64_t start, Subgraph rows) except -1
    @cython.locals(at=int64_t, part=int64_t, count=int64_t, most=int64_t, clauses=dict)
    cdef _choose(self, int64_t start, Subgraph rows)

cdef int _clear(Subgraph rows, bint whole) except -1
