"""Rows that were read for a model, written again with more columns."""

from collections.abc import Sequence
from typing import IO

from dtree_cli.core.schema import Schema
from dtree_cli.files.load import Column, DataOptions, Table
from dtree_cli.files.weights import row_weights
from dtree_cli.files.write import Output, write_table
from dtree_cli.files.write_delimited import SEPARATORS, Delimited, write_header
from dtree_cli.files.write_lines import Texts, write_lines
lazy from dtree_cli.files.conversion import every_column
lazy from dtree_cli.files.write_bulk import split_lines

_GAP = "?"  # an empty line would be no row at all


def write_labelled(
    file: IO[bytes], form: str, table: Table, added: Sequence[Column], schema: Schema, options: DataOptions
) -> list[str]:
    """CSV and TSV get the table's cells as they were typed; the other formats need types. Returns notices."""
    if form not in SEPARATORS:
        columns = [*every_column(table, options, schema), *added]
        return write_table(file, form, Output(columns, row_weights(table, None), table.relation))
    style = Delimited(form)
    write_header(file, form, [*table.names, *(column.attribute.name for column in added)])
    copied = _whole_lines(table, style) or map(style.copied, table.texts())
    write_lines(file, [*copied, *(style.typed(column, _GAP) for column in added)], style.separator)
    return []


def _whole_lines(table: Table, style: Delimited) -> list[Texts] | None:
    """The file's own lines as one column, if writing them cell by cell would only give them again."""
    if table.lines is None or table.separator != style.separator:
        return None
    for cells in table.columns:
        texts = cells.distinct if cells.numbers is None else list(cells.head)
        if style.has_special("".join(texts)) or table.spell(texts) != texts:
            return None
    lines = split_lines(table.lines)
    return [Texts(lines)] if len(lines) == table.n_rows else None


def write_bare(file: IO[bytes], form: str, columns: Sequence[Column]) -> None:
    """With no header."""
    style = Delimited(form)
    write_lines(file, [style.typed(column, _GAP) for column in columns], style.separator)
