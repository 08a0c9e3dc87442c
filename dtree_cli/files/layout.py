"""Where the table lies in a text file or a sheet: what stands above and below it, and its header."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, takewhile

from dtree_cli.core.schema import Schema
from dtree_cli.errors import DataError
from dtree_cli.files.cells import HEAD_ROWS, NO_VALUE, Cells, listed, name_likeness, quoted, tidy
from dtree_cli.files.dates import is_date
from dtree_cli.files.limits import check_size
from dtree_cli.files.numbers import is_number
from dtree_cli.files.options import DataOptions
from dtree_cli.files.table import Table, generated_name

Row = Sequence[str]

BLANKS = " \t"
_MOST_ROWS_SEEN = 500
_MOST_CELLS_SEEN = 10_000
_TOTAL = r"(?:grand |sub)?totals?|sum|average|mean|итого?|всего|среднее|[合总總小][计計]|平均值?|summe|gesamt"
_REMARK = r"#.*|```|\(\d+ rows?.*\)|(?:sources?|notes?|источник|примечание|(?:数据|资料)?来源|备?注) ?[:：].*"


@dataclass(frozen=True)
class Layout:
    """Positions count the rows that are not blank."""

    start: int  # the first row of data
    width: int
    header: list[str] | None  # as wide as the rows
    notices: list[str]


def is_blank(row: Row) -> bool:
    return not "".join(row).strip(BLANKS)


def first_rows(rows: Iterable[Row]) -> list[Row]:
    """Enough of a table's rows to see its layout."""
    head: list[Row] = []
    cells = 0
    for row in rows:
        if not is_blank(row):
            head.append(row)
            cells += len(row)
        if len(head) >= _MOST_ROWS_SEEN or (cells >= _MOST_CELLS_SEEN and len(head) >= HEAD_ROWS):
            break
    return head


def find_layout(name: str, head: list[Row], options: DataOptions, schema: Schema | None) -> Layout:
    """With a `schema`, its names and values tell a header from data."""
    if not head:
        raise DataError(f"{name} is empty.", hint="A table needs a row of names and some rows below it.")
    check_size(name, 0, max(map(len, head)))
    return _Survey([tidy(row) for row in head], options, schema).layout(name)


