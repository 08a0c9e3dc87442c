"""`dtree render`: the tree as text, rules, a picture, a report or code."""

from typing import Any

import click

from dtree_cli.cli import sources
from dtree_cli.cli.console import is_on_screen, notice, show
from dtree_cli.cli.data_options import data_options
from dtree_cli.cli.learning_options import learning_options
from dtree_cli.cli.options import Command, option
from dtree_cli.cli.output_format import check_not_a_model, chosen_format
from dtree_cli.cli.render_formats import FORMATS, MOST_DRAWN_NODES, Request
from dtree_cli.core.outline import Outline
from dtree_cli.core.settings import flag
from dtree_cli.errors import SettingsError
from dtree_cli.files.atomic import STANDARD_STREAM, check_output, write_file
from dtree_cli.views.node_path import find_node
from dtree_cli.views.picture import WHOLE_PICTURE_NODES
lazy from dtree_cli.views.terminal import coloured_tree

PICTURES = "Pictures"
TERMINAL_NODES = 500
BINARY = [name for name, kind in FORMATS.items() if kind.is_binary]
BY_EXTENSION = {extension: name for name, kind in FORMATS.items() for extension in kind.extensions.split()}


@click.command(cls=Command, short_help="Draw the tree, or export it as rules or code.")
@click.argument("subject", metavar="DATA|MODEL")
@click.option("-o", "--output", metavar="FILE", help="Where to write it. The extension picks the format.")
@click.option("--format", "format_name", type=click.Choice(list(FORMATS), case_sensitive=False),
              metavar="NAME", help=f"One of {', '.join(FORMATS)}.")  # fmt: skip
@click.option("--depth", type=click.IntRange(min=0), metavar="N", help="Show only N levels of tests.")
@click.option("--node", metavar="PATH", help="Start at this node, such as 'Outlook=Sunny,Humidity<=75'.")
@sources.training_file_option
@option(PICTURES, "--gains", is_flag=True, help="Show each test's gain.")
@option(PICTURES, "--row", metavar="A=x,B=y", help="Highlight the path of this row.")
@option(
    PICTURES,
    "--direction",
    type=click.Choice(["down", "right"]),
    help="Which way the tree grows (default: down, unless that is too wide for a page).",
)
@option(
    PICTURES,
    "--max-nodes",
    type=click.IntRange(1, MOST_DRAWN_NODES),
    metavar="N",
    help=f"Draw up to N nodes (default: a tree of over {WHOLE_PICTURE_NODES} is folded).",
)
@data_options
@learning_options
def render(
    subject: str,
    output: str | None,
    format_name: str | None,
    depth: int | None,
    node: str | None,
    **options: Any,
) -> None:
    """\b
      dtree render play.csv --algo id3 -o tree.pdf
      dtree render play.id3.json --format rules

    Show a saved MODEL, or the tree that is grown from DATA. Without -o it goes to standard output.
    """
    path = STANDARD_STREAM if output is None else output
    check_output(path, [subject, options["validation"], options["training_file"]])
    name = chosen_format(format_name, path, BY_EXTENSION, BINARY)
    kind = FORMATS[name]
    _check_options(name, options)
    if name == "dict":
        check_not_a_model(path)
    if kind.is_binary and is_on_screen(path):
        raise SettingsError(f"A terminal cannot show a {name.upper()} file.", f"Add -o tree.{name}.")

    is_report = name == "html"
    opened = sources.open_subject(subject, options, rows="if found" if is_report else "no", record=is_report)
    request = Request(opened, find_node(opened.model, node), depth, options)
    if is_on_screen(path) and format_name is None:
        _show_in_colour(request)
    else:
        write_file(path, kind.make(request), opened.inputs)


def _check_options(name: str, options: sources.Options) -> None:
    for wanted in dict.fromkeys(each for kind in FORMATS.values() for each in kind.options):
        if options[wanted] and wanted not in FORMATS[name].options:
            typed = "--data" if wanted == "training_file" else flag(wanted)
            formats = ", ".join(other for other, kind in FORMATS.items() if wanted in kind.options)
            raise SettingsError(f"{typed} does nothing in the {name} format.", f"It is for: {formats}.")


def _show_in_colour(request: Request) -> None:
    outline = Outline(request.subject.model, request.start, request.depth, TERMINAL_NODES)
    show(coloured_tree(outline))
    if outline.is_shortened:
        notice("That is the top of a large tree. --node opens a part, and --format text prints all of it.")
