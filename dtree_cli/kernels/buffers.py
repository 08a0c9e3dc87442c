"""Typed buffers from the standard library, so that small files never load numpy."""

import mmap
from array import array
from contextlib import suppress
from typing import Any, Literal

type Ints = array[int] | memoryview[int]  # 32 bits
type Longs = array[int] | memoryview[int]  # 64 bits
type Bytes = array[int] | memoryview[int]
type Floats = array[float] | memoryview[float]

_LARGE = 1 << 19
_HUGE_PAGE = 1 << 21
_CACHE_LINE = 64


def _zeros(typecode: Literal["B", "i", "q", "d"], width: int, n: int) -> Any:
    size = n * width
    if size < _LARGE:
        # The padding keeps two threads' small buffers out of one cache line.
        return memoryview(bytearray(size + _CACHE_LINE))[:size].cast(typecode)
    # Mapped pages cost nothing until they are used, and huge ones are four times cheaper to start using.
    pages = mmap.mmap(-1, size + -size % _HUGE_PAGE, access=mmap.ACCESS_COPY)
    if hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages)[:size].cast(typecode)


def octets(n: int) -> memoryview[int]:
    zeros: memoryview[int] = _zeros("B", 1, n)
    return zeros


def ints(n: int) -> memoryview[int]:
    zeros: memoryview[int] = _zeros("i", 4, n)
    return zeros


def longs(n: int) -> memoryview[int]:
    zeros: memoryview[int] = _zeros("q", 8, n)
    return zeros


def floats(n: int) -> memoryview[float]:
    zeros: memoryview[float] = _zeros("d", 8, n)
    return zeros


def enlarged(buffer: Any, n: int) -> Any:
    """A buffer of `n` items that starts with those of `buffer`."""
    old = memoryview(buffer)
    new = _zeros(old.format, old.itemsize, n)  # type: ignore[arg-type]
    new[: len(old)] = old
    return new


def to_array(buffer: Any, start: int, end: int) -> array[Any]:
    """A copy that can be pickled and compared, and that keeps no kernel alive."""
    view = memoryview(buffer)
    copy = array(view.format)
    if end > start:
        copy.frombytes(view[start:end].cast("B"))
    return copy
