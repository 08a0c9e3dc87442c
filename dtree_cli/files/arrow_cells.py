"""Cells that pyarrow holds. Nothing here loads pandas or needs numpy, as `pa.array` and `to_numpy` would."""

from array import array
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from math import nan
from typing import Any

import pyarrow as pa

# The same functions as pyarrow.compute has, which spends 50 ms on writing a wrapper for each.
# The module is private, so only this one imports it.
from pyarrow._compute import CastOptions, RoundTemporalOptions, SetLookupOptions, call_function
from pyarrow._compute import DictionaryEncodeOptions as DictionaryEncodeOptions
from pyarrow._compute import MatchSubstringOptions as MatchSubstringOptions
from pyarrow._compute import ReplaceSubstringOptions as ReplaceSubstringOptions
from pyarrow._compute import SliceOptions as SliceOptions
from pyarrow._compute import SplitPatternOptions as SplitPatternOptions

from dtree_cli.core.dataset import Floats
from dtree_cli.files.cells import Cells

_TYPES = {"i": pa.int32(), "d": pa.float64()}
_ISO_MOMENT = r"[12]\d{3}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?"
_ISO_ZONE = r"(?:Z|[+-][01]\d(?::?\d\d)?)"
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


def append_floats(numbers: array[float], values: pa.ChunkedArray) -> array[float]:
    """With NaN for null."""
    gap = from_numbers(array("d", [nan]))[0] if values.null_count else None
    return append(numbers, values if gap is None else compute("coalesce", values, gap))


def count_finite(numbers: array[float]) -> int:
    return int(compute("is_finite", from_numbers(numbers)).true_count)


def finite_numbers(values: pa.ChunkedArray) -> array[float] | None:
    """Floats with NaN for null, unless one of them is itself NaN or infinite."""
    numbers = append_floats(array("d"), values)
    return numbers if count_finite(numbers) + values.null_count == len(numbers) else None


def all_match(texts: Any, pattern: str) -> bool:
    """Nulls aside. The pattern is RE2's."""
    found = compute("match_substring_regex", texts, options=MatchSubstringOptions(f"^(?:{pattern})$"))
    return compute("all", found).as_py() is not False


def _without_gaps(cells: pa.ChunkedArray, gaps: Sequence[str]) -> pa.ChunkedArray:
    cells = compute("ascii_trim_whitespace", cells)
    is_gap = compute("is_in", cells, options=SetLookupOptions(from_texts(gaps)))
    return compute("if_else", is_gap, pa.nulls(1, cells.type)[0], cells)


def parse_numbers(cells: pa.ChunkedArray, decimal: str, gaps: Sequence[str]) -> array[float] | None:
    """A column of strings as numbers, if it holds only plain ones and gaps."""
    cells = _without_gaps(cells, gaps)
    if decimal != ".":
        for old, new in ((".", "?"), (decimal, ".")):
            cells = compute("replace_substring", cells, options=ReplaceSubstringOptions(old, new))
    try:
        return finite_numbers(cast(cells, pa.float64()))
    except pa.ArrowInvalid:
        return None


def _parse_moments(cells: pa.Array, gaps: Sequence[str]) -> array[float] | None:
    cells = _without_gaps(cells, gaps)
    zone = "UTC" if all_match(cells, _ISO_MOMENT + _ISO_ZONE) else None
    if not zone and not all_match(cells, _ISO_MOMENT):
        return None
    try:
        moments = cast(cast(cells, pa.timestamp("ns", zone)), pa.timestamp("ns"))
    except pa.ArrowInvalid:
        return None
    moments = compute("floor_temporal", moments, options=RoundTemporalOptions(unit="millisecond"))
    return append_floats(array("d"), cast(cast(cast(moments, pa.timestamp("ms")), pa.int64()), pa.float64()))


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
    def _coded(self) -> tuple[pa.Array, array[int]]:
        cells = self._load()
        if not pa.types.is_dictionary(cells.type):
            cells = compute("dictionary_encode", cells)
        if isinstance(cells, pa.ChunkedArray):
            # This unifies the chunks' dictionaries, in the order of first appearance.
            cells = cells.combine_chunks(POOL)
        if self.numbers is None:
            del self._load  # the codes say it all, so pyarrow's copy can go
        return cells.dictionary, append(array("i"), cells.indices)

    @cached_property
    def distinct(self) -> list[str]:
        return list(self._coded[0].to_pylist())

    def moments(self, gaps: Sequence[str]) -> Floats | None:
        found = _parse_moments(self._coded[0], gaps)
        return None if found is None else self.spread(found)

    def longest(self) -> int:
        """In characters."""
        return int(compute("max", compute("utf8_length", self._coded[0])).as_py())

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
