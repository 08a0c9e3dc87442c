"""What Python programs get without scikit-learn: `read`, and dtree's messages in Python's terms."""

import os
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

lazy import pandas as pd

from dtree_cli.core.settings import CHOICES, NAMES
from dtree_cli.errors import DtreeError, DtreeWarning, ModelError, SettingsError, suggest
from dtree_cli.files.cells import GAPS, listed, text_of
from dtree_cli.files.conversion import converted
from dtree_cli.files.load import Column, DataOptions, read_source
from dtree_cli.files.options import OPTION_NAMES
from dtree_cli.files.write import with_weights
from dtree_cli.files.write_parquet import arrow_table

DATA_OPTIONS = {name: getattr(DataOptions, name) for name in OPTION_NAMES}
_NAMING_OPTIONS = ("target", "weight", "ignore", "keep", "nominal", "numeric", "sheet")
_FLAG = re.compile(r"""(?<![\w'-])--(no-)?([a-z][a-z0-9-]*)(?: ("[^"]*"|[\w-]+(?:\.\w+)*))?""")
_QUOTED = re.compile(r"'([\w.-]+)'")


def read(path: str | os.PathLike[str], **options: Any) -> pd.DataFrame:
    """A DataFrame of any file that the commands read, typed by their rules.

    `options` are the data options, such as `sep=";"`, `header=False`, `sheet="2024"` or `nominal=["zip"]`.
    Nominal columns are categorical, and the class comes last. No column is left out unasked.
    """
    with python_errors():
        (columns, weights, _), notices = converted(read_source(path), data_options(options), "arff")
    if weights is not None:
        columns, name = with_weights(columns, weights)
        notices.append(f"The row weights are the column '{name}'. Pass it to fit as sample_weight.")
    warn([*notices, *_unfaithful(columns)], [column.attribute.name for column in columns])
    frame: pd.DataFrame = arrow_table(columns).to_pandas()
    return frame.copy()  # pyarrow lends some of its memory read-only


def _unfaithful(columns: Iterable[Column]) -> Iterator[str]:
    """Only ARFF, with its quotes, tells the value `?` from a gap."""
    if names := [c.attribute.name for c in columns if not set(GAPS).isdisjoint(c.attribute.values)]:
        yield f"In {listed(names)}, '?' or '' is a value. Rename it, or TreeClassifier takes it for a gap."


def data_options(given: Mapping[str, Any]) -> DataOptions:
    """`None` is an option that was not given."""
    saved: dict[str, Any] = {}
    for name, value in given.items():
        if name not in DATA_OPTIONS:
            raise SettingsError(f"There is no option '{name}'.", suggest(name, DATA_OPTIONS))
        if value is None:
            continue
        saved[name] = entries(value) if isinstance(DATA_OPTIONS[name], tuple) else value
        if name == "na":
            saved[name] = list(map(text_of, saved[name]))
        try:
            DataOptions.from_json({name: saved[name]})
        except ModelError:
            hint = "Give names, as text." if name in _NAMING_OPTIONS else ""
            raise SettingsError(f"{name} cannot be {value!r}.", hint) from None
    return DataOptions.from_json(saved)


def entries(given: object) -> list[Any]:
    """Of an option that takes one value or several."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def warn(
    notices: Iterable[str], columns: Sequence[str] = (), absent: Collection[str] = (), depth: int = 1
) -> None:
    """`depth` is how many of our functions stand between this one and the user's line."""
    for notice in notices:
        warnings.warn(in_python(notice, set(columns), absent), DtreeWarning, stacklevel=depth + 2)


@contextmanager
def python_errors(absent: Collection[str] = ()) -> Iterator[None]:
    try:
        yield
    except DtreeError as error:
        named = _QUOTED.findall(error.message)
        reworded = type(error)(in_python(error.message), in_python(error.hint, named, absent))
        raise reworded.with_traceback(error.__traceback__) from None


def in_python(text: str, values: Collection[str] = (), absent: Collection[str] = ()) -> str:
    """Reword a message's flags: `--min-leaf 2` is `min_leaf=2`, and `--no-header` is `header=False`.

    A word after a flag is its value if it is a number, a choice or one of `values`, such as a column's name.
    A sentence that offers one of the `absent` options is dropped.
    """

    def parameter(match: re.Match[str]) -> str:
        is_off, name, word = match[1], match[2].replace("-", "_"), match[3] or ""
        if name not in (*NAMES, *DATA_OPTIONS, "validation", "node"):
            return match[0]
        if word[:1].isdigit() and word not in values:
            return f"{name}={word}"
        if word in CHOICES.get(name, ()) or word.startswith('"') or word in values:
            return f"""{name}={word.strip('"')!r}"""
        return f"{name}=False {word}".rstrip() if is_off else f"`{name}` {word}".rstrip()

    def is_of_use(sentence: str) -> bool:
        return not any(name in absent for _, name, _ in _FLAG.findall(sentence))

    return _FLAG.sub(parameter, " ".join(filter(is_of_use, re.split(r"(?<=\.) ", text))))
