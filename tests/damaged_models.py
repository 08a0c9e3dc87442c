"""Damaged models, and what must hold for any bytes at all."""

import json
import random
from array import array
from contextlib import suppress
from math import nan

import trees

from dtree_cli.core.dataset import MISSING, UNSEEN, Dataset
from dtree_cli.core.importance import importances
from dtree_cli.core.predict import predict, routes
from dtree_cli.core.tree import NO_CLASS
from dtree_cli.errors import ModelError
from dtree_cli.files.model_json import checksum, load_model, model_bytes
from dtree_cli.files.source import Source
from dtree_cli.files.tree_json import typed_lists
from dtree_cli.views.text import tree_lines
from dtree_cli.views.why import Why

ODD_VALUES = [
    *(-2, -1, 0, 1, 2, 3, 4, 5, 13, 2**31 - 1, -(2**31), 10**400),
    *(0.5, 5e-324, 1e308, -1e300, float("nan"), float("inf")),
    *(None, True, "", "x", "date", "nominal", "numeric", "\ud800", "\0", [], [[]], ["a", "a"], {}, {"a": 1}),
]


def seeds():
    return [model_bytes(model) for model in (trees.every_test(), trees.chain(3), trees.fan(3), trees.bush(1))]


def sealed(document):
    """With a checksum that matches, as a program that writes models could make it."""
    with suppress(ModelError, KeyError, AttributeError, TypeError):
        document["checksum"] = checksum(document, typed_lists(document["tree"]))
    return json.dumps(document).encode()


def edited(content, choose):
    """`choose` picks one item of a sequence."""
    document = json.loads(content)
    for _ in range(choose([1, 1, 2, 3])):
        holder, key = document, choose([*document, *["tree"] * 2 * len(document)])
        while isinstance(inner := holder.get(key) if holder is document else holder[key], (dict, list)):
            if not inner or choose(range(8)) == 0:
                break
            holder, key = inner, choose(list(inner) if isinstance(inner, dict) else range(len(inner)))
        edit = choose(["replace"] * 4 + ["delete", "insert"])
        value = json.loads(json.dumps(choose(ODD_VALUES[: choose([6, len(ODD_VALUES)])])))
        if edit == "delete" and holder is not document:
            del holder[key]
        elif edit == "insert" and isinstance(holder, list):
            holder.insert(key, value)
        else:
            holder[key] = value
    return sealed(document)


def check(content):
    """A model is refused with our own error, or else it can be used. Returns whether it loaded."""
    try:
        model, origin = load_model(Source("m.json", content))
    except ModelError:
        return False
    assert load_model(Source("m.json", model_bytes(model, origin))).model == model
    _use(model)
    return True


def _use(model):
    """Predict, explain and show, on rows with every kind of cell."""
    n_rows, n_classes = 24, len(model.schema.classes)

    def column(at, attribute):
        if attribute.is_nominal:
            typecode, cells = "i", [UNSEEN, MISSING, *range(len(attribute.values))]
        else:
            typecode, cells = "d", [nan, -1.0, 1.0, 80.0, 2e12]
        return array(typecode, random.Random(at).choices(cells, k=n_rows))

    columns = [column(at, attribute) for at, attribute in enumerate(model.schema.attributes)]
    data = Dataset(model.schema, columns, array("i", [0]) * n_rows, array("d", [1]) * n_rows)
    labels, probabilities = predict(model, data, probabilities=True)
    assert all(NO_CLASS <= label < n_classes for label in labels)
    why = Why(model)
    for row, (_, visits) in enumerate(routes(model, data)):
        if visits:
            why.line(visits)
            why.lines(visits, data, row, probabilities[row * n_classes :][:n_classes], with_sums=True)
    assert len(importances(model)) == len(model.schema.attributes)
    tree_lines(model)
