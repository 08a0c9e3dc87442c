"""Columns as lines of text, for CSV, ARFF and sheets. `write_bulk` gives the same bytes for large tables."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from operator import gt, mod
from typing import IO, Any, NamedTuple

from dtree_cli.core.dataset import Floats, Ints
from dtree_cli.core.schema import full_date
from dtree_cli.files.load import Column
lazy from dtree_cli.files.write_bulk import write_blocks

BULK_CELLS = 200_000  # from here on, pyarrow repays the time that it takes to load
DAY = 86_400_000  # milliseconds

# How much of `2024-01-31 12:00:00.000` a column of dates needs.
DAYS, SECONDS, MILLISECONDS = 10, 19, 23


class Coded(NamedTuple):
    data: Ints  # MISSING, being -1, picks the last spelling
    spellings: Sequence[str]


class Numbers(NamedTuple):
    data: Floats
    gap: str
    before: str = ""  # each number, but not a gap, stands between these two
    after: str = ""


class Moments(NamedTuple):
    data: Floats
    gap: str
    width: int
    before_time: str


class Texts(NamedTuple):
    data: Any  # a list of str, or a pyarrow array
    spell: Callable[[str], str] = str
    special: bytes = b""  # `spell` leaves alone a text that has none of these
    separator: str = ""  # one of them: a text that has no other is only put in quotes


Writable = Coded | Numbers | Moments | Texts


def cells_of(column: Column, spell: Callable[[str], str], gap: str, before_time: str) -> Writable:
    data: Any = column.data
    if column.attribute.is_nominal:
        return Coded(data, [*map(spell, column.attribute.values), gap])
    if column.attribute.kind == "date":
        return Moments(data, gap, date_width(data), before_time)
    return Numbers(data, gap)


def write_lines(
    file: IO[bytes], columns: Sequence[Writable], separator: str, start: str = "", end: str = "\n"
) -> None:
    is_arrow = any(isinstance(cells, Texts) and not isinstance(cells.data, list) for cells in columns)
    if is_arrow or len(columns) * len(columns[0].data) >= BULK_CELLS:
        write_blocks(file, columns, separator, start, end)
    else:
        rows = zip(*map(_spelt, columns), strict=True)
        file.write("".join(f"{start}{separator.join(row)}{end}" for row in rows).encode())


def number_text(number: float) -> str:
    """What reads back as the same number: all digits if it is whole, as pyarrow has it, else the fewest."""
    return str(int(number)) if number % 1 == 0 and -(2**63) <= number < 2**63 else repr(number)


def date_width(dates: Ints | Floats) -> int:
    def any_within(unit: int) -> bool:
        return any(map(gt, map(mod, dates, repeat(unit)), repeat(0)))

    return DAYS if not any_within(DAY) else MILLISECONDS if any_within(1000) else SECONDS


def date_text(date: float, width: int, before_time: str) -> str:
    return full_date(date, before_time)[:width]


def _spelt(cells: Writable) -> Iterable[str]:
    if isinstance(cells, Coded):
        return map(cells.spellings.__getitem__, cells.data)
    if isinstance(cells, Texts):
        return map(cells.spell, cells.data)
    if isinstance(cells, Numbers):
        return [
            cells.gap if math.isnan(number) else f"{cells.before}{number_text(number)}{cells.after}"
            for number in cells.data
        ]
    return [
        cells.gap if math.isnan(date) else date_text(date, cells.width, cells.before_time)
        for date in cells.data
    ]
