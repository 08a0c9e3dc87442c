"""What the report's scripts know about the tree."""

import json
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import compress, count
from operator import sub
from typing import Any

from dtree_cli.core.model import Model
from dtree_cli.core.outline import Outline
from dtree_cli.core.tree import BLEND, ONE_VALUE, THRESHOLD
from dtree_cli.core.votes import Voting
from dtree_cli.views.palette import colour_of, tint
from dtree_cli.views.picture import arrow_label, mix_of, rows_of, title_of
from dtree_cli.views.safe import printable

MOST_ENDS_ACROSS = 9


def report_json(shown: Outline, direction: str | None) -> str:
    """All of the tree, so that any row can be predicted; `shown` is the part that is unfolded at first."""
    model = shown.model
    attributes = model.schema.attributes
    voting = Voting(model)
    n_ends = sum(not shown.is_open(node) for node in shown.nodes())
    data = {
        "target": printable(model.schema.target),
        "classes": [
            {"name": printable(name), "colour": colour_of(label)}
            for label, name in enumerate(model.schema.classes)
        ],
        "attributes": [
            {
                "index": index,
                "name": printable(attributes[index].name),
                "kind": attributes[index].kind,
                "values": list(map(printable, attributes[index].values)),
            }
            for index in model.tree.tested
        ],
        "voting": {
            "negligible": voting.negligible,
            "smoothing": voting.smoothing,
            "precedence": voting.precedence,
        },
        **_nodes(model, voting),
        "shown": shown.nodes(),
        "isSideways": direction == "right" if direction else n_ends > MOST_ENDS_ACROSS,
    }
    # Inside a script element, only `<` can start anything.
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _nodes(model: Model, voting: Voting) -> dict[str, list[Any]]:
    """Each node has a look and a test, by their numbers. In a large tree, most nodes share both."""
    tree = model.tree
    voters = list(range(tree.n_nodes))
    for node in compress(voters, map(voting.negligible.__ge__, tree.weight)):
        voters[node] = max(tree.parent(node), 0)  # an empty leaf votes with its parent's mix
    mixes = _ranges(tree.first_class, tree.class_label, tree.class_weight)
    votes, totals = (map(items.__getitem__, voters) for items in (mixes, tree.weight))
    node_looks, looks = _shared(
        zip(tree.attribute, tree.label, tree.weight, mixes, votes, totals, strict=True)
    )
    routes = _ranges(tree.first_route, tree.route_value, tree.route_branch)
    sizes = map(sub, tree.first_child[1:], tree.first_child, strict=False)
    node_tests, tests = _shared(
        zip(tree.test, tree.attribute, tree.threshold, tree.gap_branch, routes, sizes, strict=True)
    )
    return {
        "nodeLooks": node_looks,
        "nodeTests": node_tests,
        "looks": [_look(model, voting, node) for node in looks],
        "tests": [None if tree.is_leaf(node) else _test(model, node) for node in tests],
    }


def _ranges(first: array[int], *lists: array[Any]) -> list[tuple[bytes, ...]]:
    """What each node owns of these lists, in a form that can be compared."""
    owned = list(map(slice, first, first[1:], strict=False))
    return list(zip(*(map(bytes, map(items.__getitem__, owned)) for items in lists), strict=True))


def _shared(keys: Iterable[Hashable]) -> tuple[list[int], list[int]]:
    """Numbers the nodes' different keys: each node's number, and for each number a node that has it."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    by_node = list(map(numbers.__getitem__, keys))
    return by_node, list(dict(zip(by_node, count())).values())


def _look(model: Model, voting: Voting, node: int) -> dict[str, Any]:
    look = {
        "title": printable(title_of(model, node)),
        "rows": rows_of(model, node),
        "weight": model.tree.weight[node],
        "mix": [(part.colour, round(part.share, 3)) for part in mix_of(model, node)],
    }
    if not model.tree.is_leaf(node):
        return look
    label, (votes, total) = model.tree.label[node], voting.mix_at(node)
    return {**look, "label": label, "ground": tint(colour_of(label)), "votes": votes, "total": total}


def _test(model: Model, node: int) -> dict[str, Any]:
    tree = model.tree
    branches = [printable(arrow_label(condition)) for condition in model.conditions(node)]
    test: dict[str, Any] = {"attribute": tree.attribute[node], "branches": branches}
    if tree.test[node] == THRESHOLD:
        test["threshold"] = tree.threshold[node]
    else:
        routes = slice(tree.first_route[node], tree.first_route[node + 1])
        test["routes"] = dict(zip(tree.route_value[routes], tree.route_branch[routes], strict=True))
    if tree.test[node] == ONE_VALUE:
        test["other"] = 1
    if tree.gap_branch[node] != BLEND:
        test["gap"] = tree.gap_branch[node]
    return test
