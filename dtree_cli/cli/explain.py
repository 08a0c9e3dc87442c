"""`dtree explain`: the gain table, the arithmetic behind it, and each pruning decision."""

import shlex
from contextlib import suppress
from typing import Any

import click

from dtree_cli.cli import sources
from dtree_cli.cli.console import write_blocks
from dtree_cli.cli.data_options import data_options
from dtree_cli.cli.explain_formats import FORMATS, Request
from dtree_cli.cli.learning_options import learning_options
from dtree_cli.cli.options import Command
from dtree_cli.cli.output_format import check_not_a_model, chosen_format, refuse_extensions
from dtree_cli.core.model import Model
from dtree_cli.core.schema import find_name
from dtree_cli.errors import SettingsError
from dtree_cli.files.atomic import STANDARD_STREAM, check_output, is_standard_output, open_output
from dtree_cli.views.node_path import OPERATOR, find_node
from dtree_cli.views.working.notation import DIGITS, MOST_DIGITS
lazy from dtree_cli.core.learn import Fit

FORMAT_NAMES = ("table", *FORMATS)
BY_EXTENSION = {
    ".txt": "table",
    ".md": "markdown",
    ".csv": "csv",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
}
OTHER_EXTENSIONS = {
    "Write an .html file: a browser prints it as PDF, and a word processor opens it.": ".pdf .docx .doc .odt",
    "Use `dtree render` for a picture of the tree.": ".png .svg",
    "Write a .csv file, which spreadsheets open.": ".xlsx .xls .ods",
}


@click.command(cls=Command, short_help="Show the gain table and the working at any node.")
@click.argument("subject", metavar="DATA|MODEL")
@click.option("--node", metavar="PATH", help="Explain this node, such as 'Outlook=Sunny,Humidity<=75'.")
@click.option("--all", "all_nodes", is_flag=True, help="Explain every node; with --node, those below it too.")
@click.option("--steps", is_flag=True, help="Write the arithmetic out, as a model answer does.")
@click.option("--pruning", is_flag=True, help="Show each pruning decision, with the figures compared.")
@click.option(
    "--digits",
    type=click.IntRange(1, MOST_DIGITS),
    metavar="N",
    help=f"Decimals (default {DIGITS}; more for tiny gains).",
)
@click.option("-o", "--output", metavar="FILE", help="Where to write it. The extension picks the format.")
@click.option("--format", "format_name", type=click.Choice(FORMAT_NAMES, case_sensitive=False),
              metavar="NAME", help=f"One of {', '.join(FORMAT_NAMES)}.")  # fmt: skip
@click.option("--ascii", "is_ascii", is_flag=True, help="Write log2 and *, for a console without such signs.")
@sources.training_file_option
@data_options
@learning_options
@click.pass_obj
def explain(
    console_encoding: str | None, /, subject: str, output: str | None, format_name: str | None, **options: Any
) -> None:
    """\b
      dtree explain play.csv --algo id3 --node Outlook=Sunny
      dtree explain play.csv --algo id3 --all --steps -o homework.html

    Show how the tree is grown from DATA, or how a saved MODEL was: at the root, unless told otherwise.
    """
    path = STANDARD_STREAM if output is None else output
    check_output(path, [subject, options["validation"], options["training_file"]])
    refuse_extensions(path, "the working is not written in that format", OTHER_EXTENSIONS)
    name = chosen_format(format_name, path, BY_EXTENSION)
    _check_options(name, options)
    check_not_a_model(path)

    opened = sources.open_subject(subject, options, rows="yes", record=True)
    assert opened.training is not None
    lacks_signs = is_standard_output(path) and not "₂".encode(console_encoding or "utf-8", "ignore")
    request = Request(
        training=opened.training,
        nodes=_nodes(opened.training.fit, options),
        steps=options["steps"],
        pruning=options["pruning"],
        importance=not options["node"] and (options["all_nodes"] or not options["pruning"]),
        digits=options["digits"],
    )
    if name == "table":
        write_blocks(path, request.blocks(), opened.inputs, is_ascii=options["is_ascii"] or lacks_signs)
        return
    with open_output(path, opened.inputs) as file:
        file.writelines(map(str.encode, FORMATS[name](request)))


def _nodes(fit: Fit, options: sources.Options) -> list[int] | None:
    """None stands for all."""
    model, start = fit.model, _start(fit, options["node"])
    if options["all_nodes"]:
        return [start, *(branch.node for branch in model.walk(start))] if start else None
    return [] if options["pruning"] and options["node"] is None else [start]


def _start(fit: Fit, path: str | None) -> int:
    try:
        return find_node(fit.model, path)
    except SettingsError as error:
        with suppress(SettingsError):
            find_node(fit.grown or fit.model, path)
            error.hint += " That node was grown, but then pruned: --pruning shows why."
        if other := _other_root(fit.model, path or ""):
            error.hint += f" To split on {other} first, add --root {shlex.quote(other)}."
        raise


def _other_root(model: Model, path: str) -> str | None:
    """The attribute that the path starts with, if the tree starts otherwise."""
    names = [attribute.name for attribute in model.schema.attributes]
    found = find_name(OPERATOR.split(path)[0].strip(), names)
    return None if found is None or found == model.tree.attribute[0] else names[found]


def _check_options(name: str, options: sources.Options) -> None:
    if options["is_ascii"] and name != "table":
        raise SettingsError(f"--ascii does nothing in the {name} format.", "It is for the table format.")
    if name == "json" and options["digits"] is not None:
        raise SettingsError("--digits does nothing in JSON, which has full precision.", "Leave it out.")
    if name == "csv" and options["steps"]:
        raise SettingsError("--steps does not fit in a CSV table.", "Use --format markdown, html or json.")
    if name == "csv" and options["pruning"] and (options["all_nodes"] or options["node"] is not None):
        raise SettingsError("A CSV table holds either nodes or pruning decisions.", "Write them one by one.")
