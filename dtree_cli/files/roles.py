"""What each column of a table is for: an attribute, the class, the weights, or nothing."""

import re
from array import array
from dataclasses import dataclass, replace
from itertools import count, filterfalse
from math import inf, isnan
from operator import eq
from typing import Literal

from dtree_cli.core.dataset import MAX_CLASSES, Floats, Ints
from dtree_cli.core.schema import Attribute
from dtree_cli.errors import DataError, SettingsError
from dtree_cli.files import numbers
from dtree_cli.files.cells import HEAD_ROWS, as_argument, listed, quoted, without_gaps
from dtree_cli.files.column_texts import ColumnTexts
from dtree_cli.files.column_types import Typed, Typist
from dtree_cli.files.table import Table, generated_name
from dtree_cli.files.weights import column_weights

IGNORED = "named in --ignore"
ROW_LABELS = "it only labels the rows"
FREE_TEXT = "it is a string attribute"
NO_VALUES = "it has no values"

_FEWEST_LABELLED_ROWS = 3
_ROWS_PER_GAP = 10  # among row labels; with more gaps, they may be headings of groups
_FEWEST_UNIQUE_ROWS = 10
_ID_NAME = (
    r"(?i:id|no\.?|nr\.?|n°|№(?: ?п/п)?|#|idx|index|row(?:[ _]?(?:no|num|number|names?))?"
    r"|uuid|unnamed: 0|ид|номер)"
    r"|(?i:.*[ _.-](?:id|no\.?)|id[ _.-].*)|.*[a-z](?:Id|ID)|.*(?:编号|編號|序号|序號|学号|工号|番号)"
)
_PREFIXED = r"([^\W\d]\D*|#)\d+"
# A class is a measurement if more of its values than this are fractions, or nearly all of its rows differ.
_MOST_FRACTIONAL_CLASSES = 10
_MOST_FRACTIONAL_CLASSES_OF_FEW_ROWS = 4  # where there are under two rows to a class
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
        self.target = self.find_target() if has_class else None
        self._check_options()

    def find_target(self) -> int:
        if self.typist.options.target is not None:
            return self.table.find(self.typist.options.target, "--target")
        others = [at for at in range(len(self.table.names)) if at not in self.ignored and at != self.weight]
        if not others:
            raise SettingsError("The options leave no column to be the class.", "Ignore fewer columns.")
        return others[-1]

    def _check_options(self) -> None:
        target = set() if self.target is None else {self.target}
        weight = set() if self.weight is None else {self.weight}
        for first, second, both in (
            ("--ignore", "--keep", self.ignored & self.kept),
            ("--nominal", "--numeric", self.nominal & self.numeric),
            ("--ignore", "--target", self.ignored & target),
            ("--ignore", "--weight", self.ignored & weight),
            ("--nominal", "--weight", self.nominal & weight),
            ("--weight", "--target", weight & target),
            ("--numeric", "the class, which is always nominal,", self.numeric & target),
        ):
            if both:
                name = quoted(self.table.names[min(both)])
                raise SettingsError(f"{first} and {second} both claim the column {name}.", "Choose one.")

    def columns(self, *, describe_all: bool = False) -> list[Column]:
        """With `describe_all`, even the columns that are left out are typed."""
        columns = [self._column(at, describe_all) for at in range(len(self.table.names))]
        for reason in (ROW_LABELS, FREE_TEXT, NO_VALUES):
            if names := [column.attribute.name for column in columns if column.reason == reason]:
                why = reason if len(names) == 1 else reason.replace("it ", "each ", 1)
                keep = f"--keep {as_argument(names[0])}"
                self.typist.notices.append(f"Left out {listed(names)}: {why}. {keep} uses it.")
        return columns

    def _column(self, at: int, describe_all: bool) -> Column:
        name = self.table.names[at]
        if at == self.weight:
            return Column(Attribute(name, "numeric"), column_weights(self.typist, at), at, "weight")
        if at == self.target:
            return self._as_declared(Column(*self._class(at), at, "class"))
        reason = self._reason_to_leave_out(at)
        if reason == IGNORED or (reason and not self.keep_all):
            typed = self._described(at) if describe_all else Typed(Attribute(name, "nominal"), array("i"))
            return self._as_declared(Column(*typed, at, "left out", reason))
        typed = self._typed(at)
        if reason == ROW_LABELS or self._is_unique(at, typed.attribute):
            why = "only labels the rows" if reason else "has another value in every row"
            self.typist.notices.append(f"{quoted(name)} {why}. --ignore {as_argument(name)} leaves it out.")
        return self._as_declared(Column(*typed, at))

    def _as_declared(self, column: Column) -> Column:
        """With what an ARFF header says of it, unless an option has changed its type."""
        at = column.position
        declared = self.table.declaration(at)
        if declared is None or at in self.nominal or at in self.numeric:
            return column
        return replace(column, is_string=declared.kind == "string", date_format=declared.date_format)

    def _typed(self, at: int) -> Typed:
        if at in self.numeric:
            return Typed(Attribute(self.table.names[at], "numeric"), self.typist.required_numbers(at))
        if at in self.nominal or self.is_all_nominal:
            return self.typist.nominal(at)
        return self.typist.inferred(at)

    def _described(self, at: int) -> Typed:
        """A column that is not used causes no notice and no error."""
        quiet = Typist(self.table, self.typist.options)
        try:
            return quiet.inferred(at)
        except DataError:
            return quiet.nominal(at, self.table.values(self.table.columns[at].distinct, quiet.options.na))

    def _is_unique(self, at: int, attribute: Attribute) -> bool:
        """Such a column, of names for instance, wins every split by gain."""
        is_guessed = self.target is not None and not self.table.declarations and at not in self.kept
        return is_guessed and len(attribute.values) == self.table.n_rows >= _FEWEST_UNIQUE_ROWS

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
        if at > 0:
            return None
        others = set(range(1, len(self.table.names))) - self.ignored - {self.target, self.weight}
        return ROW_LABELS if others and labels_rows(self.typist) else None

    def _class(self, at: int) -> Typed:
        name, declared = self.table.names[at], self.table.declaration(at)
        typed = self.typist.nominal(at, self.typist.class_values(at))
        classes = typed.attribute.values
        is_meant = at in self.nominal or self.is_all_nominal or (declared and declared.kind == "nominal")
        if not is_meant and is_measurement(classes, self.table.n_rows):
            raise DataError(
                f"{self.table.name}: the class {quoted(name)} has {len(classes):,} different values in "
                f"{self.table.n_rows:,} rows ({listed(classes, 3)}), like an ID or a measurement.",
                hint="dtree predicts categories. Choose another column with --target (1 is the first), "
                f"or make each value a class with --nominal {as_argument(name)}.",
            )
        check_classes(self.table, name, len(classes))
        return typed


