"""The terms of the pruners' sums, of which their record has only the totals."""

from collections.abc import Iterable, Iterator, Mapping
from math import isclose
from typing import NamedTuple

from dtree_cli.core.learn import Fit
from dtree_cli.core.pruning import estimator_for
from dtree_cli.core.record import PruningStep
from dtree_cli.core.tree import Tree


class Charge(NamedTuple):
    """One branch's part in its parent's estimate."""

    estimate: float
    leaf: tuple[float, float] | None  # weight and errors, unless the branch is a subtree


class Correction(NamedTuple):
    """Of pessimistic pruning."""

    subtree_errors: float  # before half an error is added for each leaf
    leaf_errors: float
    bar: float  # E + SE, which the leaf's corrected errors must not pass


def correction_of(figures: Mapping[str, float]) -> Correction:
    """For a `pep` step."""
    corrected = figures["subtree_corrected_errors"]
    return Correction(
        subtree_errors=max(corrected - figures["leaves"] / 2, 0),
        leaf_errors=figures["leaf_corrected_errors"] - 0.5,
        bar=corrected + figures["standard_error"],
    )


def subtree_terms(fit: Fit, wanted: Iterable[PruningStep]) -> Iterator[list[Charge]]:
    """For these `ebp` steps. Empty where raising has changed the rows or the tests since they were grown."""
    assert fit.grown is not None and fit.record is not None
    tree = fit.grown.tree
    estimator = estimator_for(fit.model.settings.confidence, fit.record.plan.rules.negligible)
    kept: dict[int, float] = {}
    places = set(map(id, wanted))
    for step in fit.pruning:
        if step.stage != "ebp":
            continue
        terms = []
        for child in tree.children(step.node) if id(step) in places else ():
            leaf = tree.weight[child], tree.errors(child)
            if leaf[0] > 0:
                terms.append(
                    Charge(kept[child], None) if child in kept else Charge(estimator.estimate(*leaf), leaf)
                )
        as_tree = step.figures["as_tree"]
        if step.outcome != "cut":
            kept[step.node] = as_tree if step.outcome == "kept" else step.figures["as_branch"]
        if id(step) in places:
            yield terms if isclose(sum(term.estimate for term in terms), as_tree) else []


def chi_square_terms(tree: Tree, node: int) -> list[list[tuple[float, float]]]:
    """The observed and the expected weight of each class, in each branch that rows reach."""
    classes, branches = tree.class_weights(node), []
    for child in filter(tree.weight.__getitem__, tree.children(node)):
        observed, share = tree.class_weights(child), tree.weight[child] / tree.weight[node]
        branches.append([(observed.get(label, 0.0), weight * share) for label, weight in classes.items()])
    return branches
