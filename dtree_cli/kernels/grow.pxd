cimport cython
from dtree_cli.kernels cimport codes
from dtree_cli.kernels.agenda cimport Agenda
from dtree_cli.kernels.candidates cimport Candidates
from dtree_cli.kernels.census cimport Census
from dtree_cli.kernels.choose cimport Chooser
from dtree_cli.kernels.divide cimport Divider
from dtree_cli.kernels.impurity cimport Logs, Measure
from dtree_cli.kernels.lists cimport Lists
from dtree_cli.kernels.matrix cimport Matrix
from dtree_cli.kernels.nodes cimport Nodes
from dtree_cli.kernels.rules cimport Rules
from dtree_cli.kernels.stack cimport Stack

cdef bint calls_for_test(int reason) noexcept nogil

@cython.final
cdef class Grower:
    cdef readonly Matrix matrix
    cdef Rules rules
    cdef readonly Logs logs
    cdef readonly Agenda agenda
    cdef readonly Nodes nodes
    cdef readonly Stack stack
    cdef readonly Lists lists
    cdef readonly Census census
    cdef Divider divider
    cdef readonly Candidates candidates
    cdef readonly Chooser chooser
    cdef readonly Py_ssize_t node, depth
    cdef readonly double settled_weight
    cdef readonly list roots

    cpdef bint advance(self, Py_ssize_t budget) except -1
    @cython.locals(reason=int)
    cpdef int decide(self) except -1 nogil
    cpdef int split(self) except -1 nogil
