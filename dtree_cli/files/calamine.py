"""One sheet from python-calamine, whose last release for Python 3.10 has another interface."""

from __future__ import annotations

import io
import sys
import zipfile
from typing import Any

from dtree_cli.files.source import Source

if sys.version_info >= (3, 11):
    from python_calamine import CellError, MergedCellsNotSupported

    def load_sheet(book: Any, name: str) -> tuple[Any, list[list[Any]], Any]:
        """The sheet, its rows and its merged ranges, which are None in OpenDocument."""
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            ranges = sheet.merged_cell_ranges
        except MergedCellsNotSupported:
            sheet, ranges = book.get_sheet_by_name(name, load_merged_cells=False), None
        return sheet, sheet.to_python(preserve_errors=True), ranges

    def error_text(cell: object) -> str | None:
        return cell.value if isinstance(cell, CellError) else None

    def lost_errors(source: Source) -> list[str]:
        return []

else:

    def load_sheet(book: Any, name: str) -> tuple[Any, list[list[Any]], Any]:
        sheet = book.get_sheet_by_name(name)
        return sheet, sheet.to_python(), sheet.merged_cell_ranges

    def error_text(cell: object) -> str | None:
        return None

    def lost_errors(source: Source) -> list[str]:
        """A notice, if an .xlsx file has cells that this release gives as empty."""
        if source.data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
                sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
                if any(b' t="e"' in archive.read(name) for name in sheets):
                    return [
                        f"{source.name} has errors such as #DIV/0!. On Python 3.10 they are read as gaps."
                    ]
        return []
