"""Columns that come with types: Parquet files, and those of DataFrames that pyarrow holds.

Numbers stay numbers. Everything else becomes the text that a CSV file would hold, and meets the same rules.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import partial

import pyarrow as pa
from pyarrow._compute import DictionaryEncodeOptions

from dtree_cli.errors import DataError
from dtree_cli.files.arrow_cells import ArrowCells, cast, compute, finite_numbers, from_texts
from dtree_cli.files.cells import HEAD_ROWS, Cells, quoted
from dtree_cli.files.limits import MAX_PACKED_CELLS, check_expansion, check_size
from dtree_cli.files.source import Source, damaged
from dtree_cli.files.table import Table, table_in_memory


def read_parquet(source: Source) -> Table:
    from pyarrow.parquet import ParquetFile

    try:
        metadata = ParquetFile(pa.BufferReader(source.data)).metadata
        check_size(source.name, metadata.num_rows, metadata.num_columns, MAX_PACKED_CELLS)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        check_expansion(source.name, len(source.data), sum(group.total_byte_size for group in groups))
        # As dictionaries, repeated strings take no more room than they do in the file.
        every_column = range(metadata.num_columns)
        table = ParquetFile(pa.BufferReader(source.data), read_dictionary=every_column).read()
        table.validate(full=True)
        columns = [
            (name, column_cells(source.name, name, column))
            for name, column in zip(table.column_names, table.columns, strict=True)
            if not name.startswith("__index_level_")  # where pandas keeps its row labels
        ]
    except (pa.ArrowException, OSError, UnicodeError):
        raise damaged(source, "Parquet file") from None
    return table_in_memory(source.name, columns, table.num_rows, is_bulk=True)


def column_cells(file: str, name: str, column: pa.ChunkedArray) -> Cells:
    try:
        head: Sequence[str] = cast(column_texts(column[:HEAD_ROWS]), pa.string()).to_pylist()
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        cause = f"{file}: the column {quoted(name)} holds {column.type}, not text, numbers or dates."
        raise DataError(cause, hint="Save the table without it.") from None
    cells = ArrowCells(head, partial(column_texts, column), _numbers(column))
    cells.is_typed = pa.types.is_floating(column.type) or pa.types.is_decimal(column.type)
    return cells


def column_texts(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_dictionary(column.type):
        return _coded_texts(column)
    if pa.types.is_floating(column.type):
        column = _without_nan(column)
    texts = cast(column, pa.string())
    if pa.types.is_boolean(column.type):
        texts = compute("ascii_capitalize", texts)
    return compute("coalesce", texts, from_texts([""])[0])


def _coded_texts(column: pa.ChunkedArray) -> pa.DictionaryArray:
    """Coded again, by first appearance, without writing out each row's text."""
    coded = column.combine_chunks()
    used = compute("dictionary_encode", coded.indices, options=DictionaryEncodeOptions("encode"))
    return pa.DictionaryArray.from_arrays(
        used.indices, column_texts(compute("take", coded.dictionary, used.dictionary))
    )


def _without_nan(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return compute("if_else", compute("is_nan", column), pa.nulls(1, column.type)[0], column)


def _numbers(column: pa.ChunkedArray) -> array[float] | None:
    kind = column.type
    if not (pa.types.is_floating(kind) or pa.types.is_integer(kind) or pa.types.is_decimal(kind)):
        return None
    # By way of text, a narrow float gives the number that it stands for: 0.1, not 0.10000000149.
    is_exact = kind == pa.float64() or (pa.types.is_integer(kind) and kind.bit_width < 64)
    floats = cast(column if is_exact else cast(column, pa.string()), pa.float64())
    return finite_numbers(_without_nan(floats))
