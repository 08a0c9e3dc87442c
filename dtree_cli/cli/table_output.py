"""Where `convert` and `predict` write their tables."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import click

from dtree_cli.cli.console import is_on_screen
from dtree_cli.errors import SettingsError
from dtree_cli.files.atomic import Inputs, check_output, open_output
from dtree_cli.files.write import FORMATS, TEXT_FORMATS, format_of
from dtree_cli.views.safe import printable

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="Default: by the extension, else CSV.",
)


def checked_format(path: str, chosen: str | None, inputs: Inputs, default: str = "csv") -> str:
    """Refuses what cannot be written, before the work starts."""
    form = format_of(path, chosen, default)
    check_output(path, inputs)
    if form not in TEXT_FORMATS and is_on_screen(path):
        raise SettingsError(f"A terminal cannot show {form}.", "Name a file, or redirect the output.")
    return form


@contextmanager
def open_table(path: str, inputs: Inputs) -> Iterator[IO[bytes]]:
    """Files and pipes get the cells as they are, but a terminal must not be steered by them."""
    with open_output(path, inputs) as file:
        if not is_on_screen(path):
            yield file
            return
        yield (content := io.BytesIO())
        file.write(re.sub(r"[^\t\n]+", lambda run: printable(run[0]), content.getvalue().decode()).encode())
