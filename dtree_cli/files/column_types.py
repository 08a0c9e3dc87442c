"""The typing rules, for every reader: whether a column is numbers, dates or categories."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain, compress, filterfalse, repeat
from math import isfinite, isnan
from operator import not_
from typing import NamedTuple, cast

from dtree_cli.core.dataset import MISSING, Floats, Ints
from dtree_cli.core.schema import Attribute
from dtree_cli.errors import suggest
from dtree_cli.files import numbers
from dtree_cli.files.cells import (
    GAPS_AMONG_NUMBERS,
    HEAD_ROWS,
    NO_VALUE,
    likeness,
    listed,
    name_likeness,
    quoted,
    without_gaps,
)
from dtree_cli.files.column_texts import MANY_NUMBERS, ColumnTexts
from dtree_cli.files.dates import (
    DateReading,
    are_seasons,
    is_date,
    read_dates,
    read_declared_dates,
    resembles_date,
)
from dtree_cli.files.decimal_marks import DecimalMarks
from dtree_cli.files.options import DECIMAL_MARKS, DataOptions
from dtree_cli.files.spelling import Spelling
from dtree_cli.files.table import Table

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
        self._date_order = options.date_order  # or else the first that a column proves or is given
        self._trained = {name_likeness(spelling.column): spelling for spelling in options.spellings}
        self._trained |= {spelling.column: spelling for spelling in options.spellings}
        self._found: dict[int, Spelling] = {}
        self._date_orders: dict[int, str | None] = {}

    def spellings(self, places: Iterable[int]) -> tuple[Spelling, ...]:
        """What a model must remember of these columns, once they are typed."""
        found = self._found | {
            at: Spelling(self.table.names[at], date_order=order or self._date_order)
            for at, order in self._date_orders.items()
        }
        return tuple(found[at] for at in places if at in found and not found[at].is_plain)

    def _as_trained(self, at: int) -> Spelling:
        name = self.table.names[at]
        if not self._trained:
            return Spelling(name)
        return self._trained.get(name) or self._trained.get(name_likeness(name)) or Spelling(name)

    def inferred(self, at: int) -> Typed:
        declared = self.table.declaration(at)
        kind = declared.kind if declared else None
        if kind in (None, "date") and (dates := self.dates(at, required=bool(declared))) is not None:
            return Typed(Attribute(self.table.names[at], "date"), dates)
        if kind in (None, "numeric") and (data := self.numbers(at, required=bool(declared))) is not None:
            return Typed(Attribute(self.table.names[at], "numeric"), data)
        typed = self.nominal(at)
        first = without_gaps(typed.attribute.values[:3])
        if not declared and first and all(map(resembles_date, first)) and not any(map(is_date, first)):
            self._note(
                at,
                f"values like {quoted(first[0])} are categories, not ordered dates or times. "
                "Write them like 2024-03-25 10:30, or confirm with --nominal.",
            )
        return typed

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
        distinct = dict.fromkeys(chain(declared.values if declared else (), values))
        names = cast("list[str]", list(filterfalse({None, *self.options.na}.__contains__, distinct)))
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
        if cells.numbers is not None and self._marks.trusts_shortcut(at, self._as_trained(at)):
            self._found[at] = self._marks.spelling(at, cells.decimal)
            self._note_lost_percent(at)
            return cells.numbers
        column = ColumnTexts(self.table, at, self.values(at), required)
        found = numbers.java_numbers(column.texts) if self.table.declarations else self._as_written(column)
        if found is None:
            return None
        if at not in self._found:
            self._found[at] = self._marks.spelling(at, ".")
        if not self._found[at].unit:
            self._note_lost_percent(at)
        if not all(map(isfinite, found)):
            index = list(map(isfinite, found)).index(False)
            raise column.refusal(
                column.texts[index], "a number" if isnan(found[index]) else "a finite number"
            )
        return column.spread(found)

    def required_numbers(self, at: int) -> Floats:
        return cast("Floats", self.numbers(at, required=True))

    def _as_written(self, column: ColumnTexts) -> list[float] | None:
        texts, unit, negated = numbers.bare(column.texts)
        if not column.required and (not texts or _are_labels(texts, unit)):
            return None
        marks = numbers.fitting_marks(texts)
        if not marks:
            self._weigh_words(column, texts)
            return None
        at = column.at
        if negated is not None and not column.required and not unit and _are_grades(texts):
            example = quoted(column.texts[negated])
            self._note(at, f"values like {example} are categories. --numeric reads them as negative numbers.")
            return None
        mark, guess = (
            (marks[0], None) if len(marks) == 1 else self._marks.choose(at, texts, self._as_trained(at))
        )
        if guess:
            self._note(at, guess)
        found = numbers.to_floats(texts, mark)
        if unit:
            self._note_unit(column, unit, found)
        elif negated is not None:
            self._note_reading(column, negated, found)
        self._found[at] = self._marks.spelling(at, mark, texts)._replace(unit=unit or None)
        return found

    def _note_unit(self, column: ColumnTexts, unit: str, found: list[float]) -> None:
        has_unit = numbers.have_unit(column.texts, unit)
        if unit == "%":
            # Beside 25%, 0.3 is a fraction, but 30 has probably lost its sign.
            for text, number in compress(zip(column.texts, found, strict=True), map(not_, has_unit)):
                if abs(number) > 1:
                    raise column.refusal(text, "a percentage like the others")
        first, trained = has_unit.index(True), self._as_trained(column.at).unit
        if trained and numbers.units_differ(unit, trained):
            cause = f"{quoted(column.texts[first])} is in {unit}, but the training rows were in {trained}."
            raise column.fault(column.texts[first], cause, f"Write it in {trained}.")
        self._note_reading(column, first, found)

    def _note_reading(self, column: ColumnTexts, index: int, found: list[float]) -> None:
        reading = f"{quoted(column.texts[index])} is read as {found[index]:.15g}, and the others likewise"
        self._note(column.at, f"{reading}. --nominal keeps them as text.")

    def _note_lost_percent(self, at: int) -> None:
        if self._as_trained(at).unit == "%":
            self._note(
                at, "the training rows had percentages. Without the sign, 0.15 is 15% and 15 is 1500%."
            )

    def _weigh_words(self, column: ColumnTexts, bare: list[str]) -> None:
        """A column is not all numbers. Refuse it if it should be, and say so if it nearly is."""
        fits = max((numbers.are_numbers(bare, mark) for mark in DECIMAL_MARKS), key=sum)
        words, n_numbers = list(compress(column.texts, map(not_, fits))), sum(fits)
        if n_numbers and all(map(numbers.is_infinity, words)):
            raise column.refusal(words[0], "a finite number")
        kind = "a number like the others" if numbers.is_number(words[0]) else "a number"
        if column.refuses(len(words), n_numbers):
            raise column.refusal(words[0], kind)
        if n_numbers > len(words):
            self._note_nominal(column, words[0], kind)

    # Dates

    def dates(self, at: int, *, required: bool) -> Floats | None:
        """As `numbers`."""
        moments = self._moments(at, required) if required or self.starts_with_dates(at) else None
        if moments is not None:
            self._date_orders.setdefault(at, None)
        return moments

    def _moments(self, at: int, required: bool) -> Floats | None:
        declared, cells = self.table.declaration(at), self.table.columns[at]
        if not declared and (shortcut := cells.moments((*NO_VALUE, *self.options.na))) is not None:
            return shortcut
        column = ColumnTexts(self.table, at, self.values(at), required)
        if declared and declared.date_format:
            moments = read_declared_dates(column.texts, declared.date_format)
            self._check_dates(column, moments, f"a date in the format {declared.date_format}")
            return column.spread(moments)
        if not required and are_seasons(column.texts):
            self._note(at, f"values like {column.example} are seasons, so the column is nominal.")
            return None
        typed, trained = self.options.date_order, self._as_trained(at).date_order
        preferred = typed or trained or self._date_order
        dates = read_dates(column.texts, preferred)
        if not required and numbers.plain_number(".").fullmatch(column.texts[0]):
            if any(map(isnan, dates.moments)):
                return None
            self._note(at, f"values like {column.example} are dates. --numeric reads them as numbers.")
        if not self._check_dates(column, dates.moments, "a date"):
            return None
        if dates.misfit and typed:
            cause = f"{quoted(dates.misfit)} is not a date in the order {typed}."
            raise column.fault(dates.misfit, cause, "Correct it, or give another --date-order.")
        if dates.misfit and trained:
            reading = f"dates are read as {dates.order}, not {trained} as in training"
            self._note(at, f"{reading}, because of {quoted(dates.misfit)}. --date-order sets the order.")
        elif dates.rival and dates.order != preferred:
            dates = self._settled(column, dates)
        self._date_orders[at] = dates.order
        self._date_order = self._date_order or dates.order
        return column.spread(dates.moments)

    def starts_with_dates(self, at: int) -> bool:
        cells = self.table.columns[at]
        first = without_gaps(self.table.values(cells.head, self.options.na))
        if len(first) < 2 and cells.numbers is None:
            first = without_gaps(self.table.values(cells.distinct[:HEAD_ROWS], self.options.na))
        return any(map(is_date, first[:4]))

    def _check_dates(self, column: ColumnTexts, moments: Sequence[float], kind: str) -> bool:
        """Whether all are dates. Strays among them are refused."""
        words = list(compress(column.texts, map(isnan, moments)))
        if words and column.refuses(len(words), len(moments) - len(words)):
            raise column.refusal(words[0], kind)
        if words:
            self._note_nominal(column, words[0], kind)
        return not words

    def _settled(self, column: ColumnTexts, guess: DateReading) -> DateReading:
        """Dates that fit two orders take the one that a later column proves, or else get a notice."""
        for other in filter(self.starts_with_dates, range(column.at + 1, len(self.table.names))):
            proof = read_dates(without_gaps(self.values(other)), None)
            if proof.order and not proof.rival:
                return read_dates(column.texts, proof.order)
        first = {"dmy": "day", "mdy": "month"}.get(guess.order or "", "year")
        swap = f"--date-order {guess.rival} swaps that"
        self._note(column.at, f"dates like {column.example} are read with the {first} first. {swap}.")
        return guess

    # Notices

    def _note_nominal(self, column: ColumnTexts, word: str, kind: str) -> None:
        self._note(column.at, f"{quoted(word)} is not {kind}, so the column is nominal. --na makes it a gap.")

    def _note(self, at: int, text: str) -> None:
        self.notices.append(f"In {quoted(self.table.names[at])}, {text}")


def _are_labels(texts: list[str], unit: str) -> bool:
    """A few whole numbers with a word, such as `2 doors` and `4 doors`, are categories."""
    is_word = unit[:1].isalpha() and unit[-1] != "$"
    return is_word and len(texts) < MANY_NUMBERS and not any("." in text or "," in text for text in texts)


def _are_grades(texts: list[str]) -> bool:
    """Among a few whole numbers or single digits, `5-` is a school mark and `(2)` a code."""
    digits = [text.lstrip("+-") for text in texts]
    return all(map(str.isdigit, digits)) and (len(set(texts)) < MANY_NUMBERS or max(map(len, digits)) == 1)


def _alike(values: list[str]) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for value in values:
        groups.setdefault(likeness(value), []).append(value)
    return list(groups.values())
