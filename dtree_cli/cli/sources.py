"""From a command's arguments to rows and models, with notices and progress on the way.

`options` is always the command's keyword arguments, which hold the data and learning options as typed.
"""

from __future__ import annotations  # or else the types of `Training`'s fields would load the learner

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import click

from dtree_cli.cli.console import notice, progress
from dtree_cli.cli.data_options import data_options_from
from dtree_cli.cli.learning_options import given_settings, settings_from
from dtree_cli.cli.options import option
from dtree_cli.core.dataset import Dataset
from dtree_cli.core.model import Model
from dtree_cli.core.schema import Schema
from dtree_cli.core.settings import Settings, flag
from dtree_cli.errors import DataError, ModelError, SettingsError
from dtree_cli.files.atomic import STANDARD_STREAM
from dtree_cli.files.load import DataOptions, Loaded, Matched, Source, read_like, read_source, read_training
from dtree_cli.files.model_json import Saved, is_json, load_model
from dtree_cli.files.origin import DataFile, places_of, unchanged_copies
from dtree_cli.files.source import Readable
lazy from dtree_cli.core.cautions import light_weights, pruned_root
lazy from dtree_cli.core.learn import Fit, Learner, is_compiled

Options = Mapping[str, Any]

SLOW_UNCOMPILED_CELLS = 200_000

training_file_option = click.option(
    "--data", "training_file", metavar="FILE", help="A saved model's training file, if it has moved."
)


def sheet_option_for_test(heading: str) -> Callable[[Any], Any]:
    return option(
        heading, "--test-sheet", metavar="NAME", help="The test workbook's sheet (default: --sheet)."
    )


class Training(NamedTuple):
    """A table and the tree grown from it."""

    loaded: Loaded
    validation: Dataset | None
    learner: Learner
    fit: Fit


@dataclass(frozen=True)
class Subject:
    """What a `DATA|MODEL` argument stands for."""

    name: str
    model: Model
    training: Training | None  # None for a saved model whose rows were not asked for, or not found
    data_options: DataOptions  # those of the training file
    inputs: list[str]  # the files behind it, which no output may replace


def open_subject(
    argument: str, options: Options, *, rows: Literal["no", "if found", "yes"] = "no", record: bool = False
) -> Subject:
    """Load a model, or read a table and learn from it. `rows`: whether a saved model's rows are wanted."""
    inputs = named_inputs(argument, options.get("validation"), options.get("training_file"))
    source = read_source(argument)
    if not is_model(source):
        if options.get("training_file"):
            raise SettingsError(f"--data is for a saved model, and {source.name} is a table.")
        settings = checked_settings(options)
        loaded = read_data(source, options)
        training = learn(
            loaded, settings, read_validation(loaded, options), options.get("jobs"), record=record
        )
        return Subject(source.name, training.fit.model, training, loaded.options, inputs)
    saved = open_model(source, options)
    if not options.get("training_file") and (typed := data_options_from(options).to_json()):
        raise _settled_already(typed, source)
    found = None if rows == "no" else _learn_again(saved, argument, options, rows == "yes", record)
    for file in filter(None, (saved.origin.training, saved.origin.validation)):
        inputs += places_of(file, argument)
    return Subject(source.name, saved.model, found, saved.origin.options, inputs)


def named_inputs(*paths: str | None) -> list[str]:
    """Those that were given."""
    if paths.count(STANDARD_STREAM) > 1:
        raise SettingsError("Only one input can be standard input (-).", "Give the other as a file.")
    return [path for path in paths if path is not None]


def is_model(source: Source) -> bool:
    return is_json(source) or source.name.lower().endswith(".json")


def open_model(source: Source, options: Options) -> Saved:
    """Load a model, refusing the learning options, which could not change it."""
    if typed := given_settings(options):
        raise _settled_already(typed, source)
    saved = load_model(source)
    if options.get("validation") and saved.origin.validation is None:
        raise _settled_already(["validation"], source)
    return saved


def check_order(model: Source, data: Source) -> None:
    """For commands that take `MODEL DATA`."""
    if is_json(data) and not is_json(model):
        raise ModelError(
            f"The files are in the wrong order: {data.name} is the model, and {model.name} is not.",
            "Give the model first, then the data.",
        )


def checked_settings(options: Options) -> Settings:
    settings = settings_from(options)
    check_validation(options, [settings])
    return settings


def check_validation(options: Options, compared: Iterable[Settings]) -> None:
    """Refuse a --validation file that none of the settings would use."""
    if options.get("validation") is None:
        return
    if not any(settings.uses_validation for settings in compared):
        raise SettingsError(
            "--validation serves --pre-prune, --prune rep, and --prune ccp without --alpha.",
            "Add one of them. To score the tree on a file, use --test.",
        )
    for name in ("holdout", "holdout_shuffle"):
        if options.get(name) is not None:
            raise SettingsError(f"{flag(name)} contradicts --validation, with which no rows are held out.")


