"""Sending rows down a finished tree."""

from typing import Any

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Floats, Ints, floats, ints

try:
    import cython
except ImportError:
    from dtree_cli.kernels import _nocython as cython


class Router:
    """Works on one block of rows at a time: first `load` each column that the tree tests."""

    def __init__(self, tree: Any, columns: Ints, n_columns: int, n_rows: int, n_classes: int) -> None:
        """`columns` gives each tested attribute a place in the block."""
        self.test, self.attribute, self.threshold = tree.test, tree.attribute, tree.threshold
        self.label, self.weight = tree.label, tree.weight
        self.gap_branch: Ints = tree.gap_branch
        self.first_child, self.first_class = tree.first_child, tree.first_class
        self.first_route: Ints = tree.first_route
        self.route_value = tree.route_value
        self.route_branch: Ints = tree.route_branch
        self.class_label, self.class_weight = tree.class_label, tree.class_weight
        self.columns, self.stride, self.n_classes = columns, n_rows | 8, n_classes
        self.block = floats(n_columns * self.stride)
        self.vote_tie, self.negligible, self.smoothing = codes.FIRST, 0.0, 0.0
        self.shares = floats(n_classes)
        self.reached, self.moving = ints(n_rows), ints(n_rows)

        # The nodes that the row in hand reaches, depth first, and those that it has still to reach.
        n_nodes = len(self.test)
        self.n_visits = 0
        self.visited, self.visited_share = ints(n_nodes), floats(n_nodes)
        self.visited_from, self.visited_branch = ints(n_nodes), ints(n_nodes)
        self.waiting, self.waiting_share, self.waiting_from = ints(n_nodes), floats(n_nodes), ints(n_nodes)

    def load_numbers(self, attribute: int, numbers: Floats, rows: Ints) -> None:
        first = self.columns[attribute] * self.stride
        with cython.nogil:
            for i in range(len(rows)):
                self.block[first + i] = numbers[rows[i]]

    def load_values(self, attribute: int, values: Ints, rows: Ints) -> None:
        first = self.columns[attribute] * self.stride
        with cython.nogil:
            for i in range(len(rows)):
                self.block[first + i] = values[rows[i]]

    def predict(self, labels: Ints, probabilities: Floats) -> None:
        """Fill in a label for each row of the block, and its class probabilities unless those are empty."""
        with cython.nogil:
            self._find_leaves(len(labels))
            for i in range(len(labels)):
                leaf = self.reached[i]
                if leaf != codes.NONE and len(probabilities) == 0:
                    labels[i] = self.label[leaf]
                    continue
                self._add_up_leaves(i, leaf)
                labels[i] = self._most_probable() if leaf == codes.NONE else self.label[leaf]
                for label in range(self.n_classes if len(probabilities) else 0):
                    probabilities[i * self.n_classes + label] = self.shares[label]

    def count_wrong(self, rows: Ints, labels: Ints, weights: Floats, wrong: Floats) -> None:
        """At each node, add the weight that arrives from the block and is not of the node's class."""
        with cython.nogil:
            for i in range(len(rows)):
                if labels[rows[i]] != codes.MISSING:
                    self.visit(i)
                    for visit in range(self.n_visits):
                        node = self.visited[visit]
                        if self.label[node] != labels[rows[i]]:
                            wrong[node] += weights[rows[i]] * self.visited_share[visit]

    def visit(self, i: int) -> None:
        """List the nodes that a row reaches. Where it has no branch, it goes down all that have rows."""
        self.n_visits, n_waiting = 0, 0
        node, share, parent = 0, 1.0, 0
        while True:
            branch = codes.BLEND if self.test[node] == codes.LEAF else self._branch(node, i)
            self.visited[self.n_visits], self.visited_share[self.n_visits] = node, share
            self.visited_from[self.n_visits], self.visited_branch[self.n_visits] = parent, branch
            self.n_visits += 1
            if branch != codes.BLEND:
                node, parent = self.first_child[node] + branch, node
                continue
            for child in range(self.first_child[node + 1] - 1, self.first_child[node] - 1, -1):
                if self.weight[child] > self.negligible and self.weight[node] > 0:
                    self.waiting[n_waiting], self.waiting_from[n_waiting] = child, node
                    self.waiting_share[n_waiting] = share * (self.weight[child] / self.weight[node])
                    n_waiting += 1
            if n_waiting == 0:
                return
            n_waiting -= 1
            node, share, parent = (
                self.waiting[n_waiting],
                self.waiting_share[n_waiting],
                self.waiting_from[n_waiting],
            )

    def _find_leaves(self, n_moving: int) -> None:
        """Set `reached` to each row's leaf, or to NONE if the row is divided on its way.

        All rows go down one level before any goes further, so that the processor works on several at once.
        """
        for i in range(n_moving):
            self.reached[i], self.moving[i] = 0, i
        while n_moving > 0 and self.test[0] != codes.LEAF:
            n_left = 0
            for turn in range(n_moving):
                i = self.moving[turn]
                node = self.reached[i]
                branch = self._branch(node, i)
                if branch == codes.BLEND:
                    self.reached[i] = codes.NONE
                    continue
                node = self.first_child[node] + branch
                self.reached[i], self.moving[n_left] = node, i
                n_left += self.test[node] != codes.LEAF
            n_moving = n_left

    def _branch(self, node: int, i: int) -> int:
        cell = self.block[self.columns[self.attribute[node]] * self.stride + i]
        if self.test[node] == codes.THRESHOLD:
            return (1 if cell > self.threshold[node] else 0) if cell == cell else self.gap_branch[node]
        value = int(cell)
        if value == codes.MISSING:
            return self.gap_branch[node]
        low, end = self.first_route[node], self.first_route[node + 1]
        if 0 <= value < end - low and self.route_value[low + value] == value:
            return self.route_branch[low + value]
        high = end
        while low < high:
            middle = (low + high) >> 1
            if self.route_value[middle] < value:
                low = middle + 1
            else:
                high = middle
        if low < end and self.route_value[low] == value:
            return self.route_branch[low]
        return 1 if self.test[node] == codes.ONE_VALUE else codes.BLEND

    def _add_up_leaves(self, i: int, only_leaf: int) -> None:
        for label in range(self.n_classes):
            self.shares[label] = 0.0
        if only_leaf != codes.NONE and self.weight[only_leaf] > self.negligible:
            self._add_classes(only_leaf, 1.0)
            return
        self.visit(i)
        for visit in range(self.n_visits):
            node = self.visited[visit]
            if self.test[node] == codes.LEAF and self.label[node] != codes.NO_CLASS:
                is_empty = self.weight[node] <= self.negligible
                self._add_classes(self.visited_from[visit] if is_empty else node, self.visited_share[visit])

    def _add_classes(self, node: int, share: float) -> None:
        weight = self.weight[node] + self.smoothing * self.n_classes
        cell, end = self.first_class[node], self.first_class[node + 1]
        if self.smoothing == 0:
            for cell in range(self.first_class[node], end if weight > 0 else 0):
                self.shares[self.class_label[cell]] += share * (self.class_weight[cell] / weight)
            return
        for label in range(self.n_classes):
            class_weight = self.smoothing
            if cell < end and self.class_label[cell] == label:
                class_weight += self.class_weight[cell]
                cell += 1
            self.shares[label] += share * (class_weight / weight)

    def _most_probable(self) -> int:
        best, highest = codes.NO_CLASS, 0.0
        for label in range(self.n_classes):
            is_favoured = self.vote_tie == codes.LAST or self.vote_tie == label
            if self.shares[label] > highest or (is_favoured and self.shares[label] == highest > 0):
                best, highest = label, self.shares[label]
        return best


def weigh_hits(predicted: Ints, rows: Ints, labels: Ints, weights: Floats) -> tuple[float, float]:
    """The weight that was predicted rightly, and the weight that has a class."""
    right = whole = 0.0
    for i in range(len(rows)):
        weight = weights[rows[i]] if labels[rows[i]] != codes.MISSING else 0.0
        whole += weight
        right += weight * (predicted[i] == labels[rows[i]])
    return right, whole
