cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.candidates cimport Candidates
from dtree_cli.kernels.impurity cimport Logs
from dtree_cli.kernels.lists cimport Lists
from dtree_cli.kernels.matrix cimport Matrix
from dtree_cli.kernels.nodes cimport Nodes
from dtree_cli.kernels.rules cimport Rules
from dtree_cli.kernels.thresholds cimport Thresholds
from dtree_cli.kernels.values cimport Values

@cython.final
cdef class Chooser:
    cdef Matrix matrix
    cdef Candidates candidates
    cdef Rules rules
    cdef readonly Thresholds thresholds
    cdef Values values
    cdef bint has_thresholds
    cdef readonly Py_ssize_t best
    cdef readonly double average_gain

    @cython.locals(is_forced=bint)
    cdef int choose(self, bint is_root) except -1 nogil
    cdef int write_test(self, Py_ssize_t attribute, Nodes nodes, Py_ssize_t node) except -1 nogil
    @cython.locals(is_thorough=bint, may_skip=bint)
    cdef int _search(self, bint is_forced) except -1 nogil
    @cython.locals(is_below=bint)
    cdef void _drop_those_below_average(self) noexcept nogil
    cpdef bint is_many_valued(self, Py_ssize_t attribute) noexcept nogil
    @cython.locals(best=Py_ssize_t)
    cdef Py_ssize_t _highest_score(self) noexcept nogil
    @cython.locals(reason=int)
    cdef int _why_none_competes(self) noexcept nogil
