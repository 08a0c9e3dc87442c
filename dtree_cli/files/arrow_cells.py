"""Cells that pyarrow holds. Nothing here loads pandas or needs numpy, as `pa.array` and `to_numpy` would."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from math import isfinite, nan
from typing import Any

import pyarrow as pa

# The same functions as pyarrow.compute has, which spends 50 ms on writing a wrapper for each.
from pyarrow._compute import CastOptions, ReplaceSubstringOptions, SetLookupOptions, call_function

from dtree_cli.core.dataset import Floats
from dtree_cli.files.cells import Cells

_TYPES = {"i": pa.int32(), "d": pa.float64()}
# pyarrow's own allocator keeps a third more, in a heap for each thread.
POOL = pa.system_memory_pool()


def compute(function: str, *arguments: Any, options: Any = None) -> Any:
    return call_function(function, list(arguments), options, POOL)


def cast(values: Any, kind: pa.DataType) -> Any:
    return compute("cast", values, options=CastOptions.safe(kind))


def from_numbers(numbers: array[Any]) -> pa.Array:
    return pa.Array.from_buffers(_TYPES[numbers.typecode], len(numbers), [None, pa.py_buffer(numbers)])


def from_texts(texts: Sequence[str]) -> pa.Array:
    encoded = list(map(str.encode, texts))
    offsets = array("i", accumulate(map(len, encoded), initial=0))
    return pa.StringArray.from_buffers(len(texts), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


def append(numbers: array[Any], values: pa.Array | pa.ChunkedArray) -> array[Any]:
    """Copy values that have no nulls out of pyarrow's memory, so that it can all be given back."""
    for chunk in getattr(values, "chunks", [values]):
        if len(chunk):
            start = chunk.offset * numbers.itemsize
            numbers.frombytes(memoryview(chunk.buffers()[1])[start : start + len(chunk) * numbers.itemsize])
    return numbers


def append_finite(numbers: array[float], values: pa.ChunkedArray) -> bool:
    """Append floats with NaN for null, unless one of them is itself NaN or infinite."""
    if not isfinite(compute("sum", values).as_py() or 0):
        return False
    append(
        numbers,
        compute("coalesce", values, from_numbers(array("d", [nan]))[0]) if values.null_count else values,
    )
    return True


def parse_numbers(cells: pa.ChunkedArray, decimal: str, gaps: Sequence[str]) -> array[float] | None:
    """A column of strings as numbers, if it holds only plain ones and gaps."""
    cells = compute("ascii_trim_whitespace", cells)
    is_gap = compute("is_in", cells, options=SetLookupOptions(from_texts(gaps)))
    cells = compute("if_else", is_gap, pa.nulls(1, cells.type)[0], cells)
    if decimal != ".":
        for old, new in ((".", "?"), (decimal, ".")):
            cells = compute("replace_substring", cells, options=ReplaceSubstringOptions(old, new))
    numbers = array("d")
    try:
        return numbers if append_finite(numbers, cast(cells, pa.float64())) else None
    except pa.ArrowInvalid:
        return None


def release_memory() -> None:
    # Whichever pool it is asked of, pyarrow releases the default one.
    default = pa.default_memory_pool()
    for pool in (POOL, default):
        pa.set_memory_pool(pool)
        pool.release_unused()


class ArrowCells(Cells):
    """`load` gives the cells as strings, plain or as a dictionary. It is not called if `numbers` will do."""

    def __init__(
        self, head: Sequence[str], load: Callable[[], Any], numbers: Floats | None = None, decimal: str = "."
    ) -> None:
        self._head, self._load = head, load
        self.numbers, self.decimal = numbers, decimal

    @property
    def head(self) -> Sequence[str]:
        return self._head

    @cached_property
    def _coded(self) -> tuple[list[str], array[int]]:
        cells = self._load()
        if not pa.types.is_dictionary(cells.type):
            cells = compute("dictionary_encode", cells)
        if isinstance(cells, pa.ChunkedArray):
            # This unifies the chunks' dictionaries, in the order of first appearance.
            cells = cells.combine_chunks(POOL)
        if self.numbers is None:
            del self._load  # the codes say it all, so pyarrow's copy can go
        return cells.dictionary.to_pylist(), append(array("i"), cells.indices)

    @property
    def distinct(self) -> list[str]:
        return self._coded[0]

    def spread(self, meanings: array[Any]) -> array[Any]:
        codes = self._coded[1]
        if meanings.typecode == "i" and meanings == array("i", range(len(meanings))):
            return codes
        return append(array(meanings.typecode), compute("take", from_numbers(meanings), from_numbers(codes)))

    def first_row(self, index: int) -> int:
        return self._coded[1].index(index)

    def texts(self, spellings: list[str] | None) -> Any:
        if spellings is None:
            return compute("ascii_trim_whitespace", self._load())
        return compute("take", from_texts(spellings), from_numbers(self._coded[1]))