def check_classes(table: Table, name: str, n_classes: int) -> None:
    if n_classes > MAX_CLASSES:
        raise DataError(
            f"{table.name}: {quoted(name)} has {n_classes:,} classes; the limit is {MAX_CLASSES:,}.",
            hint="Choose another column with --target, or merge some classes.",
        )


def labels_rows(typist: Typist) -> bool:
    """Whether the first column does no more than that. A few of its cells may be gaps."""
    table = typist.table
    cells, name = table.columns[0], table.names[0]
    head = without_gaps(table.values(cells.head, typist.options.na))
    if len(head) < _FEWEST_LABELLED_ROWS or len(set(head)) < len(head):
        return False
    is_named_so = table.has_names and bool(name == generated_name(0) or re.fullmatch(_ID_NAME, name))
    prefix = re.fullmatch(_PREFIXED, head[0])
    if cells.numbers is not None:
        if _counts_up(cells.numbers) or (is_named_so and _all_differ(cells.numbers)):
            return True
        if not is_named_so:  # else the text decides: long IDs can round to one number
            return False
    elif not (is_named_so or prefix or min(_plain_numbers(head), default=inf) <= HEAD_ROWS):
        return False
    column = ColumnTexts(table, 0, typist.values(0), required=False)
    if is_named_so or prefix:
        counter = re.compile(rf"{re.escape(prefix[1] if prefix else '')}\d+")
        is_alike = is_named_so or all(map(counter.fullmatch, column.texts))
        return is_alike and _others_are_gaps(column.spread([0] * len(column.texts)), len(set(column.texts)))
    found = _plain_numbers(column.texts)
    return bool(found) and _counts_up(column.spread(found))


def _plain_numbers(texts: list[str]) -> list[float]:
    """None of them, unless all are numbers without a unit."""
    texts, unit, _ = numbers.bare(texts)
    marks = numbers.fitting_marks(texts)
    return numbers.to_floats(texts, marks[0]) if marks and not unit else []


def _counts_up(data: Floats) -> bool:
    def in_step(items: Floats, start: int) -> int:
        return sum(map(eq, items, count(start)))

    head = data[:HEAD_ROWS]
    starts = (start for start in (0, 1) if in_step(head, start) + sum(map(isnan, head)) == len(head))
    return any(_others_are_gaps(data, in_step(data, start)) for start in starts)


def _all_differ(data: Floats) -> bool:
    return _others_are_gaps(data, len(set(filterfalse(isnan, data))))


def _others_are_gaps(data: Floats, n_labelled: int) -> bool:
    others = len(data) - n_labelled
    return not others or (others <= max(1, len(data) // _ROWS_PER_GAP) and others == sum(map(isnan, data)))


def is_measurement(classes: tuple[str, ...], n_rows: int) -> bool:
    texts = numbers.bare(classes).texts
    marks = numbers.fitting_marks(texts)
    if n_rows >= _ROWS_TO_TELL["numbers" if marks else "words"] and len(classes) > _NEARLY_ALL * n_rows:
        return True
    fractions = sum(not number.is_integer() for number in numbers.to_floats(texts, marks[0])) if marks else 0
    has_few_rows = n_rows < 2 * len(classes)
    return fractions > (_MOST_FRACTIONAL_CLASSES_OF_FEW_ROWS if has_few_rows else _MOST_FRACTIONAL_CLASSES)
