"""What `-p` and `-classifications` ask for."""

from collections.abc import Sequence

from dtree_cli.cli.weka_flags import Flags, number, read_words
from dtree_cli.core.schema import Schema, find_name
from dtree_cli.errors import SettingsError
from dtree_cli.views.weka_predictions import Listing

PACKAGE = "weka.classifiers.evaluation.output.prediction."

_COMMON = {"-p": True, "-distribution": False, "-decimals": True}
_FLAGS = {"PlainText": _COMMON, "CSV": _COMMON | {"-use-tab": False}}


def listing_from(flags: Flags, columns: Sequence[str], schema: Schema) -> Listing | None:
    """`columns` are the names of the file's columns, which a range counts."""
    if "-classifications" in flags:
        name, *words = flags.given["-classifications"].split() or [""]
        form = name.removeprefix(PACKAGE)
        if form not in _FLAGS:
            raise SettingsError(
                f"-classifications does not take '{name}'.", f"Choose {PACKAGE}PlainText or {PACKAGE}CSV."
            )
        given = read_words(words, _FLAGS[form], form)
    elif "-p" in flags:
        form, given = "PlainText", flags.given
    else:
        return None
    attributes = None
    if given.get("-p", "0") != "0":
        names = [attribute.name for attribute in schema.attributes]
        shown = (columns[at] for at in _positions(given["-p"], len(columns)) if columns[at] != schema.target)
        attributes = [index for name in shown if (index := find_name(name, names)) is not None]
    return Listing(
        separator=None if form == "PlainText" else "\t" if "-use-tab" in given else ",",
        attributes=attributes,
        has_distribution="-distribution" in given,
        decimals=number(given, "-decimals", int, 3, lambda n: 0 <= n <= 17, "a whole number from 0 to 17"),
    )


def _positions(ranges: str, n_columns: int) -> list[int]:
    """From 0, of a range such as `first-3,5,7-last`."""

    def position(word: str) -> int:
        word = {"first": "1", "last": str(n_columns)}.get(word.strip().lower(), word.strip())
        if not (word.isdecimal() and len(word) < 10 and 1 <= int(word) <= n_columns):
            raise SettingsError(
                f"-p {ranges}: '{word}' is not a column from 1 to {n_columns}.",
                "Give 0 for none, or a range such as 1-3,5 or first-last.",
            )
        return int(word) - 1

    chosen: set[int] = set()
    for part in ranges.split(","):
        ends = [position(word) for word in part.split("-", 1)]
        chosen.update(range(min(ends), max(ends) + 1))
    return sorted(chosen)
