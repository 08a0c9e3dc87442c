"""A table's columns, typed for another format so that no value is lost on the way."""

import re
from dataclasses import replace
from itertools import filterfalse
from math import isnan
from typing import cast

from dtree_cli.core.dataset import MAX_CLASSES, Floats
from dtree_cli.core.schema import Schema
from dtree_cli.errors import DataError
from dtree_cli.files import numbers
from dtree_cli.files.cells import HEAD_ROWS, NO_VALUE, as_argument, listed, quoted, without_gaps
from dtree_cli.files.column_types import Typist
from dtree_cli.files.formats import read_table
from dtree_cli.files.matching import places_in
from dtree_cli.files.options import DataOptions
from dtree_cli.files.roles import Column, Roles, is_measurement
from dtree_cli.files.source import Source
from dtree_cli.files.table import Table
from dtree_cli.files.weights import column_weights, row_weights
from dtree_cli.files.write import Output
from dtree_cli.files.write_lines import number_text

# Postcodes and account numbers: a number has no leading zeros, and no more than 16 digits.
_MAY_BE_CODE = re.compile(r"^(?:0[0-9]+|-?[0-9]{16,})$", re.MULTILINE)


def converted(source: Source, options: DataOptions, form: str) -> tuple[Output, list[str]]:
    """Every column that is not ignored, and notices."""
    table = read_table(source, options)
    typist = Typist(table, options)
    roles = Roles(typist, has_class=options.target is not None, keep_all=True)
    last = roles.find_target()
    if roles.target is None and last not in roles.numeric and _is_class(typist, last, form):
        roles.target = last
    columns = [column for column in roles.columns() if column.role != "left out"]
    columns = [c if c.position in roles.numeric else _exact(typist, c) for c in columns]
    weights = row_weights(table, None)
    if roles.weight is not None and (form == "arff" or weights is not None):
        weights = row_weights(table, column_weights(typist, roles.weight))
        columns = [column for column in columns if column.role != "weight"]
    if form != "arff":
        typist.notices += _untyped_notice(table, columns)
    elif roles.target not in (None, columns[-1].position):
        columns.sort(key=lambda column: column.role == "class")
        typist.notices.append(
            f"Moved {quoted(columns[-1].attribute.name)} to the end, where ARFF has its class."
        )
    elif not (columns[-1].attribute.is_nominal or table.declarations or last in roles.numeric):
        name = quoted(columns[-1].attribute.name)
        typist.notices.append(f"The last column, {name}, is no class for a tree. --target names the class.")
    return Output(columns, weights, table.relation), table.notices + typist.notices


def every_column(table: Table, options: DataOptions, schema: Schema) -> list[Column]:
    """Rows that were read for a model. A column that fits no type is text rather than an error."""
    typist = Typist(table, options)
    words = [schema.target, *(attribute.name for attribute in schema.attributes if attribute.is_nominal)]
    nominal = set(places_in(table, words))

    def column(at: int) -> Column:
        declared = table.declaration(at)
        try:
            typed = typist.nominal(at) if at in nominal and not declared else typist.inferred(at)
        except DataError:
            typed = typist.nominal(at, table.values(table.columns[at].distinct, options.na))
        return _exact(typist, Column(*typed, at, is_string=bool(declared and declared.kind == "string")))

    return list(map(column, range(len(table.names))))


def _is_class(typist: Typist, at: int, form: str) -> bool:
    """Whether the last column must be written as categories, though it may look like numbers."""
    table = typist.table
    shortcut = table.columns[at].numbers
    if table.declarations or (shortcut is not None and len(set(filterfalse(isnan, shortcut))) > MAX_CLASSES):
        return False
    values = tuple(dict.fromkeys(filter(None, typist.class_values(at))))
    if len(values) > MAX_CLASSES or is_measurement(values, table.n_rows):
        return False
    if not numbers.fitting_marks(values):
        return not typist.starts_with_dates(at)
    # Elsewhere a number serves as well, as long as it reads back as it was typed.
    return form == "arff" or values != tuple(number_text(n) for n in numbers.java_numbers(values))


def _exact(typist: Typist, column: Column) -> Column:
    """A column of whole numbers stays text if one of them would change as a number."""
    table, at, data = typist.table, column.position, cast("Floats", column.data)
    if column.attribute.kind != "numeric" or column.role == "weight" or table.declarations:
        return column
    if not _are_whole(data[:HEAD_ROWS]):  # this spares most columns a second reading as text
        return column
    values = typist.values(at)
    codes = _MAY_BE_CODE.findall("\n".join(filter(None, values)))
    code = next((code for code in codes if code != f"{float(code):.0f}"), None)
    if code is None or not _are_whole(data):
        return column
    name = column.attribute.name
    typist.notices.append(
        f"{quoted(name)} stays text, as {quoted(code)} would change as a number. "
        f"--numeric {as_argument(name)} makes it numbers."
    )
    texts = typist.nominal(at, [None if value in NO_VALUE else value for value in values])
    return replace(column, attribute=texts.attribute, data=texts.data)


def _are_whole(data: Floats) -> bool:
    return all(map(float.is_integer, filterfalse(isnan, data)))


def _untyped_notice(table: Table, columns: list[Column]) -> list[str]:
    """Categories such as {1,2,3} are told from numbers by nothing but an ARFF header."""
    names = [
        column.attribute.name
        for column in columns[:-1]
        if table.declarations
        and (values := without_gaps(column.attribute.values))
        and numbers.fitting_marks(values)
    ]
    if not names:
        return []
    return [f"The categories of {listed(names)} look like numbers. Read them back with --nominal or --like."]
