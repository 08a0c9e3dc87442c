"""`dtree predict`: a class for every row."""

import sys
from array import array
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

import click

from dtree_cli.cli import sources
from dtree_cli.cli.console import notice, progress
from dtree_cli.cli.data_options import COLUMNS, data_options, data_options_from
from dtree_cli.cli.options import Command, GroupedOption
from dtree_cli.cli.row_option import typed_rows
from dtree_cli.cli.table_output import checked_format, format_option, open_table
from dtree_cli.core import predict as predicting
from dtree_cli.core.dataset import Dataset
from dtree_cli.core.model import Model
from dtree_cli.core.schema import Attribute
from dtree_cli.core.tree import NO_CLASS
from dtree_cli.errors import SettingsError
from dtree_cli.files.atomic import STANDARD_STREAM, is_stream, write_file
from dtree_cli.files.cells import listed
from dtree_cli.files.load import Column, DataOptions, Matched, Source, read_like, read_source
from dtree_cli.files.model_json import load_model
from dtree_cli.files.origin import places_of
from dtree_cli.files.write import unused_name
from dtree_cli.files.write_delimited import SEPARATORS
from dtree_cli.files.write_labelled import write_bare, write_labelled
from dtree_cli.views.safe import printable
from dtree_cli.views.words import counted
lazy from dtree_cli.views.why import Why


@click.command(cls=Command, short_help="Give each row a class, with a saved model.")
@click.argument("model_path", metavar="MODEL")
@click.argument("data", required=False)
@click.option(
    "--row", "rows", metavar="A=x,B=y", multiple=True, help="A row in place of DATA; may be repeated."
)
@click.option("--proba", is_flag=True, help="Add each class's probability, as p_CLASS.")
@click.option("--why", is_flag=True, help="Add the path, the leaf's counts and any blend.")
@click.option("--bare", is_flag=True, help="Leave out the header and the input's columns.")
@click.option("-o", "--output", default=STANDARD_STREAM, metavar="FILE", help="Write the table to a file.")
@format_option
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Threads (default: all cores).")
@data_options
def predict(model_path: str, data: str | None, rows: tuple[str, ...], output: str, **options: Any) -> None:
    """\b
      dtree predict play.c45.json new.csv -o labelled.csv
      dtree predict play.c45.json --row Outlook=Rain,Wind=Strong --why

    Print the rows of DATA (default: standard input) with the class that MODEL gives each, as `predicted`.
    """
    data = _data_argument(model_path, data, rows)
    inputs = sources.named_inputs(model_path, data)
    form = checked_format(output, options["form"], inputs)
    if options["bare"] and form not in SEPARATORS:
        raise SettingsError(
            f"--bare writes no header, which {form} needs.", "Write CSV, or leave --bare out."
        )

    for option in (option for option in _SETTLED if options[str(option.name)]):
        notice(f"{option.opts[0]} has no effect here: the model says what each column is.")

    model_file, source = read_source(model_path), None if data is None else read_source(data)
    if source is not None:
        sources.check_order(model_file, source)
    model, origin = load_model(model_file)
    for file in filter(None, (origin.training, origin.validation)):
        inputs += places_of(file, model_path)
    reading = data_options_from(options).inheriting(origin.options)
    matched = _read(source, model, reading) if source is not None else _typed(rows, model, reading)

    is_for_reading = output == STANDARD_STREAM and not options["bare"] and not options["form"]
    if rows and options["why"] and is_for_reading:
        write_file(output, "\n".join(_accounts(model, matched.dataset, rows, options["proba"])))
        return
    added = _new_columns(model, matched.dataset, options)
    with open_table(output, inputs) as out:
        if options["bare"]:
            write_bare(out, form, added)
        else:
            added = _renamed(added, matched.table.names)
            sources.tell(write_labelled(out, form, matched.table, added, model.schema, reading))
    if not is_stream(output):
        click.echo(f"Saved {printable(output)}: {counted(matched.table.n_rows, 'row')}", err=True)


