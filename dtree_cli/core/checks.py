"""Whether a model from outside is sound. Kernels do not check bounds, so they rely on all of this.

A large tree has 100,000 nodes, so whole arrays go through built-ins, and Python itself looks only at
each distinct kind of test.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, repeat
from operator import ge, getitem, gt, le, sub
from typing import NamedTuple, get_args

from dtree_cli.core.dataset import MAX_CLASSES
from dtree_cli.core.model import Model
from dtree_cli.core.plan import vote_tie_of
from dtree_cli.core.schema import Attribute, Kind, Schema
from dtree_cli.core.tree import BLEND, EACH_VALUE, LEAF, NO_CLASS, ONE_VALUE, SUBSET, THRESHOLD, Tree
from dtree_cli.errors import ModelError

# The years 1 to 9999, in milliseconds since 1970.
_FIRST_DATE, _LAST_DATE = -62_135_596_800_000, 253_402_300_799_999


class _Test(NamedTuple):
    kind: int
    attribute: int
    n_branches: int
    gap_branch: int
    route_values: tuple[int, ...]
    route_branches: tuple[int, ...]


def check_model(model: Model) -> None:
    """Raise `ModelError` with the first fault, as a clause for the caller to place."""
    _check_schema(model.schema)
    vote_tie_of(model.settings, model.schema)  # refuses a class that is not there
    _check_shape(model.tree)
    for test in _distinct_tests(model.tree):
        _check_test(test, model.schema)
    _check_thresholds(model.tree, model.schema)
    _check_classes(model.tree, len(model.schema.classes))


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ModelError(fault)


def _within(numbers: Sequence[int], low: int, high: int) -> bool:
    distinct = set(numbers)
    return not distinct or (low <= min(distinct) and max(distinct) < high)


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
    _require(all(map(gt, tree.first_child, range(n_nodes))), "its nodes form a cycle")
    # Inner nodes must account for all the children and routes, which leaves none for a leaf.
    for offsets in (tree.first_child, tree.first_route):
        owned = sum(compress(offsets[1:], tree.test)) - sum(compress(offsets, tree.test))
        _require(owned == offsets[-1] - offsets[0], "a leaf has branches")


def _check_ranges(offsets: Sequence[int], n_nodes: int, start: int, ends: list[int]) -> None:
    fits = len(offsets) == n_nodes + 1 and offsets[0] == start and set(ends) == {offsets[-1]}
    _require(fits and all(map(le, offsets, offsets[1:])), "its lists do not fit each other")


def _distinct_tests(tree: Tree) -> list[_Test]:
    def inner(items: Iterable[int]) -> Iterator[int]:
        return compress(items, tree.test)

    routes = list(map(slice, inner(tree.first_route), inner(tree.first_route[1:])))
    tests = zip(
        inner(tree.test),
        inner(tree.attribute),
        map(sub, inner(tree.first_child[1:]), inner(tree.first_child)),
        inner(tree.gap_branch),
        map(getitem, repeat(tuple(tree.route_value)), routes),
        map(getitem, repeat(tuple(tree.route_branch)), routes),
        strict=True,
    )
    return [_Test(*test) for test in dict.fromkeys(tests)]


def _check_test(test: _Test, schema: Schema) -> None:
    _require(LEAF < test.kind <= SUBSET, "a test is of an unknown kind")
    _require(0 <= test.attribute < len(schema.attributes), "a test is on an attribute that it lacks")
    _require(BLEND <= test.gap_branch < test.n_branches, "gaps take a branch that is not there")
    attribute = schema.attributes[test.attribute]
    _require(attribute.is_nominal == (test.kind != THRESHOLD), f"a test does not suit '{attribute.name}'")
    if test.kind == THRESHOLD:
        fits = not test.route_values and (
            test.n_branches == 2 or (test.n_branches, test.gap_branch) == (3, 2)
        )
    else:
        fits = _routes_fit(test, attribute)
    _require(fits, f"a test on '{attribute.name}' has the wrong branches")


def _routes_fit(test: _Test, attribute: Attribute) -> bool:
    values, branches = test.route_values, test.route_branches
    gap_code = len(attribute.values)
    if not values or values[0] < 0 or values[-1] > gap_code or any(map(ge, values, values[1:])):
        return False
    if test.kind == EACH_VALUE:
        return len(branches) == test.n_branches and sorted(branches) == list(range(test.n_branches))
    if test.kind == ONE_VALUE:
        return test.n_branches == 2 and branches.count(0) == 1 and set(branches) <= {0, 1}
    return test.n_branches == 2 and set(branches) == {0, 1}


def _check_thresholds(tree: Tree, schema: Schema) -> None:
    _require(all(map(math.isfinite, compress(tree.threshold, tree.test))), "a threshold is not a number")
    dates = {index for index, attribute in enumerate(schema.attributes) if attribute.kind == "date"}
    if dates:
        moments = compress(tree.threshold, map(dates.__contains__, tree.attribute))
        _require(all(_FIRST_DATE <= moment <= _LAST_DATE for moment in moments), "a date is out of range")


def _check_classes(tree: Tree, n_classes: int) -> None:
    labels = tree.class_label
    known = _within(tree.label, NO_CLASS, n_classes) and _within(labels, 0, n_classes)
    _require(known, "a node has a class that the model lacks")
    falls = compress(count(1), map(ge, labels, labels[1:]))
    _require(set(tree.first_class).issuperset(falls), "a node's classes are out of order")
    for weights in (tree.weight, tree.class_weight):
        _require(math.isfinite(sum(weights)) and min(weights, default=0) >= 0, "a weight is out of range")
