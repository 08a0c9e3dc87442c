"""The files that Weka's flags name."""

from array import array
from dataclasses import replace
from typing import NamedTuple

from dtree_cli.cli import sources
from dtree_cli.cli.console import progress
from dtree_cli.cli.data_options import data_options_from
from dtree_cli.cli.sources import Options
from dtree_cli.cli.weka_flags import Flags
from dtree_cli.cli.weka_listing import listing_from
from dtree_cli.core.dataset import MISSING, Dataset
from dtree_cli.core.learn import Learner
from dtree_cli.core.model import Model
from dtree_cli.core.schema import Schema
from dtree_cli.core.settings import flag
from dtree_cli.errors import DataError, ModelError, SettingsError
from dtree_cli.files.atomic import check_output
from dtree_cli.files.cells import as_argument, listed
from dtree_cli.files.load import DataOptions, Loaded, Matched, read_like, read_source, read_training
from dtree_cli.files.model_json import is_json, load_model, save_model
from dtree_cli.files.origin import Origin, refer_to
from dtree_cli.views.weka_predictions import Listing

JAVA_OBJECT = b"\xac\xed"


class Material(NamedTuple):
    data: Dataset  # the training rows; with -l, the test rows
    test_data: Dataset | None
    listing: Listing | None

    # With -t.
    loaded: Loaded | None = None
    learner: Learner | None = None

    # With -l.
    model: Model | None = None


def read_material(flags: Flags, options: Options) -> Material:
    paths = sources.named_inputs(*map(flags.given.get, ("-t", "-T", "-l")))
    sources.check_test_sheet(options, flags.given.get("-T"), "-T")
    if "-d" in flags:
        check_output(flags.given["-d"], paths)
    return _with_model(flags, options) if "-l" in flags else _with_training_rows(flags, options)


def save(model: Model, flags: Flags, material: Material, *, has_all_rows: bool) -> None:
    """The model names its training file only if `explain` would grow the same tree from it."""
    loaded, path = material.loaded, flags.given["-d"]
    assert loaded is not None
    options = replace(loaded.options, keep=tuple(attribute.name for attribute in model.schema.attributes))
    training = refer_to(flags.given["-t"], loaded.checksum, path) if has_all_rows else None
    save_model(model, path, Origin(options, training))


def _with_training_rows(flags: Flags, options: Options) -> Material:
    loaded = _read_training(flags, options)
    data = to_learn = loaded.dataset
    test = _read_test(flags, data.schema, loaded.options, options) if "-T" in flags else None
    if flags.is_id3:
        command = _train_command(flags, loaded, options["test_sheet"])
        _check_for_id3(data, loaded.name, command)
        if test is not None:
            _check_for_id3(test.dataset, test.name, command)
        to_learn = replace(data, weights=array("d", [1]) * data.n_rows)  # only its report heeds weights
    listing = listing_from(flags, [column.attribute.name for column in loaded.columns], data.schema)
    learner = sources.new_learner(to_learn, [flags.settings], options["jobs"])
    return Material(data, test.dataset if test else None, listing, loaded, learner)


def _read_training(flags: Flags, options: Options) -> Loaded:
    source, typed = sources.table_source(flags.given["-t"]), flags.given.get("-c", "last")
    if "-c" in flags and options["target"] is not None:
        raise SettingsError("-c and --target both choose the class.", "Leave one of them out.")
    if typed == "last":
        return sources.read_data(source, options, keep_all=True)
    target = "1" if typed == "first" else typed
    try:
        loaded = read_training(source, data_options_from({**options, "target": target}), keep_all=True)
    except DataError as error:
        raise DataError(error.message.replace("for --target", "for -c"), error.hint) from None
    # To Weka a number is always a position, even where a column has that number for its name.
    names = {str(column.position + 1): column.attribute.name for column in loaded.columns}
    if names.get(target, loaded.target.attribute.name) != loaded.target.attribute.name:
        return sources.read_data(source, {**options, "target": names[target]}, keep_all=True)
    sources.tell(loaded.notices)
    return loaded


def _read_test(flags: Flags, schema: Schema, trained: DataOptions, options: Options) -> Matched:
    """Rows that are only to be predicted need no class column."""
    if not flags.lists_predictions:
        return sources.read_test(flags.given["-T"], schema, trained, options)
    source, reading = sources.table_source(flags.given["-T"]), sources.options_for_test(trained, options)
    with progress("Reading"):
        bare = read_like(source, schema, reading, required=(), labelled=False)
        test = read_like(bare.table, schema, reading, labelled=bare.has_class)
    sources.tell_of_test(test)
    return test


def _with_model(flags: Flags, options: Options) -> Material:
    source = read_source(flags.given["-l"])
    if not is_json(source) and source.data[:2] == JAVA_OBJECT:
        raise ModelError(
            f"{source.name} was saved by Weka itself, and only Weka can load it.",
            f"Save one with: dtree weka {flags.classifier} -t FILE -d MODEL",
        )
    model, origin = load_model(source)
    if model.settings.algo != flags.settings.algo:
        raise ModelError(
            f"{source.name} was grown by {model.settings.algo}, so it is no {flags.classifier} tree.",
            "`dtree evaluate MODEL TEST` scores any model.",
        )
    test = _read_test(flags, model.schema, origin.options, options)
    return Material(
        test.dataset, test.dataset, listing_from(flags, test.table.names, model.schema), model=model
    )


def _check_for_id3(data: Dataset, name: str, command: str) -> None:
    attributes = data.schema.attributes
    if numeric := [attribute.name for attribute in attributes if not attribute.is_nominal]:
        raise DataError(
            f"Weka's Id3 cannot handle numbers or dates, and {name} has them in {listed(numeric)}.",
            f"`{command}` finds thresholds for them. If they are categories, add --nominal all.",
        )
    columns = zip(attributes, data.columns, strict=True)
    if gappy := [attribute.name for attribute, column in columns if MISSING in column]:
        raise DataError(
            f"Weka's Id3 cannot handle missing values, and {name} has them in {listed(gappy)}.",
            f"`{command}` handles them.",
        )


def _train_command(flags: Flags, loaded: Loaded, test_sheet: str | None) -> str:
    words = ["dtree", "train", as_argument(flags.given["-t"]), "--algo", "id3"]
    if "-T" in flags:
        words += ["--test", as_argument(flags.given["-T"])]
    if test_sheet is not None:
        words += ["--test-sheet", as_argument(test_sheet)]
    for name, value in loaded.options.to_json().items():
        if isinstance(value, bool):
            words.append(flag(name if value else f"no_{name}"))
            continue
        for each in value if isinstance(value, list) else [value]:
            words += [flag(name), as_argument(str(each))]
    return " ".join(words)
