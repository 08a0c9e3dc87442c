"""A test set under its training file's ARFF header: Weka accepts no other."""

from array import array
from dataclasses import replace
from math import nan
from typing import Any

from dtree_cli.core.dataset import MISSING, UNSEEN
from dtree_cli.core.schema import Attribute, Schema
from dtree_cli.errors import DataError
from dtree_cli.files.cells import listed, quoted
from dtree_cli.files.column_types import Typist
from dtree_cli.files.formats import read_table
from dtree_cli.files.matching import match, named_by_position, places_in
from dtree_cli.files.options import DataOptions
from dtree_cli.files.roles import Column
from dtree_cli.files.source import Source
from dtree_cli.files.table import Table
from dtree_cli.files.weights import column_weights, row_weights
from dtree_cli.files.write import Output


def converted_like(source: Source, options: DataOptions, training: Source) -> tuple[Output, list[str]]:
    header = read_table(training, DataOptions())
    declared = _declared(header)
    attributes = [column.attribute for column in declared]
    target = attributes[-1 if options.target is None else header.find(options.target, "--target")]
    schema = Schema(tuple(other for other in attributes if other is not target), target.name, target.values)
    table = read_table(source, options, schema)
    table = table if table.has_names else replace(named_by_position(table, schema, options), has_names=True)

    places = places_in(table, header.names)
    absent = [name for name, at in zip(header.names, places, strict=True) if at is None]
    if lacking := [name for name in absent if name != target.name]:
        raise DataError(
            f"{table.name} has no column {listed(lacking)}, which {training.name} declares.",
            f"It has {listed(table.names, 10)}. A column may be all ?, and --names renames the columns.",
        )
    columns, notices = _filled(declared, table, places, options)
    if absent:
        notices.append(f"{table.name} has no column {quoted(target.name)}, so that is ? in every row.")

    weight = None if options.weight is None else table.find(options.weight, "--weight")
    weights = row_weights(table, None if weight is None else column_weights(Typist(table, options), weight))
    expected = {*places, weight, *table.find_all(options.ignore, "--ignore")}
    if surplus := [name for at, name in enumerate(table.names) if at not in expected]:
        notices.append(f"Left out {listed(surplus)}: {training.name} has no such attribute.")
    return Output(columns, weights, header.relation), notices


def _declared(header: Table) -> list[Column]:
    """The columns, with no rows yet."""
    if header.declarations is None:
        raise DataError(f"{header.name} is not ARFF, so it has no header to copy.", "Convert it first.")
    return [
        Column(Attribute(name, "nominal", ()), array("i"), at, is_string=True)
        if kind == "string"
        else Column(Attribute(name, kind, values), array("i"), at)
        for at, (name, (kind, values, _)) in enumerate(zip(header.names, header.declarations, strict=True))
    ]


def _filled(
    declared: list[Column], table: Table, places: list[int | None], options: DataOptions
) -> tuple[list[Column], list[str]]:
    coded = [c.position for c in declared if places[c.position] is not None and not c.is_string]
    classless = Schema(tuple(column.attribute for column in declared), "", ())
    matched = match(table, classless, options, coded, labelled=False)

    def filled(column: Column, at: int | None, data: Any) -> Column:
        if at is None:
            data = (
                array("i", [MISSING]) if column.attribute.is_nominal else array("d", [nan])
            ) * table.n_rows
        elif column.is_string:
            own, data = Typist(table, options).nominal(at)
            column = replace(column, attribute=replace(column.attribute, values=own.values))
        elif matched.unseen and column.attribute.is_nominal:
            data = array("i", map({UNSEEN: MISSING}.get, data, data, strict=True))
        return replace(column, data=data)

    notices = list(matched.notices)
    if matched.unseen:
        notices[-1] += " Weka allows only declared values, so these are now gaps."
    return list(map(filled, declared, places, matched.dataset.columns, strict=True)), notices
