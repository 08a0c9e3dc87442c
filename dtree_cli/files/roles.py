"""What each column of a table is for: an attribute, the class, the weights, or nothing."""

from __future__ import annotations

import re
from array import array
from dataclasses import dataclass, replace
from math import isnan
from typing import Literal

from dtree_cli.core.dataset import MAX_CLASSES, Floats, Ints
from dtree_cli.core.schema import Attribute
from dtree_cli.errors import DataError, SettingsError
from dtree_cli.files import numbers
from dtree_cli.files.cells import listed, quoted
from dtree_cli.files.column_types import Typed, Typist
from dtree_cli.files.table import Table, generated_name
from dtree_cli.files.weights import column_weights

IGNORED = "named in --ignore"
ROW_LABELS = "it only labels the rows"
FREE_TEXT = "it is a string attribute"
NO_VALUES = "it has no values"

_FEWEST_LABELLED_ROWS = 3
_FEWEST_UNIQUE_ROWS = 10
_ID_NAME = (
    r"(?i:id|no\.?|nr\.?|n°|№(?: ?п/п)?|#|idx|index|row(?:[ _]?(?:no|num|number|names?))?"
    r"|uuid|unnamed: 0|ид|номер)"
    r"|(?i:.*[ _.-](?:id|no\.?)|id[ _.-].*)|.*[a-z](?:Id|ID)|.*(?:编号|編號|序号|序號|学号|工号|番号)"
)
# A class is a measurement if more of its values than this are fractions, or nearly all of its rows differ.
_MOST_FRACTIONAL_CLASSES = 10
_NEARLY_ALL = 0.9
_ROWS_TO_TELL = {"numbers": 10, "words": 50}


@dataclass(frozen=True)
class Column:
    """One column of a file, typed."""

    attribute: Attribute
    data: Ints | Floats  # as in a Dataset; empty if the column is left out, unless it was asked for
    position: int  # in the file, from 0
    role: Literal["attribute", "class", "weight", "left out"] = "attribute"
    reason: str = ""  # why it is left out
    is_string: bool = False  # an ARFF string attribute, coded like a nominal one
    date_format: str | None = None  # as an ARFF header declares it


class Roles:
    """Follows the options that name columns, and decides the rest."""

    def __init__(self, typist: Typist, *, has_class: bool, keep_all: bool) -> None:
        self.typist, self.table, self.keep_all = typist, typist.table, keep_all
        table, options = typist.table, typist.options
        self.ignored = table.find_all(options.ignore, "--ignore")
        self.numeric = table.find_all(options.numeric, "--numeric")
        self.kept = table.find_all(options.keep, "--keep")
        self.is_all_nominal = options.nominal == ("all",) and "all" not in table.names
        self.nominal = set() if self.is_all_nominal else table.find_all(options.nominal, "--nominal")
        self.weight = None if options.weight is None else table.find(options.weight, "--weight")
        self.target = self._find_target() if has_class else None
        self._check_options()

    def _find_target(self) -> int:
        if self.typist.options.target is not None:
            return self.table.find(self.typist.options.target, "--target")
        others = [at for at in range(len(self.table.names)) if at not in self.ignored and at != self.weight]
        if not others:
            raise SettingsError("The options leave no column to be the class.", "Ignore fewer columns.")
        return others[-1]

    def _check_options(self) -> None:
        target, weight = {self.target} - {None}, {self.weight} - {None}
        for first, second, both in (
            ("--ignore", "--keep", self.ignored & self.kept),
            ("--nominal", "--numeric", self.nominal & self.numeric),
            ("--ignore", "--target", self.ignored & target),
            ("--ignore", "--weight", self.ignored & weight),
            ("--nominal", "--weight", self.nominal & weight),
            ("--weight", "--target", {self.weight} & target),
            ("--numeric", "the class, which is always nominal,", self.numeric & target),
        ):
            for at in both:
                name = quoted(self.table.names[at or 0])
                raise SettingsError(f"{first} and {second} both claim the column {name}.", "Choose one.")

    def columns(self, *, describe_all: bool = False) -> list[Column]:
        """With `describe_all`, even the columns that are left out are typed."""
        columns = [self._column(at) for at in range(len(self.table.names))]
        for reason in (ROW_LABELS, FREE_TEXT, NO_VALUES):
            if names := [column.attribute.name for column in columns if column.reason == reason]:
                why = reason if len(names) == 1 else reason.replace("it ", "each ", 1)
                self.typist.notices.append(
                    f"Left out {listed(names)}: {why}. --keep {_word(names[0])} uses it."
                )
        return [self._described(c) if describe_all and c.role == "left out" else c for c in columns]

    def _column(self, at: int) -> Column:
        declared = self.table.declaration(at)
        is_string = declared is not None and declared.kind == "string"
        column = Column(
            Attribute(self.table.names[at], "nominal"),
            array("i"),
            at,
            is_string=is_string and at not in self.nominal and at not in self.numeric,
            date_format=declared.date_format if declared else None,
        )
        if at == self.weight:
            data = column_weights(self.typist, at)
            return replace(
                column, attribute=Attribute(column.attribute.name, "numeric"), data=data, role="weight"
            )
        if at == self.target:
            return replace(column, role="class", **self._class(at)._asdict())
        if reason := self._reason_to_leave_out(at):
            if reason == IGNORED or not self.keep_all:
                return replace(column, role="left out", reason=reason)
            if reason == ROW_LABELS:
                self._suggest_ignoring(at, "only labels the rows")
        typed = self._typed(at)
        is_unique = len(typed.attribute.values) == self.table.n_rows >= _FEWEST_UNIQUE_ROWS
        if is_unique and self.target is not None and not (reason or declared or at in self.kept):
            self._suggest_ignoring(at, "has another value in every row")
        return replace(column, **typed._asdict())

    def _suggest_ignoring(self, at: int, why: str) -> None:
        name = self.table.names[at]
        self.typist.notices.append(f"{quoted(name)} {why}. --ignore {_word(name)} leaves it out.")

    def _typed(self, at: int) -> Typed:
        if at in self.numeric:
            return Typed(Attribute(self.table.names[at], "numeric"), self.typist.required_numbers(at))
        return (
            self.typist.nominal(at) if at in self.nominal or self.is_all_nominal else self.typist.inferred(at)
        )

    def _described(self, column: Column) -> Column:
        """A fault in a column that is not used is no error."""
        typist = Typist(self.table, self.typist.options)
        try:
            typed = typist.inferred(column.position)
        except DataError:
            values = self.table.values(self.table.columns[column.position].distinct, typist.options.na)
            typed = Typist(replace(self.table, declarations=None), typist.options).nominal(
                column.position, values
            )
        return replace(column, **typed._asdict())

    def _reason_to_leave_out(self, at: int) -> str | None:
        if at in self.ignored:
            return IGNORED
        if at in self.kept or at in self.nominal or at in self.numeric:
            return None
        if declared := self.table.declaration(at):
            return FREE_TEXT if declared.kind == "string" else None
        cells = self.table.columns[at]
        if not any(self.table.values(cells.head, self.typist.options.na)) and not any(self.typist.values(at)):
            return NO_VALUES
        others = len(self.table.names) - len(self.ignored | {self.target, self.weight} - {None})
        return ROW_LABELS if at == 0 and others > 1 and _labels_rows(self.typist) else None

    def _class(self, at: int) -> Typed:
        name, declared = self.table.names[at], self.table.declaration(at)
        typed = self.typist.nominal(at, self.typist.class_values(at))
        classes = typed.attribute.values
        is_meant = at in self.nominal or self.is_all_nominal or (declared and declared.kind == "nominal")
        if not is_meant and _is_measurement(classes, self.table.n_rows):
            raise DataError(
                f"{self.table.name}: the class {quoted(name)} has {len(classes):,} different values in "
                f"{self.table.n_rows:,} rows ({listed(classes, 3)}), like a measurement.",
                hint=f"dtree predicts categories. Choose another column with --target, "
                f"or make each value a class with --nominal {_word(name)}.",
            )
        check_classes(self.table, name, len(classes))
        return typed


