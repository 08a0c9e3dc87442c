"""What a picture of a tree holds, whichever language it is then drawn in."""

import heapq
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from dtree_cli.core.conditions import GAP, Condition
from dtree_cli.core.model import Model
from dtree_cli.core.outline import Outline, Rest
from dtree_cli.core.paths import Paths
from dtree_cli.views.palette import GREY, colour_of
from dtree_cli.views.safe import printable
from dtree_cli.views.text import class_label
from dtree_cli.views.words import amount, counted

WHOLE_PICTURE_NODES = 100  # a larger tree is folded...
FOLDED_PICTURE_NODES = 50  # ...to this many
MOST_NODES_ACROSS = 14  # with more on one level, a tree that grows downwards is too wide for a page
LINE_WIDTH = 22  # in Latin letters
MOST_LINES = 4
MOST_SLICES = 8
MOST_LEGEND_CLASSES = 24
MOST_CLASSES_SUMMED = 3

SIGNS = {"<=": "≤", ">": ">", "!=": "≠"}
GAIN_NAMES = {"gain": "gain", "ratio": "gain", "gini": "Gini gain", "error": "error drop"}


class Slice(NamedTuple):
    """A class's part of a node's bar."""

    colour: str
    share: float


class Shape(NamedTuple):
    name: str
    kind: Literal["test", "leaf", "folded"]
    title: list[str]
    notes: list[str]
    colour: str
    mix: list[Slice]
    is_lit: bool = False


class Arrow(NamedTuple):
    source: str
    target: str
    label: list[str]
    is_lit: bool = False


class Picture(NamedTuple):
    shapes: list[Shape]
    arrows: list[Arrow]
    is_sideways: bool
    target: str
    legend: list[tuple[str, str]]  # colour and class
    caption: list[str]


def picture_outline(model: Model, start: int = 0, keep: frozenset[int] = frozenset()) -> Outline:
    """All of a tree that fits on a page, or else its top."""
    whole = Outline(model, start, None, WHOLE_PICTURE_NODES, keep)
    return Outline(model, start, None, FOLDED_PICTURE_NODES, keep) if whole.is_shortened else whole


def picture_of(
    outline: Outline,
    *,
    direction: str | None = None,
    gains: Sequence[float] | None = None,
    lit: frozenset[int] = frozenset(),
) -> Picture:
    """`direction` is down or right; `gains` are by node; `lit` are the nodes on a row's path."""
    shapes, arrows = [_shape(outline, outline.start, gains, lit)], []
    for entry in outline:
        if isinstance(entry, Rest):
            title, rows = [counted(entry.leaves, "leaf")], [counted(entry.weight, "row")]
            shapes.append(Shape(f"rest{entry.parent}", "folded", title, rows, GREY, []))
            label = [counted(entry.branches, "more branch")]
        else:
            shapes.append(_shape(outline, entry.node, gains, lit))
            label = wrapped(arrow_label(entry.condition))
        arrows.append(Arrow(f"n{entry.parent}", shapes[-1].name, label, shapes[-1].is_lit))
    target = _one_line(outline.model.schema.target)
    return Picture(
        shapes, arrows, _is_sideways(outline, direction), target, legend_of(outline), _caption(outline)
    )


def _is_sideways(outline: Outline, direction: str | None) -> bool:
    if direction:
        return direction == "right"
    return max(Counter(entry.depth for entry in outline).values(), default=1) > MOST_NODES_ACROSS


def arrow_label(condition: Condition) -> str:
    """`≤ 77.5`, `Sunny`, `≠ Sunny` or `Sunny, Rain`."""
    if condition.operator == "in":
        return ", ".join((*condition.values, GAP) if condition.names_gap else condition.values)
    sign = SIGNS.get(condition.operator)
    return f"{sign} {condition.operand}" if sign else condition.operand


