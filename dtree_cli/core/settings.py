"""How to learn. `id3`, `c45` and `cart` are values of `Settings`; no learning code asks which it runs."""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

from dtree_cli.errors import SettingsError


@dataclass(frozen=True)
class Settings:
    algo: str = "id3"  # the preset that the rest started from: a name for people only
    textbook: bool = False

    criterion: str = "gain"
    average_gain: bool = False
    branches: str = "all"
    threshold: str = "midpoint"
    mdl: bool = False
    weka_rules: bool = False  # J48's tolerances, smallest numeric split and many-valued attributes
    missing: str = "fractional"

    min_leaf: float = 0
    min_split: float = 0
    max_depth: int | None = None
    min_gain: float = 0
    chi2: float | None = None
    pre_prune: bool = False

    collapse: bool = False
    prune: str = "none"
    confidence: float = 0.25
    raising: bool = False
    cut_on_tie: bool = False
    holdout: int = 3  # without validation rows, one part in this many is held out
    holdout_shuffle: bool = True  # J48's -R does not shuffle first
    alpha: float | None = None
    ccp_cost: str = "error"

    ties: str = "first"
    vote_tie: str = "first"  # first, last, parent or the name of a class
    zero_gain: str = "stop"
    root: str | None = None
    empty_branches: str = "keep"
    laplace: bool = False
    seed: int = 1

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise SettingsError(
                    f"{flag(name)} cannot be {getattr(self, name)!r}.", f"Choose from: {', '.join(choices)}."
                )
        for name, (is_valid, wanted) in _RANGES.items():
            value = getattr(self, name)
            if value is None and name in _OPTIONAL:
                continue
            if isinstance(value, bool) or not isinstance(value, (int, float)) or not is_valid(value):
                raise SettingsError(f"{flag(name)} must be {wanted}, not {value!r}.")

    @property
    def holds_out_rows(self) -> bool:
        """Whether validation rows are needed, so that some are held out when none are given."""
        return self.pre_prune or self.prune == "rep"

    @property
    def uses_validation(self) -> bool:
        return self.holds_out_rows or (self.prune == "ccp" and self.alpha is None)


CHOICES = {
    "algo": ("id3", "c45", "cart"),
    "criterion": ("gain", "ratio", "gini", "error"),
    "branches": ("all", "value", "subset"),
    "threshold": ("midpoint", "value"),
    "missing": ("fractional", "common", "common-at-node", "common-in-class", "value", "drop"),
    "prune": ("none", "ebp", "rep", "pep", "ccp"),
    "ccp_cost": ("error", "impurity"),
    "ties": ("first", "last", "weka-id3"),  # weka-id3: by the last bit of the gain as Weka's Id3 sums it
    "zero_gain": ("stop", "split"),
    "empty_branches": ("keep", "omit", "null"),  # null: as Weka's Id3, a leaf that predicts nothing
}

_J48 = {
    "criterion": "ratio",
    "average_gain": True,
    "threshold": "value",
    "mdl": True,
    "weka_rules": True,
    "min_leaf": 2,
    "collapse": True,
    "prune": "ebp",
    "raising": True,
}
_PRESETS: dict[tuple[str, bool], dict[str, Any]] = {
    ("id3", False): {},
    ("c45", False): _J48,
    ("c45", True): {"criterion": "ratio"},
    ("cart", False): {"criterion": "gini", "branches": "subset"},
}

_OPTIONAL = ("max_depth", "chi2", "alpha")
_NOT_NEGATIVE: tuple[Callable[[float], bool], str] = (lambda x: 0 <= x < math.inf, "a number from 0 up")
_PROBABILITY: tuple[Callable[[float], bool], str] = (lambda x: 0 < x < 1, "between 0 and 1")
_RANGES: dict[str, tuple[Callable[[float], bool], str]] = {
    "min_leaf": _NOT_NEGATIVE,
    "min_split": _NOT_NEGATIVE,
    "min_gain": _NOT_NEGATIVE,
    "alpha": _NOT_NEGATIVE,
    "chi2": _PROBABILITY,
    "confidence": _PROBABILITY,
    "max_depth": (lambda x: isinstance(x, int) and x >= 0, "a whole number from 0 up"),
    "holdout": (lambda x: isinstance(x, int) and x >= 2, "a whole number from 2 up"),
    "seed": (lambda x: isinstance(x, int), "a whole number"),
}

# Settings that act only beside others: when they do, and why. A preset's value falls away quietly.
_Need = tuple[Callable[[Settings], bool], str]
_NEEDS_EBP: _Need = (lambda s: s.prune == "ebp", "belongs to error-based pruning: add --prune ebp")
_NEEDS_CCP: _Need = (lambda s: s.prune == "ccp", "belongs to cost-complexity pruning: add --prune ccp")
_NEEDS_HOLDOUT: _Need = (lambda s: s.holds_out_rows, "acts on held-out rows: add --prune rep or --pre-prune")
_NEEDS: dict[str, _Need] = {
    "average_gain": (lambda s: s.criterion == "ratio", "guards the gain ratio: add --criterion ratio"),
    "mdl": (lambda s: s.criterion in ("gain", "ratio"), "is a cost in bits: use --criterion gain or ratio"),
    "confidence": _NEEDS_EBP,
    "raising": _NEEDS_EBP,
    "cut_on_tie": (lambda s: s.prune == "rep", "belongs to reduced-error pruning: add --prune rep"),
    "holdout": _NEEDS_HOLDOUT,
    "holdout_shuffle": _NEEDS_HOLDOUT,
    "alpha": _NEEDS_CCP,
    "ccp_cost": _NEEDS_CCP,
}

DEPENDENT = ("textbook", *_NEEDS)
NAMES = tuple(field.name for field in fields(Settings))


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def acts_in(settings: Settings, name: str) -> bool:
    """Whether one of DEPENDENT would make a difference to these settings."""
    return (settings.algo, True) in _PRESETS if name == "textbook" else _NEEDS[name][0](settings)


def make_settings(algo: str = "c45", textbook: bool = False, **options: Any) -> Settings:
    """A preset with the user's options on top. `None` means that an option was not given."""
    algo = "c45" if algo.lower() in ("c4.5", "j48") else algo.lower()
    given = {name: value for name, value in options.items() if value is not None}
    if (algo, False) in _PRESETS and (algo, textbook) not in _PRESETS:
        raise SettingsError(f"--textbook is a form of c45; {algo} already follows the textbooks.")
    chosen = {"algo": algo, "textbook": textbook, **_PRESETS.get((algo, textbook), {}), **given}
    settings = Settings(**chosen)
    for name, (acts, reason) in _NEEDS.items():
        if not acts(settings):
            # Turning off what is off anyway contradicts nothing.
            if given.get(name, False) is not False:
                raise SettingsError(f"{flag(name)} {reason}, or leave {flag(name)} out.")
            chosen.pop(name, None)
    if settings.ties == "weka-id3" and (settings.criterion, settings.branches) != ("gain", "all"):
        raise SettingsError("--ties weka-id3 needs --criterion gain and --branches all, as in Weka's Id3.")
    if settings.zero_gain == "split" and settings.min_gain > 0:
        raise SettingsError("--zero-gain split contradicts --min-gain.", "Leave one of them out.")
    if settings.root is not None and settings.max_depth == 0:
        raise SettingsError("--root contradicts --max-depth 0, which allows no test.")
    return Settings(**chosen)
