"""Trees as Weka prints them."""

from dtree_cli.core.model import Model
from dtree_cli.views.safe import printable
from dtree_cli.views.text import class_label, leaf_label, tree_lines, weka_label

_ESCAPES = str.maketrans({"\t": r"\t", "\n": r"\n", "\r": r"\r"} | {mark: f"\\{mark}" for mark in "\\'\"%"})


def j48_text(model: Model) -> str:
    tree, lines = model.tree, "\n".join(tree_lines(model, weka_label))
    return (
        f"J48 {'unpruned' if model.settings.prune == 'none' else 'pruned'} tree\n{'-' * 18}\n"
        + (lines if tree.is_leaf(0) else f"\n{lines}")
        + f"\n\nNumber of Leaves  : \t{tree.n_leaves}\n\nSize of the tree : \t{tree.n_nodes}\n"
    )


def id3_text(model: Model) -> str:
    def ending(node: int) -> str:
        return f": {class_label(model, node)}" if model.tree.is_leaf(node) else ""

    lines = (
        f"{'|  ' * (depth - 1)}{condition.attribute.name} {weka_label(model, condition)}{ending(node)}"
        for _, node, depth, condition in model.walk()
    )
    return "Id3\n\n" + "\n".join(map(printable, [ending(0), *lines]))


def j48_graph(model: Model) -> str:
    """Nodes are numbered depth first."""
    numbers, lines = {0: 0}, ["digraph J48Tree {", _node_line(model, 0, 0)]
    for parent, node, _, condition in model.walk():
        number = numbers[node] = len(numbers)
        label = escaped(weka_label(model, condition))
        lines += [f'N{numbers[parent]}->N{number} [label="{label}"]', _node_line(model, node, number)]
    return "\n".join([*lines, "}\n"])


def escaped(text: str) -> str:
    return printable(text.translate(_ESCAPES))


def _node_line(model: Model, node: int, number: int) -> str:
    if model.tree.is_leaf(node):
        return f'N{number} [label="{escaped(leaf_label(model, node))}" shape=box style=filled ]'
    return f'N{number} [label="{escaped(model.schema.attributes[model.tree.attribute[node]].name)}" ]'
