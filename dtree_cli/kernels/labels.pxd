cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.nodes cimport Nodes

@cython.locals(favourite=int, if_empty=int)
cpdef void label_nodes(Nodes nodes, int vote_tie, double negligible, bint empty_is_null) noexcept
@cython.locals(is_favoured=bint)
cdef int _majority(Nodes nodes, Py_ssize_t node, int favourite, int if_empty, double negligible) noexcept nogil
