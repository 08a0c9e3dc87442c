cimport cython
from libc cimport math
from dtree_cli.kernels cimport codes

@cython.final
cdef class Logs:
    cdef readonly double[::1] n_log_n, rise

@cython.final
cdef class Measure:
    cdef int kind
    cdef double negligible, table_end, left_weight, last_weight, last_answer
    cdef const double[::1] table

    @cython.locals(count=Py_ssize_t)
    cdef double n_log_n(self, double weight) noexcept nogil
    cdef double with_class(self, double gathered, double weight) noexcept nogil
    cdef double finish(self, double weight, double gathered) noexcept nogil
    cdef double gather(self, const double[::1] classes, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cpdef double impurity(self, const double[::1] classes, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef double of_two_sides(
        self, double[::1] left, Py_ssize_t first, double[::1] both, Py_ssize_t n_classes
    ) noexcept nogil
    cdef void of_slots(
        self, double[::1] table, Py_ssize_t first, Py_ssize_t n_slots, Py_ssize_t stride, Py_ssize_t n_classes
    ) noexcept nogil
    cpdef double gain(self, double drop, double known, double weight) noexcept nogil
    cdef double split_info(self, double branch_logs, double known, double weight) noexcept nogil
    cpdef double ratio(self, double gain, double split_info) noexcept nogil
