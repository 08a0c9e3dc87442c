"""Cost-complexity pruning: the sequence of ever smaller trees, and the choice among them."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, compress, pairwise

from dtree_cli.core.dataset import floats
from dtree_cli.core.finishing import in_order, model_of
from dtree_cli.core.importance import weighted_impurities
from dtree_cli.core.plan import Plan
from dtree_cli.core.pruning import Validation
from dtree_cli.core.record import AlphaStep, Link
from dtree_cli.kernels.nodes import Nodes
from dtree_cli.kernels.weakest_link import Links

MOST_NODES_WITH_STRENGTHS = 200  # every link's strength at every step takes quadratic room


class AlphaPath:
    """The links of one tree, weakest first. At an alpha, those that are no stronger are cut."""

    def __init__(self, plan: Plan, nodes: Nodes, validation: Validation | None) -> None:
        self.nodes = in_order(nodes, plan)
        self._model = model = model_of(self.nodes, plan)
        measure = "error" if plan.settings.ccp_cost == "error" else plan.settings.criterion
        self._risk = weighted_impurities(model, measure)
        wrong = validation.wrong_by_node(model) if validation else floats(self.nodes.size)
        self.links = links = Links(self.nodes, self._risk, wrong)
        strengths, added_wrong = memoryview(links.alpha), memoryview(links.added_wrong)
        self._order = sorted(
            compress(range(self.nodes.size), memoryview(links.is_step)), key=strengths.__getitem__
        )
        self._strengths = [strengths[node] for node in self._order]
        self._wrong = list(accumulate(map(added_wrong.__getitem__, self._order), initial=links.leaf_wrong))

    def alphas(self) -> list[float]:
        """One for each tree of the sequence. Links that tie are cut together."""
        steps = pairwise([0.0, *self._strengths])
        return [0.0, *(alpha for below, alpha in steps if alpha - below > self.links.same)]

    def wrong_at(self, alphas: Sequence[float]) -> list[float]:
        """The validation weight that the tree for each alpha gets wrong."""
        strengths, same = self._strengths, self.links.same
        return [self._wrong[bisect_right(strengths, alpha + same)] for alpha in alphas]

    def record(self, chosen: float, errors: Sequence[float] | None) -> list[AlphaStep]:
        steps, links, alphas = [], self.links, self.alphas()
        leaves, risk, n_cut = self._model.tree.n_leaves, links.leaf_risk, 0
        for index, alpha in enumerate(alphas):
            cut = self._order[n_cut : bisect_right(self._strengths, alpha + links.same)]
            n_cut += len(cut)
            leaves -= sum(links.saved_leaves[node] for node in cut)
            risk += sum(links.added_risk[node] for node in cut)
            is_chosen = index == bisect_right(alphas, chosen + links.same) - 1
            named = sorted(self.nodes.test_origin[node] for node in cut)
            error = None if errors is None else errors[index]
            steps.append(AlphaStep(alpha, named, leaves, risk, self._remaining(n_cut), error, is_chosen))
        return steps

    def _remaining(self, n_cut: int) -> dict[int, Link]:
        tree = self._model.tree
        if tree.n_nodes > MOST_NODES_WITH_STRENGTHS:
            return {}
        cut, inner, waiting = set(self._order[:n_cut]), [], [0]
        for node in waiting:
            if not tree.is_leaf(node) and node not in cut:
                inner.append(node)
                waiting += tree.children(node)
        risk, leaves = {node: self._risk[node] for node in waiting}, dict.fromkeys(waiting, 1)
        for node in reversed(inner):
            risk[node] = sum(risk[child] for child in tree.children(node))
            leaves[node] = sum(leaves[child] for child in tree.children(node))
        return {
            self.nodes.test_origin[node]: Link(self._risk[node], risk[node], leaves[node]) for node in inner
        }


def typical_alphas(alphas: Sequence[float]) -> list[float]:
    """Another tree's links lie elsewhere, so each range of alphas is tried at its geometric middle."""
    return [*(math.sqrt(low * high) for low, high in pairwise(alphas)), math.inf]


def best_alpha(alphas: Sequence[float], errors: Sequence[float]) -> float:
    """Of equally good trees, the smallest."""
    lowest = min(errors)
    return max(alpha for alpha, error in zip(alphas, errors, strict=True) if error - lowest < 1e-12)
