"""The arithmetic of a blended row, for exports that must agree with `predict` to the last bit."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from dtree_cli.core.model import Model
from dtree_cli.core.tree import NO_CLASS


class Part(NamedTuple):
    """So much of a row is at this node."""

    node: int
    share: float


class Fraction(NamedTuple):
    part: float
    whole: float


def divided(model: Model, part: Part) -> list[Part]:
    tree = model.tree
    total = tree.weight[part.node]
    children = (child for child in tree.children(part.node) if tree.weight[child] > 0)
    return [Part(child, part.share * (tree.weight[child] / total)) for child in children]


def mix_at(model: Model, node: int) -> dict[int, float]:
    """The class weights that decide a row which ends here: an empty leaf has its parent's."""
    tree = model.tree
    if tree.label[node] == NO_CLASS:
        return {}
    return tree.class_weights(node if tree.weight[node] > 0 or not node else tree.parent(node))


def fractions_at(model: Model, node: int) -> dict[int, Fraction]:
    """A leaf's probabilities, by label, as they are written on paper."""
    mix, n_classes = mix_at(model, node), len(model.schema.classes)
    if mix and model.settings.laplace:
        mix = {label: mix.get(label, 0) + 1 for label in range(n_classes)}
    whole = sum(mix.values())
    return {label: Fraction(part, whole) for label, part in mix.items()}


def votes_of(model: Model, parts: Iterable[Part]) -> dict[int, float]:
    votes: dict[int, float] = {}
    for node, share in parts:
        mix = mix_at(model, node)
        total = sum(mix.values())
        for label, weight in mix.items():
            votes[label] = votes.get(label, 0.0) + share * (weight / total)
    return votes


def winner(model: Model, votes: dict[int, float]) -> int:
    return max(sorted(votes), key=votes.__getitem__, default=NO_CLASS)
