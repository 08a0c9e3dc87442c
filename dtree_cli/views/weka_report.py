"""The pieces of Weka's report: J48's as 3.9 lays it out, and Id3's as 3.6 does, the last to ship it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from string import ascii_lowercase

from dtree_cli.core.model import Model
from dtree_cli.core.scores import ClassScores, Scores, ratio
from dtree_cli.views.java import col, col_36, short, three
from dtree_cli.views.safe import printable
from dtree_cli.views.weka_trees import id3_text, j48_text

CROSS_VALIDATION = "cross-validation"
NEGLIGIBLE = 1e-6

Column = Callable[[float, int, int], str]

_WIDTHS = {
    "TP Rate": 9,
    "FP Rate": 9,
    "Precision": 11,
    "Recall": 9,
    "F-Measure": 11,
    "MCC": 9,
    "ROC Area": 10,
    "PRC Area": 10,
}
_HEADING_36 = "TP Rate   FP Rate   Precision   Recall  F-Measure   ROC Area  Class"


@dataclass(frozen=True)
class Report:
    is_36: bool
    has_class_table: bool
    has_relative_errors: bool

    def model(self, model: Model, learner_words: Sequence[str], seconds: float) -> str:
        if self.is_36:
            return f"\n{id3_text(model)}\n"
        options = f"\nOptions: {' '.join(learner_words)} \n" if learner_words else ""
        heading = "=== Classifier model (full training set) ==="
        return f"{options}\n{heading}\n\n{j48_text(model)}\n\n{_timing('build model', seconds)}"

    def training(self, rows: str, scores: Scores, build_seconds: float, seconds: float) -> str:
        """`rows` is `training data` or `training split`."""
        timings = _timing("build model", build_seconds) * self.is_36 + _timing(
            f"test model on {rows}", seconds
        )
        return f"\n{timings}\n=== Error on {rows} ===\n\n{self._figures(scores)}"

    def test(self, rows: str, scores: Scores, seconds: float) -> str:
        """`rows` is `test data`, `test split` or CROSS_VALIDATION."""
        if rows == CROSS_VALIDATION:
            doing, heading = "perform cross-validation", "\n=== Stratified cross-validation ==="
        else:
            doing, heading = f"test model on {rows}", f"=== Error on {rows} ==="
        timing = "" if self.is_36 else _timing(doing, seconds)
        return f"\n{timing}\n{heading}\n\n{self._figures(scores)}"

    def _figures(self, scores: Scores) -> str:
        column = col_36 if self.is_36 else col
        parts = [_summary(scores, column, self.has_relative_errors)]
        if self.has_class_table:
            lines = _class_table_36(scores) if self.is_36 else _class_table(scores)
            parts.append(_ended(["=== Detailed Accuracy By Class ===", "", *lines]))
        return "\n\n".join([*parts, _matrix(scores, column)])


def _timing(doing: str, seconds: float) -> str:
    return f"Time taken to {doing}: {short(seconds, 2)} seconds\n"


def _summary(scores: Scores, column: Column, has_relative_errors: bool) -> str:
    def line(label: str, figure: float, ending: str = "") -> str:
        return f"{label:35}{column(figure, 12, 4)}{ending}"

    def with_percent(label: str, weight: float) -> str:
        return line(label, weight, f"     {column(ratio(100 * weight, scores.weight), 12, 4)} %")

    lines, errors = [], scores.errors
    if scores.weight > 0:
        lines += [
            with_percent("Correctly Classified Instances", scores.right),
            with_percent("Incorrectly Classified Instances", scores.wrong),
            line("Kappa statistic", 1.0 if math.isnan(scores.kappa) else scores.kappa),
            line("Mean absolute error", errors.mean_absolute),
            line("Root mean squared error", errors.root_mean_squared),
        ]
        if has_relative_errors:
            lines.append(line("Relative absolute error", errors.relative_absolute, " %"))
            lines.append(line("Root relative squared error", errors.root_relative_squared, " %"))
    if scores.unclassified_weight > NEGLIGIBLE:
        lines.append(with_percent("UnClassified Instances", scores.unclassified_weight))
    lines.append(line("Total Number of Instances", scores.weight))
    if scores.unlabelled > 0:
        lines.append(line("Ignored Class Unknown Instances".ljust(43), scores.unlabelled))
    return _ended(lines)


def _class_table(scores: Scores) -> list[str]:
    def line(start: str, cells: Sequence[str], name: str) -> str:
        return f"{start:17}{''.join(map(str.ljust, cells, _WIDTHS.values(), strict=True))}{printable(name)}"

    def cells(s: ClassScores) -> list[str]:
        return list(
            map(three, (s.recall, s.false_alarms, s.precision, s.recall, s.f1, s.mcc, s.auc, s.prc_area))
        )

    return [
        line("", list(_WIDTHS), "Class"),
        *(line("", cells(each), name) for each, name in zip(scores.by_class, scores.classes, strict=True)),
        line("Weighted Avg.", cells(scores.average()), ""),
    ]


def _class_table_36(scores: Scores) -> list[str]:
    def cells(s: ClassScores, undefined: float) -> str:
        spaced = zip((s.recall, s.false_alarms, s.precision, s.recall, s.f1), (3, 4, 3, 3, 4), strict=True)
        return "".join(col_36(undefined if math.isnan(x) else x, 7, 3) + " " * gap for x, gap in spaced)

    lines = [" " * 15 + _HEADING_36]
    for each, name in zip(scores.by_class, scores.classes, strict=True):
        auc = "  ?    " if math.isnan(each.auc) else col_36(each.auc, 7, 3)
        lines.append(f"{'':15}{cells(each, 0.0)}{auc}    {printable(name)}")
    average = scores.average(undefined=0.0)
    return [*lines, f"{'Weighted Avg.':15}{cells(average, math.nan)}{col_36(average.auc, 7, 3)}"]


def _matrix(scores: Scores, column: Column) -> str:
    weights = set[float]().union(*scores.confusion)
    is_fractional = any(weight - round(weight) >= 0.01 for weight in weights)
    # Weka divides logarithms, by which 1000 has three digits.
    digits = int(math.log(max(weights)) / math.log(10) + 3 * is_fractional) if max(weights) > 0 else 0
    width = 1 + max(digits, int(math.log(len(scores.classes)) / math.log(26)))
    cell = cache(lambda weight: " " + column(weight, width, 2 * is_fractional))
    letters = list(map(_letters, range(len(scores.classes))))
    room = width - 3 * is_fractional  # none at all where every cell is under 1
    heads = (f" {id.rjust(room)[:room]}{'   ' * is_fractional}" for id in letters)
    rows = (
        f"{''.join(map(cell, row))} | {id.rjust(width)} = {printable(name)}"
        for row, id, name in zip(scores.confusion, letters, scores.classes, strict=True)
    )
    return _ended(["=== Confusion Matrix ===", "", f"{''.join(heads)}   <-- classified as", *rows])


def _letters(label: int) -> str:
    """a to z, then aa."""
    letters = ""
    while label >= 0:
        letters, label = ascii_lowercase[label % 26] + letters, label // 26 - 1
    return letters


def _ended(lines: Sequence[str]) -> str:
    return "\n".join([*lines, ""])
