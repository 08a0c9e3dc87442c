"""`dtree sample`: the tables that come with dtree."""

from pathlib import Path

import click

import dtree_cli
from dtree_cli.cli.options import Command, completing
from dtree_cli.errors import SettingsError, suggest
from dtree_cli.files.atomic import STANDARD_STREAM, open_output, write_file
from dtree_cli.files.conversion import converted
from dtree_cli.files.load import DataOptions, read_source
from dtree_cli.files.write import format_of, write_table

SAMPLES = {
    "play": "Mitchell's 14 days of tennis",
    "play.arff": "The same days as ARFF",
    "play-test": "7 more days, to test on",
    "comfort": "20 rows in Chinese, two of which contradict each other",
    "weather24": "24 days of weather, as in tutorials on C4.5",
    "commute": "30 invented journeys, with numbers and gaps",
}


@click.command(cls=Command, short_help="Print a sample table.")
@click.argument("name", required=False, shell_complete=completing(SAMPLES))
@click.option(
    "-o", "--output", default=STANDARD_STREAM, metavar="FILE", help="A file, in its extension's format."
)
def sample(name: str | None, output: str) -> None:
    """\b
      dtree sample play > play.csv

    Print the sample table NAME. With no NAME, list them.
    """
    if name is None:
        write_file(output, "".join(f"{known:11}{about}\n" for known, about in SAMPLES.items()))
        return
    known = name.lower().removesuffix(".csv")
    if known not in SAMPLES:
        raise SettingsError(f"There is no sample '{name}'.", suggest(name, SAMPLES))
    file_name = known if "." in known else f"{known}.csv"
    path = _folder() / file_name
    own = path.suffix.removeprefix(".")
    form = format_of(output, None, default=own)
    if form == own:
        write_file(output, path.read_bytes())
        return
    table, _ = converted(read_source(path), DataOptions(), form)
    with open_output(output) as file:
        write_table(file, form, table)


def _folder() -> Path:
    """A wheel has the samples inside the package; a checkout has them beside it."""
    package = Path(dtree_cli.__file__).parent
    return package / "sample_data" if (package / "sample_data").is_dir() else package.parent / "sample_data"
