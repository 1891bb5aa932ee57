cimport cython
from clausefst.engine.phrases.conditions cimport ConditionTable, Index, Mask
from clausefst.engine.phrases.filled cimport Instance
from clausefst.engine.phrases.items cimport Item, split
from clausefst.engine.phrases.layout cimport Layout, Link
from clausefst.engine.phrases.registers cimport Registers
from clausefst.lexicon.valency cimport Cases, FrameRules, Use
from clausefst.lexicon.words cimport Word

@cython.final
cdef class _Meaning:
    cdef dict masks
    cdef bint used
    cdef Instance clause
    cdef Index mark

@cython.final
cdef class _Shape:
    cdef list levels
    cdef dict worded

cdef class Instances:
    cdef object _network, _bundles, _classes, _items
    cdef FrameRules _rules
    cdef readonly ConditionTable conditions
    cdef public bint remembers, prefers_last
    cdef dict _shapes, _places
    cdef list _layouts, _named, _absent, _features

    cdef list _split(self, str features)
    @cython.locals(item=Item, shape=_Shape)
    cdef _Shape _shape(self, list items)
    @cython.locals(layout=Layout, choices=dict)
    cdef dict _worded_by(self, _Shape shape, list items, Word verb)
    @cython.locals(layout=Layout, found=list)
    cdef list _item_fillings(self, Item item, place)
    @cython.locals(clause=Instance, fillings=list)
    cdef Instance _clause(self, _Meaning meaning, dict choices)
    @cython.locals(instance=Instance)
    cdef Instance _instance(self, Layout layout, dict masks, dict choices)
    @cython.locals(registers=Registers, instance=Instance, one=Mask, place=Index)
    cdef Instance _begun(self, Layout layout, dict masks, dict fillings)
    @cython.locals(place=Index, word=Word, inner=Instance, link=Link, cases=Cases, use=Use, fits=bint)
    cdef str _fill(self, Instance instance)
    @cython.locals(requirements=tuple, met=bint)
    cpdef str _unmet(self, Instance instance)
