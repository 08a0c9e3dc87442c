"""Arrays and DataFrames as tables of cells. Numbers reach the learner as they lie, or in one copy."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import filterfalse
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from dtree_cli.core.dataset import Floats
from dtree_cli.files.arrow_cells import ArrowCells, from_texts, parse_numbers
from dtree_cli.files.cells import HEAD_ROWS, NO_VALUE, Cells, ListedCells, text_of
from dtree_cli.files.frames import column_cells, column_texts
from dtree_cli.files.numbers import plain_number

type Grid = pd.DataFrame | NDArray[Any]

NUMBER_KINDS = "fiu"  # of a dtype
UNREAD = ListedCells(())
_BLOCK_CELLS = 32_768  # fits the processor's cache
_FEWEST_BLOCK_ROWS = 64


def kinds_of(grid: Grid) -> list[str]:
    """Each column's `dtype.kind`, or `C` if it is categorical."""
    if not isinstance(grid, pd.DataFrame):
        return [grid.dtype.kind] * grid.shape[1]
    return ["C" if isinstance(dtype, pd.CategoricalDtype) else dtype.kind for dtype in grid.dtypes]


def cells_of(
    grid: Grid, names: Sequence[str], wanted: Collection[int], declared: Collection[int], gaps: Sequence[str]
) -> list[Cells]:
    """Only the `wanted` columns are read. Those `declared` keep their categories, like an ARFF header's."""
    cells: list[Cells] = [UNREAD] * len(names)
    places = sorted(wanted)
    if isinstance(grid, pd.DataFrame):
        columns = [series.array for _, series in grid.items()]
        for at in places:
            cells[at] = _categories(columns[at]) if at in declared else _column(names[at], columns[at], gaps)
    elif grid.dtype.kind in NUMBER_KINDS:
        for at, numbers in zip(places, _contiguous_columns(grid, places), strict=True):
            cells[at] = _Numbers(grid[:, at], numbers)
    else:
        for at in places:
            cells[at] = _column(names[at], grid[:, at], gaps)
    return cells


def coded_cells(values: Sequence[str], codes: NDArray[Any]) -> Cells:
    """A code of -1 is a gap."""
    codes = codes.astype(np.int32)
    if codes.min() < 0:
        codes[codes < 0], values = len(values), [*values, ""]
    coded = pa.DictionaryArray.from_arrays(codes, from_texts(values), safe=False)
    return ArrowCells(coded[:HEAD_ROWS].to_pylist(), lambda: coded)


def as_floats(numbers: NDArray[np.float64]) -> Floats:
    return numbers.data.cast("B").cast("d")


def _contiguous_columns(grid: NDArray[Any], places: list[int]) -> list[NDArray[np.float64]]:
    """Of an array that lies row by row, a block of rows is turned at a time, so that it is read only once."""
    if grid.strides[0] == grid.itemsize:
        return [_floats(grid[:, at]) for at in places]
    columns = np.empty((len(places), len(grid)))
    step = max(_BLOCK_CELLS // grid.shape[1], _FEWEST_BLOCK_ROWS)
    chosen = slice(None) if len(places) == grid.shape[1] else np.array(places, np.intp)
    for start in range(0, len(grid), step):
        columns[:, start : start + step] = grid[start : start + step].T[chosen]
    return list(columns)


def _floats(values: NDArray[Any]) -> NDArray[np.float64]:
    return np.require(values, np.float64, ["C_CONTIGUOUS", "ALIGNED"])


class _Numbers(ArrowCells):
    """The text is made only if something asks for it: a nominal column, or the error about an infinity."""

    is_typed = True

    def __init__(self, values: Any, numbers: NDArray[np.float64]) -> None:
        is_finite = values.dtype.kind != "f" or not np.isinf(numbers).any()
        super().__init__((), partial(_number_texts, values), as_floats(numbers) if is_finite else None)
        self._values = values

    @cached_property
    def head(self) -> Sequence[str]:
        return texts_of(self._values[:HEAD_ROWS])


def _number_texts(values: Any) -> pa.DictionaryArray:
    values = values.astype(values.dtype.newbyteorder("=")) if isinstance(values, np.ndarray) else values
    codes, distinct = pd.factorize(values, use_na_sentinel=False)
    return pa.DictionaryArray.from_arrays(codes.astype(np.int32), from_texts(texts_of(distinct)))


def texts_of(values: Any) -> list[str]:
    """`scipy.io.arff` gives its words as bytes."""
    objects = np.where(pd.isna(values), np.array(None), np.asarray(values.astype(object)))
    return [text_of(o.decode(errors="backslashreplace") if isinstance(o, bytes) else o) for o in objects]


def _categories(values: Any) -> Cells:
    categories = _arrow(values.categories.array)
    return coded_cells(column_texts(categories).to_pylist(), values.codes)


def _column(name: str, values: Any, gaps: Sequence[str]) -> Cells:
    if isinstance(values, pd.arrays.NumpyExtensionArray):
        values = np.asarray(values)
    if isinstance(values.dtype, pd.CategoricalDtype):
        is_used = np.bincount(values.codes + 1, minlength=len(values.categories) + 1)[1:] > 0
        return _categories(values if is_used.all() else values.set_categories(values.categories[is_used]))
    if values.dtype.kind == "m":
        values = pd.to_timedelta(values).total_seconds().to_numpy()
    if values.dtype.kind in NUMBER_KINDS:
        plain = values if isinstance(values, np.ndarray) else values.to_numpy(np.float64, na_value=np.nan)
        return _Numbers(values, _floats(plain))
    column = _arrow(values)
    cells = column_cells("X", name, column)
    if cells.numbers is not None:
        cells.is_typed = True
    elif column.type in (pa.string(), pa.large_string()):
        gaps = (*NO_VALUE, *gaps)
        head = list(filterfalse(gaps.__contains__, map(str.strip, cells.head)))
        # pandas leaves numbers as text if a `?` stands among them.
        if len(head) > 1 and all(map(plain_number(".").fullmatch, head)):
            cells.numbers = parse_numbers(column.cast(pa.string()), ".", gaps)
    return cells


def _arrow(values: Any) -> pa.ChunkedArray:
    column = None
    with suppress(pa.ArrowException, OverflowError):
        column = pa.array(values, from_pandas=True)
    # pandas' intervals and periods are extension types, which hold bare numbers in place of their text.
    if column is None or pa.types.is_nested(column.type) or isinstance(column.type, pa.BaseExtensionType):
        column = _mixed(np.asarray(values, object))
    return column if isinstance(column, pa.ChunkedArray) else pa.chunked_array([column])


def _mixed(objects: NDArray[Any]) -> pa.Array:
    """Objects of several types, such as numbers and `?`."""
    for kind in set(map(type, objects)):
        if issubclass(kind, (complex, Collection)) and not issubclass(kind, (str, bytes)):
            raise TypeError(
                f"Each cell of the argument must be a string, a number, a date or None, not {kind.__name__}."
            )
    return from_texts(texts_of(objects))
