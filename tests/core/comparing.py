"""Setting the learner's trees beside the reference's, and beside each other."""

from dataclasses import replace
from math import isclose

from core.reference import GAP, Node, Reference, Split

from dtree_cli.core import tree as kinds
from dtree_cli.core.learn import Learner
from dtree_cli.core.settings import make_settings

CRITERIA = ("gain", "ratio", "gini", "error")
BRANCHES = ("all", "value", "subset")
MISSING = ("fractional", "common", "common-at-node", "common-in-class", "value", "drop")


def nested(model, node=0):
    """A model in the reference's terms. What a gap stands for shows only in the children's weights."""
    tree = model.tree
    classes = {label: weight for label, weight in tree.class_weights(node).items() if weight > 0}
    if tree.is_leaf(node):
        return Node(classes)
    index, test = tree.attribute[node], tree.test[node]
    n_values = len(model.schema.attributes[index].values)
    groups = [set() for _ in tree.children(node)]
    for route in range(tree.first_route[node], tree.first_route[node + 1]):
        value = tree.route_value[route]
        groups[tree.route_branch[route]].add(GAP if value == n_values else value)
    branches = range(len(groups))
    if test == kinds.THRESHOLD:
        split = Split(index, "threshold", tree.threshold[node])
    elif test == kinds.ONE_VALUE:
        split = Split(index, "value", min(groups[0]))
    elif test == kinds.SUBSET:
        split = Split(index, "subset", tuple(map(frozenset, groups)))
    else:
        split, branches = Split(index, "all"), map(min, groups)
    children = zip(branches, tree.children(node), strict=True)
    return Node(classes, split, {key: nested(model, child) for key, child in children if tree.weight[child]})


def assert_same(found, expected, scale=1, path="root"):
    """The same tests, and the same class weights but for rounding and `scale`."""
    for label in {*found.classes, *expected.classes}:
        weight, wanted = found.classes.get(label, 0) / scale, expected.classes.get(label, 0)
        assert isclose(weight, wanted, abs_tol=1e-7), f"{path}: class {label} weighs {weight}, not {wanted}"
    test, wanted = (node.split and node.split[:3] for node in (found, expected))
    assert test == wanted, f"{path}: the test is {test}, not {wanted}, on {expected.classes}"
    assert list(found.children) == list(expected.children), f"{path}: the branches differ"
    for branch, child in expected.children.items():
        assert_same(found.children[branch], child, scale, f"{path} > x{test[0]}:{branch}")


def check_against_reference(table, algo="id3", **options):
    """Returns the model."""
    settings, learner = make_settings(algo, **options), Learner(table.dataset())
    model, guide = learner.fit(settings).model, None
    if settings.branches == "subset":
        guide = nested(learner.fit(replace(settings, collapse=False, prune="none")).model)
    assert_same(nested(model), Reference(table, settings).learn(guide))
    return model
