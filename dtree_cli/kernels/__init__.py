"""The hot loops: plain Python that Cython compiles with the C types in the .pxd file beside it.

Kernels know numbers, never names, and check nothing: `core` hands them valid input.
"""
