"""The pruners that need no training rows. Each is one pass over nodes whose parents come first."""

import math

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Floats, floats, octets
from dtree_cli.kernels.nodes import Nodes

COLLAPSE_SLACK = 1e-3  # J48's


class Cutter:
    def __init__(self, nodes: Nodes, negligible: float, is_recording: bool) -> None:
        self.nodes, self.negligible, self.is_recording = nodes, negligible, is_recording
        self.is_reached = octets(nodes.size)
        self.is_reached[0] = True
        self.steps: list[tuple[int, bool, tuple[float, float, float, float, float]]] = []

    def collapse(self) -> None:
        """Undo each subtree that makes no fewer training errors than a leaf would."""
        errors = self._sum_over_leaves(1, 0)
        for node in range(self.nodes.size):
            if self._is_open(node):
                as_leaf = self.nodes.errors(node)
                reason = codes.COLLAPSED if errors[node] >= as_leaf - COLLAPSE_SLACK else codes.NONE
                self._decide(node, reason, as_leaf, errors[node], 0, 0, 0)

    def pessimistic(self) -> None:
        """Quinlan, 1987: charge half an error a leaf, and cut unless the tree leads by a standard error."""
        errors, leaves = self._sum_over_leaves(1, 0.5), self._sum_over_leaves(0, 1)
        for node in range(self.nodes.size):
            if self._is_open(node):
                weight, as_leaf = self.nodes.weight[node], self.nodes.errors(node) + 0.5
                spread = math.sqrt(max(errors[node] * (weight - errors[node]) / weight, 0.0))
                reason = codes.PRUNED if as_leaf - (errors[node] + spread) < self.negligible else codes.NONE
                self._decide(node, reason, weight, leaves[node], errors[node], spread, as_leaf)

    def pre_prune(self, wrong: Floats) -> None:
        """Keep a test only if its children, as leaves, get less validation weight `wrong` than the node."""
        for node in range(self.nodes.size):
            if self._is_open(node):
                as_split = self._sum_over_children(wrong, node)
                reason = codes.NONE if wrong[node] - as_split > self.negligible else codes.PRE_PRUNED
                self._decide(node, reason, wrong[node], as_split, 0, 0, 0)

    def reduced_error(self, wrong: Floats, cuts_on_tie: bool) -> None:
        """From the bottom up, cut where a leaf gets less validation weight `wrong` than the subtree."""
        lead = -self.negligible if cuts_on_tie else self.negligible
        for node in range(self.nodes.size - 1, -1, -1):
            if self.nodes.test[node] != codes.LEAF:
                as_leaf, as_tree = wrong[node], self._sum_over_children(wrong, node)
                self._decide(
                    node, codes.PRUNED if as_tree - as_leaf > lead else codes.NONE, as_leaf, as_tree, 0, 0, 0
                )
                wrong[node] = as_leaf if self.nodes.test[node] == codes.LEAF else as_tree

    def chi_square(self, level: float, n_labels: int) -> None:
        """Keep a test only if its branches and the classes are dependent at this level (Quinlan, 1986)."""
        class_weight = floats(n_labels)
        nodes = self.nodes
        for node in range(nodes.size):
            if not self._is_open(node):
                continue
            for cell in range(nodes.first_class[node], nodes.first_class[node] + nodes.n_classes[node]):
                class_weight[nodes.class_label[cell]] = nodes.class_weight[cell]
            # Σ (observed - expected)² / expected = Σ observed² / expected - n, which skips empty cells.
            statistic, n_branches = -nodes.weight[node], 0
            for child in range(nodes.first_child[node], nodes.first_child[node] + nodes.n_children[node]):
                n_branches += nodes.weight[child] > 0
                for cell in range(
                    nodes.first_class[child], nodes.first_class[child] + nodes.n_classes[child]
                ):
                    of_class = nodes.class_weight[cell] / class_weight[nodes.class_label[cell]]
                    statistic += (
                        of_class * nodes.class_weight[cell] / nodes.weight[child] * nodes.weight[node]
                    )
            statistic, freedom = max(statistic, 0.0), (n_branches - 1) * (nodes.n_classes[node] - 1)
            chance = chi_square_tail(statistic, freedom)
            reason = codes.NONE if chance < level else codes.CHI_SQUARE
            self._decide(node, reason, statistic, freedom, chance, level, 0)

    def _is_open(self, node: int) -> bool:
        return self.is_reached[node] != 0 and self.nodes.test[node] != codes.LEAF

    def _decide(self, node: int, reason: int, a: float, b: float, c: float, d: float, e: float) -> None:
        """Cut for this reason, unless it is NONE. The figures are for the record."""
        if self.is_recording:
            self.steps.append((self.nodes.test_origin[node], reason != codes.NONE, (a, b, c, d, e)))
        if reason != codes.NONE:
            self.nodes.make_leaf(node, reason)
        first = self.nodes.first_child[node]
        for child in range(first, first + self.nodes.n_children[node]):
            self.is_reached[child] = True

    def _sum_over_leaves(self, per_error: float, per_leaf: float) -> Floats:
        sums = floats(self.nodes.size)
        for node in range(self.nodes.size - 1, -1, -1):
            if self.nodes.test[node] == codes.LEAF:
                sums[node] = per_error * self.nodes.errors(node) + per_leaf
            else:
                sums[node] = self._sum_over_children(sums, node)
        return sums

    def _sum_over_children(self, figures: Floats, node: int) -> float:
        total, first = 0.0, self.nodes.first_child[node]
        for child in range(first, first + self.nodes.n_children[node]):
            total += figures[child]
        return total


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic this large. Each two degrees of freedom add one Poisson term."""
    if statistic <= 0 or freedom <= 0:
        return 1.0
    half = statistic / 2
    chance = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    power = freedom % 2 / 2
    while power < freedom / 2:
        chance += math.exp(power * math.log(half) - half - math.lgamma(power + 1))
        power += 1
    return min(chance, 1.0)
