cimport cython
from dtree_cli.kernels cimport arrange, codes, order
from dtree_cli.kernels.agenda cimport Agenda
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.divide cimport Divider
from dtree_cli.kernels.matrix cimport Matrix
from dtree_cli.kernels.nodes cimport Nodes
from dtree_cli.kernels.rules cimport Rules
from dtree_cli.kernels.stack cimport Stack
from dtree_cli.kernels.trial cimport Trial
from dtree_cli.kernels.upper_limit cimport UpperLimit

cdef double SIMPLER_WINS_BY, NEVER, LOWEST_MONOTONE_CONFIDENCE
cdef int KEPT, CUT, RAISED, VISIT, REFIT, JUDGE

@cython.final
cdef class Pruner:
    cdef Matrix matrix
    cdef Rules rules
    cdef Nodes nodes
    cdef UpperLimit limit
    cdef readonly Stack stack
    cdef Census census
    cdef Divider divider
    cdef Trial trial
    cdef readonly Agenda agenda, frontier
    cdef long long[::1] row_start, row_end
    cdef int[::1] order
    cdef double[::1] keys
    cdef Py_ssize_t free, kept, fixed_node
    cdef bint raises
    cdef public bint is_recording
    cdef readonly list steps

    cpdef void start(self, const int[::1] rows)
    cpdef bint advance(self, Py_ssize_t budget) except -1
    cdef int _visit(
        self, Py_ssize_t node, Py_ssize_t start, Py_ssize_t end, Py_ssize_t action, Agenda children
    ) except -1 nogil
    @cython.locals(raises=bint)
    cdef int _judge(self, Py_ssize_t node, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef bint _wins(self, double simpler, double other) noexcept nogil
    cdef void _settle_leaf(self, Py_ssize_t leaf, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int _try_raising(
        self, Py_ssize_t node, Py_ssize_t largest, Py_ssize_t start, Py_ssize_t end, double bar
    ) except -1 nogil
    cdef Py_ssize_t _gather(self, Py_ssize_t child, Py_ssize_t top, bint only_divided) except -1 nogil
    cdef int _add_branches(self, Py_ssize_t node) except -1 nogil
    cpdef void open_top(self, double share)
    @cython.locals(most_rows=Py_ssize_t)
    cpdef list parts(self, Py_ssize_t n_parts)
    @cython.locals(nodes=Nodes, other=Pruner, as_they_are="int[::1]", n_rows=Py_ssize_t, top=Py_ssize_t)
    cpdef Pruner lend(self, Py_ssize_t first, Py_ssize_t last)
    @cython.locals(as_they_are="int[::1]", top=Py_ssize_t)
    cpdef void take_back(self, Pruner other, Py_ssize_t first, Py_ssize_t last)
    cdef int _record(
        self, Py_ssize_t node, double as_leaf, double as_tree, double as_branch, int outcome
    ) except -1 with gil
    cdef int _enlarge(self) except -1 with gil
