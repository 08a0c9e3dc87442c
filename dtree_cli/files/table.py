"""Named columns of cells: where the reader of every format ends, and typing starts."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal, NamedTuple

from dtree_cli.core.schema import find_name
from dtree_cli.errors import DataError, suggest
from dtree_cli.files.cells import GAPS, QUESTION_MARK, Cells, ListedCells, quoted, text_of, tidy
from dtree_cli.files.limits import check_size


class Declaration(NamedTuple):
    """What an ARFF header says of a column."""

    kind: Literal["nominal", "numeric", "date", "string"]
    values: tuple[str, ...] = ()
    date_format: str | None = None


@dataclass(frozen=True)
class Table:
    name: str
    names: list[str]
    columns: list[Cells]
    n_rows: int
    locate: Callable[[int], str]  # a row's place for a message, such as "line 8"; may be slow
    notices: list[str] = field(default_factory=list)
    is_bulk: bool = False
    has_names: bool = True  # else they are generated
    separator: str | None = None  # of delimited text
    relation: str = ""
    declarations: list[Declaration] | None = None
    weights: Cells | None = None  # of ARFF rows
    spell: Callable[[Sequence[str]], list[str]] = tidy  # from cells as stored to what they say
    gaps: tuple[str, ...] = GAPS  # as spelt; but in ARFF as stored, where '?' in quotes is a value
    lines: memoryview | None = None  # of a large delimited file that has no quotes and no other columns

    def texts(self) -> list[Any]:
        """Each column's cells: a list of str or, if `is_bulk`, a pyarrow array of strings."""
        return [
            cells.texts(self.spell(cells.distinct) if cells.numbers is None else None)
            for cells in self.columns
        ]

    def values(self, cells: Sequence[str], more_gaps: Sequence[str] = ()) -> list[str | None]:
        """What each of some cells says; None for a gap."""
        spelt = self.spell(cells)
        gaps: dict[str, str | None] = dict.fromkeys((*self.gaps, *more_gaps))
        if self.declarations is None:
            return list(map({QUESTION_MARK: "?", **gaps}.get, spelt, spelt, strict=True))
        values = list(map(gaps.get, map(str.strip, cells), spelt, strict=True))
        return [None if value in more_gaps else value for value in values] if more_gaps else values

    def declaration(self, at: int) -> Declaration | None:
        return self.declarations[at] if self.declarations else None

    def fault(self, at: int, index: int, cause: str, hint: str = "") -> DataError:
        """An error at the first row that holds one of a column's distinct cells."""
        place = self.locate(self.columns[at].first_row(index))
        return DataError(f"{self.name}, {place}, column {quoted(self.names[at])}: {cause}", hint)

    def find(self, typed: str, flag: str) -> int:
        """The column that an option gives by name or by position."""
        at = find_name(typed.strip(), self.names)
        if at is None and typed.strip() in map(str, range(1, len(self.names) + 1)):
            at = int(typed) - 1
        if at is None:
            raise DataError(
                f"{self.name} has no column {quoted(typed)} for {flag}.",
                hint=self._counted() if typed.isdigit() else suggest(typed, self.names),
            )
        return at

    def find_all(self, entries: Sequence[str], flag: str) -> set[int]:
        """An entry lists columns with commas between, unless it is itself a name."""
        exact = {name: at for at, name in enumerate(self.names)}
        parts = (part for entry in entries for part in ([entry] if entry in exact else entry.split(",")))
        found = ([exact[part]] if part in exact else self._span(part, flag) for part in parts if part.strip())
        return set(chain.from_iterable(found))

    def _span(self, typed: str, flag: str) -> Sequence[int]:
        """One column, or those from one position to another, as in `2-7`."""
        ends = re.fullmatch(r"([1-9][0-9]{0,8})-([1-9][0-9]{0,8})", typed.strip())
        if not ends or typed.strip() in self.names or int(ends[1]) > int(ends[2]):
            return [self.find(typed, flag)]
        if int(ends[2]) > len(self.names):
            raise DataError(f"{self.name} has no columns {ends[0]} for {flag}.", self._counted())
        return range(int(ends[1]) - 1, int(ends[2]))

    def _counted(self) -> str:
        return f"It has {len(self.names):,} columns, counted from 1."


def check_names(file: str, names: Sequence[str], hint: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            first, second, *_ = (at + 1 for at, other in enumerate(names) if other == name)
            raise DataError(
                f"{file}: columns {first} and {second} are both named {quoted(name)}.",
                hint,
            )


def given_names(file: str, entries: Sequence[str], width: int) -> list[str]:
    """Those of --names, if any."""
    names = tidy([part for entry in entries for part in entry.split(",")])
    if names and (len(names) != width or not all(names)):
        raise DataError(
            f"--names gives {sum(map(bool, names))} names, but {file} has {width} columns.",
            "Give one for each.",
        )
    return names


def generated_name(at: int) -> str:
    return f"column{at + 1}"


def table_in_memory(
    name: str, columns: Sequence[tuple[str, Cells]], n_rows: int, *, is_bulk: bool = False
) -> Table:
    """For named columns that have no lines around them to skip."""
    check_size(name, n_rows, len(columns))
    if not columns:
        raise DataError(f"{name} has no columns.")
    names = [title or generated_name(at) for at, title in enumerate(tidy([title for title, _ in columns]))]
    check_names(name, names, "Rename one of them.")
    return Table(
        name, names, [cells for _, cells in columns], n_rows, lambda row: f"row {row + 1}", is_bulk=is_bulk
    )


def table_of_rows(name: str, names: Sequence[str], rows: Sequence[Sequence[object]]) -> Table:
    """For cells that a program holds: strings, numbers, dates, or None for a gap."""
    if set(map(len, rows)) - {len(names)}:
        at, row = next((at, row) for at, row in enumerate(rows) if len(row) != len(names))
        raise DataError(f"{name}, row {at + 1}: {len(row)} cells, but there are {len(names)} columns.")
    columns = ListedCells.of_rows([list(map(text_of, row)) for row in rows], len(names))
    return table_in_memory(name, list(zip(names, columns, strict=True)), len(rows))
