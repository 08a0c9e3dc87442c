"""How large a zipped workbook is, found before it is read.

calamine lays a sheet out in full, so two cells in far corners would take all the memory there is.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import repeat
from string import ascii_letters, digits

from dtree_cli.errors import DataError
from dtree_cli.files import open_document
from dtree_cli.files.limits import MAX_SHEET_CELLS, check_expansion, check_size
from dtree_cli.files.source import Source, expanding

# The place of a cell that has content. A pattern that starts with plain letters is found far sooner.
_EXCEL_CELL = re.compile(rb"""r=(?<=\sr=)["']([A-Za-z]{1,7}\d{1,10})["'][^<>]*>(?<!/>)""")
_LONGEST_TAG = 1 << 16


def check_workbook_size(source: Source) -> None:
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if {"xl/workbook.xml", open_document.CONTENT}.isdisjoint(archive.namelist()):
            raise DataError(
                f"{source.name} is a ZIP archive, not an .xlsx or .ods workbook.",
                hint="Unpack the table, or save it as .xlsx or CSV.",
            )
        check_expansion(source.name, len(source.data), sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            filled_cells = _open_document_cells if member.filename == open_document.CONTENT else _excel_cells
            rows = columns = 0
            with archive.open(member) as stream:
                for row, column in filled_cells(_cut_between_tags(expanding(source, stream))):
                    rows, columns = max(rows, row), max(columns, column)
                    check_size(f"A sheet of {source.name}", rows, columns, MAX_SHEET_CELLS)


def _cut_between_tags(blocks: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for block in blocks:
        whole, end, rest = (rest[-_LONGEST_TAG:] + block).rpartition(b">")
        yield whole + end


def _excel_cells(blocks: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    """The last row and column that each block fills."""
    for block in blocks:
        if found := _EXCEL_CELL.findall(block):
            letters = set(map(bytes.rstrip, found, repeat(digits.encode())))
            numbers = set(map(bytes.lstrip, found, repeat(ascii_letters.encode())))
            yield max(map(int, numbers)), max(map(_column_number, letters))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _open_document_cells(blocks: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    return ((row, column) for _, row, column, _ in open_document.filled_cells(blocks))
