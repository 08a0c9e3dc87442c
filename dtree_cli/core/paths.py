"""The paths to many nodes of one tree."""

from __future__ import annotations

from dtree_cli.core.conditions import Condition
from dtree_cli.core.model import Branch, Model


class Paths:
    """`Model.path` words every branch of every node on the way. This words each once."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._ways: dict[int, Branch] = {}

    def to(self, node: int) -> list[Condition]:
        path = []
        while node:
            if node not in self._ways:
                siblings = self._model.branches(self._model.tree.parent(node))
                self._ways.update((way.node, way) for way in siblings)
            node, _, _, condition = self._ways[node]
            path.append(condition)
        return path[::-1]
