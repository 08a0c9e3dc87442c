"""Test, validation and prediction rows, coded as a model's schema says."""

from array import array
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from dtree_cli.core.dataset import MISSING, UNSEEN, Dataset, Floats, Ints
from dtree_cli.core.schema import Attribute, Schema
from dtree_cli.errors import DataError, did_you_mean
from dtree_cli.files.cells import GAPS_AMONG_NUMBERS, likeness, listed, name_likeness, quoted
from dtree_cli.files.column_types import Typist
from dtree_cli.files.dates import is_date
from dtree_cli.files.numbers import is_number
from dtree_cli.files.options import DataOptions
from dtree_cli.files.roles import check_classes
from dtree_cli.files.table import Table, generated_name
from dtree_cli.files.weights import column_weights, row_weights


@dataclass(frozen=True)
class Matched:
    """Rows coded by a model's schema. Classes that it lacks are added to `dataset.schema`."""

    dataset: Dataset
    notices: list[str]
    name: str
    table: Table
    has_class: bool
    unseen: int  # cells with a value that the schema lacks


class Vocabulary:
    """Finds a name or a value. Another case or form matches where only one could be meant."""

    def __init__(self, words: Sequence[str], key: Callable[[str], str] = likeness) -> None:
        self._words, self._key = words, key
        self._exact = dict(zip(words, range(len(words)), strict=True))
        self._alike: dict[str, int | None] = {}

    def find(self, word: str) -> int | None:
        if word in self._exact:
            return self._exact[word]
        if not self._alike:
            for at, key in enumerate(map(self._key, self._words)):
                self._alike[key] = None if key in self._alike else at
        return self._alike.get(self._key(word))


def match(
    table: Table, schema: Schema, options: DataOptions, required: Collection[int] | None, labelled: bool
) -> Matched:
    if not table.has_names:
        table = named_by_position(table, schema, options)
    coder = _Coder(table, options)
    wanted = range(len(schema.attributes)) if required is None else set(required)
    *places, target = places_in(table, [*(attribute.name for attribute in schema.attributes), schema.target])
    if absent := [schema.attributes[index].name for index in sorted(wanted) if places[index] is None]:
        raise _absent(table, absent, "which the tree tests", schema, options)
    if labelled and target is None:
        raise _absent(table, [schema.target], "the class", schema, options)
    columns = [
        coder.column(at, attribute)
        if at is not None and index in wanted
        else array("i" if attribute.is_nominal else "d")
        for index, (attribute, at) in enumerate(zip(schema.attributes, places, strict=True))
    ]
    labels: Ints = array("i", [MISSING]) * table.n_rows
    weights = None
    if labelled and target is not None:
        schema, labels = coder.labels(target, schema)
        weights = coder.weights()
    dataset = Dataset(schema, columns, labels, weights or array("d", [1]) * table.n_rows)
    return Matched(
        dataset, table.notices + coder.notices(), table.name, table, target is not None, coder.unseen
    )


def places_in(table: Table, names: list[str]) -> list[int | None]:
    """Where each name stands. A column that bears one name exactly cannot serve for another."""
    places = list(map(Vocabulary(table.names, name_likeness).find, names))
    taken = set(names)
    return [
        None if at is None or (table.names[at] != name and table.names[at] in taken) else at
        for name, at in zip(names, places, strict=True)
    ]


def _absent(table: Table, names: list[str], role: str, schema: Schema, options: DataOptions) -> DataError:
    known = {schema.target, *(attribute.name for attribute in schema.attributes)}
    hint = did_you_mean(names[0], (name for name in table.names if name not in known)) or (
        f"It has {listed(table.names, 10)}. A column may be all ?, and --names renames the columns."
    )
    return DataError(f"{table.name} has no column {listed(names)}, {role}.", _as_trained(options) + hint)


def _as_trained(options: DataOptions) -> str:
    flags = " ".join(options.trained_with)
    return flags and f"The training file was read with {flags}, which this one may need too. "


