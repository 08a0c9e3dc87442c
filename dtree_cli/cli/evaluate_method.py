"""The options that say which rows test a tree, and how many train it."""

import math

import click

from dtree_cli.cli.console import notice
from dtree_cli.cli.evaluate_sweeps import listed_values
from dtree_cli.cli.options import option, together
from dtree_cli.cli.sources import Options, check_test_sheet, sheet_option_for_test
from dtree_cli.core.dataset import Dataset
from dtree_cli.core.designs import CrossValidation, Design, percentage_split, supplied_test
from dtree_cli.core.settings import flag
from dtree_cli.errors import DataError, SettingsError

TESTING = "Test rows (default: 10-fold cross-validation)"
METHODS = ("folds", "loo", "split", "test")
DEFAULT_FOLDS = 10
DEFAULT_SIZES = ",".join(f"{percent}%" for percent in range(10, 101, 10))

method_options = together(
    option(TESTING, "--folds", type=click.IntRange(min=2), metavar="N", help="Stratified folds, as Weka's."),
    option(TESTING, "--loo", is_flag=True, default=None, help="Leave one row out at a time."),
    option(TESTING, "--split", metavar="SHARE", help="Train on this share, such as 0.66; test on the rest."),
    option(TESTING, "--preserve-order", is_flag=True, default=None, help="Do not shuffle before --split."),
    option(TESTING, "--test", metavar="FILE", help="Test on this file."),
    sheet_option_for_test(TESTING),
)


def check_method(options: Options) -> None:
    chosen = [flag(name) for name in METHODS if options[name] is not None]
    if len(chosen) > 1:
        raise SettingsError(
            f"{chosen[0]} and {chosen[1]} both choose the test rows.", "Leave one of them out."
        )
    check_test_sheet(options, options["test"], "--test")
    if options["preserve_order"] and options["split"] is None:
        raise SettingsError("--preserve-order needs --split.")
    if options["split"] is not None:
        _split_percent(options["split"])


def design_from(options: Options, data: Dataset, test_data: Dataset | None, seed: int) -> Design:
    if test_data is not None:
        return supplied_test(data, test_data)
    if data.n_rows < 2:
        raise DataError("One row cannot both train and test a tree.", "Give more rows, or --test FILE.")
    if options["split"] is not None:
        percent = _split_percent(options["split"])
        split = percentage_split(data, percent, None if options["preserve_order"] else seed)
        if not 0 < split.n_training < data.n_rows:
            lacking = "test" if split.n_training else "train"
            message = f"--split {options['split']} leaves none of the {data.n_rows:,} rows to {lacking} on."
            raise DataError(message, "Choose a share nearer to 0.5.")
        return split
    n_folds = data.n_rows if options["loo"] else options["folds"] or min(DEFAULT_FOLDS, data.n_rows)
    if n_folds > data.n_rows:
        raise DataError(
            f"There are more folds ({n_folds:,}) than rows ({data.n_rows:,}).", "Use fewer, or --loo."
        )
    return CrossValidation(data, n_folds, seed)


def tell_of_few_rows(options: Options, data: Dataset) -> None:
    if data.n_rows < DEFAULT_FOLDS and all(options[name] is None for name in METHODS):
        notice(f"With only {data.n_rows} rows, there are {data.n_rows} folds instead of {DEFAULT_FOLDS}.")


def curve_sizes(typed: str | None, most: int, fewest: int) -> list[int]:
    """The numbers of training rows on a learning curve."""
    sizes = set()
    for word in listed_values(typed or DEFAULT_SIZES, f"--sizes {typed}"):
        number = _number(word)
        is_share = word.endswith("%") or "." in word
        share = number / 100 if word.endswith("%") else number
        if not (0 < share <= 1 if is_share else 1 <= number <= most):
            raise SettingsError(
                f"--sizes {typed}: '{word}' is neither a share nor a number of rows from 1 to {most:,}.",
                "For example: --sizes 10%,50%,100% or --sizes 20..100:20",
            )
        sizes.add(min(max(round(share * most), fewest), most) if is_share else int(number))
    return sorted(sizes)


def _split_percent(typed: str) -> float:
    """0.66, 66 and 66% are alike."""
    number = _number(typed)
    # 0.07 * 100 is not 7, and a row on the edge could change sides.
    percent = round(number * 100, 10) if number <= 1 and not typed.endswith("%") else number
    if not 0 < percent < 100:
        raise SettingsError(f"--split must be a share between 0 and 1, such as 0.66 or 66%, not '{typed}'.")
    return percent


def _number(typed: str) -> float:
    try:
        return float(typed.removesuffix("%"))
    except ValueError:
        return math.nan
