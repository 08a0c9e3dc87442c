"""`dtree evaluate`: how well trees do on rows that they have not seen."""

from pathlib import Path, PurePath
from typing import Any

import click

from dtree_cli.cli import sources
from dtree_cli.cli.console import notice, progress, write_blocks
from dtree_cli.cli.data_options import data_options
from dtree_cli.cli.evaluate_method import (
    check_method,
    curve_sizes,
    design_from,
    method_options,
    tell_of_few_rows,
)
from dtree_cli.cli.evaluate_sweeps import variants_from
from dtree_cli.cli.learning_options import learning_options
from dtree_cli.cli.options import Command, option
from dtree_cli.cli.output_format import check_not_a_model, chosen_format, refuse_extensions
from dtree_cli.cli.sources import Options
from dtree_cli.core import evaluate as evaluator
from dtree_cli.core.fitting import Fitter
from dtree_cli.core.settings import flag
from dtree_cli.errors import DataError, SettingsError
from dtree_cli.files.atomic import STANDARD_STREAM, check_output, write_file
from dtree_cli.files.load import Source, read_source
from dtree_cli.views.evaluation.study import SIZE, Entry, Study
lazy from dtree_cli.files.write_delimited import Delimited
lazy from dtree_cli.views.evaluation.plots import plot
lazy from dtree_cli.views.evaluation.records import csv_rows, json_text
lazy from dtree_cli.views.evaluation.tables import study_blocks

COMPARING = "Comparing"
PLOTTING = "Plotting"
BY_EXTENSION = {".txt": "table", ".csv": "csv", ".json": "json"}
PLOT_EXTENSIONS = (".png", ".svg", ".pdf")
OTHER_EXTENSIONS = {
    "A picture goes after --plot.": " ".join(PLOT_EXTENSIONS),
    "Write a .csv file, which spreadsheets open.": ".xlsx .xls .ods",
}
MOST_PANELS = 12
NEED_TRAINING_ROWS = ("folds", "loo", "split", "sweep", "learning_curve", "sizes")


@click.command(cls=Command, short_help="Cross-validate, compare algorithms and sweep settings.")
@click.argument("subject", metavar="DATA|MODEL")
@click.argument("test_file", metavar="[TEST]", required=False)
@click.option("-o", "--output", metavar="FILE", help="Where to write it. The extension picks the format.")
@click.option("--format", "format_name", metavar="NAME", help="One of table, csv, json.",
              type=click.Choice(list(BY_EXTENSION.values()), case_sensitive=False))  # fmt: skip
@click.option("--errors", is_flag=True, help="Show and plot error rates instead of accuracies.")
@method_options
@option(COMPARING, "--sweep", metavar="NAME=VALUES", multiple=True,
        help="Try a learning option at 1..6, 0.1..0.5:0.1 or a,b,c; may be repeated.")  # fmt: skip
@option(COMPARING, "--learning-curve", is_flag=True, help="Train on 10%, 20%, ... of the training rows.")
@option(COMPARING, "--sizes", metavar="LIST", help="A learning curve at these sizes: 20,50 or 25%,100%.")
@option(COMPARING, "--details", is_flag=True, help="Add each result's confusion matrix and class table.")
@option(PLOTTING, "--plot", metavar="FILE", help="Draw the results as PNG, SVG or PDF.")
@option(PLOTTING, "--plot-kind", metavar="NAME", type=click.Choice(["scores", "roc", "confusion"]),
        help="scores (the default when comparing), roc or confusion (else both).")  # fmt: skip
@data_options
@learning_options
def evaluate(
    subject: str, test_file: str | None, output: str | None, format_name: str | None, **options: Any
) -> None:
    """\b
      dtree evaluate play.csv --algo id3,c45,cart
      dtree evaluate play.csv --sweep max-depth=1..6 --plot depth.png
      dtree evaluate play.id3.json play-test.csv

    Score the trees that are grown from DATA, or a saved MODEL, on rows that they have not seen.
    """
    if test_file is not None and options["test"] is not None:
        raise SettingsError("There are two test files.", "Give one, with or without --test.")
    options["test"] = options["test"] or test_file
    path = STANDARD_STREAM if output is None else output
    inputs = sources.named_inputs(subject, options["test"], options["validation"])
    check_method(options)
    check_output(path, inputs)
    refuse_extensions(path, "the results are text, CSV or JSON", OTHER_EXTENSIONS)
    form = chosen_format(format_name, path, BY_EXTENSION)
    check_not_a_model(path)
    _check_plot(options, inputs)

    source = read_source(subject)
    study = _of_model(source, options) if sources.is_model(source) else _of_data(source, options)
    if not study.entries[0].result.scores.weight:
        raise DataError("No test row has both a class and a weight above 0.", "Test on other rows.")
    _write(study, form, path, options["details"])
    if options["plot"] is not None:
        _plot(study, options["plot"], options["plot_kind"])


