"""From the columns of a text file or a sheet, and its header, to a Table."""

from collections.abc import Callable
from itertools import compress

from dtree_cli.errors import DataError
from dtree_cli.files.cells import NO_VALUE, Cells, quoted, tidy
from dtree_cli.files.layout import Layout, first_cell, is_blank
from dtree_cli.files.limits import check_size
from dtree_cli.files.numbers import is_number
from dtree_cli.files.table import Table, generated_name


def make_table(
    name: str, layout: Layout, columns: list[Cells], n_rows: int, locate: Callable[[int], str]
) -> Table:
    """Name the columns, and drop those that have neither a name nor a cell."""
    check_size(name, n_rows, len(columns))
    header = layout.header or [""] * len(columns)
    kept = [bool(title) or not _is_empty(cells) for title, cells in zip(header, columns, strict=True)]
    if layout.header is None and any(kept):
        # Without names, a column is known by its position.
        first, last = kept.index(True), len(kept) - kept[::-1].index(True)
        kept[first:last] = [True] * (last - first)
    notices = list(layout.notices)
    for at in _beside_the_table(header, kept):
        kept[at] = False
        remark = quoted(first_cell(columns[at].distinct))
        notices.append(f"Left out the column with {remark} beside the table. Give it a name to use it.")
    header, columns = list(compress(header, kept)), list(compress(columns, kept))
    if not columns:
        raise DataError(f"{name} is empty.")
    names = [" ".join(title.split("\n")) or generated_name(at) for at, title in enumerate(header)]
    table = Table(name, names, columns, n_rows, locate, notices, has_names=layout.header is not None)
    if layout.header:
        _refuse_second_header(table, header)
    return table


def _beside_the_table(header: list[str], is_filled: list[bool]) -> list[int]:
    """The nameless columns that an empty one parts from the last name. They hold remarks."""
    end = max((at for at, title in enumerate(header) if title), default=len(header))
    gap = next((at for at in range(end, len(header)) if not is_filled[at]), len(header))
    return [at for at in range(gap, len(header)) if is_filled[at]]


def _is_empty(cells: Cells) -> bool:
    return is_blank(cells.head) and is_blank(cells.distinct)


def _refuse_second_header(table: Table, header: list[str]) -> None:
    """Files that were joined end to end would otherwise gain a class named after its column."""
    rows = []
    for title, cells in zip(header[::-1], table.columns[::-1], strict=True):
        if title in NO_VALUE or is_number(title):  # such a name can be a value too
            continue
        values = tidy(cells.distinct) if cells.numbers is None else []
        if title not in values:
            return
        rows.append(cells.first_row(values.index(title)))
    if len(rows) > 1 and len(set(rows)) == 1:
        raise DataError(f"{table.name}, {table.locate(rows[0])}: the header comes again.", "Remove that row.")
