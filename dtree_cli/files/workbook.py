"""Excel and OpenDocument workbooks, read by calamine."""

import io
import zipfile
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import compress, repeat
from operator import itemgetter
from typing import Any, NamedTuple

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from dtree_cli.core.schema import Schema, find_name
from dtree_cli.errors import DataError, suggest
from dtree_cli.files import layout as layouts
from dtree_cli.files import open_document
from dtree_cli.files.cells import Cells, ListedCells, listed, quoted, text_of
from dtree_cli.files.footer import Footer
from dtree_cli.files.layout import BLANKS
from dtree_cli.files.naming import make_table
from dtree_cli.files.options import DataOptions
from dtree_cli.files.source import Source, damaged
from dtree_cli.files.table import Table
from dtree_cli.files.workbook_size import check_workbook_size

OWN_AUTHOR = "dtree"
_PROPERTIES = "docProps/core.xml"
Stored = Sequence[Any]  # a row or a column, as calamine gives it

_MOST_NOTE_ROWS = 2
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)
_DIGITS_SHOWN = ".15g"


class _Sheet(NamedTuple):
    name: str
    rows: dict[int, list[Any]]  # those that are not blank, by their numbers
    left: int  # how many columns come before those of `rows`
    merged: list[tuple[int, int, int]] | None  # first row, last row and column, from 1; None in OpenDocument


def read_workbook(source: Source, options: DataOptions, schema: Schema | None, to_predict: bool) -> Table:
    with _reading(source):
        if source.data.startswith(b"PK"):
            check_workbook_size(source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        sheet, notices = _chosen_sheet(source.name, book, options.sheet)
        digits = _digits(source)
        merged = sheet.merged
        if merged is None:
            content = _member(source, open_document.CONTENT)
            merged = open_document.merged_down(content, book.sheet_names.index(sheet.name) + 1)
    name = f"{source.name} (sheet {quoted(sheet.name)})" if len(book.sheet_names) > 1 else source.name
    numbers = [number for number in sheet.rows if number > (options.skip or 0)]
    rows = list(map(sheet.rows.__getitem__, numbers))
    head = layouts.first_rows(map(_as_shown, rows, repeat(digits)))
    layout = layouts.find_layout(name, head, options, schema, to_predict)
    rows, numbers = rows[layout.start :], numbers[layout.start :]

    def column(at: int) -> list[str]:
        return _as_shown(list(map(itemgetter(at), rows)), digits)

    footer = Footer(head[layout.start :], layout.width, column, options, to_predict)
    count, footer_notices = footer.count(map(_as_shown, reversed(rows), repeat(digits)))
    del rows[max(len(rows) - count, 0) :]
    _fill_merged(sheet, merged, numbers[: len(rows)])
    columns = [_cells(list(map(itemgetter(at), rows)), digits) for at in range(layout.width)]
    table = make_table(name, layout, columns, len(rows), lambda row: f"row {numbers[row]}")
    return replace(table, notices=notices + table.notices + footer_notices)


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise DataError(f"{source.name} is protected by a password.", "Save a copy without one.") from None
    except DataError:
        raise
    except _DAMAGE:
        raise damaged(source, "workbook") from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's, which cannot be imported
            raise damaged(source, "workbook") from None
        raise


def _chosen_sheet(name: str, book: Any, wanted: str | None) -> tuple[_Sheet, list[str]]:
    """The one that is asked for, or else the first visible one that holds a table rather than notes."""
    if wanted is not None:
        return _sheet(book, _find_sheet(name, book.sheet_names, wanted)), []
    sheets = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    filled = []
    for sheet in map(_sheet, repeat(book), sheets):
        if sheet.rows:
            filled.append(sheet)
            if _table_rows(sheet) > _MOST_NOTE_ROWS:
                break
    if not filled:
        raise DataError(
            f"{name} is empty: no visible sheet has a cell.", "A hidden sheet is read with --sheet."
        )
    chosen = max(filled, key=_table_rows)
    others = [other for other in sheets if other != chosen.name]
    notices = [f"Read the sheet {quoted(chosen.name)} of {name}. --sheet reads another: {listed(others)}."]
    return chosen, notices if others else []


def _table_rows(sheet: _Sheet) -> int:
    """How many of the first rows have more than one cell."""
    return sum(
        row.count("") < len(row) - 1 for row in layouts.first_rows(map(_as_shown, sheet.rows.values()))
    )


def _find_sheet(name: str, sheets: list[str], wanted: str) -> str:
    at = find_name(wanted, sheets)
    if at is None:
        at = find_name(wanted, [str(position + 1) for position in range(len(sheets))])
    if at is None:
        raise DataError(f"{name} has no sheet {quoted(wanted)}.", hint=suggest(wanted, sheets))
    return sheets[at]


def _sheet(book: Any, name: str) -> _Sheet:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        ranges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # OpenDocument
        sheet, ranges = book.get_sheet_by_name(name, load_merged_cells=False), None
    merged = ranges and [(first + 1, last + 1, at + 1) for (first, at), (last, _) in ranges]
    top, left = sheet.start or (0, 0)
    numbered = enumerate(sheet.to_python(preserve_errors=True), top + 1)
    rows = {number: row for number, row in numbered if any(str(cell).strip(BLANKS) for cell in row)}
    return _Sheet(name, rows, left, merged)


def _fill_merged(sheet: _Sheet, merged: list[tuple[int, int, int]], numbers: list[int]) -> None:
    """A cell that is merged down over several rows of data belongs to each of them."""
    for first, last, column in merged:
        at = column - 1 - sheet.left
        spanned = numbers[bisect_left(numbers, first) : bisect_right(numbers, last)]
        if spanned[:1] == [first] and 0 <= at < len(sheet.rows[first]):
            for number in spanned:
                sheet.rows[number][at] = sheet.rows[first][at]


def _digits(source: Source) -> str:
    """How to format numbers. Excel shows 15 digits, so 0.1 + 0.2 is 0.3; what dtree saved last is exact."""
    return "" if f"lastModifiedBy>{OWN_AUTHOR}<".encode() in _member(source, _PROPERTIES) else _DIGITS_SHOWN


def _member(source: Source, name: str) -> bytes:
    """A part of a zipped workbook; empty if there is none."""
    if not source.data.startswith(b"PK"):
        return b""
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        return archive.read(name) if name in archive.namelist() else b""


def _cells(column: Stored, digits: str) -> Cells:
    cells = ListedCells(_as_shown(column, digits))
    floats = compress(column, map(isinstance, column, repeat(float)))
    cells.is_typed = not all(map(float.is_integer, floats))
    return cells


def _as_shown(values: Stored, digits: str = _DIGITS_SHOWN) -> list[str]:
    if set(map(type, values)) <= {str, float}:  # without booleans, where True would equal 1.0
        distinct = set(values)
        return list(
            map(dict(zip(distinct, map(_text, distinct, repeat(digits)), strict=True)).__getitem__, values)
        )
    return list(map(_text, values, repeat(digits)))


def _text(value: object, digits: str) -> str:
    if isinstance(value, float):
        return format(value, digits).removesuffix(".0")
    if isinstance(value, bool):
        return str(value).upper()
    return value.value if isinstance(value, CellError) else text_of(value)
