"""How good predictions are: the confusion matrix and every figure that follows from it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add, mul
from typing import NamedTuple

from dtree_cli.core.dataset import Dataset, Floats, Ints, floats
from dtree_cli.core.model import Model
from dtree_cli.core.predict import predict
from dtree_cli.kernels.buffers import to_array
from dtree_cli.kernels.curves import Curves, areas
from dtree_cli.kernels.scoring import Distances, Scorecard, add_class_weights

BATCH_CELLS = 4_000_000  # probabilities held at one time


class ClassScores(NamedTuple):
    """One class against the rest. A figure that would be 0/0 is NaN."""

    recall: float
    false_alarms: float  # the false positive rate
    precision: float
    f1: float
    mcc: float
    auc: float
    prc_area: float


class ProbabilityErrors(NamedTuple):
    """The relative ones compare with always answering the training rows' class shares."""

    mean_absolute: float
    root_mean_squared: float
    relative_absolute: float  # in percent
    root_relative_squared: float


class Batch(NamedTuple):
    """Some of the rows of a fold, with what the tree says of them."""

    start: int  # within the fold
    rows: Ints
    labels: Ints
    probabilities: Floats


@dataclass(frozen=True)
class Scores:
    """Amounts are weights. Rows without a class count in `unlabelled` alone."""

    classes: tuple[str, ...]
    confusion: list[Floats]  # a row for each actual class
    unclassified: Floats  # by actual class: rows for which the tree predicts nothing
    weight: float
    right: float
    wrong: float
    unlabelled: float
    errors: ProbabilityErrors
    curves: Curves

    @property
    def accuracy(self) -> float:
        return ratio(self.right, self.weight)

    @property
    def unclassified_weight(self) -> float:
        return _added(self.unclassified)

    @cached_property
    def actual(self) -> list[float]:
        """The totals of the matrix's rows."""
        return list(map(_added, self.confusion))

    @cached_property
    def predicted(self) -> list[float]:
        return list(map(_added, zip(*self.confusion, strict=True)))

    @property
    def kappa(self) -> float:
        """NaN where chance alone would get every row right, or no row is classified."""
        total = _added(self.actual)
        by_chance = ratio(_added(map(mul, self.actual, self.predicted, strict=True)), total * total)
        agreed = ratio(_added(row[label] for label, row in enumerate(self.confusion)), total)
        return (agreed - by_chance) / (1 - by_chance) if by_chance < 1 else math.nan

    @cached_property
    def class_weights(self) -> list[float]:
        """Of all test rows, classified or not."""
        return list(map(add, self.actual, self.unclassified, strict=True))

    @cached_property
    def by_class(self) -> list[ClassScores]:
        scores = []
        for label, (actual, predicted) in enumerate(zip(self.actual, self.predicted, strict=True)):
            row, column = self.confusion[label], [each[label] for each in self.confusion]
            hits, misses, alarms = row[label], _all_but(label, row), _all_but(label, column)
            others, denied = _all_but(label, self.actual), _all_but(label, self.predicted)
            recall, precision = ratio(hits, actual), ratio(hits, predicted)
            f1 = 0.0 if precision + recall == 0 else 2 * precision * recall / (precision + recall)
            agreement = hits * max(others - alarms, 0.0) - alarms * misses
            mcc = ratio(agreement, math.sqrt(predicted * actual * others * denied))
            scores.append(ClassScores(recall, ratio(alarms, others), precision, f1, mcc, *self._areas(label)))
        return scores

    def average(self, undefined: float = math.nan) -> ClassScores:
        """Weighted by the classes' rows. `undefined` stands in for a figure that is NaN."""

        def mean(figures: Sequence[float]) -> float:
            pairs = ((x, weight) for x, weight in zip(figures, self.actual, strict=True) if weight)
            return ratio(
                _added((undefined if math.isnan(x) else x) * w for x, w in pairs), _added(self.actual)
            )

        return ClassScores(*map(mean, zip(*self.by_class, strict=True)))

    @cached_property
    def mean_by_class(self) -> ClassScores:
        """A class that is never predicted has no precision and no F1, and counts as 0 there."""
        return self.average(undefined=0.0)._replace(auc=self.average().auc)

    def roc(self, label: int) -> tuple[list[float], list[float]]:
        """The curve's false and true positive rates."""
        positives, negatives = self.curves.steps(label)
        return _as_shares(negatives), _as_shares(positives)

    def _areas(self, label: int) -> tuple[float, float]:
        positives, negatives = self.curves.steps(label)
        pairs, precise = areas(positives, negatives)
        n_positive, n_negative = memoryview(positives)[-1], memoryview(negatives)[-1]
        # Weightless rows at the top have a precision of 0/0. Weka passes over one such step, but not two.
        if not n_positive or (len(positives) > 2 and positives[2] + negatives[2] == 0):
            precise = math.nan
        return ratio(pairs, n_positive * n_negative), precise


