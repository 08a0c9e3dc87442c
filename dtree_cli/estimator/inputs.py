"""`X`, `y` and `sample_weight` as a `Dataset`, by the rules that type a file's columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from dtree_cli.core.dataset import Dataset
from dtree_cli.core.schema import Schema
from dtree_cli.errors import DataError
from dtree_cli.estimator.labels import Labels, labels_of
from dtree_cli.files.cells import listed
from dtree_cli.files.column_types import Typist
from dtree_cli.files.load import DataOptions, Table, read_like, read_training
from dtree_cli.files.matching import places_in
from dtree_cli.files.memory import NUMBER_KINDS, UNREAD, Grid, as_floats, cells_of, kinds_of
from dtree_cli.files.roles import labels_rows
from dtree_cli.files.table import generated_name, table_in_memory
from dtree_cli.files.weights import MAX_WEIGHT
from dtree_cli.files.write import unused_name

_TWO_DIMENSIONS = "Reshape your data to a list of rows, each with a cell for every column: one row is [row]."


class Typed(NamedTuple):
    data: Dataset
    notices: list[str]
    options: DataOptions  # with which the command line would read the same table alike


class Columns(NamedTuple):
    """Those of the X that was fitted."""

    names: list[str]
    are_given: bool  # else the names are generated
    numbering: list[Any] | None = None  # a DataFrame's column labels, where they are no names

    def places(self, schema: Schema) -> list[int]:
        """Where each attribute stands."""
        places = {name: at for at, name in enumerate(_unread(self.names, 0).names)}
        return [places[attribute.name] for attribute in schema.attributes]


def grid_of(x: Any) -> Grid:
    if issparse(x):
        raise TypeError("Sparse data was passed for X, but dense data is required. Use X.toarray().")
    if hasattr(x, "to_pandas"):  # polars and pyarrow
        x = x.to_pandas()
    if isinstance(x, Mapping) and not any(map(pd.api.types.is_list_like, x.values())):
        x = [x]  # one row
    is_listed = isinstance(x, (list, tuple))
    is_records = isinstance(x[0], Mapping) if is_listed and x else isinstance(x, np.ndarray) and x.dtype.names
    if is_records or isinstance(x, Mapping) or np.ma.is_masked(x):
        x = pd.DataFrame(x)
    grid: Grid = x if isinstance(x, pd.DataFrame) else np.asarray(x, object if is_listed else None)
    if grid.ndim != 2:
        raise DataError(f"X has {grid.ndim} dimensions instead of 2.", _TWO_DIMENSIONS)
    for count, noun in zip(grid.shape, ("sample", "feature"), strict=True):
        if not count:
            raise DataError(f"X has 0 {noun}(s) (shape={grid.shape}) while a minimum of 1 is required.")
    if "c" in kinds_of(grid):
        raise DataError("Complex data not supported.")
    return grid


def names_of(grid: Grid) -> list[str] | None:
    """As in scikit-learn, only text counts as a column's name."""
    labels = grid.columns.tolist() if isinstance(grid, pd.DataFrame) else []
    return list(map(str, labels)) if any(isinstance(label, str) for label in labels) else None


def numbering_of(grid: Grid) -> list[Any] | None:
    return grid.columns.tolist() if isinstance(grid, pd.DataFrame) and grid.columns.is_unique else None


def generated_names(width: int) -> list[str]:
    """Those of a file without a header."""
    return list(map(generated_name, range(width)))


def weighted(data: Dataset, sample_weight: Any) -> Dataset:
    if sample_weight is None:
        return data
    n_rows = data.n_rows
    weights = np.array(sample_weight, np.float64)
    weights = np.full(n_rows, weights) if weights.ndim == 0 else weights
    if weights.shape != (n_rows,):
        raise DataError(f"sample_weight has the shape {weights.shape}, but X has {n_rows:,} rows.")
    if not (weights.min() >= 0 and weights.max() <= MAX_WEIGHT):
        raise DataError(f"Each sample_weight must be a number from 0 to {MAX_WEIGHT:g}.")
    if not weights.any():
        raise DataError("Every sample_weight is zero, which leaves no rows.")
    return replace(data, weights=as_floats(weights))


