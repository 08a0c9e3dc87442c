"""`dtree train`: grow a tree, print it and save it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from dtree_cli.cli import sources
from dtree_cli.cli.console import is_on_screen, notice, show
from dtree_cli.cli.data_options import data_options
from dtree_cli.cli.learning_options import learning_options
from dtree_cli.cli.options import Command
from dtree_cli.cli.output_format import refuse_extensions
from dtree_cli.core.dataset import Dataset
from dtree_cli.core.importance import importances
from dtree_cli.core.model import Model
from dtree_cli.core.predict import accuracy
from dtree_cli.errors import DataError, SettingsError
from dtree_cli.files.atomic import check_output, is_standard_output, is_stream
from dtree_cli.files.cells import as_argument
from dtree_cli.files.model_json import holds_model, save_model
from dtree_cli.files.origin import Origin, refer_to
from dtree_cli.files.source import read_source
from dtree_cli.views.safe import printable
from dtree_cli.views.summary import Summary, summary_lines
from dtree_cli.views.text import outline_lines, short_outline
lazy from dtree_cli.views.terminal import coloured_tree

# A model under such a name is a slip, and would cost the file that has the name now.
OTHER_EXTENSIONS = {
    "Tables are written by `dtree predict` and `dtree convert`.": ".csv .tsv .arff .xlsx .xls .ods .parquet",
    "Use `dtree render` for pictures and exports.": ".pdf .svg .png .dot .html .txt .sql .py",
}


@click.command(cls=Command, short_help="Grow a tree, print it and save it.")
@click.argument("data")
@click.option("-o", "--output", metavar="MODEL", help="Where to save it; - prints the model alone.")
@click.option("--no-save", is_flag=True, help="Only print the tree.")
@click.option("--test", metavar="FILE", help="Add the accuracy on these rows.")
@sources.sheet_option_for_test("Options")
@click.option("--timings", is_flag=True, help="Print the seconds spent on reading, fitting and saving.")
@data_options
@learning_options
def train(
    data: str, output: str | None, no_save: bool, test: str | None, timings: bool, **options: Any
) -> None:
    """\b
      dtree train play.csv --algo id3 --test play-test.csv

    Grow a tree from DATA, print it, and save it as STEM.ALGO.json in the working folder.
    """
    settings = sources.checked_settings(options)
    inputs = sources.named_inputs(data, options["validation"], test)
    sources.check_test_sheet(options, test, "--test")
    if no_save and output is not None:
        raise SettingsError("--no-save contradicts -o.", "Leave one of them out.")
    path = None if no_save else _model_path(output, data, settings.algo, inputs)

    with _timed("read", timings):
        loaded = sources.read_data(data, options)
        validation_file = None if options["validation"] is None else read_source(options["validation"])
        validation = sources.read_validation(loaded, options, validation_file)
        schema = loaded.dataset.schema
        test_rows = None if test is None else sources.read_test(test, schema, loaded.options, options).dataset
    with _timed("fit", timings):
        training = sources.learn(loaded, settings, validation, options["jobs"])
    with _timed("save", timings):
        if path is not None:
            origin = Origin(
                loaded.options,
                refer_to(data, loaded.checksum, path),
                refer_to(options["validation"], validation_file.checksum, path) if validation_file else None,
            )
            save_model(training.fit.model, path, origin, inputs)

    is_piped = path is not None and is_standard_output(path)
    if not is_piped:
        _print_tree(training.fit.model, "MODEL" if path is None or is_stream(path) else as_argument(path))
    if not is_piped or test_rows is not None:
        lines = summary_lines(_summary(training, test_rows, options["jobs"]))
        click.echo("\n".join(["", *lines]), err=is_piped)
    if path is not None and not is_stream(path):
        click.echo(f"Saved {printable(path)}", err=True)


def _model_path(output: str | None, data: str, algo: str, inputs: list[str]) -> str:
    """Checked before the work starts, so that none is wasted."""
    path = f"{_stem(data)}.{algo}.json" if output is None else output
    check_output(path, inputs)
    refuse_extensions(path, "a model is JSON, so name it .json", OTHER_EXTENSIONS)
    if output is None and Path(path).exists() and (is_stream(path) or not holds_model(path)):
        raise DataError(f"Will not write over {path}: it is not a dtree model.", "Use -o MODEL or --no-save.")
    return path


def _stem(data: str) -> str:
    return "stdin" if is_stream(data) else Path(data.removesuffix(".gz")).stem


@contextmanager
def _timed(step: str, wanted: bool) -> Iterator[None]:
    start = time.perf_counter()
    yield
    if wanted:
        click.echo(f"{step} {time.perf_counter() - start:.4f}", err=True)


def _print_tree(model: Model, saved_as: str) -> None:
    outline = short_outline(model)
    if is_on_screen():
        show(coloured_tree(outline))
    else:
        click.echo("\n".join(outline_lines(outline)))
    if outline.is_shortened:
        notice(f"That is the top of a large tree. `dtree render {saved_as} --format text` prints all of it.")


def _summary(training: sources.Training, test_rows: Dataset | None, jobs: int | None) -> Summary:
    model, data = training.fit.model, training.loaded.dataset
    return Summary(
        model,
        rows=data.n_rows,
        rows_grown_on=len(training.fit.rows),
        left_out=[column.attribute.name for column in training.loaded.left_out],
        importances=importances(model),
        accuracy=accuracy(model, data, jobs=jobs),
        test_accuracy=None if test_rows is None else accuracy(model, test_rows, jobs=jobs),
        alpha=training.fit.alpha,
    )
