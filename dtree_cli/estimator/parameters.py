"""The estimator's parameters: the command line's learning options, and those that type columns."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from dtree_cli.core.model import Model
from dtree_cli.core.settings import NAMES, Settings, make_settings
from dtree_cli.errors import SettingsError
from dtree_cli.files.load import DataOptions
from dtree_cli.library import DATA_OPTIONS, data_options, entries

type ColumnChoice = str | int | Sequence[str | int] | None

_COLUMN_OPTIONS = ("ignore", "keep", "nominal", "numeric")
_CELL_OPTIONS = ("na", "fold_case", "decimal", "date_order")
NOT_PARAMETERS = DATA_OPTIONS.keys() - {*_COLUMN_OPTIONS, *_CELL_OPTIONS}  # they serve only files


@dataclass(eq=False, repr=False)
class Parameters:
    """`None` leaves a setting to the preset that `algo` names."""

    algo: str = "c45"
    _: KW_ONLY
    textbook: bool = False

    criterion: str | None = None
    average_gain: bool | None = None
    branches: str | None = None
    threshold: str | None = None
    mdl: bool | None = None
    weka_rules: bool | None = None
    missing: str | None = None

    min_leaf: float | None = None
    min_split: float | None = None
    max_depth: int | None = None
    min_gain: float | None = None
    chi2: float | None = None
    pre_prune: bool | None = None

    collapse: bool | None = None
    prune: str | None = None
    confidence: float | None = None
    raising: bool | None = None
    cut_on_tie: bool | None = None
    holdout: int | None = None
    holdout_shuffle: bool | None = None
    alpha: float | None = None
    ccp_cost: str | None = None

    ties: str | None = None
    vote_tie: str | int | None = None
    zero_gain: str | None = None
    root: str | None = None
    empty_branches: str | None = None
    laplace: bool | None = None
    seed: int | None = None
    jobs: int | None = None

    ignore: ColumnChoice = None
    keep: ColumnChoice = None
    nominal: ColumnChoice = None
    numeric: ColumnChoice = None
    na: str | float | Sequence[str | float] | None = None
    fold_case: bool = False
    decimal: str | None = None
    date_order: str | None = None

    def _settings(self) -> Settings:
        given = {name: _plain(getattr(self, name)) for name in NAMES}
        for name, value in given.items():
            if isinstance(getattr(Settings, name), bool) and not isinstance(value, (bool, type(None))):
                raise SettingsError(f"{name} must be True or False, not {value!r}.")
        names = {name: str(given[name]) for name in ("vote_tie", "root") if given[name] is not None}
        return make_settings(**{**given, **names, "algo": str(self.algo)})

    def _options(self, names: Sequence[str]) -> DataOptions:
        """`names` are those of X's columns, for the options that give a position."""
        given = {name: _plain(getattr(self, name)) for name in (*_COLUMN_OPTIONS, *_CELL_OPTIONS)}
        for option in _COLUMN_OPTIONS:
            if given[option] is not None:
                given[option] = [_name(_plain(column), names, option) for column in entries(given[option])]
        return data_options(given)

    def _jobs(self) -> int | None:
        """As with `n_jobs`, -1 is every core."""
        jobs = _plain(self.jobs)
        if jobs is not None and (not isinstance(jobs, int) or jobs < -1 or jobs == 0):
            raise SettingsError(f"jobs must be a whole number from 1 up, or None, not {jobs!r}.")
        return None if jobs == -1 else jobs


def parameters_of(model: Model, options: DataOptions) -> dict[str, Any]:
    """Those that grow such a model. A setting is given only where it differs from its preset."""
    settings = model.settings
    preset = make_settings(settings.algo, settings.textbook)
    chosen = {name: value for name, value in vars(settings).items() if value != getattr(preset, name)}
    chosen |= {name: value for name, value in options.to_json().items() if name in _CELL_OPTIONS}
    if options.nominal:
        chosen["nominal"] = [attribute.name for attribute in model.schema.attributes if attribute.is_nominal]
    return {**chosen, "algo": settings.algo, "textbook": settings.textbook}


def _name(column: object, names: Sequence[str], option: str) -> object:
    if type(column) is not int:
        return column
    if not -len(names) <= column < len(names):
        raise SettingsError(f"{option} names the column {column}, but X has {len(names):,}, counted from 0.")
    return names[column]


def _plain(value: Any) -> Any:
    """A grid made with numpy holds numpy's own numbers."""
    return value.item() if isinstance(value, np.generic) else value
