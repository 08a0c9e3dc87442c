"""What `evaluate` found, and the words that all its views use."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from dtree_cli.core.designs import CrossValidation, Design
from dtree_cli.core.evaluate import Result
from dtree_cli.core.settings import Settings, flag
from dtree_cli.views.summary import as_typed
from dtree_cli.views.words import counted

SIZE = "training_rows"  # what a learning curve varies


class Entry(NamedTuple):
    settings: Settings
    typed: Mapping[str, Any]  # the settings that were asked for
    varied: Mapping[str, Any]  # what sets it apart from the other entries
    result: Result

    def label(self, names: Iterable[str] | None = None) -> str:
        """`c45, max-depth 3`"""
        pairs = ((name, spelt(self.varied[name])) for name in (self.varied if names is None else names))
        return ", ".join(value if name == "algo" else f"{title_of(name)} {value}" for name, value in pairs)


class Study(NamedTuple):
    name: str  # of the training file or the model
    design: Design | None  # None for a saved model
    test_name: str | None
    entries: Sequence[Entry]
    shows_errors: bool  # in place of accuracies

    @property
    def varied(self) -> list[str]:
        return list(self.entries[0].varied)

    @property
    def common_options(self) -> str:
        """The algorithm, or what the entries have of it in common."""
        if not self.varied:
            return as_typed(self.entries[0].settings)
        typed = {name: value for entry in self.entries for name, value in entry.typed.items()}
        return " ".join(_as_option(name, value) for name, value in typed.items() if name not in self.varied)

    @property
    def measure(self) -> str:
        return "error" if self.shows_errors else "accuracy"

    def measured(self, accuracy: float) -> float:
        return error_rate(accuracy) if self.shows_errors else accuracy

    @property
    def has_spread(self) -> bool:
        """A fold of one row is right or wrong, so leave-one-out has no spread to speak of."""
        return self.kind == "cross-validation"

    @property
    def kind(self) -> str:
        if not isinstance(self.design, CrossValidation):
            return "split" if self.test_name is None else "test file"
        return "leave-one-out" if self.design.n_folds == self.design.test_data.n_rows else "cross-validation"

    @property
    def title(self) -> str:
        what = self.common_options if self.design else ""
        return f"{self.name}: {what}{', ' if what else ''}{self.method}"

    @property
    def method(self) -> str:
        design = self.design
        if design is None or self.test_name is not None:
            return f"tested on {self.test_name}"
        n_rows = design.test_data.n_rows
        if not isinstance(design, CrossValidation):
            n_test = n_rows - design.n_training
            return f"trained on {counted(design.n_training, 'row')}, tested on the other {n_test:,}"
        folds = f"{design.n_folds:,}-fold" if self.has_spread else "leave-one-out"
        return f"{folds} cross-validation on {counted(n_rows, 'row')}"


def error_rate(accuracy: float) -> float:
    return round(1 - accuracy, 15)  # 1 - 0.96 is not 0.04


def _as_option(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return flag(name if value else f"no_{name}")
    return value if name == "algo" else f"{flag(name)} {spelt(value)}"


def title_of(name: str) -> str:
    return "training rows" if name == SIZE else flag(name)[2:]


def spelt(value: Any) -> str:
    """As it is typed in a sweep."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
