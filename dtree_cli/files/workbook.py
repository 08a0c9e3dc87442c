"""Excel and OpenDocument workbooks, read by calamine."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import repeat
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from dtree_cli.core.schema import Schema, find_name
from dtree_cli.errors import DataError, suggest
from dtree_cli.files import layout as layouts
from dtree_cli.files.cells import ListedCells, listed, quoted, text_of
from dtree_cli.files.layout import Row
from dtree_cli.files.options import DataOptions
from dtree_cli.files.source import Source, damaged
from dtree_cli.files.table import Table
from dtree_cli.files.workbook_size import check_workbook_size

OWN_AUTHOR = "dtree"
_PROPERTIES = "docProps/core.xml"
_MOST_NOTE_ROWS = 2


class _Fraction(str):
    """The text of a number that the sheet stores as a number."""

    __slots__ = ()


def read_workbook(source: Source, options: DataOptions, schema: Schema | None) -> Table:
    with _reading(source):
        if source.data.startswith(b"PK"):
            check_workbook_size(source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        sheet, numbered, notices = _chosen_sheet(source.name, book, options.sheet, _digits(source))
    name = f"{source.name} (sheet {quoted(sheet)})" if len(book.sheet_names) > 1 else source.name
    numbers = [number for number in numbered if number > (options.skip or 0)]
    rows = [numbered[number] for number in numbers]
    head = layouts.first_rows(rows)
    layout = layouts.find_layout(name, head, options, schema)
    rows, numbers = rows[layout.start :], numbers[layout.start :]
    footer, footer_notices = layouts.count_footer(reversed(rows), head[layout.start :], options)
    del rows[max(len(rows) - footer, 0) :]
    columns = ListedCells.of_rows(rows, layout.width)
    for cells in columns:
        cells.is_typed = _Fraction in map(type, cells.distinct)
    table = layouts.make_table(name, layout, columns, len(rows), lambda row: f"row {numbers[row]}")
    return replace(table, notices=notices + table.notices + footer_notices)


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise DataError(f"{source.name} is protected by a password.", "Save a copy without one.") from None
    except DataError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise damaged(source, "workbook") from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's, which cannot be imported
            raise damaged(source, "workbook") from None
        raise


def _chosen_sheet(
    name: str, book: Any, wanted: str | None, digits: str
) -> tuple[str, dict[int, Row], list[str]]:
    """The one that is asked for, or else the first visible one that holds a table rather than notes."""
    if wanted is not None:
        sheet = _find_sheet(name, book.sheet_names, wanted)
        return sheet, _rows(book, sheet, digits), []
    sheets = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    filled = {}
    for sheet in sheets:
        if rows := _rows(book, sheet, digits):
            filled[sheet] = rows
            if _table_rows(rows) > _MOST_NOTE_ROWS:
                break
    if not filled:
        raise DataError(
            f"{name} is empty: no visible sheet has a cell.", "A hidden sheet is read with --sheet."
        )
    chosen = max(filled, key=lambda sheet: _table_rows(filled[sheet]))
    others = [sheet for sheet in sheets if sheet != chosen]
    notices = [f"Read the sheet {quoted(chosen)} of {name}. --sheet reads another: {listed(others)}."]
    return chosen, filled[chosen], notices if others else []


def _table_rows(rows: dict[int, Row]) -> int:
    """How many of the first rows have more than one cell."""
    return sum(row.count("") < len(row) - 1 for row in layouts.first_rows(rows.values()))


def _find_sheet(name: str, sheets: list[str], wanted: str) -> str:
    at = find_name(wanted, sheets)
    if at is None:
        at = find_name(wanted, [str(position + 1) for position in range(len(sheets))])
    if at is None:
        raise DataError(f"{name} has no sheet {quoted(wanted)}.", hint=suggest(wanted, sheets))
    return sheets[at]


def _rows(book: Any, name: str, digits: str) -> dict[int, Row]:
    """The rows that are not blank, by their numbers."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    numbered = enumerate(sheet.to_python(preserve_errors=True), sheet.start[0] + 1 if sheet.start else 1)
    rows = (
        (number, list(map(_as_shown, row, repeat(digits))))
        for number, row in numbered
        if row.count("") < len(row)
    )
    return {number: row for number, row in rows if not layouts.is_blank(row)}


def _digits(source: Source) -> str:
    """How to format numbers. Excel shows 15 digits, so 0.1 + 0.2 is 0.3; what dtree saved last is exact."""
    if source.data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            mark = f"lastModifiedBy>{OWN_AUTHOR}<".encode()
            if _PROPERTIES in archive.namelist() and mark in archive.read(_PROPERTIES):
                return ""
    return ".15g"


def _as_shown(value: object, digits: str) -> str:
    if isinstance(value, float):
        text = format(value, digits).removesuffix(".0")
        return _Fraction(text) if "." in text else text
    if isinstance(value, bool):
        return str(value).upper()
    return value.value if isinstance(value, CellError) else text_of(value)
