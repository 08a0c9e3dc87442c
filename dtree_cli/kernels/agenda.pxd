cimport cython

@cython.final
cdef class Agenda:
    cdef readonly Py_ssize_t size
    cdef readonly long long[::1] node, start, end, note

    cpdef int push(
        self, Py_ssize_t node, Py_ssize_t start, Py_ssize_t end, Py_ssize_t note
    ) except -1 nogil
    cpdef Py_ssize_t pop(self) noexcept nogil
    cdef void remove(self, Py_ssize_t first, Py_ssize_t last)
    cdef int _enlarge(self) except -1 with gil
