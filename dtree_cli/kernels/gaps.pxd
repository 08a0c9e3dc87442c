cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.matrix cimport Matrix

@cython.locals(weights="double[::1]", common=Py_ssize_t)
cpdef Py_ssize_t common_code(Matrix matrix, Py_ssize_t attribute, const int[::1] rows, double negligible)
cpdef void fill(Matrix matrix, Py_ssize_t attribute, const int[::1] rows, int code)
cpdef double gap_weight(Matrix matrix, Py_ssize_t attribute, const int[::1] rows, const double[::1] weights)
@cython.locals(has_gap="unsigned char[::1]", kept="int[::1]", n_kept=Py_ssize_t)
cpdef int[::1] complete_rows(Matrix matrix, const int[::1] rows)
@cython.locals(occurs="unsigned char[::1]")
cpdef unsigned char[::1] occurring_levels(Matrix matrix, const int[::1] rows)
