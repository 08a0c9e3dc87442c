"""CART and its alpha sequence against scikit-learn's, on numbers.

Random real weights keep two tests from scoring the same. Where they would still, by parting a node's rows
alike, either attribute gives the same children, and those are compared.
"""

from array import array

import numpy as np
import pytest
from core.tables import Row, fit, random_table
from sklearn.tree import DecisionTreeClassifier

from dtree_cli.core.predict import predict

CRITERIA = {"gini": "gini", "gain": "entropy"}

cases = pytest.mark.parametrize(
    ("criterion", "n_classes"), [("gini", 2), ("gini", 3), ("gini", 8), ("gain", 2), ("gain", 5)]
)


def numbers(n_classes, n_rows=400, weights="real"):
    """In single precision, as scikit-learn holds numbers. Weights too: inexact sums split its pure nodes."""
    table = random_table(n_classes, n_rows, ["real"] * 4, n_classes, 0, weights, 0.25)
    return table.with_rows(
        Row(tuple(array("f", cells)), label, *array("f", [weight])) for cells, label, weight in table.rows
    )


def theirs(table, criterion, **parameters):
    return DecisionTreeClassifier(criterion=CRITERIA[criterion], random_state=0, **parameters).fit(
        *arrays(table)
    )


def arrays(table):
    return [np.array(column) for column in zip(*table.rows, strict=True)]


def assert_same_tree(ours, other):
    assert ours.n_nodes == other.node_count
    pending = [(0, 0)]
    for node, twin in pending:
        classes = other.value[twin][0] * other.weighted_n_node_samples[twin]
        assert ours.class_weights(node) == pytest.approx({i: x for i, x in enumerate(classes) if x > 1e-9})
        assert ours.is_leaf(node) == (other.children_left[twin] < 0)
        if ours.is_leaf(node):
            continue
        twins = [other.children_left[twin], other.children_right[twin]]
        if ours.attribute[node] == other.feature[twin]:
            assert ours.threshold[node] == pytest.approx(other.threshold[twin])
            pending += zip(ours.children(node), twins, strict=True)
        else:
            by_weight = sorted(ours.children(node), key=ours.weight.__getitem__)
            pending += zip(
                by_weight, sorted(twins, key=other.weighted_n_node_samples.__getitem__), strict=True
            )


@cases
def test_the_whole_tree(criterion, n_classes):
    table = numbers(n_classes)
    assert_same_tree(fit(table, "cart", criterion=criterion).model.tree, theirs(table, criterion).tree_)


@cases
def test_limits_on_depth_and_leaves_and_the_probabilities(criterion, n_classes):
    table = numbers(n_classes, 2000, "one")
    model = fit(table, "cart", criterion=criterion, max_depth=4, min_leaf=25, min_split=120).model
    other = theirs(table, criterion, max_depth=4, min_samples_leaf=25, min_samples_split=120)
    assert_same_tree(model.tree, other.tree_)
    shares = predict(model, table.dataset(), probabilities=True).probabilities
    assert list(shares) == pytest.approx(other.predict_proba(arrays(table)[0]).ravel())


@cases
def test_the_alpha_sequence_and_its_trees(criterion, n_classes):
    table, options = numbers(n_classes), {"criterion": criterion, "prune": "ccp", "ccp_cost": "impurity"}
    path = theirs(table, criterion).cost_complexity_pruning_path(*arrays(table))
    steps = fit(table, "cart", alpha=0, record=True, **options).alphas
    assert [step.alpha for step in steps] == pytest.approx(path.ccp_alphas)
    assert [step.risk for step in steps] == pytest.approx(path.impurities, abs=1e-9)
    for step in steps[1::5]:
        alpha = step.alpha + 1e-10
        tree = fit(table, "cart", alpha=alpha, **options).model.tree
        assert tree.n_leaves == step.leaves
        assert_same_tree(tree, theirs(table, criterion, ccp_alpha=alpha).tree_)
