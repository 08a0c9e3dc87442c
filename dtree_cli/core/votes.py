"""How a blended row gets its class, for exports that must agree with `kernels/route.py` to the last bit."""

from collections.abc import Iterable
from typing import NamedTuple

from dtree_cli.core.model import Model
from dtree_cli.core.plan import J48_TOLERANCE, vote_tie_of
from dtree_cli.core.tree import NO_CLASS
from dtree_cli.kernels.codes import LAST


class Part(NamedTuple):
    """So much of a row is at this node."""

    node: int
    share: float


class Voting:
    def __init__(self, model: Model) -> None:
        self._tree = model.tree
        self.negligible = J48_TOLERANCE if model.settings.weka_rules else 0.0  # a node this light is empty
        self.smoothing = float(model.settings.laplace)  # added to each class at a leaf
        labels, favoured = range(len(model.schema.classes)), vote_tie_of(model.settings, model.schema)
        # Of classes with equal votes, the earliest here wins.
        self.precedence = list(labels[::-1]) if favoured == LAST else sorted(labels, key=favoured.__ne__)
        self._ranks = {label: rank for rank, label in enumerate(self.precedence)}

    def divided(self, part: Part) -> list[Part]:
        weight = self._tree.weight
        children = (child for child in self._tree.children(part.node) if weight[child] > self.negligible)
        return [Part(child, part.share * (weight[child] / weight[part.node])) for child in children]

    def mix_at(self, leaf: int) -> tuple[dict[int, float], float]:
        """The class weights that a leaf votes with, and their total. An empty leaf has its parent's."""
        tree = self._tree
        if tree.label[leaf] == NO_CLASS:
            return {}, 0.0
        node = leaf if tree.weight[leaf] > self.negligible or not leaf else tree.parent(leaf)
        return tree.class_weights(node), tree.weight[node]

    def smoothed_at(self, leaf: int) -> tuple[dict[int, float], float]:
        """The numerators of a leaf's probabilities, and their denominator."""
        mix, total = self.mix_at(leaf)
        labels = self.precedence if mix and self.smoothing else mix
        smoothed = {label: mix.get(label, 0) + self.smoothing for label in labels}
        return smoothed, total + self.smoothing * len(self.precedence)

    def votes(self, parts: Iterable[Part]) -> dict[int, float]:
        votes: dict[int, float] = {}
        for leaf, share in parts:
            mix, total = self.smoothed_at(leaf)
            for label, weight in mix.items():
                votes[label] = votes.get(label, 0.0) + share * (weight / total)
        return votes

    def winner(self, votes: dict[int, float]) -> int:
        return min(votes, key=lambda label: (-votes[label], self._ranks[label]), default=NO_CLASS)
