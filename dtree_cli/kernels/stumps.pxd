cimport cython
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.divide cimport Divider
from dtree_cli.kernels.grow cimport Grower
from dtree_cli.kernels.impurity cimport Measure
from dtree_cli.kernels.nodes cimport Nodes

@cython.final
cdef class Stump:
    cdef Grower grower
    cdef readonly Nodes nodes
    cdef Census census

    @cython.locals(grower=Grower, nodes=Nodes, divider=Divider)
    cpdef double make(self, Py_ssize_t attribute) except -1
    cpdef double before(self, Measure measure)
    cpdef double after(self, Measure measure)
    cpdef double split_info(self, Measure measure, double weight)

cpdef double impurity_of(Measure measure, Nodes nodes, Py_ssize_t start, Py_ssize_t end)
cpdef dict classes_of(Nodes nodes, Py_ssize_t node)