# A script may pass the same data options to every command, but the model has settled these.
_SETTLED = [
    option for option in predict.params if isinstance(option, GroupedOption) and option.heading == COLUMNS
]
for _option in _SETTLED:
    _option.hidden = True


def _data_argument(model_path: str, data: str | None, rows: tuple[str, ...]) -> str | None:
    if rows and data is not None:
        raise SettingsError(
            f"--row takes the place of DATA, but {data} is given too.", "Quote a row with spaces."
        )
    if rows or data is not None:
        return data
    if model_path == STANDARD_STREAM or sys.stdin is None or sys.stdin.isatty():
        raise SettingsError("There are no rows to predict.", "Give a file after the model, or --row A=x,B=y.")
    return STANDARD_STREAM


def _read(source: Source, model: Model, options: DataOptions) -> Matched:
    with progress("Reading"):
        matched = read_like(
            sources.table_source(source), model.schema, options, required=model.tree.tested, labelled=False
        )
    sources.tell(matched.notices)
    return matched


def _typed(rows: tuple[str, ...], model: Model, options: DataOptions) -> Matched:
    matched = typed_rows(rows, model.schema, options)
    sources.tell(matched.notices)
    visited = (visit.node for _, visits in predicting.routes(model, matched.dataset) for visit in visits)
    tested = (model.tree.attribute[node] for node in visited if not model.tree.is_leaf(node))
    names = dict.fromkeys(model.schema.attributes[at].name for at in tested)
    if absent := [name for name in names if name not in matched.table.names]:
        notice(f"The tree asks for {listed(absent)}. What --row does not give counts as missing.")
    return matched


def _new_columns(model: Model, data: Dataset, options: dict[str, Any]) -> list[Column]:
    classes = model.schema.classes
    labels, probabilities = predicting.predict(
        model, data, probabilities=options["proba"], jobs=options["jobs"]
    )
    if unclassified := array("i", bytes(labels)).count(NO_CLASS):
        notice(f"{counted(unclassified, 'row')} reached a leaf with no class, and so got none.")
    columns = [Column(Attribute("predicted", "nominal", classes), labels, 0)]
    if probabilities is not None:
        flat = array("d", bytes(probabilities))
        for label, name in enumerate(classes):
            columns.append(Column(Attribute(f"p_{name}", "numeric"), flat[label :: len(classes)], 0))
    if options["why"]:
        columns.append(_why_column(model, data))
    return columns


def _why_column(model: Model, data: Dataset) -> Column:
    why, lines, codes = Why(model), [], array("i")
    with progress("Explaining"):
        for number, visits in predicting.routes(model, data):
            codes.append(number)
            if visits:
                lines.append(why.line(visits))
    return Column(Attribute("why", "nominal", tuple(lines)), codes, 0, is_string=True)


def _accounts(model: Model, data: Dataset, rows: tuple[str, ...], with_probabilities: bool) -> Iterator[str]:
    why, n_classes = Why(model), len(model.schema.classes)
    labels, flat = predicting.predict(model, data, probabilities=True)
    assert flat is not None
    for row, typed in enumerate(rows):
        probabilities = flat[row * n_classes : (row + 1) * n_classes]
        lines = why.lines(predicting.visits(model, data, row), data, row, probabilities, with_probabilities)
        heading = [printable(f"Row {row + 1}: {typed}")] if len(rows) > 1 else []
        yield "\n".join([*heading, *lines, why.verdict(labels[row], probabilities), ""])


def _renamed(columns: list[Column], taken: Collection[str]) -> list[Column]:
    """The input may have been through `predict` before."""
    names = {c.attribute.name: unused_name(c.attribute.name, taken) for c in columns}
    if changed := [name for name in names if names[name] != name]:
        notice(
            f"The input has {listed(changed)} already, so the new is {listed([names[n] for n in changed])}."
        )
    return [replace(c, attribute=replace(c.attribute, name=names[c.attribute.name])) for c in columns]
