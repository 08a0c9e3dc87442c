"""A learnt tree as flat arrays."""

from array import array
from dataclasses import dataclass
from functools import cached_property
lazy from bisect import bisect_right

from dtree_cli.kernels.codes import BLEND as BLEND
from dtree_cli.kernels.codes import EACH_VALUE as EACH_VALUE
from dtree_cli.kernels.codes import LEAF as LEAF
from dtree_cli.kernels.codes import NO_CLASS as NO_CLASS
from dtree_cli.kernels.codes import ONE_VALUE as ONE_VALUE
from dtree_cli.kernels.codes import SUBSET as SUBSET
from dtree_cli.kernels.codes import THRESHOLD as THRESHOLD


@dataclass(frozen=True)
class Tree:
    """Parallel arrays indexed by node, in breadth-first order: node 0 is the root.

    The `first_*` arrays have one more item than there are nodes, and a node owns the range from its
    item up to the next one. Children come after their parent, so no walk needs recursion.
    """

    test: array[int]
    attribute: array[int]  # -1 at a leaf
    threshold: array[float]  # 0 unless the test is a THRESHOLD
    gap_branch: array[int]  # the branch that a missing value takes, or BLEND
    label: array[int]  # the majority class, inner nodes too
    weight: array[float]  # of the training rows that arrive
    first_child: array[int]

    # A nominal test's routes, by rising value code: which branch each value takes. The code after an
    # attribute's last value stands for a gap under `--missing value`.
    first_route: array[int]
    route_value: array[int]
    route_branch: array[int]

    # The weight of each class that arrives, by rising label. Absent classes are left out.
    first_class: array[int]
    class_label: array[int]
    class_weight: array[float]

    @property
    def n_nodes(self) -> int:
        return len(self.test)

    @cached_property
    def n_leaves(self) -> int:
        return self.test.count(LEAF)

    @cached_property
    def depth(self) -> int:
        """Tests on the longest path: 0 for a single leaf, 1 for a stump."""
        depth, level_end = 0, 1
        while level_end < self.n_nodes:
            depth, level_end = depth + 1, self.first_child[level_end]
        return depth

    @cached_property
    def tested(self) -> list[int]:
        """The attributes that some node tests, in order."""
        return sorted(set(self.attribute) - {-1})

    def is_leaf(self, node: int) -> bool:
        return self.test[node] == LEAF

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node + 1])

    def parent(self, node: int) -> int:
        """-1 for the root."""
        return bisect_right(self.first_child, node) - 1

    def class_weights(self, node: int) -> dict[int, float]:
        start, end = self.first_class[node], self.first_class[node + 1]
        return dict(zip(self.class_label[start:end], self.class_weight[start:end], strict=True))

    def errors(self, node: int) -> float:
        """The weight that arrives and is not of the node's class."""
        for index in range(self.first_class[node], self.first_class[node + 1]):
            if self.class_label[index] == self.label[node]:
                return max(self.weight[node] - self.class_weight[index], 0.0)
        return self.weight[node]
