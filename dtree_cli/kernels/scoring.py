"""Setting predictions against the true classes. Sums run row by row, as Weka's do."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Floats, Ints, floats

try:
    import cython
except ImportError:
    from dtree_cli.kernels import _nocython as cython


class Scorecard:
    """Takes any number of blocks of rows. `predicted` and `probabilities` run beside a block's `rows`."""

    def __init__(self, labels: Ints, weights: Floats, n_classes: int) -> None:
        self.labels, self.weights, self.n_classes = labels, weights, n_classes
        self.confusion = floats(n_classes * n_classes)  # a row for each actual class
        self.unclassified = floats(n_classes)  # by actual class
        self.weight = self.right = self.wrong = self.unlabelled = 0.0

    def count(self, rows: Ints, predicted: Ints) -> None:
        with cython.nogil:
            for i in range(len(rows)):
                actual, weight = self.labels[rows[i]], self.weights[rows[i]]
                if actual == codes.MISSING:
                    self.unlabelled += weight
                    continue
                self.weight += weight
                if predicted[i] == codes.NO_CLASS:
                    self.unclassified[actual] += weight
                    continue
                self.confusion[actual * self.n_classes + predicted[i]] += weight
                if predicted[i] == actual:
                    self.right += weight
                else:
                    self.wrong += weight


class Distances:
    """How far probabilities are from the truth, which is 1 for a row's class and 0 for the others."""

    def __init__(self, labels: Ints, weights: Floats, n_classes: int) -> None:
        self.labels, self.weights, self.n_classes = labels, weights, n_classes
        self.absolute = self.squared = 0.0

    def add(self, rows: Ints, predicted: Ints, probabilities: Floats, width: int, stride: int) -> None:
        """The first `width` classes have a probability. With a `stride` of 0, all rows have the same ones."""
        with cython.nogil:
            for i in range(len(rows)):
                actual = self.labels[rows[i]]
                if actual == codes.MISSING or predicted[i] == codes.NO_CLASS:
                    continue
                absolute = squared = 0.0 if actual < width else 1.0
                for label in range(width):
                    distance = probabilities[i * stride + label] - (1.0 if label == actual else 0.0)
                    absolute += abs(distance)
                    squared += distance * distance
                self.absolute += self.weights[rows[i]] * absolute / self.n_classes
                self.squared += self.weights[rows[i]] * squared / self.n_classes


def add_class_weights(rows: Ints, labels: Ints, weights: Floats, totals: Floats) -> None:
    for i in range(len(rows)):
        if labels[rows[i]] != codes.MISSING:
            totals[labels[rows[i]]] += weights[rows[i]]
