"""The hot loops: plain Python that Cython compiles with the C types in the .pxd file beside it.

Kernels know numbers, never names, and check nothing: `core` hands them valid input.
Start with grow.py, impurity.py and error_based.py; docs/architecture.md has a map.
"""
