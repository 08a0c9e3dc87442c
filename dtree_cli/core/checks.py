"""Whether a model from outside is sound. Kernels do not check bounds, so they rely on all of this.

Each check relies on those before it.
"""

import sys
from array import array
from collections.abc import Sequence
from typing import get_args

from dtree_cli.core.dataset import MAX_CLASSES
from dtree_cli.core.model import Model
from dtree_cli.core.plan import vote_tie_of
from dtree_cli.core.schema import Kind, Schema
from dtree_cli.core.tree import LEAF, NO_CLASS, SUBSET, Tree
from dtree_cli.errors import ModelError
from dtree_cli.kernels import soundness
from dtree_cli.kernels.codes import NONE

_NUMBERS = (-sys.float_info.max, sys.float_info.max)
_DATES = (-62_135_596_800_000, 253_402_300_799_999)  # the years 1 to 9999, in milliseconds since 1970
_WEIGHTS = (0, 1e150)  # above any sum of row weights, and with a finite square


def check_model(model: Model) -> None:
    """Raise `ModelError` with the first fault, as a clause for the caller to place."""
    _check_schema(model.schema)
    vote_tie_of(model.settings, model.schema)  # refuses a class that is not there
    _check_shape(model.tree)
    _check_tests(model.tree, model.schema)
    _check_classes(model.tree, len(model.schema.classes))


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ModelError(fault)


def _all_differ(names: Sequence[str]) -> bool:
    return len(set(names)) == len(names)


def _check_schema(schema: Schema) -> None:
    _require(0 < len(schema.classes) <= MAX_CLASSES, "it has no classes, or too many")
    _require(_all_differ(schema.classes), "a class is listed twice")
    names = [attribute.name for attribute in schema.attributes]
    _require(_all_differ([*names, schema.target]), "two columns have the same name")
    values = (value for attribute in schema.attributes for value in attribute.values)
    text = "".join([schema.target, *schema.classes, *names, *values])
    _require(text.encode(errors="ignore").decode() == text, "a name is not valid Unicode")
    for attribute in schema.attributes:
        _require(attribute.kind in get_args(Kind), f"'{attribute.name}' is of an unknown type")
        _require(attribute.is_nominal or not attribute.values, f"'{attribute.name}' cannot have values")
        _require(_all_differ(attribute.values), f"a value of '{attribute.name}' is listed twice")


def _check_shape(tree: Tree) -> None:
    """The arrays fit each other, and every node but the root has one parent, which comes before it."""
    n_nodes = tree.n_nodes
    by_node = (tree.attribute, tree.threshold, tree.gap_branch, tree.label, tree.weight)
    _require(n_nodes and all(len(items) == n_nodes for items in by_node), "its lists differ in length")
    _check_ranges(tree.first_route, n_nodes, 0, [len(tree.route_value), len(tree.route_branch)])
    _check_ranges(tree.first_class, n_nodes, 0, [len(tree.class_label), len(tree.class_weight)])
    _check_ranges(tree.first_child, n_nodes, 1, [n_nodes])
    _require(soundness.children_come_later(tree.first_child), "its nodes form a cycle")


def _check_ranges(offsets: array[int], n_nodes: int, start: int, ends: list[int]) -> None:
    fits = len(offsets) == n_nodes + 1 and offsets[0] == start and set(ends) == {offsets[-1]}
    _require(fits and soundness.never_fall(offsets), "its lists do not fit each other")


def _check_tests(tree: Tree, schema: Schema) -> None:
    attributes = schema.attributes
    _require(soundness.ints_within(tree.test, LEAF, SUBSET), "a test is of an unknown kind")
    are_known = soundness.ints_within(tree.attribute, -1, len(attributes) - 1)
    _require(are_known, "a test is on an attribute that it lacks")
    n_values = array(
        "i", [len(attribute.values) if attribute.is_nominal else NONE for attribute in attributes]
    )
    node = soundness.Tests(tree, n_values).first_unsound()
    _require(node == NONE, f"node {node} has the wrong branches for its test")
    _require(
        soundness.rise_in_each_range(tree.route_value, tree.first_route), "a test's values are out of order"
    )
    limits = [_DATES if attribute.kind == "date" else _NUMBERS for attribute in attributes]
    lowest, highest = (array("d", [limit[end] for limit in limits]) for end in (0, 1))
    are_within = soundness.thresholds_within(tree.attribute, tree.threshold, lowest, highest)
    _require(are_within, "a threshold is out of range")


def _check_classes(tree: Tree, n_classes: int) -> None:
    for labels, lowest in ((tree.label, NO_CLASS), (tree.class_label, 0)):
        _require(
            soundness.ints_within(labels, lowest, n_classes - 1), "a node has a class that the model lacks"
        )
    _require(
        soundness.rise_in_each_range(tree.class_label, tree.first_class), "a node's classes are out of order"
    )
    for weights in (tree.weight, tree.class_weight):
        _require(soundness.floats_within(weights, *_WEIGHTS), "a weight is out of range")
    for weights, offsets in ((tree.weight, tree.first_child), (tree.class_weight, tree.first_class)):
        _require(soundness.parts_fit(weights, offsets, tree.weight), "a node weighs less than a part of it")
