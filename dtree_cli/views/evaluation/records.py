"""An evaluation for programs: JSON, and rows for CSV. A figure that is not defined is null or empty."""

import json
import math
from collections.abc import Iterator
from typing import Any

from dtree_cli.core.scores import ClassScores
from dtree_cli.views.evaluation.study import SIZE, Entry, Study, error_rate, spelt

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def json_text(study: Study) -> str:
    """A line for each member of a result."""
    head = {"method": study.kind, "folds": 1 if study.design is None else study.design.n_folds}
    results = ",\n".join(f"    {{\n{_members(_record(entry), 6)}\n    }}" for entry in study.entries)
    return f'{{\n{_members(head, 2)},\n  "results": [\n{results}\n  ]\n}}\n'


def csv_rows(study: Study) -> Iterator[list[str]]:
    """A header, then a row for each result."""
    varied = [name for name in study.varied if name != "algo"]
    yield ["algo", *varied, *_figures(study.entries[0])]
    for entry in study.entries:
        figures = ("" if figure is None else repr(figure) for figure in _figures(entry).values())
        yield [entry.settings.algo, *(spelt(entry.varied[name]) for name in varied), *figures]


def _members(record: dict[str, Any], indent: int) -> str:
    return ",\n".join(f"{' ' * indent}{_encode(name)}: {_encode(value)}" for name, value in record.items())


def _record(entry: Entry) -> dict[str, Any]:
    scores = entry.result.scores
    by_class = zip(scores.classes, scores.class_weights, scores.by_class, strict=True)
    return {
        "settings": dict(entry.typed),
        **({SIZE: entry.varied[SIZE]} if SIZE in entry.varied else {}),
        **_figures(entry),
        "fold_accuracies": entry.result.fold_accuracies,
        "classes": scores.classes,
        "confusion": [list(map(_amount, row)) for row in scores.confusion],
        "unclassified": _amount(scores.unclassified_weight),
        "by_class": [{"class": name, "rows": _amount(rows), **_class(each)} for name, rows, each in by_class],
    }


def _figures(entry: Entry) -> dict[str, float | None]:
    result, scores, tree = entry.result, entry.result.scores, entry.result.tree
    shares = {
        "accuracy": scores.accuracy,
        "error": error_rate(scores.accuracy),
        "spread": result.spread,
        "training_accuracy": tree.accuracy,
        "training_error": error_rate(tree.accuracy),
        "baseline": result.baseline,
        "kappa": scores.kappa,
    }
    amounts = {"leaves": tree.leaves, "nodes": tree.nodes, "depth": tree.depth, "test_rows": scores.weight}
    return (
        {name: _defined(share) for name, share in shares.items()}
        | _class(scores.mean_by_class)
        | {name: _amount(amount) for name, amount in amounts.items()}
    )


def _class(scores: ClassScores) -> dict[str, float | None]:
    return {name: _defined(getattr(scores, name)) for name in ("precision", "recall", "f1", "auc")}


def _defined(figure: float) -> float | None:
    return None if math.isnan(figure) else figure


def _amount(weight: float) -> float:
    return int(weight) if weight % 1 == 0 and weight < 1e15 else weight
