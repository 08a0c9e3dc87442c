"""The data options: the flags behind `DataOptions`."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from dtree_cli.cli.options import option, together
from dtree_cli.core.dataset import MAX_ROWS
from dtree_cli.files.options import DATE_ORDERS, DECIMAL_MARKS, OPTION_NAMES, DataOptions

COLUMNS = "Columns (by name, or by position from 1)"
FILE = "Reading the file"
EVERYDAY = ("--target", "--ignore", "--nominal", "--header/--no-header", "--sep", "--encoding")


def _option(heading: str, flag: str, **attributes: Any) -> Callable[[Any], Any]:
    return option(heading, flag, is_rare=flag not in EVERYDAY, **attributes)


def _columns(flag: str, help: str) -> Callable[[Any], Any]:
    return _option(COLUMNS, flag, metavar="COLS", multiple=True, help=help)


data_options = together(
    _option(COLUMNS, "--target", metavar="COL", help="The class (default: the last column)."),
    _columns("--ignore", "Leave these out."),
    _columns("--keep", "Use these, though they look like row labels or free text."),
    _columns("--nominal", "Read these, or all, as categories."),
    _columns("--numeric", "Read these as numbers."),
    _option(COLUMNS, "--weight", metavar="COL", help="Holds each row's weight."),
    _option(FILE, "--na", metavar="TEXT", multiple=True, help="Another spelling of a gap; may be repeated."),
    _option(FILE, "--fold-case", is_flag=True, help="Merge values that differ only by case."),
    _option(FILE, "--header/--no-header", default=None, help="Whether the first row names the columns."),
    _option(FILE, "--names", metavar="A,B,C", multiple=True, help="Name the columns."),
    _option(FILE, "--skip", type=click.IntRange(0, MAX_ROWS), metavar="N", help="Lines above the table."),
    _option(FILE, "--footer", type=click.IntRange(0, MAX_ROWS), metavar="N", help="Rows below the table."),
    _option(FILE, "--sep", metavar="CHAR", help="Between cells: a character, tab or space."),
    _option(
        FILE,
        "--decimal",
        type=click.Choice(DECIMAL_MARKS),
        help="The decimal mark, where 1,234 could be either.",
    ),
    _option(FILE, "--date-order", type=click.Choice(DATE_ORDERS), help="How to read 01/02/03."),
    _option(
        FILE,
        "--encoding",
        metavar="NAME",
        help="Such as gbk (default: DTREE_ENCODING, or detected).",
    ),
    _option(FILE, "--sheet", metavar="NAME", help="A workbook's sheet, by name or position."),
)


def data_options_from(options: Mapping[str, Any]) -> DataOptions:
    given: dict[str, Any] = {name: options.get(name) for name in OPTION_NAMES}
    return DataOptions(**{name: value for name, value in given.items() if value is not None})
