"""The door to every reader: a file goes in, typed columns come out."""

from __future__ import annotations

import csv
import io
import re
from array import array
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from dtree_cli.core.dataset import MISSING, UNSEEN, Dataset, Floats, Ints
from dtree_cli.core.schema import Attribute, Schema, index_of
from dtree_cli.files.options import DataOptions as DataOptions
from dtree_cli.files.source import Readable
from dtree_cli.files.source import Source as Source
from dtree_cli.files.source import read_source as read_source


@dataclass(frozen=True)
class Column:
    """One column of a file, typed."""

    attribute: Attribute
    data: Ints | Floats  # as in a Dataset; empty if the column is left out
    position: int  # in the file, from 0
    role: Literal["attribute", "class", "weight", "left out"] = "attribute"
    reason: str = ""  # why it is left out
    is_string: bool = False  # an ARFF string attribute, coded like a nominal one
    date_format: str | None = None  # as an ARFF header declares it


@dataclass(frozen=True)
class Table:
    """A file's own cells."""

    names: list[str]
    n_rows: int
    _cells: list[list[str]]
    is_bulk: bool = False

    def texts(self) -> list[Any]:
        """Each column's cells as written: a list of str or, if `is_bulk`, a pyarrow array of strings."""
        return self._cells


@dataclass(frozen=True)
class Loaded:
    """A table to learn from."""

    dataset: Dataset
    notices: list[str]
    name: str
    checksum: str
    columns: list[Column]  # all of the file's, in its order
    relation: str  # of an ARFF file; else the file's stem
    options: DataOptions  # as given, plus what the file settled; a model stores these

    @property
    def left_out(self) -> list[Column]:
        return [column for column in self.columns if column.role == "left out"]

    @property
    def target(self) -> Column:
        return next(column for column in self.columns if column.role == "class")


@dataclass(frozen=True)
class Matched:
    """Rows coded by a model's schema. Classes that it lacks are added to `dataset.schema`."""

    dataset: Dataset
    notices: list[str]
    name: str
    table: Table
    has_class: bool
    unseen: int  # cells with a value that the schema lacks


@dataclass(frozen=True)
class Contents:
    """A table with no class."""

    columns: list[Column]  # without those of --ignore and --weight
    weights: Floats | None  # from ARFF rows or --weight
    notices: list[str]
    name: str
    relation: str
    table: Table


def read_training(source: Readable, options: DataOptions, *, keep_all: bool = False) -> Loaded:
    """With `keep_all`, nothing is left out unasked."""
    source = read_source(source)
    contents = read_contents(source, options)
    table, columns, notices = contents.table, contents.columns, []
    at = index_of(options.target, table.names, "column") if options.target else len(columns) - 1
    if columns[at].attribute.kind != "nominal":
        columns[at] = _typed(table.names[at], table.texts()[at], at, nominal=True)
    columns[at] = target = replace(columns[at], role="class")
    if not keep_all and table.texts()[0] == [str(row + 1) for row in range(table.n_rows)]:
        columns[0] = replace(columns[0], role="left out", reason="it only labels the rows")
        notices.append(f"Left out '{table.names[0]}': it only labels the rows.")
    used = [column for column in columns if column.role == "attribute"]
    schema = Schema(tuple(c.attribute for c in used), target.attribute.name, target.attribute.values)
    labels: Any = target.data
    dataset = Dataset(schema, [c.data for c in used], labels, array("d", [1]) * table.n_rows)
    return Loaded(dataset, notices, source.name, source.checksum, columns, contents.relation, options)


def read_contents(source: Readable, options: DataOptions) -> Contents:
    """Every column, none of them the class: for converting a file."""
    source = read_source(source)
    text = source.data.decode(options.encoding or "utf-8-sig")
    declared: list[tuple[str, ...] | None]
    if parts := re.split(r"(?im)^@data", text)[1:]:
        found = re.findall(r"(?im)^@attribute\s+('[^']*'|\S+)\s+(?:\{(.*)\})?", text)
        names = [name.strip("'") for name, _ in found]
        declared = [tuple(v.strip().strip("'") for v in vs.split(",")) if vs else None for _, vs in found]
        lines = [line for line in parts[0].splitlines() if line.strip() and line[0] != "%"]
        rows = list(csv.reader(lines, quotechar="'", skipinitialspace=True))
    else:
        names, *rows = filter(None, csv.reader(io.StringIO(text, newline="")))
        declared = [None] * len(names)
    table = Table(names, len(rows), [list(cells) for cells in zip(*rows, strict=True)])
    columns = [_typed(name, table.texts()[at], at, declared[at]) for at, name in enumerate(names)]
    return Contents(columns, None, [], source.name, source.name.rpartition(".")[0], table)


def read_like(
    source: Readable,
    schema: Schema,
    options: DataOptions,
    *,
    required: Collection[int] | None = None,
    labelled: bool = True,
) -> Matched:
    """Read test, validation or (not `labelled`) prediction rows, matching columns by name.

    Only the `required` attributes (default: all) are read; the others' columns are empty.
    Unless the rows are `labelled`, the class is not read and every label is MISSING.
    """
    contents = read_contents(source, options)
    return _match(contents.table, contents.name, schema, required, labelled)


def read_row(
    cells: Mapping[str, str], schema: Schema, options: DataOptions, *, required: Collection[int] | None = None
) -> Matched:
    """One row to predict, as `--row` gives it. An attribute that it does not name is missing."""
    names = [attribute.name for attribute in schema.attributes]
    given = {names[schema.attribute_index(name)]: cell for name, cell in cells.items()}
    full = Table(names, 1, [[given.get(name, "?")] for name in names])
    matched = _match(full, "--row", schema, required, False)
    return replace(matched, table=Table(list(cells), 1, [[cell] for cell in cells.values()]))


def _match(
    table: Table, name: str, schema: Schema, required: Collection[int] | None, labelled: bool
) -> Matched:
    def column(attribute: Attribute) -> Any:
        cells = table.texts()[index_of(attribute.name, table.names, "column")]
        return _typed(attribute.name, cells, 0, attribute.values or None).data

    columns = [
        column(attribute)
        if required is None or at in required
        else array("i" if attribute.is_nominal else "d")
        for at, attribute in enumerate(schema.attributes)
    ]
    labels = array("i", [MISSING]) * table.n_rows
    if labelled:
        labels = column(Attribute(schema.target, "nominal", schema.classes))
    dataset = Dataset(schema, columns, labels, array("d", [1]) * table.n_rows)
    return Matched(dataset, [], name, table, schema.target in table.names, 0)


def _typed(
    name: str, cells: Sequence[str], at: int, values: tuple[str, ...] | None = None, nominal: bool = False
) -> Column:
    if values is None and not nominal:
        try:
            numbers = array("d", [float("nan" if cell in ("", "?") else cell) for cell in cells])
            return Column(Attribute(name, "numeric"), numbers, at)
        except ValueError:
            pass
    values = values or tuple(cell for cell in dict.fromkeys(cells) if cell not in ("", "?"))
    codes = {"": MISSING, "?": MISSING} | {value: code for code, value in enumerate(values)}
    return Column(Attribute(name, "nominal", values), array("i", [codes.get(c, UNSEEN) for c in cells]), at)
