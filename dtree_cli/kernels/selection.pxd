cimport cython
from dtree_cli.kernels cimport codes

@cython.final
cdef class JavaRandom:
    cdef long long multiplier, state

    cdef long long _draw(self) noexcept nogil
    cpdef long long below(self, long long n) noexcept nogil
    cpdef void shuffle(self, int[::1] rows)

@cython.locals(rows="int[::1]")
cpdef int[::1] all_rows(Py_ssize_t n)
@cython.locals(grouped="int[::1]", their_labels="int[::1]", end=Py_ssize_t)
cpdef int[::1] grouped_by_class(const int[::1] rows, const int[::1] labels)
@cython.locals(result="int[::1]", n_dealt=Py_ssize_t)
cpdef int[::1] dealt(const int[::1] rows, Py_ssize_t n_folds)
@cython.locals(kept="int[::1]", n_kept=Py_ssize_t)
cpdef int[::1] teaching_rows(
    const int[::1] rows, const int[::1] labels, const double[::1] weights, bint keeps_weightless
)
cpdef list class_ends(const int[::1] grouped, const int[::1] labels)
cpdef double total_weight(const int[::1] rows, const double[::1] weights)
