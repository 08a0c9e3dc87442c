cimport cython
from dtree_cli.kernels cimport codes

cpdef bint never_fall(const int[::1] offsets)
cpdef bint ints_within(const int[::1] numbers, int lowest, int highest)
cpdef bint floats_within(const double[::1] numbers, double lowest, double highest)
cpdef bint children_come_later(const int[::1] first_child)
@cython.locals(i=Py_ssize_t)
cpdef bint rise_in_each_range(const int[::1] items, const int[::1] offsets)
@cython.locals(i=Py_ssize_t)
cpdef bint parts_fit(const double[::1] parts, const int[::1] offsets, const double[::1] weight)
cpdef bint thresholds_within(
    const int[::1] attribute, const double[::1] threshold, const double[::1] lowest, const double[::1] highest
)

@cython.final
cdef class Tests:
    cdef const int[::1] test, attribute, gap_branch, first_child, first_route, route_value, route_branch, n_values
    cdef int[::1] routes_to

    cpdef Py_ssize_t first_unsound(self)
    @cython.locals(n_branches=Py_ssize_t, n_routes=Py_ssize_t, has_two_sides=bint)
    cdef bint _is_sound(self, Py_ssize_t node) noexcept nogil
    cdef bint _count_routes(self, Py_ssize_t node, Py_ssize_t n_branches) noexcept nogil
