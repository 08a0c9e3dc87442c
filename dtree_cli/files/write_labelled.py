"""Rows that were read for a model, written again with more columns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import IO

from dtree_cli.core.schema import Schema
from dtree_cli.files.load import Column, DataOptions, Table
from dtree_cli.files.weights import row_weights
from dtree_cli.files.write import Output, write_table
from dtree_cli.files.write_delimited import SEPARATORS, Delimited, write_header
from dtree_cli.files.write_lines import write_lines

_GAP = "?"  # an empty line would be no row at all


def write_labelled(
    file: IO[bytes], form: str, table: Table, added: Sequence[Column], schema: Schema, options: DataOptions
) -> list[str]:
    """CSV and TSV get the table's cells as they were typed; the other formats need types. Returns notices."""
    if form not in SEPARATORS:
        from dtree_cli.files.conversion import every_column

        columns = [*every_column(table, options, schema), *added]
        return write_table(file, form, Output(columns, row_weights(table, None), table.relation))
    style = Delimited(form)
    write_header(file, form, [*table.names, *(column.attribute.name for column in added)])
    cells = [*map(style.copied, table.texts()), *(style.typed(column, _GAP) for column in added)]
    write_lines(file, cells, style.separator)
    return []


def write_bare(file: IO[bytes], form: str, columns: Sequence[Column]) -> None:
    """With no header."""
    style = Delimited(form)
    write_lines(file, [style.typed(column, _GAP) for column in columns], style.separator)
