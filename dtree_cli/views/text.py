"""The tree in the layout that J48 prints."""

from collections.abc import Callable

from dtree_cli.core.conditions import Condition
from dtree_cli.core.model import Model
from dtree_cli.core.outline import Outline, Rest
from dtree_cli.views.java import java, leaf_weight, short
from dtree_cli.views.safe import printable
from dtree_cli.views.words import counted

INDENT = "|   "
NULL = "null"  # Weka's word for the class of a leaf that predicts nothing
SHORT_TREE_NODES = 100  # `train` prints a tree of up to this many nodes whole
SMALLEST_PRINTED_ERROR = 1e-6

Label = Callable[[Model, Condition], str]


def branch_label(model: Model, condition: Condition) -> str:
    """`<= 77.5`, `= Sunny` or `in {Sunny,Rain}`."""
    return f"{condition.operator} {condition.operand}"


def weka_label(model: Model, condition: Condition) -> str:
    """J48 rounds a threshold to six decimals, even to 0, and prints a date as milliseconds."""
    if condition.operator not in ("<=", ">"):
        return branch_label(model, condition)
    is_binary_j48 = model.settings.branches == "value" and model.settings.weka_rules
    threshold = java(condition.threshold) if is_binary_j48 else short(condition.threshold, 6)
    return f"{condition.operator} {threshold}"


def weka_label_with_dates(model: Model, condition: Condition) -> str:
    return (branch_label if condition.attribute.kind == "date" else weka_label)(model, condition)


def tree_lines(model: Model, label: Label = branch_label) -> list[str]:
    """A line for each branch."""
    return outline_lines(Outline(model), label)


def short_outline(model: Model) -> Outline:
    """As much of a tree as `train` prints. Its `is_shortened` tells whether that is not all."""
    return Outline(model, max_nodes=SHORT_TREE_NODES)


def outline_lines(outline: Outline, label: Label = branch_label) -> list[str]:
    if not outline.is_open(outline.start):
        return [printable(_ending(outline, outline.start))]
    lines = []
    for entry in outline:
        if isinstance(entry, Rest):
            text = f"... {counted(entry.branches, 'more branch')} [{counted(entry.leaves, 'leaf')}]"
        else:
            test = label(outline.model, entry.condition)
            text = f"{entry.condition.attribute.name} {test}{_ending(outline, entry.node)}"
        lines.append(INDENT * (entry.depth - 1) + printable(text))
    return lines


def leaf_label(model: Model, node: int) -> str:
    """`Yes (4.0)` or `No (5.0/1.0)`: the class, the weight that arrives, and the weight that is wrong."""
    errors = model.tree.errors(node)
    wrong = f"/{leaf_weight(errors)}" if errors > SMALLEST_PRINTED_ERROR else ""
    return f"{class_label(model, node)} ({leaf_weight(model.tree.weight[node])}{wrong})"


def class_label(model: Model, node: int) -> str:
    name = model.class_name(node)
    return NULL if name is None else name


def _ending(outline: Outline, node: int) -> str:
    if outline.is_open(node):
        return ""
    folded = f" [{counted(outline.leaf_counts[node], 'leaf')}]" if outline.is_folded(node) else ""
    return f": {leaf_label(outline.model, node)}{folded}"