class _Survey:
    def __init__(self, rows: list[list[str]], options: DataOptions, schema: Schema | None) -> None:
        self.rows, self.options, self.schema = rows, options, schema
        widths = Counter(len(row) for row in rows if not row[0].startswith("#")) or Counter([len(rows[0])])
        self.width = max(widths, key=lambda width: (widths[width] * min(width, 2), width))
        self.verdicts: dict[int, bool] = {}

    def layout(self, name: str) -> Layout:
        rows, options, notices = self.rows, self.options, []
        top = 0
        while options.skip is None and top + 1 < len(rows) and self._is_title(top):
            top += 1
        if top:
            title = _first_cell(rows[0])
            notices.append(
                f"Skipped {quoted(title)} above the table in {name}. --skip N sets the lines to skip."
            )
        has_header = options.header if options.header is not None else not self._is_data(top)
        if not has_header:
            if options.header is None and not options.names:
                notices.append(
                    f"The first row of {name} looks like data, so it is not a header. --header makes it one."
                )
            return Layout(top, len(rows[top]), None, notices)
        if options.names and options.header is None:
            notices.append(f"--names replaces the first row of {name}. With --no-header that row is data.")
        header, start = self._header(top), top + 1
        if options.skip is None and self._holds_units(start):
            notices.append(
                f"Skipped {listed([*filter(None, rows[start])])} below the header. With --skip N it is read."
            )
            start += 1
        return Layout(start, len(header), header, notices)

    def _is_title(self, at: int) -> bool:
        row = self.rows[at]
        filled = sum(map(bool, row))
        is_aligned = len(row) == self.width
        if not is_aligned and row[0].startswith(("#", "```")):
            return True
        if self._schema_says_data(row) is not None and (is_aligned or filled > 1):
            return False
        below = self.rows[at + 1 : at + 1 + HEAD_ROWS * 2]
        fullest = max(sum(map(bool, other)) for other in below)
        if is_aligned and all(row[1:]):
            return False  # at most the row labels lack a name
        if filled >= fullest or filled > (fullest + 1) // 2 or (is_aligned and self._is_data(at)):
            return False
        # Directly above the data stands a header, however many of its names are blank.
        is_caption = filled == 1 and bool(row[0]) and (fullest > 2 or not is_aligned)
        return is_caption or not self._is_data(at + 1)

    def _columns_below(self, at: int) -> list[Row]:
        row = self.rows[at]
        below = [other for other in self.rows[at + 1 :] if len(other) == self.width and other != row]
        return list(zip(*below, strict=True))

    def _is_data(self, at: int) -> bool:
        if at not in self.verdicts:
            verdict = self._schema_says_data(self.rows[at])
            self.verdicts[at] = self._looks_like_data(at) if verdict is None else verdict
        return self.verdicts[at]

    def _schema_says_data(self, row: Row) -> bool | None:
        if self.schema is None:
            return None
        attributes = self.schema.attributes
        cells = [name_likeness(cell) for cell in row if cell not in NO_VALUE]
        names = {
            name_likeness(self.schema.target),
            *(name_likeness(attribute.name) for attribute in attributes),
        }
        if 2 * len(names.intersection(cells)) > min(len(cells), len(names)):
            return False
        values = {value for attribute in attributes for value in attribute.values}.union(self.schema.classes)
        fitting = sum(cell in values or _is_measure(cell) for cell in row)
        return (
            True
            if 2 * fitting > len(cells) and not any(map(str.isalpha, names.intersection(cells)))
            else None
        )

    def _looks_like_data(self, at: int) -> bool:
        """A header has words above numbers, and names that do not come again as values."""
        row, columns = self.rows[at], self._columns_below(at)
        if not columns:
            return 2 * sum(map(_is_measure, row)) >= len(row)
        if len(row) > 2 and row == [str(number) for number in range(len(row))]:
            return False  # what pandas writes for unnamed columns
        measures, recurring = [], []
        for cell, column in zip(row, columns, strict=False):
            if cell in NO_VALUE:
                continue
            if _holds_measures(column):
                if not _is_measure(cell):
                    return False
                measures.append(cell)
            elif 1 < len(values := set(column) - NO_VALUE) < len(column):
                recurring.append(cell in values)
        if measures:
            # Names can be numbers too, but then no category above its column comes again.
            return any(recurring) or len(recurring) < (1 if _count_up(measures) else 2)
        return any(recurring) if self.options.names else 2 * sum(recurring) > len(recurring) > 1

    def _header(self, at: int) -> list[str]:
        """The names, made as wide as the rows where only a separator at one end sets them apart."""
        header, below = self.rows[at], self.rows[at + 1 :]
        columns = self._columns_below(at)
        if not columns or 2 * len(columns[0]) <= len(below):
            return header
        if not any(header[self.width :]) and not any(map(any, columns[len(header) :])):
            return (header + [""] * self.width)[: self.width]
        labels = columns[0]
        # R writes no name above its row labels.
        is_from_r = len(header) == self.width - 1 and len(set(labels)) == len(labels) == len(below) > 2
        return ["", *header] if is_from_r else header

    def _holds_units(self, at: int) -> bool:
        """Units such as `cm`, `[kg]` or `-` above numbers, or the rule under a Markdown table's header."""
        if at + 2 >= len(self.rows) or self.width < 2:
            return False
        row, columns = self.rows[at], self._columns_below(at)
        if len(row) != len(columns):
            return False
        if set(row) == {"-", ""} or all(re.fullmatch(r":?-{3,}:?|", cell) for cell in row):
            return True
        above_numbers = False
        for cell, column in zip(row, columns, strict=True):
            if cell in NO_VALUE:
                continue
            if _holds_measures(column) and not re.search(r"^\W*\d", cell):
                above_numbers = True
            elif not re.fullmatch(r"[(\[].*[)\]]", cell) or cell in column:
                return False
        return above_numbers


def _is_measure(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _holds_measures(column: Row) -> bool:
    cells = [cell for cell in column[:HEAD_ROWS] if cell not in NO_VALUE][:5]
    return bool(cells) and all(map(_is_measure, cells))


def _count_up(cells: list[str]) -> bool:
    """Names such as 2019, 2020, 2021."""
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) <= 4 for cell in cells):
        return False
    first = int(cells[0])
    return (len(cells) > 2 or first > 1900) and list(map(int, cells)) == list(
        range(first, first + len(cells))
    )


def count_footer(last_rows: Iterable[Row], above: list[Row], options: DataOptions) -> tuple[int, list[str]]:
    """How many rows at the end (given last first, none blank) are totals or remarks, and a notice."""
    if options.footer is not None:
        return options.footer, []
    skipped = [_first_cell(row) for row in takewhile(lambda row: _is_footer(row, above), last_rows)]
    if not skipped:
        return 0, []
    return len(skipped), [f"Skipped {listed(skipped[::-1])} below the table. --footer 0 reads it."]


def _is_footer(row: Row, above: list[Row]) -> bool:
    first, *others = [*filter(None, tidy(row))] or [""]
    if any(first in other and other != row for other in above):
        return False
    if re.fullmatch(rf"(?i)(?:{_TOTAL}) ?[:：]?", first):
        return all(map(is_number, others))
    if others or len(above[0]) == 1:
        return False
    if re.fullmatch(rf"(?i){_REMARK}", first):
        return True
    # A sentence is a remark too, unless the rows above begin with several words as well.
    is_sentence = first.count(" ") > 1 and bool(row[0].strip())
    return is_sentence and not any(" " in other[0].strip() for other in above if other != row)


def _first_cell(row: Row) -> str:
    return next(filter(None, tidy(row)), "")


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
    header, columns = list(compress(header, kept)), list(compress(columns, kept))
    if not columns:
        raise DataError(f"{name} is empty.")
    names = [" ".join(title.split("\n")) or generated_name(at) for at, title in enumerate(header)]
    table = Table(name, names, columns, n_rows, locate, layout.notices, has_names=layout.header is not None)
    if layout.header:
        _refuse_second_header(table, header)
    return table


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
