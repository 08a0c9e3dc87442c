"""The class weights of one node's rows."""

from dtree_cli.kernels import codes, order
from dtree_cli.kernels.buffers import floats, ints
from dtree_cli.kernels.stack import Stack


class Census:
    """Lists only the classes that occur, so that a small node pays nothing for a thousand classes."""

    def __init__(self, stack: Stack, n_classes: int) -> None:
        self.stack = stack
        self.start = self.end = 0
        self.n_classes = 0
        self.labels = ints(n_classes + 1)  # rising
        self.weights = floats(n_classes)  # beside `labels`
        self.place = ints(n_classes)  # of a label in those lists
        self.weight = 0.0
        self.largest = 0.0
        self.is_counted = True  # every row weighs 1

        # By label, and all zero between two calls.
        self.counts = ints(n_classes)
        self.sums = floats(n_classes)
        self.keys = floats(n_classes)
        for label in range(len(self.keys)):
            self.keys[label] = label

    def take(self, start: int, end: int) -> None:
        self.start, self.end = start, end
        first_weighted = start
        while first_weighted < end and self.stack.weights[first_weighted] == 1:
            first_weighted += 1
        self.is_counted = first_weighted == end
        self.weight = self._count() if self.is_counted else self._add_weights()
        self._list_classes()
        self.largest = 0.0
        for place in range(self.n_classes):
            label = self.labels[place]
            self.place[label] = place
            self.weights[place] = abs(self.counts[label]) if self.is_counted else self.sums[label]
            self.largest = max(self.largest, self.weights[place])
            self.counts[label] = 0
            self.sums[label] = 0.0

    def _count(self) -> float:
        for i in range(self.start, self.end):
            self.counts[self.stack.entries[i] >> codes.LABEL_SHIFT & codes.LABEL_MASK] += 1
        return self.end - self.start

    def _add_weights(self) -> float:
        total = 0.0
        for i in range(self.start, self.end):
            label = self.stack.entries[i] >> codes.LABEL_SHIFT & codes.LABEL_MASK
            self.counts[label] = 1
            self.sums[label] += self.stack.weights[i]
            total += self.stack.weights[i]
        return total

    def _list_classes(self) -> None:
        n_classes = 0
        if len(self.counts) <= 8 * (self.end - self.start):
            for label in range(len(self.counts)):
                self.labels[n_classes] = label
                n_classes += self.counts[label] > 0
        else:
            for i in range(self.start, self.end):
                label = self.stack.entries[i] >> codes.LABEL_SHIFT & codes.LABEL_MASK
                if self.counts[label] > 0:
                    self.counts[label] *= -1  # marks it as listed
                    self.labels[n_classes] = label
                    n_classes += 1
            order.sort_by(self.labels, 0, n_classes, self.keys)
        self.n_classes = n_classes
