"""Columns that come with types: Parquet files, and those of DataFrames that pyarrow holds.

Numbers stay numbers. Everything else becomes the text that a CSV file would hold, and meets the same rules.
"""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from json import JSONDecodeError

import pyarrow as pa
lazy from pyarrow.parquet import ParquetFile

from dtree_cli.core.schema import Schema
from dtree_cli.errors import DataError
from dtree_cli.files.arrow_cells import (
    ArrowCells,
    DictionaryEncodeOptions,
    cast,
    compute,
    finite_numbers,
    from_texts,
)
from dtree_cli.files.cells import HEAD_ROWS, Cells, as_argument, name_likeness, quoted
from dtree_cli.files.limits import MAX_PACKED_CELLS, check_expansion, check_size
from dtree_cli.files.options import DataOptions
from dtree_cli.files.source import Source, damaged
from dtree_cli.files.table import Table, given_names, table_in_memory


def read_parquet(source: Source, options: DataOptions, schema: Schema | None) -> Table:
    try:
        metadata = ParquetFile(pa.BufferReader(source.data)).metadata
        check_size(source.name, metadata.num_rows, metadata.num_columns, MAX_PACKED_CELLS)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        check_expansion(source.name, len(source.data), sum(group.total_byte_size for group in groups))
        # As dictionaries, repeated strings take no more room than they do in the file.
        every_column = range(metadata.num_columns)
        table = ParquetFile(pa.BufferReader(source.data), read_dictionary=every_column).read()
        table.validate(full=True)
        table = table.select(_index_first(table.schema))
        foreign = {at: kind for at in range(table.num_columns) if (kind := _foreign_type(table, at))}
        gaps = pa.chunked_array([pa.nulls(table.num_rows if foreign else 0, pa.string())])
        columns = [
            (name, column_cells(source.name, name, gaps if at in foreign else table.column(at)))
            for at, name in enumerate(table.column_names)
        ]
    except pa.ArrowException, OSError, UnicodeError, JSONDecodeError:
        raise damaged(source, "Parquet file") from None
    read = table_in_memory(source.name, columns, table.num_rows, is_bulk=True)
    return replace(read, notices=_pass_over(read, foreign, options, schema)) if foreign else read


def _index_first(schema: pa.Schema) -> list[int]:
    """pandas stores its index last, where the class is sought. One without a name only labels the rows."""
    pandas = schema.pandas_metadata
    index = pandas.get("index_columns") if isinstance(pandas, dict) else None
    names = schema.names
    kept = (at for at, name in enumerate(names) if not name.startswith("__index_level_"))
    return sorted(kept, key=lambda at: not (isinstance(index, list) and names[at] in index))


def _foreign_type(table: pa.Table, at: int) -> str | None:
    """The type of a column that has no text, or like pandas' periods stores numbers that stand for others."""
    field = table.field(at)
    if extension := (field.metadata or {}).get(b"ARROW:extension:name"):
        return str(extension.decode())
    if isinstance(field.type, pa.ExtensionType):  # as the same column comes once pandas has registered it
        return str(field.type.extension_name)
    return str(field.type) if _head(table.column(at)) is None else None


def _pass_over(
    table: Table, foreign: dict[int, str], options: DataOptions, schema: Schema | None
) -> list[str]:
    """Refuse such a column if it is needed. Returns notices."""
    names = given_names(table.name, options.names, len(table.names)) or table.names
    if schema is None:
        needed = foreign.keys() - replace(table, names=names).find_all(options.ignore, "--ignore")
    else:
        known = set(map(name_likeness, (schema.target, *(a.name for a in schema.attributes))))
        needed = {at for at in foreign if name_likeness(names[at]) in known}
    for at in sorted(needed):
        ignore = "" if schema else f", or leave it out with --ignore {as_argument(names[at])}"
        raise DataError(_holds(table.name, names[at], foreign[at]), f"Save it as one of those{ignore}.")
    return [
        f"{_holds(table.name, names[at], kind)} It is read as gaps." for at, kind in foreign.items() if schema
    ]


def _holds(file: str, name: str, kind: object) -> str:
    return f"{file}: the column {quoted(name)} holds {kind}, not text, numbers or dates."


def _head(column: pa.ChunkedArray) -> Sequence[str] | None:
    try:
        return list(cast(column_texts(column[:HEAD_ROWS]), pa.string()).to_pylist())
    except pa.ArrowNotImplementedError, pa.ArrowInvalid:
        return None


def column_cells(file: str, name: str, column: pa.ChunkedArray) -> Cells:
    head = _head(column)
    if head is None:
        raise DataError(_holds(file, name, column.type), hint="Save the table without it.")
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