def to_learn_from(grid: Grid, labels: Labels, options: DataOptions) -> Typed:
    """A dtype is a declaration, as in an ARFF header: numbers are numeric and categoricals nominal."""
    given = names_of(grid)
    names = given or generated_names(grid.shape[1])
    if labels.name in names:
        raise DataError(f"X holds the class, '{labels.name}'.", "Drop that column, or rename y.")
    table = _unread([*names, labels.name or unused_name("class", names)], len(grid))
    *names, target = table.names
    asked = replace(table, names=names)
    ignored, keep, numeric = (asked.find_all(getattr(options, n), n) for n in ("ignore", "keep", "numeric"))
    used = set(range(len(names))) - ignored
    is_all_nominal = options.nominal == ("all",) and "all" not in names
    nominal = used - numeric if is_all_nominal else asked.find_all(options.nominal, "nominal")
    kinds = kinds_of(grid)
    declared = {at for at in used - numeric if kinds[at] == "C"}
    cells = cells_of(grid, names, used, declared, options.na)
    numbers = {at for at in used - nominal if cells[at].is_typed}

    def named(places: set[int]) -> tuple[str, ...]:
        return tuple(names[at] for at in sorted(places))

    table = replace(table, columns=[*cells, labels.cells], has_names=given is not None)
    # To declare a column is to keep it. Only an array's first column is above suspicion of labelling rows.
    if given and 0 in declared | numbers and labels_rows(Typist(table, options)):
        declared, numbers = declared - {0}, numbers - {0}
    stored = replace(
        options,
        ignore=named(ignored),
        keep=named(keep),
        numeric=named(numeric),
        nominal=named(nominal | declared),
    )
    loaded = read_training(
        table,
        replace(stored, target=target, nominal=(*stored.nominal, target), numeric=named(numeric | numbers)),
    )
    stored = replace(stored, target=labels.name, spellings=loaded.options.spellings)
    return Typed(loaded.dataset, loaded.notices, stored)


def to_match(
    x: Any,
    y: Any,
    fitted: Columns,
    schema: Schema,
    options: DataOptions,
    tested: Sequence[int] | None = None,
) -> tuple[Dataset, list[str]]:
    """Rows coded by a schema, and notices. `y` may be None. Only the `tested` attributes are read."""
    grid = grid_of(x)
    if fitted.numbering and set(numbering_of(grid) or ()) == set(fitted.numbering):
        grid = grid[fitted.numbering]
    names = names_of(grid) if fitted.are_given else None
    if names is None and grid.shape[1] != len(fitted.names):
        raise DataError(
            f"X has {grid.shape[1]} features, but TreeClassifier is expecting {len(fitted.names)} features "
            f"as input: {listed(fitted.names, 8)}."
        )
    table = _unread(names or fitted.names, len(grid))
    places, kinds = places_in(table, [attribute.name for attribute in schema.attributes]), kinds_of(grid)
    needed = places if tested is None else [places[index] for index in tested]
    # How one column writes its numbers can settle what `1,234` means in another.
    needed = [*needed, *(at for at in places if at is not None and kinds[at] not in NUMBER_KINDS)]
    cells = cells_of(grid, table.names, {at for at in needed if at is not None}, (), options.na)
    columns = dict(zip(table.names, cells, strict=True))
    if y is not None:
        columns[schema.target] = labels_of(y, len(grid)).cells
    table = replace(table, names=list(columns), columns=list(columns.values()))
    matched = read_like(table, schema, replace(options, weight=None), required=tested, labelled=y is not None)
    return matched.dataset, matched.notices


def _unread(names: Sequence[str], n_rows: int) -> Table:
    return table_in_memory("X", [(name, UNREAD) for name in names], n_rows)
