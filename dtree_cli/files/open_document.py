"""What calamine does not tell about an OpenDocument workbook: where its cells are, and which are merged."""

import re
from collections.abc import Iterable, Iterator

CONTENT = "content.xml"

_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*|/?)>")
_REPEATED = re.compile(rb"""-repeated=["'](\d{1,20})""")
_ROWS_SPANNED = re.compile(rb"""number-rows-spanned=["'](?!1["'])(\d{1,20})""")


def filled_cells(blocks: Iterable[bytes]) -> Iterator[tuple[int, int, int, bytes]]:
    """Each one's sheet, row and column, from 1, and its attributes. A tag can stand for many cells."""
    sheet = row = column = 0
    for block in blocks:
        for tag, attributes in _TAG.findall(block):
            count = int(repeated[1]) if (repeated := _REPEATED.search(attributes)) else 1
            if tag == b"table":
                sheet, row = sheet + 1, 0
            elif tag == b"table-row":
                row, column = row + count, 0
            else:
                column += count
                if b"value" in attributes:
                    yield sheet, row, column, attributes


def merged_down(content: bytes, sheet: int) -> list[tuple[int, int, int]]:
    """The first row, last row and column of each cell that covers several rows. All count from 1."""
    if not _ROWS_SPANNED.search(content):
        return []
    return [
        (row, row + int(spanned[1]) - 1, column)
        for its_sheet, row, column, attributes in filled_cells([content])
        if its_sheet == sheet and (spanned := _ROWS_SPANNED.search(attributes))
    ]