def named_by_position(table: Table, schema: Schema, options: DataOptions) -> Table:
    """A file without a header has the training file's order, with or without the class and row labels."""
    target = Attribute(schema.target, "nominal", schema.classes)
    attributes, width = list(schema.attributes), len(table.names)
    label = Attribute("", "nominal")
    orders = [
        attributes,
        [*attributes, target],
        [target, *attributes],
        [label, *attributes],
        [label, *attributes, target],
    ]
    by_name = {attribute.name: attribute for attribute in (*attributes, target)}
    if {attribute.name for attribute in attributes} <= set(table.names):
        # The training file had no header either, so the generated names give its positions.
        orders.insert(0, [by_name.get(name, label) for name in table.names])
    orders = [order for order in orders if len(order) == width]
    if not orders:
        raise DataError(
            f"{table.name} has no header and {width} columns; the model has {len(attributes)} attributes.",
            hint=_as_trained(options) + "Add a header, or name the columns with --names.",
        )
    heads = [table.values(cells.head) for cells in table.columns]
    best = max(orders, key=lambda order: sum(map(_fitting, order, heads, strict=True)))
    names = [
        a.name or (generated_name(at) if generated_name(at) not in by_name else f"({at + 1})")
        for at, a in enumerate(best)
    ]
    if names == table.names:
        return table
    notice = f"The columns of {table.name} are taken as {listed(names, 8)}. --names gives another order."
    return replace(table, names=names, notices=[*table.notices, notice])


def _fitting(attribute: Attribute, head: Iterable[str | None]) -> int:
    fits = (
        set(attribute.values).__contains__
        if attribute.is_nominal
        else is_date
        if attribute.kind == "date"
        else is_number
    )
    return sum(map(fits, filter(None, head)))


class _Coder:
    def __init__(self, table: Table, options: DataOptions) -> None:
        self.table, self.typist = table, Typist(table, options)
        self.unseen = 0
        self._unseen_values: list[str] = []

    def column(self, at: int, attribute: Attribute) -> Ints | Floats:
        if attribute.kind == "numeric":
            return self.typist.required_numbers(at)
        if attribute.kind == "date":
            return cast("Floats", self.typist.dates(at, required=True))
        values = self.typist.values(at)
        codes = _codes(values, attribute.values)
        data: array[int] = self.table.columns[at].spread(codes)
        if UNSEEN in codes:
            self.unseen += data.count(UNSEEN)
            unseen = dict.fromkeys(value for value, code in zip(values, codes, strict=True) if code == UNSEEN)
            self._unseen_values += (f"{attribute.name}={value}" for value in unseen)
        return data

    def labels(self, at: int, schema: Schema) -> tuple[Schema, Ints]:
        values = self.typist.values(at)
        codes = _codes(values, schema.classes)
        new: dict[str, int] = {}
        for index, (value, code) in enumerate(zip(values, codes, strict=True)):
            if value is not None and code == UNSEEN:
                is_gap = value in GAPS_AMONG_NUMBERS and all(map(is_number, schema.classes))
                codes[index] = MISSING if is_gap else new.setdefault(value, len(schema.classes) + len(new))
        check_classes(self.table, schema.target, len(schema.classes) + len(new))
        if new:
            self.typist.notices.append(
                f"{self.table.name} has classes that the tree never saw: {listed([*new])}."
            )
        return replace(schema, classes=(*schema.classes, *new)), self.table.columns[at].spread(codes)

    def weights(self) -> Floats | None:
        """A test file need not have the training file's weight column."""
        name = self.typist.options.weight
        at = None if name is None else Vocabulary(self.table.names, name_likeness).find(name)
        if name is not None and at is None:
            self.typist.notices.append(
                f"{self.table.name} has no column {quoted(name)}, so it is not weighted."
            )
        return row_weights(self.table, None if at is None else column_weights(self.typist, at))

    def notices(self) -> list[str]:
        if not self.unseen:
            return self.typist.notices
        cells = "1 cell has a value" if self.unseen == 1 else f"{self.unseen:,} cells have values"
        return [*self.typist.notices, f"{cells} not seen in training: {listed(self._unseen_values)}."]


def _codes(values: list[str | None], known: Sequence[str]) -> array[int]:
    find = Vocabulary(known).find
    found = (MISSING if value is None else find(value) for value in values)
    return array("i", (UNSEEN if code is None else code for code in found))
