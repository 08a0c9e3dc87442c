"""Excel workbooks. Each cell has its type, so text is never taken for a formula or a number.

XlsxWriter makes the workbook around an empty sheet. It would spend microseconds of Python on every cell and
round numbers to 16 digits, so the rows go into that sheet in bulk.
"""

import io
import re
import zipfile
from array import array
from collections.abc import Sequence
from datetime import datetime
from html import escape
from itertools import repeat
from math import isnan
from operator import add, gt, truediv
from typing import IO, Any

import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from dtree_cli.errors import DataError
from dtree_cli.files.cells import quoted
from dtree_cli.files.load import Column
from dtree_cli.files.workbook import OWN_AUTHOR
from dtree_cli.files.write_lines import (
    DAY,
    DAYS,
    MILLISECONDS,
    SECONDS,
    Coded,
    Numbers,
    Writable,
    date_text,
    date_width,
    write_lines,
)

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_575, 16_384, 32_767
WIDEST_COLUMN = 40

_SHEET = "xl/worksheets/sheet1.xml"
_DATE_FORMATS = {DAYS: "yyyy-mm-dd", SECONDS: "yyyy-mm-dd hh:mm:ss", MILLISECONDS: "yyyy-mm-dd hh:mm:ss.000"}
_DAYS_TO_1970 = 25_569
_FIRST_DATE = (61 - _DAYS_TO_1970) * DAY  # before March 1900 come a leap day that never was, then no dates
# What XML cannot hold, and the underscore of a text that looks like the escape for it.
_ESCAPED = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def write_excel(file: IO[bytes], columns: Sequence[Column], gap: str) -> None:
    _check_size(columns)
    widths = [date_width(column.data) if column.attribute.kind == "date" else DAYS for column in columns]
    workbook, header_style, date_styles = _empty_workbook(columns, widths)
    header = "".join(_text_cell(column.attribute.name, f' s="{header_style}"') for column in columns)
    gap = _text_cell(gap) if gap else "<c/>"
    cells = [_cells(c, gap, width, date_styles[width]) for c, width in zip(columns, widths, strict=True)]
    n_rows = len(columns[0].data)
    corner = xl_rowcol_to_cell(n_rows, len(columns) - 1)
    above, below = workbook.read(_SHEET).decode().split("<sheetData/>")
    above = above.replace('<dimension ref="A1"/>', f'<dimension ref="A1:{corner}"/>')

    content = io.BytesIO()  # a ZIP file that is written to a pipe has other bytes
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member in workbook.infolist():
            if member.filename != _SHEET:
                archive.writestr(member, workbook.read(member))
        with archive.open(_SHEET, "w", force_zip64=_may_be_huge(cells)) as sheet:
            sheet.write(f"{above}<sheetData><row>{header}</row>".encode())
            write_lines(sheet, cells, "", "<row>", "</row>")
            sheet.write(f"</sheetData>{below}".encode())
    file.write(content.getbuffer())


def _empty_workbook(
    columns: Sequence[Column], widths: list[int]
) -> tuple[zipfile.ZipFile, int, dict[int, int]]:
    """With the numbers of its styles: the header's, and that for each width of date."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        # With a fixed time, the same table gives the same bytes.
        book.set_properties({"author": OWN_AUTHOR, "created": datetime(2000, 1, 1)})
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for at, (column, width) in enumerate(zip(columns, widths, strict=True)):
            sheet.set_column(at, at, min(max(width, _longest(column)) + 2, WIDEST_COLUMN))
        header = book.add_format({"bold": True})._get_xf_index()
        dates = {
            width: book.add_format({"num_format": form})._get_xf_index()
            for width, form in _DATE_FORMATS.items()
        }
    return zipfile.ZipFile(content), header, dates


def _cells(column: Column, gap: str, width: int, date_style: int) -> Writable:
    data: Any = column.data
    if column.attribute.is_nominal:
        return Coded(data, [*map(_text_cell, column.attribute.values), gap])
    if column.attribute.kind == "numeric":
        return Numbers(data, gap, "<c><v>", "</v></c>")
    if any(map(gt, repeat(_FIRST_DATE), data)):
        codes = {date: code for code, date in enumerate(d for d in set(data) if not isnan(d))}
        texts = [_text_cell(date_text(date, width, " ")) for date in codes]
        return Coded(array("i", map(codes.get, data, repeat(-1))), [*texts, gap])
    days = array("d", map(add, map(truediv, data, repeat(DAY)), repeat(_DAYS_TO_1970)))
    return Numbers(days, gap, f'<c s="{date_style}"><v>', "</v></c>")


def _text_cell(text: str, style: str = "") -> str:
    space = ' xml:space="preserve"' if text != text.strip() else ""
    text = _ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", escape(text, quote=False))
    return f'<c{style} t="inlineStr"><is><t{space}>{text}</t></is></c>'


def _may_be_huge(columns: Sequence[Writable]) -> bool:
    """Whether the sheet may pass the size of a plain ZIP entry, which more programs read than ZIP64."""
    spellings = (cells.spellings if isinstance(cells, Coded) else [" " * 64] for cells in columns)
    row_bytes = sum(max(map(len, map(str.encode, texts))) for texts in spellings) + len("<row></row>")
    return row_bytes * len(columns[0].data) > zipfile.ZIP64_LIMIT // 2


def _longest(column: Column) -> int:
    return max(map(len, (column.attribute.name, *column.attribute.values)))


def _check_size(columns: Sequence[Column]) -> None:
    hint = "Write CSV or Parquet instead."
    if len(columns[0].data) > MAX_ROWS or len(columns) > MAX_COLUMNS:
        raise DataError(f"An Excel sheet holds at most {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns.", hint)
    for column in columns:
        if _longest(column) > MAX_CHARACTERS:
            name = quoted(column.attribute.name)
            raise DataError(f"Column {name} has a cell over Excel's {MAX_CHARACTERS:,} characters.", hint)
