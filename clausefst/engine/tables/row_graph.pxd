cimport cython

from clausefst.model.buffer cimport Snippet

@cython.final
@cython.no_gc
cdef class Template:
    cdef Snippet literal
    cdef int field
    cdef Template rest

@cython.final
cdef class TemplatePool:
    cdef dict _templates, _joins

    @cython.locals(rest=Template, literal=str, field=int)
    cpdef Template of(self, parts)
    @cython.locals(both=Template)
    cdef Template joined(self, Template first, Template second)
    @cython.locals(template=Template)
    cdef Template _template(self, bytes literal, int field, Template rest)

@cython.final
@cython.no_gc
cdef class Setting:
    cdef int field
    cdef Snippet value
    cdef Setting rest

@cython.final
@cython.no_gc
cdef class Edge:
    cdef long long count
    cdef tuple branches
    cdef Template text
    cdef Setting settings
    cdef int order, tail

    cdef Edge after(self, Template text, TemplatePool pool)
    @cython.locals(branch=Edge, ending=Edge, row=Edge, setting=Setting)
    cdef list paths(self, TemplatePool pool)

@cython.final
cdef class RowGraph:
    cdef Edge root
    cdef readonly long long count
    cdef list fields, bundles
