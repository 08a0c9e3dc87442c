"""What the report's scripts know about the tree."""

from __future__ import annotations

import json
from collections.abc import Hashable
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
    nodes, looks = _nodes(model, voting)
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
        "nodes": nodes,
        "looks": looks,
        "shown": shown.nodes(),
        "isSideways": direction == "right" if direction else n_ends > MOST_ENDS_ACROSS,
    }
    # Inside a script element, only `<` can start anything.
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _nodes(model: Model, voting: Voting) -> tuple[list[list[Any]], list[dict[str, Any]]]:
    """A node is [look, branch, number of children, test]. In a large tree, most share their look."""
    tree = model.tree
    branches = [""]
    numbers: dict[Hashable, int] = {}
    nodes, looks = [], []
    for node in range(tree.n_nodes):
        mix, total = voting.mix_at(node)
        key = (tree.attribute[node], tree.label[node], tree.weight[node], total, *mix.items())
        if key not in numbers:
            numbers[key] = len(numbers)
            looks.append(_look(model, voting, node))
        nodes.append([numbers[key], branches[node]])
        if conditions := model.conditions(node):
            branches += (printable(arrow_label(condition)) for condition in conditions)
            nodes[-1] += [len(conditions), _test(model, node)]
    return nodes, looks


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
    test: dict[str, Any] = {"attribute": tree.attribute[node]}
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
