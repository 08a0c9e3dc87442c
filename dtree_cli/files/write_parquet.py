"""Parquet, with nulls for gaps and with nominal columns as dictionaries."""

from collections.abc import Sequence
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from dtree_cli.files.arrow_cells import cast, from_texts
from dtree_cli.files.load import Column
from dtree_cli.files.write_bulk import codes_of, moments_of, numbers_of


def write_parquet(file: IO[bytes], columns: Sequence[Column]) -> None:
    pq.write_table(arrow_table(columns), file)


def arrow_table(columns: Sequence[Column]) -> pa.Table:
    return pa.Table.from_arrays(list(map(_array, columns)), [column.attribute.name for column in columns])


def _array(column: Column) -> Any:
    data: Any = column.data
    if column.attribute.is_nominal:
        return pa.DictionaryArray.from_arrays(codes_of(data), from_texts(column.attribute.values))
    if column.attribute.kind == "date":
        return moments_of(data)
    try:
        return cast(numbers_of(data), pa.int64())
    except pa.ArrowInvalid:  # not all are whole
        return numbers_of(data)
