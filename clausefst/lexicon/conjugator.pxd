cimport cython

cdef int _DEEPEST

@cython.final
cdef class _OpenRows:
    cdef list rows, patterns, parts

@cython.final
cdef class _ReadyPlan:
    cdef object name, cell, source, matcher, _rows
    cdef tuple variables
    cdef dict _open
    cdef _OpenRows open_rows(self, tuple values)

cdef class Paradigm

@cython.final
cdef class Conjugator:
    cdef readonly object rules, matchers, cascades
    cdef object _regular, _inherited
    cdef list _plans
    cpdef entry(self, lemma)
    cpdef Paradigm paradigm(self, lemma, entry=*)
    cpdef head_of(self, lemma, entry, entries)
    cdef _ReadyPlan plan(self, Py_ssize_t number)

@cython.final
cdef class Paradigm:
    cdef Conjugator _owner
    cdef readonly object entry
    cdef dict _stated_forms, _stated_cells, _forms, _facts, _matches
    cpdef fact(self, variable, int depth=*)
    cdef tuple forms(self, number, int depth)
    cdef _stated(self, name, cell)
    cdef _OpenRows _open_rows(self, _ReadyPlan plan, int depth)
    @cython.locals(text=str)
    cdef tuple _joined(self, _ReadyPlan plan, list parts, int depth)
    cdef tuple _ruled(self, _ReadyPlan plan, _OpenRows rows, int depth)
    @cython.locals(matches=dict, at=Py_ssize_t)
    cdef list _winners(self, _ReadyPlan plan, _OpenRows rows, int depth)
    @cython.locals(template=str, pieces=list, holes=tuple, at=Py_ssize_t)
    cpdef list results(self, row, dict matches, source_plan, source, int depth=*)
    @cython.locals(matches=dict, output=str, match=object)
    cdef dict _match(self, matcher, source)

cdef str _unmarked(str output)
@cython.locals(tick=int, cut=int)
cdef list _greed(str output)
