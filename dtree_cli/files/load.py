"""The door to every reader: a file goes in, typed columns come out.

    source -> formats -> a Table of cells -> column_types -> roles (to learn from) or matching (for a model)

Each function also takes a `Table`, which is how cells in memory meet the same rules.
"""

from array import array
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import cast

from dtree_cli.core.dataset import MISSING, Dataset, Floats, Ints
from dtree_cli.core.schema import Schema
from dtree_cli.errors import DataError, suggest
from dtree_cli.files.cells import name_likeness, quoted
from dtree_cli.files.column_types import Typist
from dtree_cli.files.formats import read_table
from dtree_cli.files.matching import Matched as Matched
from dtree_cli.files.matching import Vocabulary, match
from dtree_cli.files.options import DataOptions as DataOptions
from dtree_cli.files.roles import Column as Column
from dtree_cli.files.roles import Roles
from dtree_cli.files.source import Readable
from dtree_cli.files.source import Source as Source
from dtree_cli.files.source import read_source as read_source
from dtree_cli.files.table import Table as Table
from dtree_cli.files.table import table_of_rows
from dtree_cli.files.weights import row_weights
lazy from dtree_cli.files.arrow_cells import release_memory


@dataclass(frozen=True)
class Loaded:
    """A table to learn from. It keeps none of the file's text."""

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


def read_training(
    source: Readable | Table, options: DataOptions, *, keep_all: bool = False, describe_all: bool = False
) -> Loaded:
    """With `keep_all`, nothing is left out unasked. With `describe_all`, what is left out is typed too."""
    source = source if isinstance(source, Table) else read_source(source)
    table = _table(source, options)
    is_bulk = table.is_bulk
    checksum = "" if isinstance(source, Table) else source.checksum
    loaded = _training(table, options, checksum, keep_all, describe_all)
    del table
    if is_bulk:
        release_memory()
    return loaded


def read_like(
    source: Readable | Table,
    schema: Schema,
    options: DataOptions,
    *,
    required: Collection[int] | None = None,
    labelled: bool = True,
) -> Matched:
    """Read test, validation or (not `labelled`) prediction rows, matching columns by name.

    Only the `required` attributes (default: all) are read; the others' columns are empty.
    Unless the rows are `labelled`, the class and the weights are not read, and every label is MISSING.
    """
    table = _table(source, options, schema, to_predict=not labelled)
    if labelled:
        _check_rows(table)
    return match(table, schema, options, required, labelled)


def read_rows(rows: Sequence[Sequence[tuple[str, str]]], schema: Schema, options: DataOptions) -> Matched:
    """Rows to predict, as `--row` pairs names with cells. What a row does not name is missing."""
    names = [*(attribute.name for attribute in schema.attributes), schema.target]
    vocabulary = Vocabulary(names, name_likeness)

    def by_name(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
        given: dict[str, str] = {}
        for typed, cell in pairs:
            at = vocabulary.find(typed)
            if at is None:
                raise DataError(f"The model has no attribute {quoted(typed)}.", suggest(typed, names[:-1]))
            if names[at] in given:
                raise DataError(f"--row gives {quoted(names[at])} twice.", hint="Give it once.")
            given[names[at]] = cell
        return given

    def table(columns: list[str]) -> Table:
        cells = [[row.get(name, "?") for name in columns] for row in named]
        return replace(table_of_rows("--row", columns, cells), names=columns)

    named = list(map(by_name, rows))
    shown = list(dict.fromkeys(name for row in named for name in row))
    matched = match(table(names), schema, options, None, labelled=False)
    return replace(matched, table=table(shown), has_class=schema.target in shown)


def _table(
    source: Readable | Table, options: DataOptions, schema: Schema | None = None, *, to_predict: bool = False
) -> Table:
    if isinstance(source, Table):
        return source
    return read_table(read_source(source), options, schema, to_predict=to_predict)


def _training(
    table: Table, options: DataOptions, checksum: str, keep_all: bool, describe_all: bool
) -> Loaded:
    _check_rows(table)
    typist = Typist(table, replace(options, spellings=()))
    roles = Roles(typist, has_class=True, keep_all=keep_all)
    columns = roles.columns(describe_all=describe_all)
    target = next(column for column in columns if column.role == "class")
    used = [column for column in columns if column.role == "attribute"]
    if len(columns) == 1:
        is_packed = not set(",;\t").isdisjoint(target.attribute.name) and not options.sep
        raise DataError(
            f"{table.name} has only one column, {quoted(target.attribute.name)}: a class, but no attribute.",
            hint="Each row seems to sit in one cell. In a spreadsheet, Text to Columns splits it."
            if is_packed
            else "If it has more, name what separates them with --sep.",
        )
    schema = Schema(
        tuple(column.attribute for column in used), target.attribute.name, target.attribute.values
    )
    weights = _weights(table, columns) or array("d", [1]) * table.n_rows
    dataset = Dataset(schema, [column.data for column in used], cast("Ints", target.data), weights)
    notices = table.notices + typist.notices + _unlabelled_notice(table.name, dataset)
    if options.target is None and len(schema.classes) == 1 < table.n_rows:
        only = f"The class {quoted(schema.target)} has only one value, {quoted(schema.classes[0])}."
        notices.append(f"{only} --target chooses another column.")
    weight = None if roles.weight is None else table.names[roles.weight]
    settled = replace(options, spellings=typist.spellings(column.position for column in used), weight=weight)
    return Loaded(dataset, notices, table.name, checksum, columns, table.relation, settled)


def _check_rows(table: Table) -> None:
    if not table.n_rows:
        hint = "Put them below @data." if table.declarations else "If its only line is data, use --no-header."
        raise DataError(f"{table.name} has names but no rows.", hint)


def _weights(table: Table, columns: list[Column]) -> Floats | None:
    return row_weights(table, next((cast("Floats", c.data) for c in columns if c.role == "weight"), None))


def _unlabelled_notice(name: str, data: Dataset) -> list[str]:
    count, target = cast("array[int]", data.labels).count(MISSING), quoted(data.schema.target)
    if count == data.n_rows:
        raise DataError(
            f"{name}: the class {target} is missing in every row.", "Choose another column with --target."
        )
    rows = "1 row has" if count == 1 else f"{count:,} rows have"
    return [f"{rows} no {target} and cannot be learnt from. --target chooses another class."] if count else []