def _of_data(source: Source, options: Options) -> Study:
    variants = variants_from(options)
    sources.check_validation(options, [variant.settings for variant in variants])
    test_source = None if options["test"] is None else read_source(options["test"])
    if test_source is not None:
        sources.check_order(source, test_source)
    loaded = sources.read_data(source, options)
    data = loaded.dataset
    test = sources.read_test(test_source, data.schema, loaded.options, options) if test_source else None
    validation = sources.read_validation(loaded, options)
    seeds = {variant.settings.seed for variant in variants}
    designs = {seed: design_from(options, data, test.dataset if test else None, seed) for seed in seeds}
    design = designs[variants[0].settings.seed]
    tell_of_few_rows(options, data)

    sizes: list[int] | list[None] = [None]
    if options["learning_curve"] or options["sizes"] is not None:
        fewest = max(each.holdout if each.holds_out_rows else 2 for each, _, _ in variants)
        sizes = curve_sizes(options["sizes"], design.n_training, fewest)
    runs = [(variant, size) for variant in variants for size in sizes]
    if options["plot_kind"] in ("roc", "confusion") and len(runs) > MOST_PANELS:
        raise SettingsError(
            f"--plot-kind {options['plot_kind']} draws up to {MOST_PANELS} results, not {len(runs):,}.",
            "Compare fewer, or plot the scores.",
        )
    experiments = [
        evaluator.Experiment(each.settings, designs[each.settings.seed], size) for each, size in runs
    ]
    with progress("Evaluating") as report:
        learner = sources.new_learner(data, [variant.settings for variant in variants], options["jobs"])
        results = evaluator.evaluate(Fitter(learner, validation, options["jobs"], report), experiments)
    entries = [
        Entry(each.settings, each.typed, each.varied | ({SIZE: size} if size else {}), result)
        for (each, size), result in zip(runs, results, strict=True)
    ]
    return Study(_short(source.name), design, _short(test.name) if test else None, entries, options["errors"])


def _of_model(source: Source, options: Options) -> Study:
    for name in (*NEED_TRAINING_ROWS, "validation"):
        if options[name]:
            raise SettingsError(
                f"{flag(name)} grows new trees, and {source.name} is a saved model.",
                "Give the data file instead of the model.",
            )
    model, origin = sources.open_model(source, options)
    if options["test"] is None:
        raise SettingsError(
            "A saved model needs rows to be tested on.",
            "Give a test file after it. To cross-validate, give the data file instead of the model.",
        )
    test = sources.read_test(options["test"], model.schema, origin.options, options)
    result = evaluator.evaluate_model(model, test.dataset, options["jobs"])
    entry = Entry(model.settings, {"algo": model.settings.algo}, {}, result)
    return Study(_short(source.name), None, _short(test.name), [entry], options["errors"])


def _short(name: str) -> str:
    return PurePath(name).name


def _write(study: Study, form: str, path: str, details: bool) -> None:
    if form == "table":
        write_blocks(path, study_blocks(study, details=details))
        return
    lines = (",".join(map(Delimited("csv").spell, row)) + "\n" for row in csv_rows(study))
    write_file(path, json_text(study) if form == "json" else "".join(lines))


def _check_plot(options: Options, inputs: list[str]) -> None:
    path = options["plot"]
    if path is None:
        if options["plot_kind"] is not None:
            raise SettingsError("--plot-kind needs --plot FILE.")
        return
    if Path(path).suffix.lower() not in PLOT_EXTENSIONS:
        raise SettingsError(f"--plot {path}: end the name in one of {' '.join(PLOT_EXTENSIONS)}")
    check_output(path, inputs)


def _plot(study: Study, path: str, kind: str | None) -> None:
    with progress("Plotting"):
        drawn, lacking = plot(study, kind, Path(path).suffix[1:].lower())
    write_file(path, drawn)
    if lacking:
        notice(
            f"The plot has boxes for {lacking[:10]}, which no installed font has. "
            "Install one, such as Noto Sans CJK (on Debian and Ubuntu: apt install fonts-noto-cjk)."
        )
