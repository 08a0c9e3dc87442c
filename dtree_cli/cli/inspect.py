"""`dtree inspect`: how a file is read."""

import json
from typing import Any

import click

from dtree_cli.cli.console import progress, write_blocks
from dtree_cli.cli.data_options import data_options, data_options_from
from dtree_cli.cli.options import Command
from dtree_cli.cli.sources import table_source, tell
from dtree_cli.core.profile import profile
from dtree_cli.files.atomic import STANDARD_STREAM
from dtree_cli.files.load import read_training
from dtree_cli.views.columns import Described, columns_blocks, columns_json


@click.command(cls=Command, short_help="Show how a file is read.")
@click.argument("data")
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "json"], case_sensitive=False),
    default="table",
    help="For people (the default) or for programs.",
)
@data_options
def inspect(data: str, form: str, **options: Any) -> None:
    """\b
      dtree inspect play.csv
      dtree inspect grades.xlsx --sheet 2024 --target result --format json

    Show how a file is read: its columns, types, values and gaps, and what is left out.
    """
    with progress("Reading"):
        loaded = read_training(table_source(data), data_options_from(options), describe_all=True)
        columns = [
            Described(column.attribute, column.role, column.reason, profile(column.attribute, column.data))
            for column in loaded.columns
        ]
    tell(loaded.notices)
    if form == "json":
        click.echo(json.dumps(columns_json(loaded.dataset, columns), ensure_ascii=False, indent=2))
    else:
        write_blocks(STANDARD_STREAM, columns_blocks(loaded.name, loaded.dataset, columns))
