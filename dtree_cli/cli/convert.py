"""`dtree convert`: the same table in another format."""

from typing import Any

import click

from dtree_cli.cli import sources
from dtree_cli.cli.console import progress
from dtree_cli.cli.data_options import data_options, data_options_from
from dtree_cli.cli.options import Command
from dtree_cli.cli.table_output import checked_format, format_option, open_table
from dtree_cli.core.settings import flag
from dtree_cli.errors import SettingsError
from dtree_cli.files.atomic import is_stream
from dtree_cli.files.conversion import converted
from dtree_cli.files.like import converted_like
from dtree_cli.files.write import write_table
from dtree_cli.views.safe import printable
from dtree_cli.views.words import counted


@click.command(cls=Command, short_help="Write a table as CSV, TSV, ARFF, Excel or Parquet.")
@click.argument("data", metavar="IN")
@click.argument("output", metavar="OUT")
@format_option
@click.option("--like", metavar="TRAIN.arff", help="Give a test set this file's header, as Weka needs.")
@data_options
def convert(data: str, output: str, form: str | None, like: str | None, **options: Any) -> None:
    """\b
      dtree convert grades.xlsx grades.arff --ignore name
      dtree convert test.csv test.arff --like grades.arff

    Write the table IN as CSV, TSV, ARFF, Excel or Parquet, by the extension of OUT. Either may be -.
    """
    inputs = sources.named_inputs(data, like)
    form = checked_format(output, form, inputs, default="csv" if like is None else "arff")
    for name in ("nominal", "numeric", "keep", "fold_case"):
        if like is not None and options[name]:
            raise SettingsError(f"{flag(name)} contradicts --like, which sets the columns.", "Leave it out.")
    with progress("Reading"):
        source, reading = sources.table_source(data), data_options_from(options)
        if like is None:
            table, notices = converted(source, reading, form)
        else:
            table, notices = converted_like(source, reading, sources.table_source(like))
    sources.tell(notices)
    with open_table(output, inputs) as file, progress("Writing"):
        notices = write_table(file, form, table)
    sources.tell(notices)
    if not is_stream(output):
        size = f"{counted(len(table.columns[0].data), 'row')}, {counted(len(table.columns), 'column')}"
        click.echo(f"Saved {printable(output)}: {size}", err=True)
