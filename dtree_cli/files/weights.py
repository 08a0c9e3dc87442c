"""Row weights: from a column, or from the braces after ARFF rows."""

from array import array
from math import isfinite, isnan

from dtree_cli.core.dataset import Floats
from dtree_cli.errors import DataError
from dtree_cli.files import numbers
from dtree_cli.files.cells import quoted
from dtree_cli.files.column_types import Typist
from dtree_cli.files.table import Table

MAX_WEIGHT = 1e50  # so that sums and squares of weights stay finite


def column_weights(typist: Typist, at: int) -> Floats:
    weights = typist.required_numbers(at)
    if not _are_weights(weights):
        row = next(row for row, weight in enumerate(weights) if not _are_weights([weight]))
        fault = "is missing" if isnan(weights[row]) else f"is {weights[row]:g}"
        raise _weight_fault(typist.table, row, fault)
    return weights


def row_weights(table: Table, column: Floats | None) -> Floats | None:
    """Those in braces after ARFF rows, times those of the --weight column."""
    if table.weights is None:
        return column
    texts = table.spell([cell[1:-1] for cell in table.weights.distinct])
    for index, text in enumerate(texts):
        if not numbers.plain_number(".").fullmatch(text) or not _are_weights([float(text)]):
            raise _weight_fault(table, table.weights.first_row(index), f"is {quoted(text)}")
    weights: Floats = table.weights.spread(array("d", map(float, texts)))
    return weights if column is None else array("d", map(float.__mul__, weights, column, strict=True))


def _are_weights(weights: Floats | list[float]) -> bool:
    return isfinite(sum(weights)) and min(weights, default=0) >= 0 and max(weights, default=0) <= MAX_WEIGHT


def _weight_fault(table: Table, row: int, fault: str) -> DataError:
    return DataError(
        f"{table.name}, {table.locate(row)}: the weight {fault}.",
        hint=f"A weight is a number from 0 to {MAX_WEIGHT:g}.",
    )
