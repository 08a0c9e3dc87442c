"""Which rows train and which test. For the same seed they are Weka's, and in Weka's order."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from dtree_cli.core.dataset import Dataset, Ints
from dtree_cli.core.folds import JavaRandom, all_rows, shuffled, split_fold, stratified


class Fold(NamedTuple):
    training: Ints
    test: Ints  # among the rows of the design's `test_data`


class CrossValidation(NamedTuple):
    test_data: Dataset
    n_folds: int
    seed: int

    @property
    def n_training(self) -> int:
        """In the fold that has most."""
        return self.test_data.n_rows - self.test_data.n_rows // self.n_folds

    def folds(self) -> Iterator[Fold]:
        random = JavaRandom(self.seed)
        rows = shuffled(all_rows(self.test_data.n_rows), random)
        rows = stratified(rows, self.test_data.labels, self.n_folds)
        for fold in range(self.n_folds):
            training, test = split_fold(rows, self.n_folds, fold)
            yield Fold(shuffled(training, random), test)


class Holdout(NamedTuple):
    """One tree, tested once."""

    test_data: Dataset
    fold: Fold

    @property
    def n_folds(self) -> int:
        return 1

    @property
    def n_training(self) -> int:
        return len(self.fold.training)

    def folds(self) -> Iterator[Fold]:
        yield self.fold


Design = CrossValidation | Holdout


def percentage_split(data: Dataset, percent: float, seed: int | None) -> Holdout:
    """Without a seed the rows keep their order, so the last ones test."""
    rows = all_rows(data.n_rows)
    rows = rows if seed is None else shuffled(rows, JavaRandom(seed))
    n_training = math.floor(data.n_rows * percent / 100 + 0.5)
    return Holdout(data, Fold(rows[:n_training], rows[n_training:]))


def supplied_test(data: Dataset, test_data: Dataset) -> Holdout:
    return Holdout(test_data, Fold(all_rows(data.n_rows), all_rows(test_data.n_rows)))
