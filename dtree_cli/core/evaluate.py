"""The evaluator: grow trees on some rows and score them on others."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from dtree_cli.core.dataset import Dataset, Ints
from dtree_cli.core.designs import CrossValidation, Design
from dtree_cli.core.fitting import Fitter, Order
from dtree_cli.core.folds import JavaRandom, all_rows, shuffled
from dtree_cli.core.model import Model
from dtree_cli.core.predict import accuracy
from dtree_cli.core.scores import Scorer, Scores, class_weights
from dtree_cli.core.settings import Settings


class Trial(NamedTuple):
    settings: Settings
    size: int | None = None  # on a learning curve: how many of each fold's training rows are used


class TreeFigures(NamedTuple):
    accuracy: float  # on the tree's own training rows; NaN where those are not at hand
    leaves: float
    nodes: float
    depth: float


@dataclass(frozen=True)
class Result:
    trial: Trial
    scores: Scores  # of all test rows together
    fold_accuracies: list[float]  # of the folds that have a row with a class
    majority: int  # the most common class of the training rows
    tree: TreeFigures  # the tree from all training rows; on a learning curve, the mean of the folds' trees

    @property
    def baseline(self) -> float:
        return self.scores.share_of(self.majority)

    @property
    def spread(self) -> float:
        """The sample standard deviation of the folds' accuracies."""
        if len(self.fold_accuracies) < 2:
            return math.nan
        centre = _mean(self.fold_accuracies)
        return math.sqrt(
            math.fsum((x - centre) ** 2 for x in self.fold_accuracies) / (len(self.fold_accuracies) - 1)
        )


def evaluate(fitter: Fitter, design: Design, trials: Sequence[Trial]) -> list[Result]:
    """All trials meet the same folds."""
    data = fitter.learner.data
    training = all_rows(data.n_rows) if isinstance(design, CrossValidation) else design.fold.training
    weights = class_weights(data, training)
    majority = weights.index(max(weights))

    def needs_whole_tree(trial: Trial) -> bool:
        return isinstance(design, CrossValidation) and trial.size is None

    def orders() -> Iterator[Order]:
        for trial in trials:
            yield from fold_orders(trial, design)
            if needs_whole_tree(trial):
                yield Order(trial.settings, training, training[:0])

    def figures(order: Order, model: Model) -> TreeFigures:
        return _figures(model, accuracy(model, data, order.training, jobs=fitter.jobs))

    results = []
    n_orders = sum(design.n_folds + needs_whole_tree(trial) for trial in trials)
    with closing(fitter.models(orders(), n_orders)) as models:
        for trial in trials:
            scorer, accuracies, trees = Scorer(design.test_data, fitter.jobs), [], []
            for order, model in islice(models, design.n_folds):
                accuracies.append(scorer.add(model, order.test, class_weights(data, order.training)))
                if not needs_whole_tree(trial):
                    trees.append(figures(order, model))
            tree = TreeFigures(*map(_mean, zip(*trees, strict=True))) if trees else figures(*next(models))
            accuracies = [x for x in accuracies if not math.isnan(x)]
            results.append(Result(trial, scorer.finish(), accuracies, majority, tree))
    return results


def evaluate_model(model: Model, test_data: Dataset, jobs: int | None = None) -> Result:
    """A tree that is grown already."""
    scorer, at_root = Scorer(test_data, jobs), model.tree.class_weights(0)
    trained_on = [at_root.get(label, 0.0) for label in range(len(model.schema.classes))]
    share = scorer.add(model, all_rows(test_data.n_rows), trained_on)
    majority = trained_on.index(max(trained_on))
    return Result(Trial(model.settings), scorer.finish(), [share], majority, _figures(model, math.nan))


def fold_orders(trial: Trial, design: Design) -> Iterator[Order]:
    for training, test in design.folds():
        yield Order(trial.settings, _sample(training, trial), test)


def _sample(rows: Ints, trial: Trial) -> Ints:
    """A smaller sample is part of every larger one."""
    if trial.size is None or trial.size >= len(rows):
        return rows
    return shuffled(rows, JavaRandom(trial.settings.seed))[: trial.size]


def _figures(model: Model, training_accuracy: float) -> TreeFigures:
    return TreeFigures(training_accuracy, model.tree.n_leaves, model.tree.n_nodes, model.tree.depth)


def _mean(figures: Sequence[float]) -> float:
    return math.fsum(figures) / len(figures)
