"""The few lines that `train` prints under the tree."""

from collections.abc import Sequence
from typing import NamedTuple

from dtree_cli.core.model import Model
from dtree_cli.core.settings import NAMES, Settings, flag, make_settings
from dtree_cli.views.safe import printable
from dtree_cli.views.words import amount, counted, percent

MOST_NAMES = 6


class Summary(NamedTuple):
    model: Model
    rows: int
    rows_grown_on: int
    left_out: Sequence[str]
    importances: Sequence[float]  # by attribute
    accuracy: float
    test_accuracy: float | None = None
    alpha: float | None = None  # under cost-complexity pruning


def summary_lines(summary: Summary) -> list[str]:
    schema, tree = summary.model.schema, summary.model.tree
    unused = summary.rows != summary.rows_grown_on
    facts = {
        "Algorithm": as_typed(summary.model.settings),
        "Rows": amount(summary.rows) + (f" (grown on {amount(summary.rows_grown_on)})" if unused else ""),
        "Attributes": amount(len(schema.attributes)),
        "Left out": _listed(summary.left_out),
        "Class": f"{schema.target}: {_listed(schema.classes)}",
        "Tree": f"{counted(tree.n_leaves, 'leaf')}, depth {amount(tree.depth)}",
        "Alpha": "" if summary.alpha is None else f"{summary.alpha:.6g}",
        "Importance": _importances(summary),
        "Training accuracy": percent(summary.accuracy),
        "Test accuracy": "" if summary.test_accuracy is None else percent(summary.test_accuracy),
    }
    width = max(map(len, facts)) + 2
    return [printable(f"{name:{width}}{fact}") for name, fact in facts.items() if fact]


def as_typed(settings: Settings) -> str:
    """The preset, and the options by which the settings differ from it."""
    preset = make_settings(settings.algo, settings.textbook)
    words = [settings.algo, *(["--textbook"] if settings.textbook else [])]
    # Another criterion or pruner takes the preset's switches for the old one with it.
    implied = make_settings(
        settings.algo, settings.textbook, criterion=settings.criterion, prune=settings.prune
    )
    for name in NAMES:
        value = getattr(settings, name)
        if value == getattr(preset if name in ("criterion", "prune") else implied, name):
            continue
        if isinstance(value, bool):
            words.append(flag(name if value else f"no_{name}"))
        else:
            words += [flag(name), f"{value:g}" if isinstance(value, float) else str(value)]
    return " ".join(words)


def _importances(summary: Summary) -> str:
    ranked = sorted(enumerate(summary.importances), key=lambda pair: -pair[1])
    attributes = summary.model.schema.attributes
    return _listed([f"{attributes[index].name} {gain:.3f}" for index, gain in ranked if gain > 0])


def _listed(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMES
    return ", ".join(names[:MOST_NAMES]) + (f" and {more:,} more" if more > 0 else "")
