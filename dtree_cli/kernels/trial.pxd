cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.agenda cimport Agenda
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.divide cimport Divider
from dtree_cli.kernels.nodes cimport Nodes
from dtree_cli.kernels.upper_limit cimport UpperLimit

@cython.final
cdef class Trial:
    cdef Nodes nodes
    cdef Divider divider
    cdef UpperLimit limit
    cdef Census census
    cdef Agenda agenda
    cdef double[::1] firm
    cdef double total
    cdef bint adds_to_firm

    cdef int run(
        self, Py_ssize_t root, Py_ssize_t start, Py_ssize_t end, double bar, bint adds_to_firm
    ) except -1 nogil
    @cython.locals(is_new=bint)
    cdef int _pass_down(self, Py_ssize_t node, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef void _arrive(self, Py_ssize_t leaf, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    @cython.locals(firm=double)
    cdef void find_firm_rows(self, Py_ssize_t leaf, Py_ssize_t start, Py_ssize_t end) noexcept nogil
