"""The typing rules, for every reader: whether a column is numbers, dates or categories."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import compress, filterfalse, repeat
from math import isfinite, isnan, nan
from operator import not_
from typing import NamedTuple, cast

from dtree_cli.core.dataset import MISSING, Floats, Ints
from dtree_cli.core.schema import Attribute
from dtree_cli.errors import DataError, suggest
from dtree_cli.files import numbers
from dtree_cli.files.cells import GAPS_AMONG_NUMBERS, HEAD_ROWS, likeness, listed, quoted, without_gaps
from dtree_cli.files.dates import Dates, is_date, read_dates, read_declared_dates
from dtree_cli.files.decimal_marks import DecimalMarks
from dtree_cli.files.options import DECIMAL_MARKS, DataOptions
from dtree_cli.files.table import Table

# Words among numbers are strays when there are this many different numbers, and so many for each word.
# With fewer, as in `2, 3, 4, 5more`, the column is a list of categories.
MANY_NUMBERS = 6
NUMBERS_PER_STRAY = 4
_MOST_VALUES_COMPARED = 100_000


class Typed(NamedTuple):
    attribute: Attribute
    data: Ints | Floats


class Typist:
    """Types the columns of one table, and collects what it had to guess."""

    def __init__(self, table: Table, options: DataOptions) -> None:
        self.table = table
        self.options = options
        self.notices: list[str] = []
        self._marks = DecimalMarks(table, options)
        self.date_order = options.date_order  # or else the first that a column proves or is given

    def inferred(self, at: int) -> Typed:
        declared = self.table.declaration(at)
        kind = declared.kind if declared else None
        if kind in (None, "date") and (dates := self.dates(at, required=bool(declared))) is not None:
            return Typed(Attribute(self.table.names[at], "date"), dates)
        if kind in (None, "numeric") and (data := self.numbers(at, required=bool(declared))) is not None:
            return Typed(Attribute(self.table.names[at], "numeric"), data)
        return self.nominal(at)

    def values(self, at: int) -> list[str | None]:
        """What each distinct cell says; None for a gap."""
        values = self.table.values(self.table.columns[at].distinct, self.options.na)
        declared = self.table.declaration(at)
        if declared and declared.kind == "nominal":
            for value in filterfalse({None, *declared.values}.__contains__, values):
                cause = f"{quoted(str(value))} is not among the values that the header declares."
                raise self.table.fault(at, values.index(value), cause, suggest(str(value), declared.values))
        return values

    # Categories

    def nominal(self, at: int, values: list[str | None] | None = None) -> Typed:
        values = values or self.values(at)
        declared = self.table.declaration(at)
        distinct = dict.fromkeys(declared.values if declared and declared.kind == "nominal" else values)
        for gap in (None, *self.options.na):
            distinct.pop(gap, None)
        names: list[str] = list(distinct)  # type: ignore[arg-type]
        codes: dict[str | None, int] = dict(zip(names, range(len(names)), strict=True))
        if self.options.fold_case:
            groups = _alike(names)
            names = [group[0] for group in groups]
            codes = {value: code for code, group in enumerate(groups) for value in group}
        elif not declared and len(names) <= _MOST_VALUES_COMPARED:
            self._note_alike(at, names)
        data = self.table.columns[at].spread(array("i", map(codes.get, values, repeat(MISSING))))
        return Typed(Attribute(self.table.names[at], "nominal", tuple(names)), data)

    def class_values(self, at: int) -> list[str | None]:
        """A class is nominal, yet `NA` among 0 and 1 is a gap."""
        values = self.values(at)
        declared, present = self.table.declaration(at), without_gaps(values)
        if (declared and declared.values) or len(present) < 2 or not numbers.fitting_marks(present):
            return values
        return [None if value in GAPS_AMONG_NUMBERS else value for value in values]

    def _note_alike(self, at: int, names: list[str]) -> None:
        if groups := [group for group in _alike(names) if len(group) > 1]:
            more = f" (and {len(groups) - 1:,} more like them)" if len(groups) > 1 else ""
            self._note(at, f"{listed(groups[0])} are kept apart{more}. --fold-case merges them.")

    # Numbers

    def numbers(self, at: int, *, required: bool) -> Floats | None:
        """The column's numbers. If it holds something else: None, or an error if numbers are `required`."""
        cells = self.table.columns[at]
        if cells.numbers is not None and self._marks.trusts_shortcut(at):
            return cells.numbers
        values = self.values(at)
        present = without_gaps(values)
        if self.table.declarations:
            found = numbers.java_numbers(present)
        elif (written := self._written_numbers(at, values, present, required)) is not None:
            found = written
        else:
            return None
        for stray, number in compress(zip(present, found, strict=True), map(not_, map(isfinite, found))):
            raise self._stray(at, values, stray, "a number" if isnan(number) else "a finite number", True)
        return self._spread(at, values, present, found)

    def _written_numbers(
        self, at: int, values: list[str | None], present: list[str], required: bool
    ) -> list[float] | None:
        texts, unit = numbers.bare(present)
        marks = numbers.fitting_marks(texts)
        if not marks:
            self._check_numbers(at, values, texts, required, unit)
        if not marks or (not required and (not present or _are_labels(texts, unit))):
            return None
        if unit:
            meaning = "fractions (25% is 0.25)" if unit == "%" else f"numbers, without {quoted(unit)}"
            self._note(
                at, f"values such as {quoted(present[0])} are read as {meaning}. --nominal keeps them."
            )
        mark, guess = (marks[0], None) if len(marks) == 1 else self._marks.choose(at, texts)
        if guess:
            self._note(at, guess)
        return numbers.to_floats(texts, mark)

    def required_numbers(self, at: int) -> Floats:
        return cast("Floats", self.numbers(at, required=True))

    def _check_numbers(
        self, at: int, values: list[str | None], texts: list[str], required: bool, unit: str
    ) -> None:
        """Of a column that is not all numbers: refuse it if it should have been."""
        fits = max((numbers.are_numbers(texts, mark) for mark in DECIMAL_MARKS), key=sum)
        strays = list(compress(without_gaps(values), (not fit for fit in fits)))
        is_numeric = _are_strays(len(strays), sum(fits)) and not _are_labels(texts, unit)
        if any(fits) and all(map(numbers.is_infinity, strays)):
            raise self._stray(at, values, strays[0], "a finite number", required)
        if required or is_numeric:
            written = "a number like the others" if numbers.is_number(strays[0]) else "a number"
            raise self._stray(at, values, strays[0], written, required)
        if len(strays) == 1 and sum(fits) > 1:
            self._note(
                at, f"{quoted(strays[0])} is not a number, so the column is nominal.", "--na makes it a gap."
            )

    # Dates

    def dates(self, at: int, *, required: bool) -> Floats | None:
        """As `numbers`."""
        if not required and not self._starts_with_dates(at):
            return None
        values = self.values(at)
        present, declared = without_gaps(values), self.table.declaration(at)
        if declared and declared.date_format:
            dates = Dates(read_declared_dates(present, declared.date_format), None, None)
            kind = f"a date in the format {declared.date_format}"
        else:
            dates, kind = read_dates(present, self.date_order), "a date"
        if strays := list(compress(present, map(isnan, dates.moments))):
            could_be_numbers = present[0].isdigit()
            if required or (_are_strays(len(strays), len(present) - len(strays)) and not could_be_numbers):
                raise self._stray(at, values, strays[0], kind, required)
            return None
        if not required and present[0].isdigit():
            self._note(at, f"values such as {quoted(present[0])} are read as dates. --numeric reads numbers.")
        if dates.rival and not self.date_order:
            dates = self._settled(at, present, dates)
        self.date_order = self.date_order or dates.order
        return self._spread(at, values, present, dates.moments)

    def _settled(self, at: int, present: list[str], guess: Dates) -> Dates:
        """Dates that fit two orders take the one that a later column proves, or else get a notice."""
        for other in filter(self._starts_with_dates, range(at + 1, len(self.table.names))):
            proof = read_dates(without_gaps(self.values(other)), None)
            if proof.order and not proof.rival:
                return read_dates(present, proof.order)
        first = {"dmy": "day", "mdy": "month"}.get(guess.order or "", "year")
        self._note(
            at,
            f"dates such as {quoted(present[0])} are read {first} first.",
            f"--date-order {guess.rival} swaps that.",
        )
        return guess

    def _starts_with_dates(self, at: int) -> bool:
        cells = self.table.columns[at]
        first = without_gaps(self.table.values(cells.head, self.options.na))
        if len(first) < 2 and cells.numbers is None:
            first = without_gaps(self.table.values(cells.distinct[:HEAD_ROWS], self.options.na))
        return any(map(is_date, first[:3]))

    # Shared

    def _spread(
        self, at: int, values: list[str | None], present: list[str], found: Sequence[float]
    ) -> Floats:
        if len(present) < len(values):
            meanings: dict[str | None, float] = dict(zip(present, found, strict=True))
            found = list(map(meanings.get, values, repeat(nan)))
        data: Floats = self.table.columns[at].spread(array("d", found))
        return data

    def _stray(self, at: int, values: list[str | None], stray: str, kind: str, required: bool) -> DataError:
        hint = f"Correct it, or make it a gap with --na {quoted(stray)}"
        hint += (
            "."
            if required
            else f", or read the column as categories with --nominal {quoted(self.table.names[at])}."
        )
        return self.table.fault(at, values.index(stray), f"{quoted(stray)} is not {kind}.", hint)

    def _note(self, at: int, *sentences: str) -> None:
        self.notices.append(f"In {quoted(self.table.names[at])}, {' '.join(sentences)}")


def _are_strays(words: int, fitting: int) -> bool:
    return fitting >= MANY_NUMBERS and fitting >= NUMBERS_PER_STRAY * words


def _are_labels(texts: list[str], unit: str) -> bool:
    """A few whole numbers with a word, such as `2 doors` and `4 doors`, are categories."""
    is_word = unit[:1].isalpha() and unit[-1] != "$"
    return is_word and len(texts) < MANY_NUMBERS and not any("." in text or "," in text for text in texts)


def _alike(values: list[str]) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for value in values:
        groups.setdefault(likeness(value), []).append(value)
    return list(groups.values())
