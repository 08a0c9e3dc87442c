"""Cost-complexity pruning: the alpha at which each subtree stops paying for its leaves."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Floats, floats, ints, octets
from dtree_cli.kernels.nodes import Nodes


class Links:
    """Cutting the weakest link again and again would rescan the tree. One pass from the bottom does the same.

    A link starts as one test. Links below it that would outlast it must fall with it, so it absorbs them,
    the strongest first. The links that nothing absorbs are the steps of Breiman's sequence.
    """

    def __init__(self, nodes: Nodes, risk: Floats, wrong: Floats) -> None:
        """`risk` and the held-out weight `wrong` are each node's as a leaf. Parents must come first."""
        self.nodes = nodes
        self.same = 1e-12  # alphas closer than this are equal
        self.alpha = floats(nodes.size)
        self.added_risk, self.added_wrong = floats(nodes.size), floats(nodes.size)
        self.saved_leaves = ints(nodes.size)
        self.is_step = octets(nodes.size)
        self.leaf_risk = self.leaf_wrong = 0.0  # of the whole tree
        # The links below a node form a skew heap, strongest on top.
        self.left, self.right = ints(nodes.size), ints(nodes.size)
        self._weigh_all(risk, wrong)

    def _weigh_all(self, risk: Floats, wrong: Floats) -> None:
        for node in range(self.nodes.size - 1, -1, -1):
            if self.nodes.test[node] == codes.LEAF:
                self.leaf_risk += risk[node]
                self.leaf_wrong += wrong[node]
                continue
            below = codes.NONE
            self.added_risk[node], self.added_wrong[node] = risk[node], wrong[node]
            self.saved_leaves[node] = self.nodes.n_children[node] - 1
            first = self.nodes.first_child[node]
            for child in range(first, first + self.nodes.n_children[node]):
                self.added_risk[node] -= risk[child]
                self.added_wrong[node] -= wrong[child]
                if self.nodes.test[child] != codes.LEAF:
                    below = self._merge(below, child)
            self._absorb(node, below)

    def _absorb(self, node: int, below: int) -> None:
        while below != codes.NONE and self.alpha[below] > self._strength(node) + self.same:
            self.added_risk[node] += self.added_risk[below]
            self.added_wrong[node] += self.added_wrong[below]
            self.saved_leaves[node] += self.saved_leaves[below]
            self.is_step[below] = False
            below = self._merge(self.left[below], self.right[below])
        self.alpha[node] = self._strength(node)
        self.is_step[node] = True
        self.left[node], self.right[node] = below, codes.NONE

    def _strength(self, node: int) -> float:
        return max(self.added_risk[node], 0.0) / self.saved_leaves[node]

    def _merge(self, one: int, other: int) -> int:
        top = last = codes.NONE
        while one != codes.NONE and other != codes.NONE:
            if self.alpha[one] < self.alpha[other]:
                one, other = other, one
            if last == codes.NONE:
                top = one
            else:
                self.left[last] = one
            last, one = one, self.right[one]
            self.right[last] = self.left[last]
        rest = other if one == codes.NONE else one
        if last == codes.NONE:
            return rest
        self.left[last] = rest
        return top

    def cut(self, alpha: float) -> None:
        for node in range(self.nodes.size):
            if self.nodes.test[node] != codes.LEAF and self.alpha[node] <= alpha + self.same:
                self.nodes.make_leaf(node, codes.PRUNED)
