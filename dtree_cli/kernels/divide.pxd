cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.matrix cimport Matrix
from dtree_cli.kernels.nodes cimport Nodes
from dtree_cli.kernels.rules cimport Rules
from dtree_cli.kernels.stack cimport Stack

@cython.final
cdef class Divider:
    cdef readonly Matrix matrix
    cdef Rules rules
    cdef readonly Stack stack
    cdef Py_ssize_t start, n_rows, n_branches, n_shared, n_receivers
    cdef int[::1] branch, place, shared_place, counts, receivers, value, route
    cdef long long[::1] size, first, cursor
    cdef double[::1] share, known

    cdef void assign(
        self, Nodes nodes, Py_ssize_t node, Py_ssize_t start, Py_ssize_t end, bint shares_gaps
    ) noexcept nogil
    cdef void assign_codes(
        self, Nodes nodes, Py_ssize_t node, Py_ssize_t start, Py_ssize_t end, bint shares_gaps
    ) noexcept nogil
    @cython.locals(n_above=int, n_gaps=int, is_above=int, is_gap=int)
    cdef void _assign_by_threshold(self, Py_ssize_t attribute, int cut, int gap_branch) noexcept nogil
    @cython.locals(branch=Py_ssize_t, others=int)
    cdef void _assign_by_value(self, Nodes nodes, Py_ssize_t node) noexcept nogil
    cdef Py_ssize_t _unrouted(self, Nodes nodes, Py_ssize_t node, int code, int gap) noexcept nogil
    cdef void _find_shares(self) noexcept nogil
    cdef Py_ssize_t move(self, Py_ssize_t to) except -1 nogil
    @cython.locals(is_divided=cython.longlong)
    cdef void _share(self, Py_ssize_t position, Py_ssize_t n_shared) noexcept nogil
    cdef Py_ssize_t replace(self, Py_ssize_t free) except -1 nogil
    cdef int _enlarge(self) except -1 with gil
