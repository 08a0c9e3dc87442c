"""The evaluator: grow trees on some rows and score them on others."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import filterfalse, islice
from typing import NamedTuple

from dtree_cli.core.dataset import Dataset, Ints
from dtree_cli.core.designs import CrossValidation, Design
from dtree_cli.core.fitting import Fitter, Order
from dtree_cli.core.folds import JavaRandom, all_rows, shuffled
from dtree_cli.core.model import Model
from dtree_cli.core.predict import accuracy
from dtree_cli.core.scores import Scorer, Scores, class_weights, ratio
from dtree_cli.core.settings import Settings


class Experiment(NamedTuple):
    settings: Settings
    design: Design
    size: int | None = None  # on a learning curve: how many of each fold's training rows are used

    @property
    def needs_whole_tree(self) -> bool:
        """Whether no fold grows the tree that is described beside the scores."""
        return isinstance(self.design, CrossValidation) and self.size is None


class TreeFigures(NamedTuple):
    accuracy: float  # on the tree's own training rows; NaN where those are not at hand
    leaves: float
    nodes: float
    depth: float


@dataclass(frozen=True)
class Result:
    scores: Scores  # of all test rows together
    fold_accuracies: list[float]  # of the folds that have a row with a class
    majority: int  # the most common class of the training rows
    tree: TreeFigures  # the tree from all training rows; on a learning curve, the mean of the folds' trees

    @property
    def baseline(self) -> float:
        """The accuracy of always answering that class."""
        return ratio(self.scores.class_weights[self.majority], self.scores.weight)

    @property
    def spread(self) -> float:
        """The sample standard deviation of the folds' accuracies."""
        if len(self.fold_accuracies) < 2:
            return math.nan
        centre, n_folds = _mean(self.fold_accuracies), len(self.fold_accuracies)
        return math.sqrt(math.fsum((x - centre) ** 2 for x in self.fold_accuracies) / (n_folds - 1))


def evaluate(fitter: Fitter, experiments: Sequence[Experiment]) -> list[Result]:
    """The trees of all experiments go through one pool, so that no core waits at the end of one."""
    data = fitter.learner.data

    def orders() -> Iterator[Order]:
        for experiment in experiments:
            yield from fold_orders(experiment)
            if experiment.needs_whole_tree:
                yield Order(experiment.settings, all_rows(data.n_rows), all_rows(0))

    n_orders = sum(experiment.design.n_folds + experiment.needs_whole_tree for experiment in experiments)
    with closing(fitter.models(orders(), n_orders)) as models:
        return [_result(experiment, data, models, fitter.jobs) for experiment in experiments]


def evaluate_model(model: Model, test_data: Dataset, jobs: int | None = None) -> Result:
    """A tree that is grown already."""
    scorer, at_root = Scorer(test_data, jobs), model.tree.class_weights(0)
    trained_on = [at_root.get(label, 0.0) for label in range(len(model.schema.classes))]
    share = scorer.add(model, all_rows(test_data.n_rows), trained_on)
    return Result(scorer.finish(), [share], _largest(trained_on), _figures(model, math.nan))


def fold_orders(experiment: Experiment) -> Iterator[Order]:
    for training, test in experiment.design.folds():
        yield Order(experiment.settings, _sample(training, experiment), test)


def _result(
    experiment: Experiment, data: Dataset, models: Iterator[tuple[Order, Model]], jobs: int | None
) -> Result:
    def figures(order: Order, model: Model) -> TreeFigures:
        return _figures(model, accuracy(model, data, order.training, jobs=jobs))

    design = experiment.design
    scorer, accuracies, trees = Scorer(design.test_data, jobs), [], []
    for order, model in islice(models, design.n_folds):
        accuracies.append(scorer.add(model, order.test, class_weights(data, order.training)))
        if not experiment.needs_whole_tree:
            trees.append(figures(order, model))
    tree = TreeFigures(*map(_mean, zip(*trees, strict=True))) if trees else figures(*next(models))
    training = all_rows(data.n_rows) if isinstance(design, CrossValidation) else design.fold.training
    accuracies = list(filterfalse(math.isnan, accuracies))
    return Result(scorer.finish(), accuracies, _largest(class_weights(data, training)), tree)


def _largest(weights: list[float]) -> int:
    return weights.index(max(weights))


def _sample(rows: Ints, experiment: Experiment) -> Ints:
    """A smaller sample is part of every larger one."""
    if experiment.size is None or experiment.size >= len(rows):
        return rows
    return shuffled(rows, JavaRandom(experiment.settings.seed))[: experiment.size]


def _figures(model: Model, training_accuracy: float) -> TreeFigures:
    return TreeFigures(training_accuracy, model.tree.n_leaves, model.tree.n_nodes, model.tree.depth)


def _mean(figures: Sequence[float]) -> float:
    return math.fsum(figures) / len(figures)
