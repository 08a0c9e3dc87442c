"""Looking over a tree that came from a file, before any other kernel trusts its indices."""

from typing import Any

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Floats, Ints, ints


def never_fall(offsets: Ints) -> bool:
    for i in range(1, len(offsets)):
        if offsets[i] < offsets[i - 1]:
            return False
    return True


def ints_within(numbers: Ints, lowest: int, highest: int) -> bool:
    for i in range(len(numbers)):
        if not lowest <= numbers[i] <= highest:
            return False
    return True


def floats_within(numbers: Floats, lowest: float, highest: float) -> bool:
    for i in range(len(numbers)):
        if not lowest <= numbers[i] <= highest:
            return False
    return True


def children_come_later(first_child: Ints) -> bool:
    for node in range(len(first_child) - 1):
        if first_child[node] <= node:
            return False
    return True


def rise_in_each_range(items: Ints, offsets: Ints) -> bool:
    for node in range(len(offsets) - 1):
        for i in range(offsets[node] + 1, offsets[node + 1]):
            if items[i] <= items[i - 1]:
                return False
    return True


def parts_fit(parts: Floats, offsets: Ints, weight: Floats) -> bool:
    """Whether no node's parts outweigh it by more than rounding could explain."""
    for node in range(len(weight)):
        for i in range(offsets[node], offsets[node + 1]):
            if parts[i] > 2 * weight[node]:
                return False
    return True


def thresholds_within(attribute: Ints, threshold: Floats, lowest: Floats, highest: Floats) -> bool:
    """The limits are by attribute."""
    for node in range(len(attribute)):
        if (
            attribute[node] >= 0
            and not lowest[attribute[node]] <= threshold[node] <= highest[attribute[node]]
        ):
            return False
    return True


class Tests:
    """Of a tree whose ranges, kinds of test and attributes are known to be sound."""

    def __init__(self, tree: Any, n_values: Ints) -> None:
        """`n_values` is by attribute, and NONE for numbers and dates."""
        self.test: Ints = tree.test
        self.attribute, self.gap_branch = tree.attribute, tree.gap_branch
        self.first_child: Ints = tree.first_child
        self.first_route: Ints = tree.first_route
        self.route_value, self.route_branch = tree.route_value, tree.route_branch
        self.n_values = n_values
        self.routes_to = ints(len(tree.test))  # by child

    def first_unsound(self) -> int:
        """A node whose branches do not suit its test and its attribute, or NONE."""
        for node in range(len(self.test)):
            if not self._is_sound(node):
                return node
        return codes.NONE

    def _is_sound(self, node: int) -> bool:
        n_branches = self.first_child[node + 1] - self.first_child[node]
        n_routes = self.first_route[node + 1] - self.first_route[node]
        if self.test[node] == codes.LEAF:
            return n_branches == 0 and n_routes == 0
        if self.attribute[node] < 0 or not codes.BLEND <= self.gap_branch[node] < n_branches:
            return False
        if self.test[node] == codes.THRESHOLD:
            has_two_sides = n_branches == 2 or (n_branches == 3 and self.gap_branch[node] == 2)
            return has_two_sides and n_routes == 0 and self.n_values[self.attribute[node]] == codes.NONE
        if not self._count_routes(node, n_branches):
            return False
        first = self.first_child[node]
        if self.test[node] == codes.ONE_VALUE:
            return n_branches == 2 and self.routes_to[first] == 1
        for child in range(first, first + n_branches):
            if self.routes_to[child] == 0:
                return False
        return n_branches == (n_routes if self.test[node] == codes.EACH_VALUE else 2)

    def _count_routes(self, node: int, n_branches: int) -> bool:
        """False if one starts or ends nowhere. The code after the last value stands for a gap."""
        for route in range(self.first_route[node], self.first_route[node + 1]):
            value, branch = self.route_value[route], self.route_branch[route]
            if not (0 <= value <= self.n_values[self.attribute[node]] and 0 <= branch < n_branches):
                return False
            self.routes_to[self.first_child[node] + branch] += 1
        return n_branches > 0
