"""Trees written out by hand, for shapes that are awkward to learn."""

from array import array
from typing import NamedTuple

from dtree_cli.core.model import Model
from dtree_cli.core.schema import Attribute, Schema
from dtree_cli.core.settings import Settings
from dtree_cli.core.tree import BLEND, EACH_VALUE, LEAF, NO_CLASS, ONE_VALUE, SUBSET, THRESHOLD, Tree
from dtree_cli.files.model_json import save_model


class Node(NamedTuple):
    classes: dict
    label: int
    test: int = LEAF
    attribute: int = -1
    children: tuple = ()
    threshold: float = 0.0
    routes: tuple = ()
    gap: int = BLEND


def leaf(label, weight=1, wrong=0):
    classes = {label: weight - wrong, int(not label): wrong}
    return Node({label: weight for label, weight in classes.items() if weight}, label)


def inner(test, attribute, children, **fields):
    classes = {}
    for child in children:
        for label, weight in child.classes.items():
            classes[label] = classes.get(label, 0) + weight
    return Node(classes, max(sorted(classes), key=classes.get), test, attribute, tuple(children), **fields)


def cut(attribute, threshold, *children, gap=BLEND):
    return inner(THRESHOLD, attribute, children, threshold=threshold, gap=gap)


def each(attribute, *children, gap=BLEND):
    return inner(EACH_VALUE, attribute, children, routes=[(n, n) for n in range(len(children))], gap=gap)


def model_of(root, attributes, classes=("No", "Yes"), target="Play", **settings):
    nodes = [root]
    firsts = {"first_child": [1], "first_route": [0], "first_class": [0]}
    routes, mixes = [], []
    for node in nodes:
        nodes += node.children
        routes += node.routes
        mixes += sorted(node.classes.items())
        for first, items in zip(firsts.values(), (nodes, routes, mixes), strict=True):
            first.append(len(items))
    tree = Tree(
        test=array("i", [node.test for node in nodes]),
        attribute=array("i", [node.attribute for node in nodes]),
        threshold=array("d", [node.threshold for node in nodes]),
        gap_branch=array("i", [node.gap for node in nodes]),
        label=array("i", [node.label for node in nodes]),
        weight=array("d", [sum(node.classes.values()) for node in nodes]),
        route_value=array("i", [code for code, _ in routes]),
        route_branch=array("i", [branch for _, branch in routes]),
        class_label=array("i", [label for label, _ in mixes]),
        class_weight=array("d", [weight for _, weight in mixes]),
        **{name: array("i", first) for name, first in firsts.items()},
    )
    return Model(Schema(tuple(attributes), target, tuple(classes)), Settings(**settings), tree)


X = Attribute("x", "numeric")


def chain(depth):
    """x <= 0.5 is No, then x <= 1.5 is Yes, and so on by turns."""
    node = leaf(depth % 2)
    for level in reversed(range(depth)):
        node = cut(0, level + 0.5, leaf(level % 2), node)
    return model_of(node, [X])


def bush(n_leaves, n_classes=2):
    """Balanced: a whole x is of class x modulo the number of classes."""

    def grow(low, high):
        middle = (low + high) // 2
        if high - low == 1:
            return leaf(low % n_classes)
        return cut(0, middle - 0.5, grow(low, middle), grow(middle, high))

    return model_of(grow(0, n_leaves), [X], [f"c{label}" for label in range(n_classes)])


def fan(n_branches):
    """One test, whose odd values are Yes. The later a value, the more rows it has."""
    code = Attribute("code", "nominal", tuple(f"v{n}" for n in range(n_branches)))
    return model_of(each(0, *(leaf(n % 2, n + 1) for n in range(n_branches))), [code])


def stump(name, values, classes):
    """Each value has the class that stands at its place."""
    return model_of(each(0, *map(leaf, range(len(values)))), [Attribute(name, "nominal", values)], classes)


def every_test():
    """Each kind of test, branches for gaps, a date, and an empty and a null leaf."""
    attributes = [
        Attribute("Outlook", "nominal", ("Sunny", "Overcast", "Rain")),
        Attribute("Humidity", "numeric"),
        Attribute("Wind", "nominal", ("Weak", "Strong", "Gale")),
        Attribute("Day", "date"),
    ]
    humidity = cut(1, 77.5, leaf(1, 2), leaf(0, 3.5, 1.25), leaf(1, 0), gap=2)
    wind = inner(ONE_VALUE, 2, [leaf(1, 3), leaf(0, 2)], routes=[(0, 0)], gap=0)
    day = cut(3, 1_700_006_400_000, leaf(0, 1), leaf(1, 4))
    subset = inner(SUBSET, 2, [day, Node({}, NO_CLASS)], routes=[(0, 0), (1, 1), (2, 0)])
    return model_of(each(0, humidity, subset, wind), attributes)


def play():
    """Mitchell's tree for PlayTennis."""
    attributes = [
        Attribute("Outlook", "nominal", ("Sunny", "Overcast", "Rain")),
        Attribute("Humidity", "nominal", ("High", "Normal")),
        Attribute("Wind", "nominal", ("Weak", "Strong")),
    ]
    root = each(0, each(1, leaf(0, 3), leaf(1, 2)), leaf(1, 4), each(2, leaf(1, 3), leaf(0, 2)))
    return model_of(root, attributes)


AWKWARD = (
    *("<b>", "</script>", "<!--", "&lt;", "R&D", '6" pipe', "it's", "C:\\new", "\\N", "end\\", "08:30"),
    *("{a|b}", "[/]", ":smile:", "a -- b", "$x", "%s", "NULL", "舒适", "Да"),
)


def awkward():
    """Text that means something in one language or another, as a name, as values and as classes."""
    return stump('size [cm] <"a\\b">', AWKWARD, AWKWARD)


def saved(model, path="model.json"):
    save_model(model, path)
    return path
