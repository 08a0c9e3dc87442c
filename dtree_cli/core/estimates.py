"""The terms of the sums in error-based pruning. The pruner records only their totals."""

from __future__ import annotations

from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

from dtree_cli.core.learn import Fit
from dtree_cli.core.pruning import estimator_for


class Term(NamedTuple):
    """One branch's part in its parent's estimate."""

    estimate: float
    leaf: tuple[float, float] | None  # weight and errors, unless the branch is a subtree


def subtree_terms(fit: Fit) -> Iterator[list[Term]]:
    """For each `ebp` step. Empty where raising has changed the rows or the tests since they were grown."""
    assert fit.grown is not None and fit.record is not None
    tree = fit.grown.tree
    estimator = estimator_for(fit.model.settings.confidence, fit.record.plan.rules.negligible)
    kept: dict[int, float] = {}
    for step in fit.pruning:
        if step.stage != "ebp":
            continue
        terms = []
        for child in tree.children(step.node):
            leaf = tree.weight[child], tree.errors(child)
            if leaf[0] > 0:
                terms.append(
                    Term(kept[child], None) if child in kept else Term(estimator.estimate(*leaf), leaf)
                )
        as_tree = step.figures["as_tree"]
        if step.outcome != "cut":
            kept[step.node] = as_tree if step.outcome == "kept" else step.figures["as_branch"]
        yield terms if isclose(sum(term.estimate for term in terms), as_tree) else []
