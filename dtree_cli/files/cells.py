"""A column before it is typed, and the rules for what a cell says.

The typing rules look only at a column's distinct cells, and `spread` carries their verdict to the rows.
So they exist once, however the cells are stored.
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import filterfalse
from math import isnan
from typing import Any

from dtree_cli.core.dataset import Floats

GAPS = ("", "?")
QUESTION_MARK = "'?'"  # the category ?, spelt as Weka spells it to tell it from a gap
GAPS_AMONG_NUMBERS = frozenset(
    spelling
    for gap in ("NA", "N/A", "#N/A", "NaN", "null", "-", "–", "—", "н/д", "#Н/Д")
    for spelling in (gap, gap.lower(), gap.upper(), gap.title())
).union(("<NA>", "NaT", "\\N"))
NO_VALUE = GAPS_AMONG_NUMBERS.union(GAPS)
NO_MARK = "\r"  # as a decimal mark it admits only numbers without one, for no decoded text has it
HEAD_ROWS = 20  # a glance at a column: enough to see how it is written

_INVISIBLE = "\u200b\u200e\u200f\ufeff"  # they come along with text that is pasted
# What the CSV writer guards with an apostrophe, since a spreadsheet would run it.
_FORMULA = re.compile(r"'*(?:[=@]|[+-].*[(|!])", re.DOTALL)
_GUARDED = re.compile(rf"^'(?={_FORMULA.pattern})", re.DOTALL)


class Cells(ABC):
    # A shortcut that a bulk reader may offer: the column, if it is all plain finite numbers and gaps.
    numbers: Floats | None = None
    decimal = "."  # the mark that `numbers` was read with
    is_typed = False  # its fractions were stored as numbers, so their points are decimal points

    @property
    @abstractmethod
    def head(self) -> Sequence[str]:
        """The first HEAD_ROWS cells."""

    @property
    @abstractmethod
    def distinct(self) -> list[str]:
        """In the order of their first appearance."""

    @abstractmethod
    def spread(self, meanings: array[Any]) -> Any:
        """Given a number for each distinct cell, a buffer with each row's."""

    @abstractmethod
    def first_row(self, index: int) -> int:
        """Where one of the distinct cells first appears."""

    @abstractmethod
    def texts(self, spellings: list[str] | None) -> Any:
        """Every cell, with the distinct ones spelt anew; a column that has `numbers` needs no spellings."""

    def moments(self, gaps: Sequence[str]) -> Floats | None:
        """Another shortcut: the column, if it is all gaps and dates with a time as ISO 8601 writes them."""
        return None


class ListedCells(Cells):
    def __init__(self, cells: Sequence[str]) -> None:
        self._cells = cells

    @staticmethod
    def of_rows(rows: Sequence[Sequence[str]], width: int) -> list[Cells]:
        return [ListedCells(cells) for cells in (zip(*rows, strict=True) if rows else [()] * width)]

    @property
    def head(self) -> Sequence[str]:
        return self._cells[:HEAD_ROWS]

    @cached_property
    def distinct(self) -> list[str]:
        return list(dict.fromkeys(self._cells))

    def spread(self, meanings: array[Any]) -> array[Any]:
        return array(meanings.typecode, self._replaced(meanings))

    def first_row(self, index: int) -> int:
        return self._cells.index(self.distinct[index])

    def texts(self, spellings: list[str] | None) -> list[str]:
        return self._replaced(spellings or self.distinct)

    def _replaced(self, meanings: Sequence[Any]) -> list[Any]:
        return list(map(dict(zip(self.distinct, meanings, strict=True)).__getitem__, self._cells))


def tidy(cells: Sequence[str]) -> list[str]:
    """Take off what is no part of a value: padding, a guarding apostrophe, and how accents are stored."""
    cells = list(map(str.strip, cells))
    together = "\n".join(cells)
    if any(mark in together for mark in _INVISIBLE):
        cells = [cell.strip(_INVISIBLE).strip() for cell in cells]
    if not unicodedata.is_normalized("NFC", together):
        cells = list(map(partial(unicodedata.normalize, "NFC"), cells))
    if together.startswith("'") or "\n'" in together:
        cells = list(map(partial(_GUARDED.sub, ""), cells))
    return cells


def guarded(text: str) -> str:
    """As a cell that no spreadsheet runs. `tidy` undoes it."""
    return f"'{text}" if _FORMULA.match(text) else text


def without_gaps(values: Sequence[str | None]) -> list[str]:
    """Of a column of numbers or dates."""
    return list(filterfalse(GAPS_AMONG_NUMBERS.__contains__, filter(None, values)))


def text_of(value: object) -> str:
    """A cell that a workbook or a program holds as an object, as it would stand in a CSV file."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if isnan(value) else str(value).removesuffix(".0")
    return "" if value is None else str(value)


def likeness(value: str) -> str:
    """The same for values that people would take for one: `Yes`, `yes.` and `ｙｅｓ`, or `1` and `1.0`."""
    value = unicodedata.normalize("NFKC", value).casefold().strip()
    whole, _, fraction = value.rpartition(".")
    is_idle = not fraction or (not fraction.strip("0") and whole.lstrip("-").isdigit())
    return whole if whole and is_idle else value


def name_likeness(name: str) -> str:
    """The same for `Play Tennis`, `play_tennis` and `PlayTennis`."""
    return re.sub(r"[\s_.-]", "", likeness(name))


def quoted(text: str) -> str:
    """A cell or a name for a message."""
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def as_argument(text: str) -> str:
    """As it would be typed after a flag."""
    return text if re.fullmatch(r"[\w.-]{1,60}", text) else f'"{quoted(text)[1:-1]}"'


def listed(texts: Sequence[str], most: int = 4) -> str:
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + rest
