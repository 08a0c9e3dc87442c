"""Compiles each kernel that has a .pxd beside it. DTREE_COMPILE chooses how:

try      compile if a C compiler is there (the default)
require  compile or fail: for wheels
checked  compile with bounds and overflow checks: for tests
never    leave the kernels as Python
"""

import os
import runpy
import sys
from pathlib import Path

from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

MODE = os.environ.get("DTREE_COMPILE", "try")
if MODE not in ("try", "require", "checked", "never"):
    sys.exit(f"DTREE_COMPILE cannot be {MODE!r}. {__doc__}")
KERNELS = Path("dtree_cli", "kernels")
BUILD = Path("build", MODE)
SHARED = "dtree_cli.kernels._shared"  # Cython's own support code, built once for all kernels
OPTIMISING = ["-O1", "-ftrapv"] if MODE == "checked" else ["-O3"]
# A fused multiply-add rounds differently, and could break a tie the other way.
FLAGS = [] if sys.platform == "win32" else [*OPTIMISING, "-g0", "-ffp-contract=off"]


class AllOrNothing(build_ext):
    """A compiled kernel cannot call an uncompiled one."""

    def run(self):
        self.parallel = os.cpu_count()
        try:
            super().run()
        except BaseError, CCompilerError:
            if MODE != "try":
                raise
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


def declare_codes():
    """Write the numbers in codes.py as a C enum, so that the compiler can fold them into the loops."""
    codes = runpy.run_path(str(KERNELS / "codes.py"))
    text = "cdef enum:\n" + "".join(f"    {name} = {codes[name]}\n" for name in codes if name.isupper())
    path = BUILD / "include" / KERNELS / "codes.pxd"
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def extensions():
    from Cython.Build import cythonize

    declare_codes()
    sources = {
        f"dtree_cli.kernels.{pxd.stem}": pxd.with_suffix(".py") for pxd in sorted(KERNELS.glob("*.pxd"))
    }
    sources[SHARED] = BUILD / "_shared.c"
    # Cython fails on `self.size += 1` with `nonecheck`, and on `int(a[i] - b)` with `overflowcheck`.
    # So overflow is left to the C compiler's -ftrapv.
    checks = dict.fromkeys(["boundscheck", "initializedcheck"], MODE == "checked")
    return cythonize(
        [Extension(name, [path.as_posix()], extra_compile_args=FLAGS) for name, path in sources.items()],
        build_dir=str(BUILD),
        quiet=True,
        include_path=[".", str(BUILD / "include")],
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,
            "infer_types": True,
            "wraparound": False,
            "auto_pickle": False,
            "binding": False,
            "show_performance_hints": MODE != "checked",
            **checks,
        },
    )


setup(
    packages=[*find_namespace_packages(include=["dtree_cli", "dtree_cli.*"]), "dtree_cli.sample_data"],
    package_dir={"dtree_cli": "dtree_cli", "dtree_cli.sample_data": "sample_data"},
    ext_modules=[] if MODE == "never" else extensions(),
    cmdclass={"build_ext": AllOrNothing},
    options={"build": {"build_base": str(BUILD)}},
)
