"""The door to every table writer: typed columns go in, a whole file comes out."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import compress, count
from pathlib import Path
from typing import IO, NamedTuple

from dtree_cli.core.dataset import MISSING, Floats
from dtree_cli.core.schema import Attribute
from dtree_cli.errors import SettingsError
from dtree_cli.files.atomic import is_stream
from dtree_cli.files.cells import QUESTION_MARK, guarded, listed, tidy
from dtree_cli.files.load import Column
from dtree_cli.files.write_delimited import SEPARATORS, write_delimited
lazy from dtree_cli.files.write_arff import write_arff
lazy from dtree_cli.files.write_excel import write_excel
lazy from dtree_cli.files.write_parquet import write_parquet

TEXT_FORMATS = ("csv", "tsv", "arff")
FORMATS = (*TEXT_FORMATS, "xlsx", "parquet")
_OTHER_EXTENSIONS = {"txt": "csv", "tab": "tsv", "pq": "parquet"}


class Output(NamedTuple):
    columns: list[Column]
    weights: Floats | None  # only ARFF has a place for them: elsewhere they become a column
    relation: str


def format_of(path: str, chosen: str | None, default: str = "csv") -> str:
    """The format that was asked for, else the extension's."""
    if chosen is not None:
        return chosen
    extension = "" if is_stream(path) else Path(path).suffix.lower().removeprefix(".")
    form = _OTHER_EXTENSIONS.get(extension, extension or default)
    if form not in FORMATS:
        raise SettingsError(
            f"Cannot write a table as .{extension}.",
            f"End the name in one of {', '.join(f'.{known}' for known in FORMATS)}, or use --format.",
        )
    return form


def write_table(file: IO[bytes], form: str, output: Output) -> list[str]:
    """Returns notices."""
    columns, weights, relation = output
    if form == "arff":
        write_arff(file, columns, weights, relation)
        return []
    notices = _altered_values(columns, form)
    columns = list(map(_with_marks_quoted, columns))
    if weights is not None:
        columns, name = with_weights(columns, weights)
        notices.append(f"The row weights are now the column '{name}'. Use them with --weight {name}.")
    if form == "parquet":
        write_parquet(file, columns)
    elif form == "xlsx":
        write_excel(file, columns, _gap(columns))
    else:
        write_delimited(file, form, columns, _gap(columns))
    return notices


def with_weights(columns: list[Column], weights: Floats) -> tuple[list[Column], str]:
    """Also gives the new column's name. The last column stays last, as it is the class by default."""
    name = unused_name("weight", [column.attribute.name for column in columns])
    return [*columns[:-1], Column(Attribute(name, "numeric"), weights, len(columns)), columns[-1]], name


def unused_name(wanted: str, taken: Collection[str]) -> str:
    numbered = (f"{wanted}_{number}" for number in count(2))
    return wanted if wanted not in taken else next(name for name in numbered if name not in taken)


def _with_marks_quoted(column: Column) -> Column:
    if "?" not in column.attribute.values:
        return column
    values = tuple(QUESTION_MARK if value == "?" else value for value in column.attribute.values)
    return replace(column, attribute=replace(column.attribute, values=values))


def _altered_values(columns: Sequence[Column], form: str) -> list[str]:
    """Only ARFF, with its quotes, tells empty text from a gap and ` a` from `a`."""
    altered = []
    for attribute in (column.attribute for column in columns):
        values = list(attribute.values)
        read = tidy([guarded(v).replace("\r", "\n") for v in values] if form in SEPARATORS else values)
        if read != values or "" in read or QUESTION_MARK in read:
            pairs = zip(values, read, strict=True)
            altered += [f"{attribute.name}={v}" for v, back in pairs if back != v or v in ("", QUESTION_MARK)]
    return (
        [f"Read back, {listed(altered)} will be trimmed or a gap. Only ARFF keeps them."] if altered else []
    )


def _gap(columns: Sequence[Column]) -> str:
    """An empty cell, unless that would leave a whole row empty, which readers skip."""
    rows: Sequence[int] = range(len(columns[0].data))
    for column in reversed(columns):
        is_gap = MISSING.__eq__ if column.attribute.is_nominal else math.isnan
        rows = list(compress(rows, map(is_gap, map(column.data.__getitem__, rows))))
    return "?" if rows else ""
