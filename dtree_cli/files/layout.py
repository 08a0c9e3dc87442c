"""Where the table lies in a text file or a sheet: what stands above it, and its header."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, compress

from dtree_cli.core.schema import Schema
from dtree_cli.errors import DataError
from dtree_cli.files.cells import HEAD_ROWS, NO_VALUE, listed, name_likeness, quoted, tidy
from dtree_cli.files.dates import is_date
from dtree_cli.files.limits import check_size
from dtree_cli.files.numbers import is_number
from dtree_cli.files.options import DataOptions

Row = Sequence[str]

BLANKS = " \t"
_ALPHABETS = ("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "АБВГДЕ", "甲乙丙丁")
_MOST_ROWS_SEEN = 500
_MOST_CELLS_SEEN = 10_000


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


def find_layout(
    name: str, head: list[Row], options: DataOptions, schema: Schema | None, to_predict: bool
) -> Layout:
    """With a `schema`, its names and values tell a header from data."""
    if not head:
        raise DataError(f"{name} is empty.", hint="A table needs a row of names and some rows below it.")
    check_size(name, 0, max(map(len, head)))
    return _Survey([tidy(row) for row in head], options, schema).layout(name, to_predict)


class _Survey:
    def __init__(self, rows: list[list[str]], options: DataOptions, schema: Schema | None) -> None:
        self.rows, self.options, self.schema = rows, options, schema
        self.gaps = NO_VALUE.union(options.na)
        self.known = set(chain(schema.classes, *(a.values for a in schema.attributes)) if schema else ())
        widths = Counter(len(row) for row in rows if not row[0].startswith("#")) or Counter([len(rows[0])])
        self.width = max(widths, key=lambda width: (widths[width] * min(width, 2), width))
        self.verdicts: dict[int, bool] = {}

    def layout(self, name: str, to_predict: bool) -> Layout:
        rows, options, notices = self.rows, self.options, []
        top = 0
        while options.skip is None and top + 1 < len(rows) and self._is_title(top):
            top += 1
        if top:
            title = first_cell(rows[0])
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
        elif options.header is None and self._may_be_mistyped_data(top):
            notices.append(
                f"Took {listed(rows[top])} in {name} for names. With --no-header that row is data."
            )
        header, start = self._header(top), top + 1
        has_units = options.skip is None and self._holds_units(start)
        if has_units and to_predict and set(rows[start]) == {"-", ""}:
            notices.append(f"Read the dashes below the header of {name} as a row, not as units.")
        elif has_units:
            second = listed([*filter(None, rows[start])])
            if len(header) == len(rows[start]) and "" in compress(header[1:], rows[start][1:]):
                header = _joined(header, rows[start])
                notices.append(f"Took {second} as a second row of names. With --skip N it is data.")
            else:
                notices.append(f"Skipped {second} below the header. With --skip N it is read.")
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
        cells = [name_likeness(cell) for cell in row if cell not in self.gaps]
        names = {
            name_likeness(self.schema.target),
            *(name_likeness(attribute.name) for attribute in attributes),
        }
        if 2 * len(names.intersection(cells)) > min(len(cells), len(names)):
            return False
        fitting = sum(cell in self.known or _is_measure(cell) for cell in row)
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
        if _is_alphabet(row[:-1]) and row[-1] not in columns[-1]:
            return False  # exercises name both attributes and values A, B, C
        measures, recurring = [], []
        for cell, column in zip(row, columns, strict=False):
            if cell in self.gaps:
                continue
            if self._holds_measures(column):
                if not _is_measure(cell):
                    return False
                measures.append(cell)
            elif 1 < len(values := set(column) - self.gaps) < len(column):
                recurring.append(cell in values)
        if measures:
            # Names can be numbers too, but then no category above its column comes again.
            return any(recurring) or len(recurring) < (1 if _count_up(measures) else 2)
        return any(recurring) if self.options.names else 2 * sum(recurring) > len(recurring) > 1

    def _may_be_mistyped_data(self, at: int) -> bool:
        """As `9.2S,5,a`: it has a number above numbers, and ends in one of the classes."""
        row, columns = self.rows[at], self._columns_below(at)
        if len(row) != len(columns) or row[-1] in self.gaps or row[-1] not in columns[-1]:
            return False
        above_numbers = compress(row, map(self._holds_measures, columns))
        return set(map(_is_measure, above_numbers)) == {True, False}

    def _holds_measures(self, column: Row) -> bool:
        return holds_measures(column, self.gaps)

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
            if cell in self.gaps:
                continue
            if cell in self.known:
                return False
            if self._holds_measures(column) and not re.search(r"^\W*\d", cell):
                above_numbers = True
            elif not re.fullmatch(r"[(\[].*[)\]]", cell) or cell in column:
                return False
        return above_numbers


def _joined(upper: Row, lower: Row) -> list[str]:
    """Two rows of names, where a group's name stands above only the first of its columns."""
    names, group = [], ""
    for above, name in zip(upper, lower, strict=True):
        group = above or group
        names.append(f"{group} {name}".strip() if name else above)
    return names


def _is_measure(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _is_alphabet(cells: Row) -> bool:
    letters = [cell.upper() for cell in cells]
    return len(cells) > 1 and any(letters == list(abc[: len(cells)]) for abc in _ALPHABETS)


def holds_measures(column: Row, gaps: Container[str]) -> bool:
    cells = [cell for cell in column[:HEAD_ROWS] if cell not in gaps][:5]
    return bool(cells) and all(map(_is_measure, cells))


def _count_up(cells: list[str]) -> bool:
    """Names such as 2019, 2020, 2021."""
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) <= 4 for cell in cells):
        return False
    first = int(cells[0])
    return (len(cells) > 2 or first > 1900) and list(map(int, cells)) == list(
        range(first, first + len(cells))
    )


def first_cell(row: Row) -> str:
    return next(filter(None, tidy(row)), "")
