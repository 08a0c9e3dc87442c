"""A `Tree` as the lists of numbers that a model file holds.

Tests are listed for inner nodes only, and ranges by their sizes, which is shorter and easier to read.
"""

import struct
import sys
from array import array
from collections.abc import Iterable, Mapping
from itertools import accumulate, compress
from operator import sub
from typing import Any

from dtree_cli.core.tree import BLEND, LEAF, Tree
from dtree_cli.errors import ModelError
from dtree_cli.files.write_lines import number_text
lazy from dtree_cli.files.write_bulk import joined

type Lists = dict[str, array[Any]]

BULK_NUMBERS = 10_000
_FRACTIONAL = ("node_weight", "class_weight", "test_threshold")


def lists_of(tree: Tree) -> Lists:
    def inner(items: Iterable[Any]) -> list[Any]:
        return list(compress(items, tree.test))

    def sizes(offsets: array[int]) -> list[int]:
        return list(map(sub, offsets[1:], offsets, strict=False))

    return typed_lists(
        {
            "node_branches": sizes(tree.first_child),
            "node_label": tree.label,
            "node_weight": tree.weight,
            "node_classes": sizes(tree.first_class),
            "class_label": tree.class_label,
            "class_weight": tree.class_weight,
            "test_kind": inner(tree.test),
            "test_attribute": inner(tree.attribute),
            "test_threshold": [number + 0.0 for number in inner(tree.threshold)],  # -0 would come back as 0
            "test_gap_branch": inner(tree.gap_branch),
            "test_routes": inner(sizes(tree.first_route)),
            "route_value": tree.route_value,
            "route_branch": tree.route_branch,
        }
    )


def typed_lists(lists: Mapping[str, Any]) -> Lists:
    return {name: _typed(name, items) for name, items in lists.items()}


def tree_from(lists: Lists) -> Tree:
    """The tree is not sound until `check_model` says so."""
    branches = lists["node_branches"]
    inner_nodes = list(compress(range(len(branches)), branches))

    def by_node(name: str, at_leaf: int) -> array[Any]:
        if len(lists[name]) != len(inner_nodes):
            raise ModelError(f"'{name}' does not have one item for each test")
        items = _typed(name, [at_leaf]) * len(branches)
        for node, item in zip(inner_nodes, lists[name], strict=True):
            items[node] = item
        return items

    def offsets(name: str, sizes: array[int], start: int = 0) -> array[int]:
        return _typed(name, list(accumulate(sizes, initial=start)))

    return Tree(
        test=by_node("test_kind", LEAF),
        attribute=by_node("test_attribute", -1),
        threshold=by_node("test_threshold", 0),
        gap_branch=by_node("test_gap_branch", BLEND),
        label=lists["node_label"],
        weight=lists["node_weight"],
        first_child=offsets("node_branches", branches, start=1),
        first_route=offsets("test_routes", by_node("test_routes", 0)),
        route_value=lists["route_value"],
        route_branch=lists["route_branch"],
        first_class=offsets("node_classes", lists["node_classes"]),
        class_label=lists["class_label"],
        class_weight=lists["class_weight"],
    )


def list_text(numbers: array[Any]) -> str:
    # pyarrow gives the same text in a third of the time, which would not repay loading it just for this.
    if len(numbers) >= BULK_NUMBERS and "pyarrow" in sys.modules:
        return f"[{joined(numbers)}]"
    return f"[{','.join(map(_Spellings().__getitem__, numbers))}]"


class _Spellings(dict[float, str]):
    """Most numbers recur, and looking one up is three times as fast as `json` writes it."""

    def __missing__(self, number: float) -> str:
        self[number] = text = number_text(number)
        return text


def _typed(name: str, items: Any) -> array[Any]:
    if isinstance(items, array):
        return items
    typecode = "d" if name in _FRACTIONAL else "i"
    try:  # struct converts a list twice as fast as `array` does
        return array(typecode, struct.pack(f"{len(items)}{typecode}", *items))
    except TypeError, OverflowError, struct.error:
        raise ModelError(f"'{name}' is not a list of fitting numbers") from None
