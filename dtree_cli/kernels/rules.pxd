cimport cython
from dtree_cli.kernels cimport codes

@cython.final
cdef class Rules:
    cdef public int impurity, nominal_test, missing, ties
    cdef public bint uses_ratio, needs_average_gain, charges_cuts, splits_at_zero_gain
    cdef public bint moves_thresholds, like_j48, has_gaps, shares_rows
    cdef public double min_leaf, min_split, min_gain, tie, negligible, average_slack, many_values
    cdef public Py_ssize_t max_depth, root, most_nodes, most_rows
    cdef public int[::1] common_codes
    cdef public unsigned char[::1] level_occurs
