"""What ROC and precision-recall curves are made of: for each class, the rows grouped by its probability.

A tree gives few different probabilities, so the groups are kept in a hash table and the rows are not kept.
"""

from dtree_cli.kernels import codes, order
from dtree_cli.kernels.buffers import Floats, Ints, enlarged, floats, ints

try:
    import cython
except ImportError:
    from dtree_cli.kernels import _nocython as cython

SCATTER = 2654435761.618  # spreads nearby probabilities over the table


class Curves:
    """Group `c` holds the rows that give class `c` no chance. With many classes that is nearly all of
    them, so its negatives are found by subtraction."""

    def __init__(self, labels: Ints, weights: Floats, n_classes: int) -> None:
        self.labels, self.weights, self.n_classes = labels, weights, n_classes
        self.weight = 0.0
        self.n_groups = n_classes
        room = 64
        while room < 2 * n_classes:
            room *= 2
        self.group_label, self.probability = ints(room), floats(room)
        self.positive, self.negative = floats(room), floats(room)
        self.slots = ints(2 * room)  # a group, or 0 for none
        self.ranked, self.first = ints(0), ints(n_classes + 1)
        for label in range(self.n_classes):
            self.group_label[label] = label

    def add(self, rows: Ints, probabilities: Floats, width: int, takes_unlabelled: bool) -> None:
        """A row without a class is a negative for every class, if it is taken."""
        with cython.nogil:
            for i in range(len(rows)):
                actual, weight = self.labels[rows[i]], self.weights[rows[i]]
                if actual == codes.MISSING and not takes_unlabelled:
                    continue
                self.weight += weight
                if self.n_groups + width > len(self.positive):
                    self._enlarge()
                if actual >= width or (actual >= 0 and probabilities[i * width + actual] == 0):
                    self.positive[actual] += weight
                for label in range(width):
                    if probabilities[i * width + label] > 0:
                        group = self._group(label, probabilities[i * width + label])
                        if label == actual:
                            self.positive[group] += weight
                        else:
                            self.negative[group] += weight

    def _group(self, label: int, probability: float) -> int:
        slot = self._slot(label, probability)
        if self.slots[slot] == 0:
            self.slots[slot] = self.n_groups
            self.group_label[self.n_groups], self.probability[self.n_groups] = label, probability
            self.n_groups += 1
        return self.slots[slot]

    def _slot(self, label: int, probability: float) -> int:
        key = int((probability + label) * SCATTER)
        mask = len(self.slots) - 1
        while True:
            group = self.slots[key & mask]
            if group == 0 or (self.probability[group] == probability and self.group_label[group] == label):
                return key & mask
            key += 1

    def _enlarge(self) -> int:
        room = 2 * len(self.positive)
        self.group_label, self.probability = (
            enlarged(self.group_label, room),
            enlarged(self.probability, room),
        )
        self.positive, self.negative = enlarged(self.positive, room), enlarged(self.negative, room)
        self.slots = ints(2 * room)
        for group in range(self.n_classes, self.n_groups):
            self.slots[self._slot(self.group_label[group], self.probability[group])] = group
        return 0

    def rank(self) -> None:
        """Call once, after the last rows: lists each class's groups by rising probability."""
        self.ranked = ints(self.n_groups)
        for group in range(self.n_groups):
            self.first[self.group_label[group]] += 1
        for label in range(self.n_classes):
            self.first[label + 1] += self.first[label]
        for group in range(self.n_groups - 1, -1, -1):
            self.first[self.group_label[group]] -= 1
            self.ranked[self.first[self.group_label[group]]] = group
        for label in range(self.n_classes):
            with cython.nogil:
                order.sort_by(self.ranked, self.first[label], self.first[label + 1], self.probability)
            rest = self.weight
            for i in range(self.first[label], self.first[label + 1]):
                rest -= self.positive[self.ranked[i]] + self.negative[self.ranked[i]]
            self.negative[label] = rest if rest > 1e-9 * self.weight else 0.0  # less is rounding

    def steps(self, label: int) -> tuple[Floats, Floats]:
        """The positives and the negatives passed, from none to all, as the threshold comes down."""
        end = self.first[label + 1]
        n_steps = end - self.first[label]
        positives, negatives = floats(n_steps + 1), floats(n_steps + 1)
        for step in range(n_steps):
            positives[step + 1] = positives[step] + self.positive[self.ranked[end - 1 - step]]
            negatives[step + 1] = negatives[step] + self.negative[self.ranked[end - 1 - step]]
        return positives, negatives


def areas(positives: Floats, negatives: Floats) -> tuple[float, float]:
    """Under the ROC curve in pairs of rows, and under the precision-recall curve."""
    last = len(positives) - 1
    pairs = precise = 0.0
    for step in range(1, last + 1):
        gained = positives[step] - positives[step - 1]
        if gained > 0:
            pairs += gained * (
                negatives[last] - negatives[step] + (negatives[step] - negatives[step - 1]) / 2
            )
            more_recall = positives[step] / positives[last] - positives[step - 1] / positives[last]
            precise += more_recall * (positives[step] / (positives[step] + negatives[step]))
    return pairs, precise
