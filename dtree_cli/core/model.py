"""A tree with what it needs to be read and used: this is what gets saved."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dtree_cli.core.conditions import Condition, conditions_of
from dtree_cli.core.schema import Schema
from dtree_cli.core.settings import Settings
from dtree_cli.core.tree import NO_CLASS, Tree


class Branch(NamedTuple):
    """The way from a node to one of its children."""

    parent: int
    node: int
    depth: int  # of the child, counted from where the walk began
    condition: Condition


@dataclass(frozen=True)
class Model:
    schema: Schema
    settings: Settings
    tree: Tree

    def class_name(self, node: int) -> str | None:
        label = self.tree.label[node]
        return None if label == NO_CLASS else self.schema.classes[label]

    def conditions(self, node: int) -> list[Condition]:
        """One for each of the node's children, in order."""
        tree = self.tree
        if tree.is_leaf(node):
            return []
        start, end = tree.first_route[node], tree.first_route[node + 1]
        return conditions_of(
            self.schema.attributes[tree.attribute[node]],
            tree.test[node],
            len(tree.children(node)),
            tree.threshold[node],
            zip(tree.route_value[start:end], tree.route_branch[start:end], strict=True),
            tree.gap_branch[node],
        )

    def branches(self, node: int, depth: int = 1) -> list[Branch]:
        pairs = zip(self.tree.children(node), self.conditions(node), strict=True)
        return [Branch(node, child, depth, condition) for child, condition in pairs]

    def walk(self, start: int = 0, max_depth: int | None = None) -> Iterator[Branch]:
        """Every branch below `start`, depth first, as a tree is printed."""
        pending = self.branches(start)[::-1] if max_depth != 0 else []
        while pending:
            branch = pending.pop()
            yield branch
            if branch.depth != max_depth and not self.tree.is_leaf(branch.node):
                pending += self.branches(branch.node, branch.depth + 1)[::-1]