def mix_of(model: Model, node: int) -> list[Slice]:
    """The heaviest classes in the legend's order, then the others together."""
    weights, total = model.tree.class_weights(node), model.tree.weight[node]
    if total <= 0:
        return []
    labels = sorted(heapq.nlargest(MOST_SLICES, weights, key=weights.__getitem__))
    slices = [Slice(colour_of(label), weights[label] / total) for label in labels]
    if len(weights) > len(labels):
        slices.append(Slice(GREY, 1 - sum(part.share for part in slices)))
    return slices


def wrapped(text: str, width: int = LINE_WIDTH, most_lines: int = MOST_LINES) -> list[str]:
    """Break after spaces, hyphens and underscores where possible. textwrap counts 汉字 as narrow."""
    lines = [""]
    for word in re.findall(r"[^ _/-]*[ _/-]*", printable(text)):
        for piece in [word] if _width(word.rstrip()) <= width else word:
            if _width(lines[-1] + piece.rstrip()) > width:
                if len(lines) == most_lines:
                    return [*map(str.rstrip, lines[:-1]), lines[-1].rstrip() + "…"]
                lines.append("")
            lines[-1] += piece
    return [line.rstrip() for line in lines]


def _width(text: str) -> int:
    """Near enough for a box that Graphviz sizes, and a picture need not load rich for it."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


def _one_line(text: str) -> str:
    return wrapped(text, 2 * LINE_WIDTH, 1)[0]


def _shape(outline: Outline, node: int, gains: Sequence[float] | None, lit: frozenset[int]) -> Shape:
    model, tree = outline.model, outline.model.tree
    kind: Literal["test", "leaf", "folded"] = "leaf" if tree.is_leaf(node) else "test"
    title, notes = title_of(model, node), [rows_of(model, node)]
    if outline.is_folded(node):
        kind, title = "folded", counted(outline.leaf_counts[node], "leaf")
    if kind == "test" and gains is not None:
        notes.append(f"{GAIN_NAMES[model.settings.criterion]} {gains[node]:.3f}")
    colour = colour_of(tree.label[node])
    return Shape(f"n{node}", kind, wrapped(title), notes, colour, mix_of(model, node), node in lit)


def title_of(model: Model, node: int) -> str:
    if model.tree.is_leaf(node):
        return class_label(model, node)
    return model.schema.attributes[model.tree.attribute[node]].name


def rows_of(model: Model, node: int) -> str:
    """`5 + 9 rows` spells out the bar, which helps in greyscale; with many classes it would not be read."""
    tree, n_classes = model.tree, len(model.schema.classes)
    weights = tree.class_weights(node)
    if len(weights) < 2 or n_classes > MOST_CLASSES_SUMMED:
        return counted(tree.weight[node], "row")
    return " + ".join(amount(weights.get(label, 0)) for label in range(n_classes)) + " rows"


def legend_of(outline: Outline) -> list[tuple[str, str]]:
    classes = outline.model.schema.classes
    weights = outline.model.tree.class_weights(outline.start)
    present = weights if len(classes) > MOST_CLASSES_SUMMED else range(len(classes))
    labels = sorted(heapq.nlargest(MOST_LEGEND_CLASSES, present, key=lambda label: weights.get(label, 0)))
    legend = [(colour_of(label), _one_line(classes[label])) for label in labels]
    if len(present) > len(labels):
        legend.append((GREY, counted(len(present) - len(labels), "more class")))
    return legend


def _caption(outline: Outline) -> list[str]:
    lines = []
    if outline.start:
        where = " and ".join(map(str, Paths(outline.model).to(outline.start)))
        lines += wrapped(f"Where {where}", 4 * LINE_WIDTH)
    leaves = outline.leaf_counts[outline.start]
    if hidden := leaves - sum(map(outline.model.tree.is_leaf, outline.nodes())):
        lines.append(f"Dashed boxes stand for {amount(hidden)} of the {counted(leaves, 'leaf')}.")
    return lines
