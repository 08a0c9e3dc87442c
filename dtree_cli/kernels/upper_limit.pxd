cimport cython
from libc cimport math

@cython.final
cdef class UpperLimit:
    cdef double confidence, z, negligible

    cpdef double estimate(self, double weight, double errors) noexcept nogil
    cdef double _extra(self, double weight, double errors) noexcept nogil