class Scorer:
    """Pools what one or more trees predict for rows of `data`, whose classes may go beyond theirs."""

    def __init__(self, data: Dataset, jobs: int | None = None, *, ranks_unlabelled: bool = False) -> None:
        """With `ranks_unlabelled`, rows without a class are negatives in every curve, as in Weka."""
        self.data, self.jobs, self.ranks_unlabelled = data, jobs, ranks_unlabelled
        truth = data.labels, data.weights, len(data.schema.classes)
        self._card, self._curves = Scorecard(*truth), Curves(*truth)
        self._distances, self._prior_distances = Distances(*truth), Distances(*truth)

    def add(self, model: Model, rows: Ints, trained_on: Sequence[float] = ()) -> float:
        """`trained_on` is the weight of each class in the tree's rows. Returns the accuracy on `rows`."""
        card, width, n_classes = self._card, len(model.schema.classes), len(self.data.schema.classes)
        priors, total = floats(n_classes), n_classes + _added(trained_on)
        for label in range(n_classes):
            priors[label] = (1 + (trained_on[label] if label < len(trained_on) else 0)) / total
        right, weight = card.right, card.weight
        for _, some, labels, probabilities in batches(model, self.data, rows, self.jobs):
            card.count(some, labels)
            self._distances.add(some, labels, probabilities, width, width)
            self._prior_distances.add(some, labels, priors, n_classes, 0)
            self._curves.add(some, probabilities, width, self.ranks_unlabelled)
        return ratio(card.right - right, card.weight - weight)

    def finish(self) -> Scores:
        card, classes = self._card, self.data.schema.classes
        unclassified = to_array(card.unclassified, 0, len(classes))
        classified = card.weight - _added(unclassified) if card.right + card.wrong else 0.0
        absolute, squared = (
            ratio(x, classified) for x in (self._distances.absolute, self._distances.squared)
        )
        errors = ProbabilityErrors(
            absolute,
            math.sqrt(squared),
            ratio(100 * absolute, ratio(self._prior_distances.absolute, card.weight)),
            ratio(100 * math.sqrt(squared), math.sqrt(ratio(self._prior_distances.squared, card.weight))),
        )
        self._curves.rank()
        amounts = card.weight, card.right, card.wrong, card.unlabelled
        size = len(classes)
        confusion: list[Floats] = [
            to_array(card.confusion, row * size, (row + 1) * size) for row in range(size)
        ]
        return Scores(classes, confusion, unclassified, *amounts, errors, self._curves)


def batches(model: Model, data: Dataset, rows: Ints, jobs: int | None = None) -> Iterator[Batch]:
    size = BATCH_CELLS // len(model.schema.classes)
    for start in range(0, len(rows), size):
        some = memoryview(rows)[start : start + size]
        labels, probabilities = predict(model, data, some, probabilities=True, jobs=jobs)
        assert probabilities is not None
        yield Batch(start, some, labels, probabilities)


def class_weights(data: Dataset, rows: Ints) -> list[float]:
    totals = floats(len(data.schema.classes))
    add_class_weights(rows, data.labels, data.weights, totals)
    return list(totals)


def _added(figures: Iterable[float]) -> float:
    """One by one, as in Weka. `sum` corrects for rounding, which can change the sign of a kappa of 0."""
    return reduce(add, figures, 0.0)


def _all_but(label: int, by_class: Sequence[float]) -> float:
    """Subtracting one from the total would round differently from Weka."""
    return _added([*by_class[:label], *by_class[label + 1 :]])


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def _as_shares(rising: Floats) -> list[float]:
    amounts = list(memoryview(rising))
    return [ratio(amount, amounts[-1]) for amount in amounts]
