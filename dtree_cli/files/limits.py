"""How large an input may be. The limits on rows and classes are the learner's: see core/dataset.py."""

from dtree_cli.core.dataset import MAX_ROWS
from dtree_cli.errors import DataError

MAX_COLUMNS = 100_000
MAX_CELL_CHARACTERS = 131_072  # the csv module's own limit
MAX_LINE_BYTES = 32 << 20
# A small file in these formats can stand for a table of any size.
MAX_PACKED_CELLS = 500_000_000  # sparse ARFF and Parquet
MAX_SHEET_CELLS = 50_000_000
# A compressed file may grow to this many bytes or by this factor, whichever is more.
FREE_EXPANSION_BYTES = 256 << 20
MAX_EXPANSION = 100


def check_size(name: str, rows: int, columns: int, max_cells: int | None = None) -> None:
    for count, limit, noun in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, max_cells, "cells"),
    ):
        if limit is not None and count > limit:
            raise DataError(
                f"{name} has {count:,} {noun}; the limit is {limit:,}.", hint="Use a part of the table."
            )


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    limit = max(FREE_EXPANSION_BYTES, MAX_EXPANSION * packed)
    if unpacked > limit:
        raise DataError(
            f"{name} expands to more than {limit >> 20:,} MB, over {MAX_EXPANSION} times its size.",
            hint="If it really is a table that large, give it as plain CSV.",
        )


def long_line_at(data: bytes, length: int) -> int | None:
    """An offset in the first line of `length` bytes or more, found without visiting the others one by one."""
    for offset in range(0, len(data), length):
        start = data.rfind(b"\n", 0, offset) + 1
        if start + length <= len(data) and data.find(b"\n", start, start + length) < 0:
            return offset
    return None
