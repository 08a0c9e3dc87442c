cimport cython
from dtree_cli.kernels.impurity cimport Measure

@cython.locals(result="double[::1]")
cpdef double[::1] impurities(
    Measure measure, const int[::1] first_class, const double[::1] class_weight, double whole
)
@cython.locals(result="double[::1]")
cpdef double[::1] drops(const double[::1] impurity, const int[::1] first_child)
@cython.locals(sums="double[::1]")
cpdef double[::1] sum_by_attribute(const double[::1] figures, const int[::1] attribute, Py_ssize_t n_attributes)