def check_classes(table: Table, name: str, count: int) -> None:
    if count > MAX_CLASSES:
        raise DataError(
            f"{table.name}: {quoted(name)} has {count:,} classes; the limit is {MAX_CLASSES:,}.",
            hint="Choose another column with --target, or merge some classes.",
        )


def _word(name: str) -> str:
    """A name as it would be typed in a shell."""
    return name if re.fullmatch(r"[\w.-]+", name) else f'"{name}"'


def _labels_rows(typist: Typist) -> bool:
    """Whether the first column does no more than that."""
    table = typist.table
    cells, name = table.columns[0], table.names[0]
    head = [value or "" for value in table.values(cells.head)]
    if table.n_rows < _FEWEST_LABELLED_ROWS or len(set(head)) < len(head):
        return False
    is_named_so = table.has_names and bool(name == generated_name(0) or re.fullmatch(_ID_NAME, name))
    if cells.numbers is not None:
        return _counts_up(cells.numbers) or (is_named_so and _all_differ(cells.numbers, table.n_rows))
    values = set(typist.values(0))
    if len(values) < table.n_rows or None in values:
        return False
    if is_named_so:
        return True
    texts = table.spell(cells.distinct)
    if prefix := re.fullmatch(r"([^\W\d]\D*|#)\d+", head[0]):
        return all(map(re.compile(rf"{re.escape(prefix[1])}\d+").fullmatch, texts))
    texts, unit = numbers.bare(texts)
    marks = numbers.fitting_marks(texts)
    return bool(marks) and not unit and _counts_up(array("d", numbers.to_floats(texts, marks[0])))


def _counts_up(data: Floats) -> bool:
    start = data[0]
    return (
        start in (0, 1)
        and data[-1] == start + len(data) - 1
        and data == array("d", range(int(start), int(start) + len(data)))
    )


def _all_differ(data: Floats, n_rows: int) -> bool:
    return len(set(data)) == n_rows and not any(map(isnan, data))


def _is_measurement(classes: tuple[str, ...], n_rows: int) -> bool:
    texts = numbers.bare(classes).texts
    marks = numbers.fitting_marks(texts)
    if n_rows >= _ROWS_TO_TELL["numbers" if marks else "words"] and len(classes) > _NEARLY_ALL * n_rows:
        return True
    fractions = sum(not number.is_integer() for number in numbers.to_floats(texts, marks[0])) if marks else 0
    return fractions > _MOST_FRACTIONAL_CLASSES or (fractions > 4 and 2 * len(classes) > n_rows)