def read_data(source: Readable, options: Options, *, keep_all: bool = False) -> Loaded:
    """Read a table to learn from."""
    with progress("Reading"):
        loaded = read_training(table_source(source), data_options_from(options), keep_all=keep_all)
    tell(loaded.notices)
    return loaded


def check_test_sheet(options: Options, test_file: str | None, test_flag: str) -> None:
    if options["test_sheet"] is not None and test_file is None:
        raise SettingsError(f"--test-sheet needs {test_flag} FILE.", "It may be the training workbook again.")


def options_for_test(trained: DataOptions, options: Options) -> DataOptions:
    """`trained` is how the tree's own rows were read."""
    reading = data_options_from(options).inheriting(trained)
    return replace(reading, sheet=options["test_sheet"] or reading.sheet)


def read_test(source: Readable, schema: Schema, trained: DataOptions, options: Options) -> Matched:
    """Read rows that have a class, to score a tree."""
    with progress("Reading"):
        matched = read_like(table_source(source), schema, options_for_test(trained, options))
    tell_of_test(matched)
    return matched


def tell_of_test(matched: Matched) -> None:
    # --sheet would move the training rows too.
    tell(text.replace("--sheet reads", "--test-sheet reads") for text in matched.notices)


def read_validation(loaded: Loaded, options: Options, source: Readable | None = None) -> Dataset | None:
    """The rows of `source` or else of --validation, if there is one."""
    source = source or options.get("validation")
    if source is None:
        return None
    reading = data_options_from(options).inheriting(loaded.options)
    with progress("Reading"):
        matched = read_like(table_source(source), loaded.dataset.schema, reading)
    tell(matched.notices)
    return matched.dataset


def table_source(source: Readable) -> Source:
    source = read_source(source)
    if is_json(source):
        raise DataError(f"{source.name} is a model or other JSON, not a table.", "Give a file of rows here.")
    return source


def tell(notices: Iterable[str]) -> None:
    for text in notices:
        notice(text)


def new_learner(data: Dataset, compared: Iterable[Settings], jobs: int | None) -> Learner:
    if data.n_rows * len(data.columns) > SLOW_UNCOMPILED_CELLS and not is_compiled():
        notice(
            "This dtree is uncompiled, so it learns about 50 times slower. Reinstall it with a C compiler."
        )
    tell(dict.fromkeys(text for settings in compared for text in light_weights(data, settings)))
    return Learner(data, jobs)


def learn(
    loaded: Loaded, settings: Settings, validation: Dataset | None, jobs: int | None, *, record: bool = False
) -> Training:
    with progress("Learning") as report:
        learner = new_learner(loaded.dataset, [settings], jobs)
        fit = learner.fit(settings, validation=validation, jobs=jobs, progress=report, record=record)
    tell(pruned_root(fit.model))
    return Training(loaded, validation, learner, fit)


def _settled_already(typed: Iterable[str], source: Source) -> SettingsError:
    return SettingsError(
        f"{flag(next(iter(typed)))} cannot change {source.name}, which is a saved model.",
        "Leave it out, or give the data file instead of the model.",
    )


def _learn_again(saved: Saved, path: str, options: Options, needed: bool, record: bool) -> Training | None:
    """A model holds no rows and no working, but the same rows and settings give the same tree."""
    model, origin = saved
    try:
        source = _find(origin.training, path, options.get("training_file"), "training", "--data")
        checks = origin.validation and _find(
            origin.validation, path, options.get("validation"), "validation", "--validation"
        )
    except ModelError as error:
        if needed:
            raise
        notice(str(error))
        return None
    typed = {name: options[name] for name in data_options_from(options).to_json()}
    reading = vars(replace(origin.options, **typed))
    with progress("Reading"):  # its notices were given when the model was trained
        loaded = read_training(table_source(source), data_options_from(reading))
    if loaded.dataset.schema == model.schema:
        validation = read_validation(loaded, reading, checks)
        training = learn(loaded, model.settings, validation, options.get("jobs"), record=record)
        if training.fit.model.tree == model.tree:
            return training
    raise ModelError(
        f"{source.name} does not give the tree that is saved in the model.",
        "Give the file that it was trained on, or use the data file instead of the model.",
    )


def _find(file: DataFile | None, model_path: str, given: str | None, role: str, option: str) -> Source:
    if given is not None:
        return read_source(given)
    hint = f"Give it with {option} FILE."
    if file is None or not file.path:
        raise ModelError(f"The model does not name its {role} file.", hint)
    for source in unchanged_copies(file, model_path):
        return source
    fate = "has changed since" if places_of(file, model_path) else "is not where it was"
    raise ModelError(f"The model's {role} file, {'/'.join(file.path)}, {fate}.", hint)
