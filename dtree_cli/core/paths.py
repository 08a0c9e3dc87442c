"""Where a tree's nodes stand."""

from dtree_cli.core.conditions import Condition
from dtree_cli.core.model import Branch, Model
from dtree_cli.core.tree import LEAF, Tree


class Paths:
    """Words each branch once, however many paths go through it."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._ways: dict[int, Branch] = {}

    def to(self, node: int) -> list[Condition]:
        """The conditions from the root down to `node`."""
        path = []
        while node:
            if node not in self._ways:
                siblings = self._model.branches(self._model.tree.parent(node))
                self._ways.update((way.node, way) for way in siblings)
            node, _, _, condition = self._ways[node]
            path.append(condition)
        return path[::-1]


def inner_depths(tree: Tree) -> dict[int, int]:
    """The depth of each node that has a test, in depth-first order."""
    depths, first_child, waiting = {}, tree.first_child, [(0, 0)]
    while waiting:
        node, depth = waiting.pop()
        depths[node] = depth
        children = range(first_child[node + 1] - 1, first_child[node] - 1, -1)
        waiting += [(child, depth + 1) for child in children if tree.test[child] != LEAF]
    return depths
